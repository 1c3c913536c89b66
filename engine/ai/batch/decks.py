"""What decks' colours, reaches and abilities imply, worked out once into tables."""

from collections.abc import Callable, Sequence
from operator import eq, ne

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
from engine.rules.abilities import Ability, Effect, Omen, Place, Topic
from engine.rules.deck import Face
from engine.rules.grid import CELLS, adjacent, cells_in_reach, touching

BLUE, GREEN = 1, 2
_COLOURS = {Colour.BLUE: BLUE, Colour.GREEN: GREEN}
_NEARBY: dict[Topic, Callable[[int, int], bool]] = {
    Topic.NEIGHBOURS: adjacent,
    Topic.TOUCHING: touching,
    Topic.WOLF: eq,
}
_PLACES: dict[Place, Callable[[int, int], bool]] = {
    Place.ANY: lambda _, __: True,
    Place.ANOTHER: ne,
    Place.ADJACENT: adjacent,
    Place.NEAR: lambda origin, cell: origin == cell or adjacent(origin, cell),
    Place.ITSELF: eq,
}


class DeckTables:
    """Tables for one or more decks. Those about the living are indexed by `deck * 512 + alive`."""

    def __init__(self, decks: Sequence[Deck]) -> None:
        self.decks = decks
        self.colours = colours = np.array(
            [[sum(_COLOURS[colour] for colour in face.colours) for face in d.faces] for d in decks]
        )
        self.markers = np.array([deck.rules.markers for deck in decks])
        self.voters = np.array([deck.rules.voters for deck in decks])

        # These four are `[deck, card, cell]`, and hold sets of cells.
        # Where the card reaches from the cell, and from where it reaches the cell.
        self.reach = _by_cell(decks, _reaches)[..., :NONE]
        reaches = unpack(self.reach, 9)
        self.sources = pack(reaches.swapaxes(2, 3))
        # What its ASK_NEARBY covers when it names the cell, and where it can shoot from the cell.
        self.nearby, self.shots = _by_cell(decks, _covers), _by_cell(decks, _can_shoot)

        # By `deck * 512 + cards`: the cards that share a colour with one of them.
        blue, green = (pack(colours & colour > 0)[:, None] for colour in (BLUE, GREEN))
        self.same_colour = (blue * (CARD_SETS & blue > 0) | green * (CARD_SETS & green > 0)).ravel()

        # Each ability in use, with its card's number and the decks that have it.
        self.abilities: list[tuple[Ability, int, Flags]] = [
            (ability, number, np.array([deck.abilities[card] == ability for deck in decks]))
            for number, card in enumerate(Card)
            for ability in dict.fromkeys(deck.abilities[card] for deck in decks)
        ]
        self.pipes = [
            (a.swap, card, has) for a, card, has in self.abilities if a.effect is Effect.PIPE
        ]
        # For each deck, a set of cards.
        self.shooters = self.cards(lambda a: a.kills)
        self.omen_shooters = self.cards(lambda a: a.kills and a.omen is not Omen.BEARS_NONE)
        self.martyrs = self.cards(lambda a: a.dies_too)
        self.ask_target = self.cards(lambda a: a.asks_target)
        self.bar_vote = self.cards(lambda a: a.bars_vote)
        self.brief_revivers = self.cards(lambda a: a.this_turn)
        self.swap_and_serve = self.cards(lambda a: a.serves)
        self.only_serve = self.cards(lambda a: a.effect is Effect.MARKER)
        self.costly_pipes = self.cards(lambda a: a.costs_action)
        self.quorum_badges = self.cards(lambda a: a.quorum)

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
        self.needs_at_most = np.stack([pack(running & (needed <= n)).ravel() for n in range(1, 8)])
        # Row c: the pairs with which the death of card c brings the Alpha's win nearer.
        self.wanted_dead = np.stack(
            [pack(needed[:, CARD_SETS & ~bit] < needed).ravel() for bit in BIT]
        )

    def cards(self, holds: Callable[[Ability], bool]) -> Ints:
        """For each deck, the cards whose ability something holds of."""
        masks = [has * BIT[card] * holds(ability) for ability, card, has in self.abilities]
        cards: Ints = np.sum(masks, axis=0)
        return cards


def _by_cell(decks: Sequence[Deck], holds: Callable[[Face, int, int], bool]) -> Ints:
    """`[deck, card, origin]`: the cells of which something holds. None, for the origin NONE."""
    flags = [[[[holds(f, o, c) for c in CELLS] for o in CELLS] for f in d.faces] for d in decks]
    return np.pad(pack(np.array(flags)), ((0, 0), (0, 0), (0, 1)))


def _reaches(face: Face, origin: int, cell: int) -> bool:
    return cell in cells_in_reach(face.reach, origin)


def _covers(face: Face, origin: int, cell: int) -> bool:
    topic = face.ability.topic
    return face.ability.asks and topic in _NEARBY and _NEARBY[topic](origin, cell)


def _can_shoot(face: Face, origin: int, cell: int) -> bool:
    ability = face.ability
    if not ability.kills or (ability.in_reach and not _reaches(face, origin, cell)):
        return False
    return _PLACES[ability.place](origin, cell)


def _deaths_needed(colours: Ints, survivor: int, deaths: Ints) -> Ints:
    """By deck, living set and pair: how many must yet die to leave only this colour."""
    innocents = CARD_SETS[:, None] & ~PAIR_CARDS
    doomed = pack(colours != survivor)[:, None, None]
    already_dead = 7 - COUNT[innocents]
    needed: Ints = np.maximum(COUNT[innocents & doomed], deaths - already_dead)
    return needed
