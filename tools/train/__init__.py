"""Self-play training for the computer opponents: `python -m tools.train`."""
