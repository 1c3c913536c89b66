"""The abilities, one file each, with all their readings.

A reading is only a declaration, of what it chooses and what it does. The plain rules and the AI's
numpy rules both come from it, and so do the notation, the clicks and the coach.
"""

from engine.pieces import Card
from engine.rules.abilities import (
    bartender,
    chief,
    cultist,
    girl,
    guard,
    hunter,
    medium,
    piper,
    seer,
)
from engine.rules.abilities.ability import Ability

READINGS: dict[Card, dict[str, Ability]] = {
    file.READINGS[0].card: {ability.reading: ability for ability in file.READINGS}
    for file in (seer, medium, cultist, piper, guard, hunter, bartender, girl, chief)
}
"""Each card's abilities, by the name of the reading. The first is the classic one."""
