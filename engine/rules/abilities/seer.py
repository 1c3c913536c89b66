"""The Seer asks a villager whether a wolf is adjacent."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import Ask, Topic
from engine.rules.abilities.targets import LIVING, OneCard

_ASK = Ask(Topic.NEIGHBOURS, asks_target=True)

READINGS = (Ability(Card.SEER, "classic", OneCard((LIVING,)), _ASK),)
