"""Bundle the game for people who have no Python."""

NAME = "WerewolfVillage"
