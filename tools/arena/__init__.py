"""Measures the computer opponents and the balance of a deck: `python -m tools.arena`."""
