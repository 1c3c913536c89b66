"""How the player has fared: ratings against the AI, and scores between people."""
