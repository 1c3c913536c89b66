"""Finds positions in which the lessons' words are true: `python -m tools.lessons`."""
