"""Each piece of evidence as one short statement. Together they allow exactly the suspects."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.pieces import PAIRS, Card, Colour, Pair
from engine.rules.actions import Action, Verb
from engine.rules.events import DEATHS
from engine.rules.public import PublicGame
from engine.rules.questions import pending_question
from engine.rules.table import Table
from engine.words import Phrase


class Source(StrEnum):
    """What a clue was learned from."""

    KILL = auto()
    FAILED_VOTE = auto()
    YES = auto()
    NO = auto()
    WOLF_LIVES = auto()
    """The Investigator has not won after a death."""
    VILLAGE_STANDS = auto()
    """The Alpha has not won after a death."""


class Claim(StrEnum):
    """What a clue says of its `subject` and its `group`."""

    SOME = auto()
    """The subject, or one of the group, is a wolf."""
    WOLF_OR_NONE = auto()
    """The subject is a wolf, or none of the group is."""
    INNOCENT_OR_SOME = auto()
    """The subject is innocent, or one of the group is a wolf."""
    AT_MOST_ONE = auto()
    """The group does not hold both wolves."""


class Inference(NamedTuple):
    """What one clue comes to, given some cards taken for wolves and some for innocent."""

    wolves: tuple[Card, ...] = ()
    """Further cards that must then be wolves."""
    innocents: tuple[Card, ...] = ()
    contradicted: bool = False
    satisfied: bool = False
    """Whether it has nothing more to say."""


@dataclass(frozen=True)
class Clue:
    """One statement about a few cards.

    >>> clue = Clue(Source.FAILED_VOTE, Claim.SOME, None, (Card.SEER, Card.GUARD), 5, 2)
    >>> clue.words.say("en")
    'The vote failed, so a wolf is among these two.'
    >>> clue.given(innocents=[Card.SEER]).wolves
    (<Card.GUARD: 'guard'>,)
    """

    source: Source
    claim: Claim
    subject: Card | None
    """The victim, the villager who answered, or the last of a colour."""
    group: tuple[Card, ...]
    number: int
    """The number of the action that taught it."""
    turn: int
    colour: Colour | None = None
    """The colour that has not been wiped out."""

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card that it speaks of."""
        return (self.subject, *self.group) if self.subject else self.group

    def allows(self, wolves: Pair) -> bool:
        """Whether it is true of these wolves."""
        among = sum(card in wolves for card in self.group)
        match self.claim:
            case Claim.SOME:
                return self.subject in wolves or among > 0
            case Claim.WOLF_OR_NONE:
                return self.subject in wolves or among == 0
            case Claim.INNOCENT_OR_SOME:
                return self.subject not in wolves or among > 0
            case Claim.AT_MOST_ONE:
                return among < len(wolves)

    @cached_property
    def pairs(self) -> frozenset[Pair]:
        """The pairs that it allows."""
        return _allowed_by(self)

    def given(self, wolves: Collection[Card] = (), innocents: Collection[Card] = ()) -> Inference:
        """What it says once these cards are settled. It takes no other clue into account."""
        supposed = pairs_with(wolves, innocents)
        left = supposed & self.pairs
        if not left:
            return Inference(contradicted=bool(supposed))
        # Clearing every other card does not answer a clue: it may be why they were cleared.
        if pairs_with(wolves, [card for card in innocents if card in self.cards]) <= self.pairs:
            return Inference(satisfied=True)
        unsettled = [card for card in self.cards if card not in (*wolves, *innocents)]
        return Inference(
            tuple(card for card in unsettled if all(card in each for each in left)),
            tuple(card for card in unsettled if not any(card in each for each in left)),
        )

    @property
    def words(self) -> Phrase:
        """The statement, to be shown beside the faces of its group."""
        count = len(self.group)
        return self._phrase(Phrase(f"clue.these.{count}") if count > 1 else self.group)

    @property
    def spelled_out(self) -> Phrase:
        """The statement with every card named, for where there are no faces."""
        return self._phrase(
            Phrase("clue.named", cards=self.group) if self.group[1:] else self.group
        )

    def _phrase(self, group: object) -> Phrase:
        key = f"clue.{self.source}.{self.claim}{'' if self.group else '_alone'}"
        return Phrase(
            key, card=self.subject, group=group, count=len(self.group), colour=self.colour
        )


