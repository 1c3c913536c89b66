"""The Chief takes the Badge."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import TakeBadge

READINGS = (
    Ability(Card.CHIEF, "veto", None, TakeBadge()),
    Ability(Card.CHIEF, "quorum", None, TakeBadge(quorum=True)),
)
