"""Puts events, actions and deductions into words."""

from engine import Action, Card, Event, Happening, Pair, Phrase, PublicGame, Table, Verb
from engine.rules.grid import CELL_NAMES
from engine.rules.outlook import fatal_ghost
from engine.rules.secret import first_ending, who_is_asked
from engine.rules.table import round_of, seat_of

_ANSWERS = (Happening.SAID_YES, Happening.SAID_NO)


def _names(cards: tuple[Card, ...]) -> dict[str, object]:
    """The details by which a text can name cards: the first, the last, and all but the first."""
    return {"card": cards[0], "last": cards[-1], "rest": cards[1:]} if cards else {}


def when(turn: int) -> Phrase:
    """A turn as "night 2" or "day 3"."""
    return Phrase(f"when.{seat_of(turn)}", round=round_of(turn))


def ghost_warning(table: Table, wolves: Pair | None) -> Phrase | None:
    """For the Alpha: a warning if a ghost's leaving will lose the game as things stand."""
    ghost = fatal_ghost(table, wolves) if wolves else None
    return Phrase("warning.ghost", card=ghost.card, when=when(ghost.last_turn)) if ghost else None


def tell(event: Event) -> Phrase:
    """An event, as a line of the log."""
    key = f"event.{event.kind}"
    if event.kind in _ANSWERS:
        key += f".{event.cards[0]}"
    elif event.kind is Happening.SERVED and event.cards[0] is event.cards[1]:
        key = "event.served_back"
    return Phrase(key, seat=event.seat, round=round_of(event.table.turn), **_names(event.cards))


def describe(action: Action) -> Phrase:
    """An action, as advice to take it."""
    key = f"advice.{action.verb}"
    if action.verb is Verb.USE:
        card = action.cards[0]
        bare = len(action.cards) == 1
        key = "advice.use" if bare else f"advice.{action.spread or card}"
    cell = Phrase(f"cell.{CELL_NAMES[action.cell or 0]}")
    return Phrase(key, cell=cell, **_names(action.cards))


def why_ruled_out(position: PublicGame, wolves: Pair) -> Phrase:
    """Why the action that led to `position` shows that these cannot be the wolves."""
    if position.outcome or not (position.previous and position.action):
        return Phrase("ruled_out.over")
    table, action = position.previous.table, position.action
    moment = when(table.turn)
    if ended := first_ending(position.events, wolves):
        index, outcome = ended
        card = position.events[index].cards[0]
        return Phrase(f"ruled_out.{outcome.ending}", when=moment, card=card)
    if action.verb is Verb.KILL:
        return Phrase("ruled_out.kill", when=moment, card=action.cards[0])
    if action.verb is Verb.FAIL:
        return Phrase("ruled_out.fail", when=moment)
    asker, named = table.pending_cards
    asked = who_is_asked(table.pending_cards)
    return Phrase(f"ruled_out.{action.verb}.{asker}", when=moment, card=named, asked=asked)
