"""The rules: the table, actions, legality, effects, endings and deduction."""
