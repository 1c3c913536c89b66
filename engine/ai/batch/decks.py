"""What decks' colours, reaches and abilities imply, worked out once into tables."""

from collections.abc import Callable, Sequence

import numpy as np

from engine import Card, Colour, Deck
from engine.ai.batch.masks import (
    BIT,
    CARD_SETS,
    COUNT,
    NONE,
    PAIR_CARDS,
    Flags,
    Ints,
    pack,
    unpack,
)
from engine.rules.abilities import Ability, Effect, targets
from engine.rules.grid import CELLS, cells_in_reach

BLUE, GREEN = 1, 2
_COLOURS = {Colour.BLUE: BLUE, Colour.GREEN: GREEN}


class DeckTables:
    """Tables for one or more decks. Those about the living are indexed by `deck * 512 + alive`."""

    def __init__(self, decks: Sequence[Deck]) -> None:
        self.decks = decks
        self.colours = colours = np.array(
            [[sum(_COLOURS[colour] for colour in face.colours) for face in d.faces] for d in decks]
        )
        # `[deck, card, cell]`: the cells that the card reaches from there, or reaches it from.
        self.reach = np.array(
            [
                [
                    [sum(1 << c for c in cells_in_reach(face.reach, at)) for at in CELLS]
                    for face in d.faces
                ]
                for d in decks
            ]
        )
        reaches = unpack(self.reach, 9)
        self.sources = pack(reaches.swapaxes(2, 3))
        # By `deck * 512 + cards`: the cards that share a colour with one of them.
        blue, green = (pack(colours & colour > 0)[:, None] for colour in (BLUE, GREEN))
        self.same_colour = (blue * (CARD_SETS & blue > 0) | green * (CARD_SETS & green > 0)).ravel()

        # Each ability in use, with its card's number and the decks that have it.
        self.abilities: list[tuple[Ability, int, Flags]] = [
            (ability, number, np.array([deck.abilities[card] == ability for deck in decks]))
            for number, card in enumerate(Card)
            for ability in dict.fromkeys(deck.abilities[card] for deck in decks)
        ]
        self.shooters = self.cards(lambda a: a.kills)
        self.far_shooters = self.cards(lambda a: a.kills and not a.needs(targets.IN_REACH))
        self.martyrs = self.cards(lambda a: a.dies_too)
        self.ask_target = self.cards(lambda a: a.asks_target)
        self.bar_vote = self.cards(lambda a: a.bars_vote)
        self.pipes = [
            (a.swap, card, has) for a, card, has in self.abilities if a.effect is Effect.PIPE
        ]
        self.costly_pipe = self.cards(lambda a: a.costs_action) > 0
        self.quorum = self.cards(lambda a: a.quorum) > 0

        reached_by = np.zeros((len(decks), NONE + 1, NONE, NONE + 1), np.int16)
        reached_by[:, :NONE, :, :NONE] = reaches * BIT[:NONE, None, None]
        # By `deck * 90 + card * 9 + cell`: the card's bit on every cell that it reaches.
        self.reached_by = reached_by.reshape(-1, NONE + 1)

        deaths = np.array([deck.rules.deaths for deck in decks])[:, None, None]
        blue, green = (_deaths_needed(colours, colour, deaths) for colour in (BLUE, GREEN))
        needed = np.minimum(blue, green)
        wolves_alive = np.broadcast_to(COUNT[CARD_SETS[:, None] & PAIR_CARDS], needed.shape)
        running = (wolves_alive > 0) & (needed > 0)
        self.alpha_has_won = pack((wolves_alive > 0) & (needed == 0)).ravel()
        self.wolves_are_dead = pack(wolves_alive == 0).ravel()
        self.lone_wolf = pack(wolves_alive == 1).ravel()
        self.routes_are_even = pack(blue == green).ravel()
        # Row n: the pairs with which the Alpha needs at most n + 1 more deaths.
        self.needs_at_most = np.stack([pack(running & (needed <= n)).ravel() for n in (1, 2, 3, 4)])
        # Row c: the pairs with which the death of card c brings the Alpha's win nearer.
        self.wanted_dead = np.stack(
            [pack(needed[:, CARD_SETS & ~bit] < needed).ravel() for bit in BIT]
        )

    def cards(self, holds: Callable[[Ability], bool]) -> Ints:
        """For each deck, the cards whose ability something holds of."""
        masks = [has * BIT[card] * holds(ability) for ability, card, has in self.abilities]
        cards: Ints = np.sum(masks, axis=0)
        return cards


def _deaths_needed(colours: Ints, survivor: int, deaths: Ints) -> Ints:
    """By deck, living set and pair: how many must yet die to leave only this colour."""
    innocents = CARD_SETS[:, None] & ~PAIR_CARDS
    doomed = pack(colours != survivor)[:, None, None]
    already_dead = 7 - COUNT[innocents]
    needed: Ints = np.maximum(COUNT[innocents & doomed], deaths - already_dead)
    return needed
