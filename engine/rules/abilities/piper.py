"""The Piper takes the Pipe. The readings differ in what the Pipe may swap."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import TakePipe
from engine.rules.abilities.targets import BEARS_NO_OMEN, ITSELF, Swap

READINGS = (
    Ability(Card.PIPER, "any", None, TakePipe(Swap(adjacent=False))),
    Ability(Card.PIPER, "near", None, TakePipe(Swap(adjacent=True))),
    Ability(Card.PIPER, "clear", None, TakePipe(Swap(adjacent=False, each=(BEARS_NO_OMEN,)))),
    Ability(Card.PIPER, "self", None, TakePipe(Swap(adjacent=False, either=ITSELF))),
    Ability(Card.PIPER, "costly", None, TakePipe(Swap(adjacent=False), costs_action=True)),
)
