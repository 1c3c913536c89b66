"""Lessons, puzzles and the review."""
