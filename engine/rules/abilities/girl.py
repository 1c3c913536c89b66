"""The Little Girl is asked whether a villager is in a wolf's reach."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import Ask, Topic
from engine.rules.abilities.targets import BEARS_OMEN, ITSELF, LIVING, OneCard

_ASK = Ask(Topic.ATTACKERS, no_bars_vote=True)

READINGS = (
    Ability(Card.GIRL, "named", OneCard((LIVING,)), _ASK),
    Ability(Card.GIRL, "omen", OneCard((LIVING, BEARS_OMEN)), _ASK),
    Ability(Card.GIRL, "self", OneCard((ITSELF,)), _ASK),
)
