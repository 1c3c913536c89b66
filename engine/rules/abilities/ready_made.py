"""The abilities that come with the game, from `assets/abilities.toml`."""

import tomllib

from assets import FOLDER
from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.notation import compose

_FILE = tomllib.loads((FOLDER / "abilities.toml").read_text(encoding="utf-8"))

READINGS: dict[Card, dict[str, Ability]] = {
    Card(card): {reading: compose(words.split()) for reading, words in readings.items()}
    for card, readings in _FILE.items()
}
"""By the card that each was made for, and then by its reading. The first is the classic one."""

READY_MADE: dict[str, Ability] = {
    f"{card}.{reading}": ability
    for card, readings in READINGS.items()
    for reading, ability in readings.items()
}
"""The same, by their names in the notation, such as `hunter.tracker`."""


def ready_made_key(ability: Ability) -> str | None:
    """An ability's key in `READY_MADE`, if it is one of them."""
    return next((key for key, each in READY_MADE.items() if each == ability), None)


def classic_ability(card: Card) -> Ability:
    """What a card does where a deck says nothing else."""
    return next(iter(READINGS[card].values()))
