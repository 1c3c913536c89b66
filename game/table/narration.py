"""Puts events, actions and deductions into words."""

from engine import Action, Card, Deck, Event, Happening, Pair, Phrase, PublicGame, Table, Verb
from engine.rules.abilities import Ability, Effect, Topic
from engine.rules.abilities.wording import token_text
from engine.rules.grid import CELL_NAMES
from engine.rules.outlook import fatal_ghost
from engine.rules.questions import pending_question
from engine.rules.secret import first_ending
from engine.rules.table import round_of, seat_of

ANSWERS = (Happening.SAID_YES, Happening.SAID_NO)

_TAKINGS = {Happening.TOOK_PIPE: Effect.PIPE, Happening.TOOK_BADGE: Effect.BADGE}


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


def token_texts(deck: Deck, token: Effect) -> list[Phrase]:
    """What the Pipe or the Badge does, from each card that gives it."""
    return [token_text(deck.abilities[giver], giver) for giver in deck.givers(token)]


def token_tip(table: Table, token: Effect) -> Phrase | None:
    """What a token does: as it was taken or, in the supply, as it may be. None if there is none."""
    giver = table.pipe_giver if token is Effect.PIPE else table.badge_giver
    if giver:
        return token_text(table.deck.abilities[giver], giver)
    givers = table.deck.givers(token)
    if len(givers) > 1:
        return Phrase(f"full.token.{token}_of_several", cards=givers)
    return next(iter(token_texts(table.deck, token)), None)


def manner(ability: Ability, use: Action | None = None) -> str:
    """The key of the words for a use: its effect or, for a question, to whom it is put."""
    if not ability.asks:
        return "shoot" if ability.kills else ability.effect
    if ability.topic is Topic.LINE:
        return "line"
    if use and use.cards[-1] is use.cards[0]:
        return "itself"
    return "target" if ability.asks_target else "about"


def about_question(key: str, table: Table, **details: object) -> Phrase:
    """The words under `key` for the pending question's topic.

    They can name the `user`, the `card` or `line` named, and who is `asked`.
    """
    use, question = table.pending, pending_question(table)
    if use is None:
        raise ValueError("no question is pending")
    itself = use.cards[-1] is question.asked
    named = Phrase("ruled_out.named.itself" if itself else "ruled_out.named.other", **_of(use))
    return Phrase(
        f"{key}.{question.topic}", asked=question.asked, named=named, **_of(use), **details
    )


def bubble(event: Event) -> Phrase:
    """A question or its answer, as it is said aloud."""
    table, kind = event.table, str(event.kind)
    if event.kind is Happening.ASKED and table.pending_cards[1:] == (
        pending_question(table).asked,
    ):
        kind = "asked_directly"
    return about_question(f"bubble.{kind}", table)


def _of(use: Action) -> dict[str, object]:
    line = Phrase(f"line.{use.line}") if use.line else None
    return {"user": use.cards[0], "card": use.cards[-1], "rest": use.cards[1:], "line": line}


def _about_use(key: str, use: Action, deck: Deck) -> Phrase:
    return Phrase(f"{key}.{use.spread or manner(deck.abilities[use.cards[0]], use)}", **_of(use))


def tell(event: Event) -> Phrase:
    """An event, as a line of the log."""
    key, table, cards = f"event.{event.kind}", event.table, event.cards
    if event.kind is Happening.ASKED and table.pending:
        return _about_use(key, table.pending, table.deck)
    if event.kind in ANSWERS:
        return about_question(key, table)
    if event.kind is Happening.SERVED and cards[0] is cards[1]:
        key = "event.served_back"
    elif event.kind is Happening.SWAPPED and event.user in cards:
        key, cards = "event.swapped_itself", tuple(card for card in cards if card is not event.user)
    elif event.kind in _TAKINGS and table.deck.givers(_TAKINGS[event.kind])[1:]:
        key += "_from"
    # Only a Badge that has just gone back can have made the vote another size.
    elif event.kind is Happening.VOTE_CALLED and len(cards[1:]) != table.voters_needed:
        key = "event.vote_by_badge"
    return Phrase(
        key, seat=event.seat, user=event.user, round=round_of(table.turn), **_names(cards)
    )


def describe(action: Action, deck: Deck) -> Phrase:
    """An action, as advice to take it."""
    if action.verb is Verb.USE and (action.cards[1:] or action.line):
        return _about_use("advice", action, deck)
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
    return about_question(f"ruled_out.{action.verb}", table, when=moment)
