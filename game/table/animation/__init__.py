"""Acts out what has happened."""
