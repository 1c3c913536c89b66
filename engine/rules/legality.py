"""What the table allows. `engine.secret` adds the three things that depend on the wolves."""

from collections.abc import Iterator
from itertools import combinations, product

from engine.pieces import Card
from engine.rules.abilities import ABILITIES
from engine.rules.actions import Action, Verb
from engine.rules.grid import CELLS
from engine.rules.objections import (
    INCOMPLETE,
    Objection,
    unless_exposed,
    unless_living,
    unless_swappable,
)
from engine.rules.table import Phase, Table
from engine.words import Phrase

_VERBS = {
    Phase.DRAFT: (Verb.PLACE,),
    Phase.KILL: (Verb.KILL, Verb.PEACE, Verb.PIPE),
    Phase.OMEN: (Verb.OMEN,),
    Phase.VOTE: (Verb.VOTE, Verb.NOVOTE, Verb.PIPE),
    Phase.VERDICT: (Verb.PASS, Verb.FAIL, Verb.VETO),
    Phase.APPEAL: (Verb.OVERRULE, Verb.ACCEPT),
    Phase.ACTION: (Verb.MOVE, Verb.USE),
    Phase.ANSWER: (Verb.YES, Verb.NO),
    Phase.SERVE: (Verb.SERVE,),
    Phase.LIFT: (Verb.LIFT,),
    Phase.OVER: (),
}
_TAKE_NO_CARDS = frozenset(Verb) - {
    *(Verb.PIPE, Verb.KILL, Verb.OMEN, Verb.VOTE, Verb.MOVE, Verb.USE, Verb.SERVE, Verb.LIFT)
}


def options(table: Table) -> list[Action]:
    """The actions that the table allows, resigning apart."""
    return [
        action
        for verb in _VERBS[table.phase]
        for action in _candidates(table, verb)
        if objection(table, action) is None
    ]


def _candidates(table: Table, verb: Verb) -> Iterator[Action]:
    match verb:
        case Verb.PLACE:
            yield from (Action(verb, cell=cell) for cell in CELLS)
        case Verb.KILL | Verb.OMEN | Verb.LIFT:
            yield from (Action(verb, (card,)) for card in Card)
        case Verb.MOVE | Verb.PIPE:
            yield from (Action(verb, swap) for swap in combinations(Card, 2))
        case Verb.SERVE:
            yield from (Action(verb, route) for route in product(Card, Card))
        case Verb.VOTE:
            for target in table.living:
                others = [card for card in table.living if card is not target]
                for voters in combinations(others, table.voters_needed):
                    yield Action(verb, (target, *voters))
        case Verb.USE:
            for card, ability in ABILITIES.items():
                yield Action(verb, (card,))
                yield from ability.candidates()
        case _:
            yield Action(verb)


def objection(table: Table, action: Action) -> Objection:
    """Why the table does not allow an action, or None.

    A half-chosen action is faulted for the cards that it has before those that it lacks,
    so that an interface can ask about each click.
    """
    if table.phase is Phase.OVER:
        return Phrase("illegal.over")
    if action.verb is Verb.RESIGN:
        return None if action.seat else INCOMPLETE
    if action.verb not in _VERBS[table.phase]:
        return Phrase("illegal.not_now", expected=" | ".join(_VERBS[table.phase]))
    if action.verb is Verb.PLACE:
        if action.cell is None or action.cell not in CELLS:
            return INCOMPLETE
        return Phrase("illegal.taken") if table.board[action.cell] else None
    return _against_cards(table, action)


def _against_cards(table: Table, action: Action) -> Objection:
    seat = table.to_move
    match action.verb, action.cards:
        case Verb.PIPE, _ if table.pipe is not seat:
            return Phrase("illegal.no_pipe")
        case Verb.VETO, _ if table.badge is not seat:
            return Phrase("illegal.no_badge")
        case Verb.VOTE, _ if table.vote_barred:
            return Phrase("illegal.barred")
        case Verb.PIPE | Verb.MOVE, swap:
            return unless_swappable(table, swap, anywhere=action.verb is Verb.PIPE)
        case Verb.KILL, (victim,):
            return unless_exposed(table, victim)
        case Verb.OMEN, (bearer,):
            return unless_living(table, bearer)
        case Verb.VOTE, cards:
            return _against_vote(table, cards)
        case Verb.USE, (card, *_):
            if card not in table.dead and table.rest_on(card):
                return Phrase("illegal.resting", card=card)
            return unless_living(table, card) or ABILITIES[card].objection(table, action)
        case Verb.SERVE, (source, *rest):
            return _against_serve(table, source, rest)
        case Verb.LIFT, (card,):
            return None if table.rest_on(card) is seat else Phrase("illegal.not_yours", card=card)
        case verb, () if verb in _TAKE_NO_CARDS:
            return None
    return INCOMPLETE


def _against_vote(table: Table, cards: tuple[Card, ...]) -> Objection:
    for card in cards:
        if card in table.dead:
            return unless_living(table, card)
        if cards.count(card) > 1:
            return Phrase("illegal.twice", card=card)
    if len(cards) != 1 + table.voters_needed:
        return Phrase("illegal.voters", count=table.voters_needed)
    return None


def _against_serve(table: Table, source: Card, rest: list[Card]) -> Objection:
    if not table.rest_on(source):
        return Phrase("illegal.no_marker", card=source)
    if len(rest) != 1:
        return INCOMPLETE
    (target,) = rest
    if target is Card.BARTENDER:
        return Phrase("illegal.serve_self")
    if target is not source and table.rest_on(target):
        return Phrase("illegal.has_marker", card=target)
    return None
