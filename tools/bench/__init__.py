"""Measures the game's speed and memory, each beside its baseline in the same run."""