@lru_cache(maxsize=256)
def _allowed_by(clue: Clue) -> frozenset[Pair]:
    """A game's clues are all made afresh for each of its positions."""
    return frozenset(filter(clue.allows, PAIRS))


def pairs_with(wolves: Collection[Card], innocents: Collection[Card]) -> frozenset[Pair]:
    """The pairs that hold all of these wolves and none of these innocents."""
    return frozenset(
        each
        for each in PAIRS
        if all(card in each for card in wolves) and not any(card in each for card in innocents)
    )


def clues(public: PublicGame) -> list[Clue]:
    """Every clue so far, the oldest first. The action that ends a game gives none."""
    return [clue for position in public.history() for clue in learned(position)]


def learned(position: PublicGame) -> list[Clue]:
    """The clues from the action that led to a position, or from as much of it as has happened."""
    if position.outcome or not (position.previous and position.action):
        return []
    before = position.previous.table
    statements = list(_from_decision(before, position.action))
    for event in position.events:
        if event.kind in DEATHS:
            statements += _from_going_on(event.table)
    found = (
        Clue(source, claim, subject, tuple(group), position.number, before.turn, colour)
        for source, claim, subject, group, colour in statements
    )
    # Such as the "no" of a villager with no living neighbour, which any wolves would allow.
    return [clue for clue in dict.fromkeys(found) if len(clue.pairs) < len(PAIRS)]


def superseded(all_clues: list[Clue]) -> set[Clue]:
    """The clues that one other clue implies. Of two that say the same, the older stands."""
    first = {clue.pairs: clue for clue in reversed(all_clues)}
    return {
        clue
        for clue in all_clues
        if first[clue.pairs] is not clue or any(pairs < clue.pairs for pairs in first)
    }


class _Statement(NamedTuple):
    source: Source
    claim: Claim
    subject: Card | None
    group: Iterable[Card]
    colour: Colour | None = None


def _from_decision(table: Table, action: Action) -> Iterator[_Statement]:
    match action.verb:
        case Verb.KILL:
            victim = action.cards[0]
            attackers = [card for card in table.living if table.reaches(card, victim)]
            yield _Statement(Source.KILL, Claim.SOME, victim, attackers)
        case Verb.FAIL:
            voters = [card for card in table.living if card in table.pending_cards[1:]]
            yield _Statement(Source.FAILED_VOTE, Claim.SOME, None, voters)
        case Verb.YES | Verb.NO:
            question = pending_question(table)
            covered = [card for card in table.living if card in question.covered - {question.asked}]
            if action.verb is Verb.YES:
                yield _Statement(Source.YES, Claim.SOME, question.asked, covered)
            else:
                yield _Statement(Source.NO, Claim.WOLF_OR_NONE, question.asked, covered)


def _from_going_on(table: Table) -> Iterator[_Statement]:
    """What follows from nobody having won on a table where somebody has just died."""
    dead = [grave.card for grave in table.graves]
    yield _Statement(Source.WOLF_LIVES, Claim.AT_MOST_ONE, None, dead)
    to_spare = len(dead) - table.deck.rules.deaths
    if to_spare < 0:
        return
    # One dead wolf explains why the Alpha has not won only if there is no death to spare.
    excuses = [] if to_spare else dead
    for colour in Colour:
        left = [card for card in table.living if colour in table.deck[card].colours]
        match left:
            case []:
                yield _Statement(Source.VILLAGE_STANDS, Claim.SOME, None, dead, colour)
            case [last]:
                yield _Statement(
                    Source.VILLAGE_STANDS, Claim.INNOCENT_OR_SOME, last, excuses, colour
                )
            case [_, _]:
                yield _Statement(Source.VILLAGE_STANDS, Claim.AT_MOST_ONE, None, left, colour)
