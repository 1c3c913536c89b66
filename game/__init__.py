"""The pygame client. `game.main.main` starts it; the rest is internal."""

__version__ = "1.0.0"
