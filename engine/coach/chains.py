"""Which clues a conclusion rests on, and how they lead to it one after another."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from engine import PAIRS, Card, Pair, PublicGame
from engine.coach.clues import Claim, Clue, clues, superseded


class Deduction(NamedTuple):
    """A clue in a chain, with what is new once it is added to those before it."""

    clue: Clue
    wolves: tuple[Card, ...]
    innocents: tuple[Card, ...]
    pairs: tuple[Pair, ...]
    """Those that are still possible."""
    splits: bool
    """Whether it and an earlier clue each need a wolf, among cards that they do not share."""


def live_clues(public: PublicGame) -> list[Clue]:
    """The clues that no other implies, the oldest first."""
    every = clues(public)
    spent = superseded(every)
    return list(dict.fromkeys(clue for clue in every if clue not in spent))


def ruling_out(known: Sequence[Clue], pairs: Collection[Pair]) -> list[Clue]:
    """Few clues that rule out all these pairs, none of them needless. A greedy set cover."""
    chosen: list[Clue] = []
    while left := _allowed(chosen).intersection(pairs):
        chosen.append(min(known, key=lambda clue: len(left & clue.pairs)))
        if left <= chosen[-1].pairs:
            raise ValueError("the clues allow one of these pairs")
    for clue in chosen[::-1]:
        if _allowed(each for each in chosen if each is not clue).isdisjoint(pairs):
            chosen.remove(clue)
    return [clue for clue in known if clue in chosen]


def pointing_at(known: Sequence[Clue], card: Card) -> list[Clue]:
    """The one or two clues that together throw the most suspicion on a card."""

    def share(some: Iterable[Clue]) -> float:
        pairs = _allowed(some)
        return sum(card in each for each in pairs) / len(pairs)

    # A clue that names the card is easier to follow than one that only clears others.
    known = [clue for clue in known if card in clue.cards and share([clue]) > share([])] or known
    return list(max((some for size in range(3) for some in combinations(known, size)), key=share))


def chain(public: PublicGame) -> list[Deduction]:
    """The clues that leave only the suspects, each next one settling as much as it can."""
    needed = ruling_out(live_clues(public), set(PAIRS).difference(public.suspects))
    links, left = list[Deduction](), frozenset(PAIRS)
    while needed:
        clue = max(needed, key=lambda each: _progress(left & each.pairs))
        needed.remove(clue)
        before, left = _settled(left), left & clue.pairs
        wolves, innocents = (
            tuple(card for card in now if card not in was)
            for was, now in zip(before, _settled(left), strict=True)
        )
        splits = any(_split(link.clue, clue, cleared=before[1]) for link in links)
        links.append(Deduction(clue, wolves, innocents, tuple(sorted(left)), splits))
    return links


def _split(one: Clue, other: Clue, cleared: list[Card]) -> bool:
    shared = set(one.cards).intersection(other.cards).difference(cleared)
    return one.claim is other.claim is Claim.SOME and not shared


def _allowed(some: Iterable[Clue]) -> frozenset[Pair]:
    return frozenset(PAIRS).intersection(*(clue.pairs for clue in some))


def _settled(pairs: frozenset[Pair]) -> tuple[list[Card], list[Card]]:
    """The certain wolves, and the certain innocents."""
    return (
        [card for card in Card if all(card in each for each in pairs)],
        [card for card in Card if not any(card in each for each in pairs)],
    )


def _progress(pairs: frozenset[Pair]) -> tuple[int, int]:
    return sum(map(len, _settled(pairs))), -len(pairs)
