"""Where decks are chosen, changed and tested."""
