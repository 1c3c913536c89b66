"""The Medium revives a villager for a turn."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import Revive
from engine.rules.abilities.targets import DEAD, OneCard

READINGS = (Ability(Card.MEDIUM, "classic", OneCard((DEAD,)), Revive()),)
