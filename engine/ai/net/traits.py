"""How the nets are told of a deck's cards: by colour, reach and ability, and never by id.

Inputs about cards come by group, such as "one that shields is ready". A group may have several
cards or none, and a card with no ability is in no group.
"""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from engine import standard_deck
from engine.ai.batch.decks import BLUE, GREEN, DeckTables
from engine.ai.batch.masks import BIT, COUNT, NONE, Floats, Ints, unpack
from engine.ai.batch.positions import Positions
from engine.rules.abilities import Ability, Effect, Omen, Place, Topic, targets
from engine.rules.deck import RULE_RANGES, HouseRules

_Test = Callable[[Ability], bool]

_GROUPS: tuple[_Test, ...] = (
    lambda a: a.asks and a.topic not in (Topic.ATTACKERS, Topic.LINE),
    lambda a: a.effect is Effect.REVIVE,
    lambda a: a.moves_omen,
    lambda a: a.effect is Effect.PIPE,
    lambda a: a.effect is Effect.SHIELD,
    # These two are readings of one card, and so the weights learned them as one group.
    lambda a: a.kills or a.topic is Topic.LINE,
    lambda a: a.swaps or a.effect is Effect.MARKER,
    lambda a: a.topic is Topic.ATTACKERS,
    lambda a: a.effect is Effect.BADGE,
)
_OPTIONS: tuple[_Test, ...] = (
    lambda a: a.effect is Effect.PIPE and a.swap.adjacent,
    lambda a: a.effect is Effect.PIPE and bool(a.swap.each),
    lambda a: a.effect is Effect.PIPE and a.swap.with_user,
    lambda a: a.asks and a.needs(targets.BEARS_OMEN),
    lambda a: a.asks and a.needs(targets.ITSELF),
    lambda a: a.effect is Effect.SHIELD and a.needs(targets.NEAR),
    lambda a: a.kills,
    lambda a: a.kills and not a.in_reach,
    lambda a: a.dies_too,
    lambda a: a.costs_action,
    lambda a: a.quorum,
)
# What no classic ability does, and matters only while the card lives or is ready.
_POWERS: tuple[_Test, ...] = (
    lambda a: a.kills and a.omen is not Omen.BEARS,
    lambda a: a.kills and a.omen is not Omen.BEARS and not (a.in_reach or a.omen_colour),
    lambda a: a.kills and a.place not in (Place.ANY, Place.ANOTHER),
    lambda a: a.dies_too,
    lambda a: a.topic is Topic.WOLF,
    lambda a: a.topic is Topic.LINE,
    lambda a: a.asks and a.bars_vote != (a.topic is Topic.ATTACKERS),
    lambda a: a.this_turn,
    lambda a: a.swaps and not a.neighbours,
    lambda a: a.effect is Effect.MARKER,
)
# Each house rule, as steps above the book's number and below it.
_RULE_STEPS = [*((rule, step) for rule in RULE_RANGES for step in (1, -1)), ("deaths", 2)]
TRAITS = len(_OPTIONS) + 4 * len(_GROUPS) + len(_RULE_STEPS) + 2 * len(_POWERS) + 1


def group_of(ability: Ability) -> int:
    """The number of its group, or one past the last."""
    return next((number for number, test in enumerate(_GROUPS) if test(ability)), len(_GROUPS))


class Traits:
    """The traits of some decks. The last axis of each table is the deck."""

    def __init__(self, decks: DeckTables) -> None:
        # Sets of cards: those in each group, with each option or power, and that give a token.
        self.groups, self._options, self._powers = (
            np.array([*map(decks.cards, of)]) for of in (_GROUPS, _OPTIONS, _POWERS)
        )
        self._pipe_givers = decks.cards(lambda a: a.effect is Effect.PIPE)
        self._badge_givers = decks.cards(lambda a: a.effect is Effect.BADGE)

        members = unpack(self.groups, NONE)
        # `[n, group, deck]`: the group's nth card, or NONE.
        ranked = np.sort(np.where(members, np.arange(NONE), NONE)).transpose(2, 0, 1)
        self._members = ranked[: max(COUNT[self.groups].max(), 1)]
        colours = (decks.colours == BLUE) * 0.5 - (decks.colours == GREEN) * 0.5
        reach = COUNT[decks.reach].mean(axis=2) / 4
        sizes = np.maximum(COUNT[self.groups], 1)
        # Each group's mean colour, and then each group's mean breadth of reach.
        means = [(members * each).sum(axis=2) / sizes for each in (colours, reach)]
        self._means = np.vstack(means, dtype=np.float32)
        rules = [
            [getattr(deck.rules, rule) == getattr(HouseRules, rule) + step for deck in decks.decks]
            for rule, step in _RULE_STEPS
        ]
        # The groups that are empty, those with several cards, and the house rules.
        self._departures = np.vstack([self.groups == 0, COUNT[self.groups] > 1, rules])
        classic = standard_deck().abilities.values()
        others = decks.cards(lambda a: a not in classic)
        # Whether any ability or rule is not the classic one.
        self._departs = self._departures.any(axis=0) | (others > 0)

    def facts_by_group(self, facts: Ints, deck: Ints) -> Ints:
        """`[group, position]`, from `facts[card, position]`: true if true of any of its cards."""
        padded = np.vstack([facts, np.zeros_like(deck)])
        grouped: Ints = np.bitwise_or.reduce(padded[self._members[..., deck], np.arange(len(deck))])
        return grouped

    def of_positions(self, p: Positions) -> Floats:
        """`[trait, position]`, as differences from the classic deck."""
        # A token that is held does only what its own giver says.
        ignored = self._pipe_givers[p.deck] * (p.pipe_giver != NONE) & ~BIT[p.pipe_giver]
        ignored |= self._badge_givers[p.deck] * (p.badge_giver != NONE) & ~BIT[p.badge_giver]
        classic = _classic_traits()
        options = np.sign(self._options[:, p.deck] & ~ignored) - np.sign(classic._options)
        means = (self._means - classic._means) * np.tile(self.groups != 0, (2, 1))
        powers = (self._powers[:, p.deck] & cards != 0 for cards in (p.alive, p.ready))
        traits = options, means[:, p.deck], self._departures[:, p.deck], *powers
        return np.vstack([*traits, self._departs[p.deck]], dtype=np.float32, casting="unsafe")


@lru_cache(maxsize=8)
def traits_of(decks: DeckTables) -> Traits:
    return Traits(decks)


@cache
def _classic_traits() -> Traits:
    return Traits(DeckTables([standard_deck()]))
