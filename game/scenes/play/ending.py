"""Puts into words who ended a game, how, and with which colour."""

from engine import Colour, Event, Happening, Outcome, Phrase, PublicGame, Seat
from engine.rules import outlook
from engine.rules.secret import must_die


def last_deed(public: PublicGame, outcome: Outcome) -> Phrase:
    """What ended a finished game. It says so if that was the loser's own doing."""
    event = public.events[-1]
    doer = _doer(event)
    if event.kind is Happening.RESIGNED:
        return Phrase("ending.resigned", seat=doer)
    overruled = any(each.kind is Happening.OVERRULED for each in public.events)
    deed = "overruled" if overruled and event.kind is Happening.VOTED_OUT else event.kind
    whose = "winner" if doer is outcome.winner else "loser"
    user = public.action.cards[:1] if public.action else ()
    return Phrase(f"ending.{deed}.{whose}", seat=doer, card=event.cards[0], user=user)


def _doer(event: Event) -> Seat:
    # The Alpha's verdict can bring on a death, but the vote or the ghost is that of the turn.
    return event.seat if event.kind is Happening.RESIGNED else event.table.whose_turn


def why_it_won(public: PublicGame, outcome: Outcome) -> Phrase:
    """Why that was the end."""
    table, wolves, event = public.table, public.suspects[0], public.events[-1]
    if event.kind is Happening.RESIGNED:
        return Phrase("ending.wolves_were", one=wolves[0], other=wolves[1])
    if outcome.winner is Seat.INVESTIGATOR:
        return Phrase("ending.last_wolf", card=event.cards[0])
    gone = [colour for colour in Colour if not must_die(table, wolves, colour)]
    if len(gone) == len(Colour):
        return Phrase("ending.only_wolves")
    return Phrase("ending.colour", colour=gone[0], count=outlook.innocents_dead(table, wolves))
