"""Checks that the lessons' words fit their positions: `python -m tools.lessons`."""
