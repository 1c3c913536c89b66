"""What the net is told of a deck, beyond the facts that follow from its colours and reaches."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from engine import standard_deck
from engine.ai.batch.decks import BLUE, GREEN, DeckTables
from engine.ai.batch.masks import COUNT, Floats
from engine.rules.abilities import Ability, Effect, targets

_OF_ABILITIES: tuple[Callable[[Ability], bool], ...] = (
    lambda a: a.effect is Effect.PIPE and a.swap.adjacent,
    lambda a: a.effect is Effect.PIPE and bool(a.swap.each),
    lambda a: a.effect is Effect.PIPE and a.swap.with_user,
    lambda a: a.asks and a.needs(targets.BEARS_OMEN),
    lambda a: a.needs(targets.ITSELF),
    lambda a: a.needs(targets.NEAR),
)


@lru_cache(maxsize=8)
def traits(decks: DeckTables) -> Floats:
    """`[trait, deck]`, as differences from the classic deck."""
    return _traits(decks) - _traits(DeckTables([standard_deck()]))


def _traits(decks: DeckTables) -> Floats:
    cards = *map(decks.cards, _OF_ABILITIES), decks.shooters, decks.far_shooters, decks.martyrs
    colours = (decks.colours == BLUE) * 0.5 - (decks.colours == GREEN) * 0.5
    reach = COUNT[decks.reach].mean(axis=2) / 4
    rows = np.array(cards) > 0, decks.costly_pipe, decks.quorum, colours.T, reach.T
    return np.vstack(rows, dtype=np.float32, casting="unsafe")
