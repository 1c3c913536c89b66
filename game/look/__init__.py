"""Colours, type, art and shapes: how things look, with no knowledge of play."""
