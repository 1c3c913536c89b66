"""The Hunter shoots a villager or, as a tracker, is asked about a row or a column."""

from engine.pieces import Card
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import Ask, Shoot, Topic
from engine.rules.abilities.targets import EXPOSED, IN_REACH, LIVING, UNSHIELDED, AnyLine, OneCard

READINGS = (
    Ability(Card.HUNTER, "reach", OneCard((*EXPOSED, IN_REACH)), Shoot()),
    Ability(Card.HUNTER, "anywhere", OneCard(EXPOSED), Shoot()),
    Ability(Card.HUNTER, "martyr", OneCard((LIVING, UNSHIELDED, IN_REACH)), Shoot(dies_too=True)),
    Ability(Card.HUNTER, "tracker", AnyLine(), Ask(Topic.LINE)),
)
