"""Builds an action out of clicks on cards. The engine alone says what is legal."""

from engine import Action, Card, Phrase, Verb
from engine.rules.legality import idle, spreads_of
from engine.rules.objections import INCOMPLETE
from game.look.cache import cached
from game.session.choice import Choice
from game.table.view import View

ClickResult = Choice | Action | Phrase
"""What a click leads to: a choice to go on with, an action to play, or the reason against it."""


def leads_somewhere(view: View, choice: Choice) -> bool:
    """Whether some legal action begins with these picks."""
    ordered = {Verb.VOTE: 1, Verb.USE: 1, Verb.SERVE: 2}.get(choice.verb or Verb.MOVE, 0)
    first, others = choice.picks[:ordered], choice.picks[ordered:]
    return len(set(others)) == len(others) and any(
        action.verb is choice.verb
        and action.cards[: len(first)] == first
        and set(others).issubset(action.cards[ordered:])
        for action in view.legal
    )


def click(view: View, choice: Choice, card: Card) -> ClickResult:
    """What a click on a card does."""
    if choice.verb is None:
        return Phrase("refusal.use_buttons")
    if choice.lines:
        return Phrase("refusal.pick_line")
    if card is choice.user and not choice.targets and idle(view.table, card):
        return Choice.fresh(view.table)
    if card in choice.targets and choice.verb is not Verb.SERVE:
        kept = (each for each in choice.targets if each is not card)
        return choice.opening if card is choice.first else choice.opening.plus(*kept)
    if choice.user and choice.swaps_user and card is not choice.user:
        return swap(view, choice, choice.user, card)
    # Where one card is wanted, or a swap has run out of reach, a click chooses afresh.
    single = choice.verb is Verb.MOVE or _has_second_step(choice)
    return _advance(view, (choice.opening if single else choice).plus(card))


def swap(view: View, choice: Choice, one: Card, other: Card) -> ClickResult:
    """What an arrow, or dropping one card on another, does."""
    return _advance(view, choice.opening.plus(one, other))


def use(view: View, card: Card) -> ClickResult:
    """What the button on a chosen card does."""
    return _advance(view, Choice(Verb.USE, (card,), view.table.deck.abilities[card]))


def _advance(view: View, choice: Choice) -> ClickResult:
    action = choice.action()
    if action is None:
        return choice
    objection = view.game.objection(action)
    if objection is None:
        return choice if _needs_confirming(view, choice) else action
    if leads_somewhere(view, choice):
        return choice
    if objection == INCOMPLETE and choice.swapping:
        return Phrase("refusal.boxed_in", card=choice.picks[-1])
    return objection


def _has_second_step(choice: Choice) -> bool:
    """A death is confirmed, since it is final, and an omen can be spread in two ways."""
    return choice.deadly or bool(choice.ability and len(spreads_of(choice.ability)) > 1)


def _needs_confirming(view: View, choice: Choice) -> bool:
    """So is a vote confirmed, and a wasted use deserves a word."""
    wasted = choice.user is not None and not choice.targets and idle(view.table, choice.user)
    return wasted or choice.verb is Verb.VOTE or _has_second_step(choice)


@cached(2)
def selectable(view: View, choice: Choice) -> list[Card]:
    """The cards that a click would add to the choice."""
    return [
        card
        for card in view.table.board
        if card
        and (card not in choice.targets or choice.verb is Verb.SERVE)
        and not isinstance(step := click(view, choice, card), Phrase)
        and step != Choice.fresh(view.table)
    ]


def next_clicks(choice: Choice, action: Action) -> tuple[Card, ...]:
    """The cards to point out now, on the way to an action."""
    if action.verb is Verb.PIPE and choice.verb is not Verb.PIPE:
        return ()
    begun = choice.verb is action.verb and choice.picks[:1] == action.cards[:1]
    leads = action.verb in (Verb.USE, Verb.VOTE, Verb.SERVE)
    return action.cards[:1] if leads and not begun else action.cards
