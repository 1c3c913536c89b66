"""Tells a new Alpha the standard opening. It uses public facts alone."""

from typing import NamedTuple

from engine import Action, Phase, Phrase, Seat, Table, Verb
from engine.ai import Level
from engine.rules.abilities import Effect
from game.session.session import Session
from game.storage.statistics import Statistics, person

_GAMES_AS_A_NEWCOMER = 3


class Tip(NamedTuple):
    action: Action
    words: Phrase


def wants_opening_tip(session: Session, statistics: Statistics) -> bool:
    """Whether the Alpha is a person here who has finished few games in that seat."""
    if session.rated or Seat.ALPHA not in session.people:
        return False
    if session.hot_seat:
        name = person(session.players[Seat.ALPHA].name)
        games = [each.times for each in statistics.meetings.values() if person(each.alpha) == name]
    else:
        games = [
            statistics.tally(Seat.ALPHA, level, rated=rated).played
            for level in Level
            for rated in (True, False)
        ]
    return sum(games) < _GAMES_AS_A_NEWCOMER


def opening_tip(table: Table) -> Tip | None:
    """To take the Pipe, if this is the game's first action and some card gives one."""
    abilities, givers = table.deck.abilities, table.deck.givers(Effect.PIPE)
    if (table.turn, table.phase) != (1, Phase.ACTION) or not givers:
        return None
    giver = min(givers, key=lambda card: len(abilities[card].stated))
    key = "aid.opening_costly" if abilities[giver].costs_action else "aid.opening"
    return Tip(Action(Verb.USE, (giver,)), Phrase(key, card=giver))
