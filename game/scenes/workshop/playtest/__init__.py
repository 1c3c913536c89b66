"""The test of a deck: the AI plays it against itself, beside another deck."""
