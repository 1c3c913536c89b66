"""Every choice in every position of a batch, with the pairs that allow it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import (
    ALL_CARDS,
    ALL_PAIRS,
    ALPHA,
    BIT,
    CARD_SETS,
    COUNT,
    EDGES,
    NONE,
    PAIRS,
    WOLF_AMONG,
    Flags,
    Ints,
    pack,
    unpack,
)
from engine.ai.batch.positions import Choices, Kind, Positions, Step
from engine.ai.batch.targets import meeting, swap_partners
from engine.rules.abilities import Ability, Effect, Topic
from engine.rules.abilities.targets import EXPOSED, MOVE, AnyLine, OneCard, Swap
from engine.rules.grid import Line
from engine.rules.legality import spreads_of


class _Offer(NamedTuple):
    """Choices of one kind, with the fields of `Choices`."""

    owner: Ints
    kind: Kind
    first: Ints | int = NONE
    second: Ints | int = NONE
    user: int = NONE
    allowed: Ints | int = ALL_PAIRS


_Offers = Iterator[_Offer]

_MEMBERS = unpack(np.arange(1 << (NONE + 1)), NONE + 1).copy()
_SUBSETS = CARD_SETS & ~CARD_SETS[:, None] == 0
_LINE_BITS = {line: 1 << number for number, line in enumerate(Line)}
_KINDS = {
    Effect.KILL: Kind.SHOOT,
    Effect.SHIELD: Kind.SHIELD,
    Effect.REVIVE: Kind.REVIVE,
    Effect.SWAP: Kind.REARRANGE,
    Effect.MARKER: Kind.REARRANGE,
    Effect.PIPE: Kind.TAKE_PIPE,
    Effect.BADGE: Kind.TAKE_BADGE,
}
_QUESTIONS = {Topic.ATTACKERS: Kind.ASK_ATTACKERS, Topic.LINE: Kind.ASK_LINE}


@cache
def kinds_of(ability: Ability) -> tuple[Kind, ...]:
    """The kinds of choice that an ability offers. With nothing to act on, only the first."""
    match ability.effect:
        case Effect.NONE:
            return ()
        case Effect.ASK:
            return (_QUESTIONS.get(ability.topic, Kind.ASK_NEARBY),)
        case Effect.OMEN:
            return tuple(Kind[spread.name] for spread in spreads_of(ability))
    return (_KINDS[ability.effect],)


def legal_choices(decks: DeckTables, positions: Positions) -> Choices:
    """The choices that some suspect allows, grouped by position."""
    offers = [
        offer
        for step in np.flatnonzero(np.bincount(positions.step)).tolist()
        for offer in _OFFERS[step](decks, positions, np.flatnonzero(positions.step == step))
    ]
    table = np.empty((len(_Offer._fields), sum(len(offer.owner) for offer in offers)), np.int64)
    start = 0
    for offer in offers:
        part = table[:, start : start + len(offer.owner)]
        part[0], part[1], part[2], part[3], part[4], part[5] = offer
        start += len(offer.owner)
    table[-1] &= positions.suspects[table[0]]
    kept = np.flatnonzero(table[-1])
    return Choices(*table.take(kept[table[0, kept].argsort(kind="stable")], axis=1))


def _plain(kind: Kind, rows: Ints, allowed: Ints | int = ALL_PAIRS) -> _Offer:
    return _Offer(rows, kind, allowed=allowed)


def _members(rows: Ints, cards: Ints) -> tuple[Ints, Ints]:
    index, card = _MEMBERS.take(cards, axis=0).nonzero()
    return rows[index], card


def _each(kind: Kind, rows: Ints, cards: Ints, user: int = NONE) -> _Offer:
    owner, card = _members(rows, cards)
    return _Offer(owner, kind, card, user=user)


def _swaps(
    kind: Kind, decks: DeckTables, p: Positions, rows: Ints, swap: Swap, user: int
) -> _Offer:
    cells = (EDGES if swap.adjacent else PAIRS).T
    index, which = (swap_partners(decks, p, rows, swap, user)[cells[0]].T >> cells[1] & 1).nonzero()
    one, other = p.board[cells[:, which], rows[index]]
    return _Offer(rows[index], kind, np.minimum(one, other), np.maximum(one, other))


def _pipe(decks: DeckTables, p: Positions, rows: Ints) -> _Offers:
    holders = rows[p.pipe[rows] == p.turn[rows]]
    for swap, giver, has in decks.pipes:
        if len(rows := holders[has[p.deck[holders]] & (p.pipe_giver[holders] == giver)]):
            yield _swaps(Kind.PIPE, decks, p, rows, swap, giver)


def _place(_: DeckTables, p: Positions, rows: Ints) -> _Offers:
    yield _each(Kind.PLACE, rows, pack(p.board[:NONE, rows].T == NONE))


def _kill(decks: DeckTables, p: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.PEACE, rows)
    owner, victim = _members(rows, meeting(decks, p, rows, EXPOSED))
    killers = p.attackers(victim, owner) | BIT[victim]
    yield _Offer(owner, Kind.KILL, victim, allowed=WOLF_AMONG[killers])
    yield from _pipe(decks, p, rows)


def _omen(_: DeckTables, p: Positions, rows: Ints) -> _Offers:
    yield _each(Kind.OMEN, rows, p.alive[rows])


def _target(decks: DeckTables, p: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.NOVOTE, rows)
    yield _each(Kind.TARGET, rows, p.alive[rows] * (1 - p.barred[rows]))
    yield from _pipe(decks, p, rows)


def _voters(decks: DeckTables, p: Positions, rows: Ints) -> _Offers:
    enough = p.voters_needed(decks, rows)[:, None] == COUNT
    index, voters = (_SUBSETS[p.alive[rows] & ~BIT[p.subject[rows]]] & enough).nonzero()
    yield _Offer(rows[index], Kind.VOTERS, voters)


def _verdict(_: DeckTables, p: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.PASS, rows)
    yield _plain(Kind.FAIL, rows, p.may_deny[rows])
    yield _plain(Kind.VETO, rows[p.badge[rows] == ALPHA])


def _appeal(_: DeckTables, __: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.OVERRULE, rows)
    yield _plain(Kind.ACCEPT, rows)


def _action(decks: DeckTables, p: Positions, rows: Ints) -> _Offers:
    yield _swaps(Kind.MOVE, decks, p, rows, MOVE, NONE)
    ready: Flags = _MEMBERS[p.ready[rows]]
    for ability, card, has in decks.abilities:
        users, kinds = rows[ready[:, card] & has[p.deck[rows]]], kinds_of(ability)
        if not (len(users) and kinds):
            continue
        kind, *others = kinds
        match ability.chooses:
            case OneCard(conditions):
                cards = meeting(decks, p, users, conditions, card)
                # An ability with nothing to act on is used on NONE.
                yield _each(kind, users, np.where(cards, cards, 1 << NONE), card)
                yield from (_each(other, users, cards, card) for other in others)
            case Swap() as swap:
                yield (swaps := _swaps(kind, decks, p, users, swap, card)._replace(user=card))
                has_swap = np.bincount(swaps.owner, minlength=len(p))[users] > 0
                yield _Offer(users[~has_swap], kind, user=card)
            case AnyLine(lines):
                offered = sum(_LINE_BITS[line] for line in lines)
                yield _each(kind, users, np.full(len(users), offered), card)
            case None:
                yield _Offer(users, kind, user=card)


def _answer(_: DeckTables, p: Positions, rows: Ints) -> _Offers:
    yield _plain(Kind.YES, rows, p.may_agree[rows])
    yield _plain(Kind.NO, rows, p.may_deny[rows])


def _serve(_: DeckTables, p: Positions, rows: Ints) -> _Offers:
    marked = p.resting[0] | p.resting[1]
    owner, source = _members(rows, marked[rows])
    free = ALL_CARDS & ~(p.unmarked | marked)[owner] | BIT[source]
    index, destination = _MEMBERS[free].nonzero()
    yield _Offer(owner[index], Kind.SERVE, source[index], destination)


def _lift(_: DeckTables, p: Positions, rows: Ints) -> _Offers:
    yield _each(Kind.LIFT, rows, p.resting[p.turn[rows], rows])


_OFFERS: dict[int, Callable[[DeckTables, Positions, Ints], _Offers]] = {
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
