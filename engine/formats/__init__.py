"""Records and deck files."""
