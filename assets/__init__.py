"""Art, sounds, words, decks, lessons and puzzles."""

from pathlib import Path

FOLDER = Path(__file__).parent
"""`importlib.resources` would find the same, but loads `zipfile` to do so."""
