"""Bundle the game for people who have no Python."""

from pathlib import Path

NAME = "WerewolfVillage"
ROOT = Path(__file__).resolve().parents[2]
OLDEST_MACOS = 11
