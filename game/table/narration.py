"""Puts events, actions and deductions into words."""

from engine import Action, Card, Event, Happening, Pair, Phrase, PublicGame, Table, Verb
from engine.rules.abilities import READINGS
from engine.rules.abilities.ability import Ability
from engine.rules.abilities.deeds import Ask
from engine.rules.abilities.targets import AnyLine
from engine.rules.grid import CELL_NAMES
from engine.rules.outlook import fatal_ghost
from engine.rules.secret import first_ending
from engine.rules.table import round_of, seat_of

QUESTIONS = (Happening.SEER_ASKED, Happening.GIRL_ASKED, Happening.LINE_ASKED)
ANSWERS = (Happening.SAID_YES, Happening.SAID_NO)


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


def deed_key(ability: Ability) -> str:
    """The key of the words that all abilities share which do the same thing."""
    return (
        ability.does.topic if isinstance(ability.does, Ask) else type(ability.does).__name__.lower()
    )


def about_use(key: str, table: Table, use: Action | None, **details: object) -> Phrase:
    """The words under `key` for what a use does. They can name its `user`, `card` and `line`."""
    if use is None:
        raise ValueError("no ability is being used")
    return _about(key, table.deck.abilities[use.cards[0]], use, **details)


def _about(key: str, ability: Ability, use: Action, **details: object) -> Phrase:
    line = Phrase(f"line.{use.line}") if use.line else None
    names = {"user": ability.card, "card": use.cards[-1], "rest": use.cards[1:], "line": line}
    itself = use.cards[-1] is ability.card
    named = Phrase("ruled_out.named.itself" if itself else "ruled_out.named.other", **names)
    return Phrase(f"{key}.{use.spread or deed_key(ability)}", named=named, **names, **details)


def tell(event: Event) -> Phrase:
    """An event, as a line of the log."""
    key, table, cards = f"event.{event.kind}", event.table, event.cards
    if event.kind in QUESTIONS:
        itself = table.pending_cards[1:] == table.pending_cards[:1]
        return about_use("event.asked_itself" if itself else "event.asked", table, table.pending)
    if event.kind in ANSWERS:
        return about_use(key, table, table.pending)
    if event.kind is Happening.SERVED and cards[0] is cards[1]:
        key = "event.served_back"
    # Only a Badge that has just gone back can have made the vote another size.
    elif event.kind is Happening.VOTE_CALLED and len(cards[1:]) != table.voters_needed:
        key = "event.vote_by_badge"
    return Phrase(key, seat=event.seat, round=round_of(table.turn), **_names(cards))


def describe(action: Action) -> Phrase:
    """An action, as advice to take it."""
    if action.verb is Verb.USE and (action.cards[1:] or action.line):
        # The readings of one card that choose alike also do alike, so no deck is needed.
        readings = READINGS[action.cards[0]].values()
        ability = next(
            each for each in readings if isinstance(each.chooses, AnyLine) == bool(action.line)
        )
        return _about("advice", ability, action)
    cell = Phrase(f"cell.{CELL_NAMES[action.cell or 0]}")
    return Phrase(f"advice.{action.verb}", cell=cell, **_names(action.cards))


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
    return about_use(f"ruled_out.{action.verb}", table, table.pending, when=moment)
