"""What a player who has not yet clicked seems about to do, so that the table can preview it."""

from collections.abc import Hashable

from engine import Action, Card, Line, PublicGame, Table, Verb
from game.session.choice import Choice
from game.table import choosing, prospects
from game.table.prompts import prompt_for
from game.table.prospects import Prospect
from game.table.view import View
from game.ui.page import Page


def card_at(table: Table, key: Hashable) -> Card | None:
    """The card that a cell holds, or that an arrow points to."""
    match key:
        case ("cell" | "arrow", int(cell)):
            return table.board[cell]
    return None


def swap_in_mind(view: View, choice: Choice, page: Page) -> tuple[Card, Card] | None:
    """The legal swap that a click or a drop would make now."""
    one = card_at(view.table, page.dragged[0]) if page.dragged else choice.first
    other = card_at(view.table, page.pointed)
    if not (choice.swapping and one and other):
        return None
    # In a plain Move, a click on another card chooses that card instead.
    if (
        choice.verb is Verb.MOVE
        and not page.dragged
        and page.pointed != ("arrow", view.table.cell(other))
    ):
        return None
    return (one, other) if isinstance(choosing.swap(view, choice, one, other), Action) else None


def question_in_mind(view: View, choice: Choice, pointed: Hashable) -> Action | None:
    """The legal question that a click would put now."""
    if not (choice.ability and choice.ability.asks):
        return None
    match pointed:
        case ("lane", Line() as line):
            use = Action(Verb.USE, choice.picks, line=line)
        case _ if card := card_at(view.table, pointed):
            use = Action(Verb.USE, (*choice.picks, card))
        case _:
            return None
    return use if use in view.legal else None


def prospect(view: View, choice: Choice, pointed: Hashable) -> Prospect | None:
    """What the question in mind, or the vote being built, would bring with each pair."""
    if not view.deduction:
        return None
    if use := question_in_mind(view, choice, pointed):
        return prospects.of_question(view.public, use)
    if choice.verb is Verb.VOTE and choice.picks[1:]:
        return prospects.of_vote(view.public, choice.picks)
    return None


def foreseen(view: View, choice: Choice, pointed: Hashable) -> PublicGame | None:
    """The position that would be left by the kill, verdict or answer that the Alpha has in mind."""
    card = card_at(view.table, pointed)
    offered = [offer.step for offer in prompt_for(view, choice).offers if offer.key == pointed]
    for step in (*offered, choice.action(), choice.plus(card).action() if card else None):
        if isinstance(step, Action) and _tells(view.table, step) and step in view.legal:
            after = view.public.continued(step, view.public.story_of(step, None))
            return after if after.suspects else None
    return None


def _tells(table: Table, action: Action) -> bool:
    if action.verb is Verb.USE:
        return table.deck.abilities[action.cards[0]].kills
    return action.verb in (Verb.KILL, Verb.YES, Verb.NO, Verb.PASS, Verb.FAIL)
