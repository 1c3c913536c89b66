"""The Guard shields a villager for a turn."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import Shield
from engine.rules.abilities.targets import LIVING, NEAR, OneCard

READINGS = (
    Ability(Card.GUARD, "any", OneCard((LIVING,)), Shield()),
    Ability(Card.GUARD, "near", OneCard((LIVING, NEAR)), Shield()),
)
