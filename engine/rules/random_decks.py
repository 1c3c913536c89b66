"""Made-up decks, for tests and for teaching the AI to read any deck."""

from random import Random

from engine.pieces import Card, Colour
from engine.rules.abilities import READINGS
from engine.rules.deck import Deck, Face, standard_deck
from engine.rules.grid import NAMED_REACHES, OFFSETS, Reach

_COLOURS = (frozenset([Colour.BLUE]), frozenset([Colour.GREEN]), frozenset(Colour))


def random_deck(random: Random) -> Deck:
    """Any readings, colours shuffled or redrawn, and some or all reaches changed."""
    faces = standard_deck().faces
    colours = [face.colours for face in faces]
    if random.random() < 0.3:
        colours = random.choices(_COLOURS, (4, 4, 1), k=len(faces))
    elif random.random() < 0.8:
        colours[:-1] = random.sample(colours[:-1], len(faces) - 1)
    changed = random.choice((0.4, 1))
    reaches = [_reach(random) if random.random() < changed else face.reach for face in faces]
    readings = [random.choice(list(READINGS[card])) for card in Card]
    return Deck(tuple(map(Face, colours, reaches, readings)))


def _reach(random: Random) -> Reach:
    if random.random() < 0.6:
        return random.choice(list(NAMED_REACHES.values()))
    return frozenset(random.sample(sorted(OFFSETS), random.randint(2, 20)))
