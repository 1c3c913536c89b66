"""The Cultist shifts or copies the omen within a colour."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import SpreadOmen
from engine.rules.abilities.targets import BEARS_NO_OMEN, LIVING, OMEN_COLOUR, OneCard

_TARGET = OneCard((BEARS_NO_OMEN, OMEN_COLOUR, LIVING))

READINGS = (Ability(Card.CULTIST, "classic", _TARGET, SpreadOmen()),)
