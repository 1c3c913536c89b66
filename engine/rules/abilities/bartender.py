"""The Bartender makes a Move, then serves a rest marker."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import SwapAndServe
from engine.rules.abilities.targets import MOVE

READINGS = (Ability(Card.BARTENDER, "classic", MOVE, SwapAndServe()),)
