"""Synthesise the game's sounds, and measure the files that ship."""
