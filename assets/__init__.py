"""Art, sounds, words, decks, lessons and puzzles, read with `importlib.resources`."""
