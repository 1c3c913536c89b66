"""A game in progress. No pygame here."""
