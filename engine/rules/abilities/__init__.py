"""Abilities, made of parts. Any of them can lie on any card.

An ability is only a declaration, of what it chooses and what it does. The plain rules and the AI's
numpy rules both come from it, and so do the notation, the wording, the clicks and the coach.
"""

from engine.rules.abilities.ability import Ability, Unfit
from engine.rules.abilities.parts import Effect, Lines, Omen, Part, Place, Spreads, Topic
from engine.rules.abilities.ready_made import READY_MADE

__all__ = [
    "READY_MADE",
    "Ability",
    "Effect",
    "Lines",
    "Omen",
    "Part",
    "Place",
    "Spreads",
    "Topic",
    "Unfit",
]
