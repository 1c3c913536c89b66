"""Every choice in every position of a batch, with the pairs that allow it."""

from collections.abc import Callable, Iterator

import numpy as np

from engine.ai.batch import masks
from engine.ai.batch.decks import Decks
from engine.ai.batch.masks import (
    ALL_CARDS,
    ALL_PAIRS,
    ALPHA,
    BIT,
    CARD_SETS,
    COUNT,
    EDGES,
    LOWEST,
    NONE,
    PAIRS,
    WOLF_AMONG,
    Flags,
    Ints,
    pack,
    unpack,
)
from engine.ai.batch.positions import Choices, Kind, Positions, Step

# A kind, the positions that offer it, its two arguments, and the pairs that allow it.
_Offer = tuple[Kind, Ints, Ints | int, Ints | int, Ints | int]
_Offers = Iterator[_Offer]

_MEMBERS = unpack(np.arange(1 << (NONE + 1)), NONE + 1).copy()
# For each set of other living villagers, the sets of voters that can be drawn from it.
_VOTERS = (CARD_SETS & ~CARD_SETS[:, None] == 0) & (COUNT[:, None] + 1 >> 1 == COUNT)


def legal_choices(decks: Decks, positions: Positions) -> Choices:
    """The choices that some suspect allows, grouped by position."""
    offers = [
        offer
        for step in np.flatnonzero(np.bincount(positions.step)).tolist()
        for offer in _OFFERS[step](decks, positions, np.flatnonzero(positions.step == step))
    ]
    table = np.empty((5, sum(len(offer[1]) for offer in offers)), np.int64)
    start = 0
    for kind, owner, first, second, allowed in offers:
        part = table[:, start : start + len(owner)]
        part[0], part[1], part[2], part[3], part[4] = owner, kind, first, second, allowed
        start += len(owner)
    table[4] &= positions.suspects[table[0]]
    kept = np.flatnonzero(table[4])
    return Choices(*table.take(kept[table[0, kept].argsort(kind="stable")], axis=1))


def _plain(kind: Kind, rows: Ints, allowed: Ints | int = ALL_PAIRS) -> _Offer:
    return kind, rows, NONE, NONE, allowed


def _members(rows: Ints, cards: Ints) -> tuple[Ints, Ints]:
    index, card = _MEMBERS.take(cards, axis=0).nonzero()
    return rows[index], card


def _each(kind: Kind, rows: Ints, cards: Ints) -> _Offer:
    return kind, *_members(rows, cards), NONE, ALL_PAIRS


def _or_nothing(cards: Ints) -> Ints:
    """An ability with nothing to act on is used on NONE."""
    return np.where(cards == 0, 1 << NONE, cards)


def _swaps(kind: Kind, p: Positions, rows: Ints, cells: Ints) -> _Offer:
    board = p.board[:, rows].T
    one, other = board[:, cells[:, 0]], board[:, cells[:, 1]]
    legal = (BIT[one] | BIT[other]) & p.alive[rows, None] != 0
    one, other = one[legal], other[legal]
    return kind, rows[legal.nonzero()[0]], np.minimum(one, other), np.maximum(one, other), ALL_PAIRS


def _pipe(p: Positions, rows: Ints) -> _Offer:
    return _swaps(Kind.PIPE, p, rows[p.pipe[rows] == p.turn[rows]], PAIRS)


def _place(_: Decks, p: Positions, rows: Ints) -> _Offers:
    yield _each(Kind.PLACE, rows, pack(p.board[:NONE, rows].T == NONE))


def _kill(_: Decks, p: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.PEACE, rows)
    owner, victim = _members(rows, (p.omens & p.alive & ~p.shielded)[rows])
    yield Kind.KILL, owner, victim, NONE, WOLF_AMONG[p.attackers(victim, owner) | BIT[victim]]
    yield _pipe(p, rows)


def _omen(_: Decks, p: Positions, rows: Ints) -> _Offers:
    yield _each(Kind.OMEN, rows, p.alive[rows])


def _target(_: Decks, p: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.NOVOTE, rows)
    yield _each(Kind.TARGET, rows, p.alive[rows] * (1 - p.barred[rows]))
    yield _pipe(p, rows)


def _voters(_: Decks, p: Positions, rows: Ints) -> _Offers:
    index, voters = _VOTERS[p.alive[rows] & ~BIT[p.subject[rows]]].nonzero()
    yield Kind.VOTERS, rows[index], voters, NONE, ALL_PAIRS


def _verdict(_: Decks, p: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.PASS, rows)
    yield _plain(Kind.FAIL, rows, p.may_deny[rows])
    yield _plain(Kind.VETO, rows[p.badge[rows] == ALPHA])


def _appeal(_: Decks, __: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.OVERRULE, rows)
    yield _plain(Kind.ACCEPT, rows)


def _action(decks: Decks, p: Positions, rows: Ints) -> _Offers:
    yield _swaps(Kind.MOVE, p, rows, EDGES)
    ready: Flags = _MEMBERS[p.ready[rows]]
    for kind, card in (Kind.SEER, masks.SEER), (Kind.GIRL, masks.GIRL), (Kind.GUARD, masks.GUARD):
        users = rows[ready[:, card]]
        yield _each(kind, users, p.alive[users])

    users = rows[ready[:, masks.MEDIUM]]
    yield _each(Kind.MEDIUM, users, _or_nothing(ALL_CARDS & ~p.alive[users]))

    users = rows[ready[:, masks.HUNTER]]
    in_sights = pack(p.aim[p.cell[:NONE, users], users].T >> masks.HUNTER & 1)
    prey = in_sights & (p.omens & p.alive & ~p.shielded)[users]
    yield _each(Kind.HUNTER, users, _or_nothing(prey))

    # While the Cultist is ready there is only ever one omen.
    users = rows[ready[:, masks.CULTIST]]
    kin = decks.kin[p.deck[users], LOWEST[p.omens[users]]] & (p.alive & ~p.omens)[users]
    yield _each(Kind.SHIFT, users, _or_nothing(kin))
    yield _each(Kind.COPY, users, kin)

    yield _swaps(Kind.BARTENDER, p, rows[ready[:, masks.BARTENDER]], EDGES)
    yield _plain(Kind.PIPER, rows[ready[:, masks.PIPER]])
    yield _plain(Kind.CHIEF, rows[ready[:, masks.CHIEF]])


def _answer(_: Decks, p: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.YES, rows, p.may_agree[rows])
    yield _plain(Kind.NO, rows, p.may_deny[rows])


def _serve(_: Decks, p: Positions, rows: Ints) -> _Offers:
    marked = p.resting[0] | p.resting[1]
    owner, source = _members(rows, marked[rows])
    free = ALL_CARDS & ~BIT[masks.BARTENDER] & ~marked[owner] | BIT[source]
    index, destination = _MEMBERS[free].nonzero()
    yield Kind.SERVE, owner[index], source[index], destination, ALL_PAIRS


def _lift(_: Decks, p: Positions, rows: Ints) -> _Offers:
    yield _each(Kind.LIFT, rows, p.resting[p.turn[rows], rows])


_OFFERS: dict[int, Callable[[Decks, Positions, Ints], _Offers]] = {
    Step.PLACE: _place,
    Step.KILL: _kill,
    Step.OMEN: _omen,
    Step.TARGET: _target,
    Step.VOTERS: _voters,
    Step.VERDICT: _verdict,
    Step.APPEAL: _appeal,
    Step.ACTION: _action,
    Step.ANSWER: _answer,
    Step.SERVE: _serve,
    Step.LIFT: _lift,
}
