"""The rules that depend on who the wolves are.

The referee runs them on the true pair, and deduction on every pair still possible.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from engine.pieces import Card, Colour, Pair, Seat
from engine.rules.actions import Action, Verb
from engine.rules.events import DEATHS, Event, Happening
from engine.rules.objections import Objection
from engine.rules.questions import pending_question
from engine.rules.table import Table
from engine.words import Phrase

_TELLING = frozenset({Verb.KILL, Verb.FAIL, Verb.YES, Verb.NO, Verb.RESIGN})


class Ending(StrEnum):
    """Why a game ended."""

    WOLVES_DEAD = "wolves_dead"
    ONE_COLOUR = "one_colour"
    RESIGNED = "resigned"


@dataclass(frozen=True)
class Outcome:
    """Who won, and why."""

    winner: Seat
    ending: Ending


def wolves_reach(table: Table, wolves: Pair) -> frozenset[int]:
    """The cells that a living wolf can attack."""
    return table.reach(wolves[0]) | table.reach(wolves[1])


def secret_objection(table: Table, wolves: Pair, action: Action) -> Objection:
    """Why these wolves do not allow an action that the table allows, or None."""
    match action.verb:
        case Verb.KILL:
            victim = action.cards[0]
            if victim not in wolves and table.cell(victim) not in wolves_reach(table, wolves):
                return Phrase("illegal.out_of_reach", card=victim)
        case Verb.FAIL:
            if not any(voter in wolves for voter in table.pending_cards[1:]):
                return Phrase("illegal.must_pass")
        case Verb.YES | Verb.NO:
            question = pending_question(table)
            if not question.allows(wolves, yes=action.verb is Verb.YES):
                return Phrase("illegal.must_be_true", card=question.asked)
    return None


def can_tell(action: Action, events: Sequence[Event]) -> bool:
    """Whether `secret_objection` or `first_ending` could find anything, for any wolves."""
    return action.verb in _TELLING or any(event.kind in DEATHS for event in events)


def outcome(table: Table, wolves: Pair) -> Outcome | None:
    """The win that stands on this table with these wolves, if any."""
    if table.dead.issuperset(wolves):
        return Outcome(Seat.INVESTIGATOR, Ending.WOLVES_DEAD)
    if len(table.dead.difference(wolves)) >= table.deck.rules.deaths and any(
        not must_die(table, wolves, colour) for colour in Colour
    ):
        return Outcome(Seat.ALPHA, Ending.ONE_COLOUR)
    return None


def must_die(table: Table, wolves: Pair, colour: Colour) -> list[Card]:
    """The living non-wolves who stand between the Alpha and wiping out a colour."""
    return [
        card for card in table.living if card not in wolves and colour in table.deck[card].colours
    ]


def first_ending(events: Sequence[Event], wolves: Pair) -> tuple[int, Outcome] | None:
    """The index of the event at which the game would end with these wolves, and how."""
    for index, event in enumerate(events):
        if event.kind is Happening.RESIGNED:
            return index, Outcome(event.seat.opponent, Ending.RESIGNED)
        if event.kind in DEATHS and (won := outcome(event.table, wolves)):
            return index, won
    return None
