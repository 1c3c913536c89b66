"""The table: cards, panels, animation, and the building of an action from clicks."""
