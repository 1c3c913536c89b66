"""What the table allows. `secret.py` adds the three things that depend on the wolves."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, product

from engine.pieces import Card, Seat
from engine.rules.abilities import Ability, Effect, Spreads
from engine.rules.abilities.targets import EXPOSED, LIVING, MOVE, AnyLine, OneCard, Swap
from engine.rules.abilities.wording import full_text
from engine.rules.actions import Action, Spread, Verb
from engine.rules.grid import CELLS, Line
from engine.rules.objections import INCOMPLETE, Objection, unless_meets, unless_swappable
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
_CHOOSE_NOTHING = frozenset(Verb) - {
    *(Verb.PLACE, Verb.PIPE, Verb.KILL, Verb.OMEN, Verb.VOTE),
    *(Verb.MOVE, Verb.USE, Verb.SERVE, Verb.LIFT),
}


def options(table: Table) -> list[Action]:
    """The actions that the table allows, resigning apart."""
    return [action for verb in _VERBS[table.phase] for action in _allowed(table, verb)]


def _allowed(table: Table, verb: Verb) -> Iterable[Action]:
    match verb:
        case Verb.VOTE:
            # There are too many votes to hold each against the rules.
            return () if table.vote_barred else _votes(tuple(table.living), table.voters_needed)
        case Verb.USE:
            candidates = tuple(
                use
                for card, ability in table.deck.abilities.items()
                for use in (Action(verb, (card,)), *uses(card, ability))
            )
        case _:
            candidates = _candidates(verb)
    return (action for action in candidates if _against_choice(table, action) is None)


@lru_cache(maxsize=128)
def _votes(living: tuple[Card, ...], needed: int) -> tuple[Action, ...]:
    return tuple(
        Action(Verb.VOTE, (target, *voters))
        for target in living
        for voters in combinations([card for card in living if card is not target], needed)
    )


@cache
def _candidates(verb: Verb) -> tuple[Action, ...]:
    match verb:
        case Verb.PLACE:
            return tuple(Action(verb, cell=cell) for cell in CELLS)
        case Verb.KILL | Verb.OMEN | Verb.LIFT:
            return tuple(Action(verb, (card,)) for card in Card)
        case Verb.MOVE | Verb.PIPE:
            return tuple(Action(verb, swap) for swap in combinations(Card, 2))
        case Verb.SERVE:
            return tuple(Action(verb, route) for route in product(Card, Card))
    return (Action(verb),)


def spreads_of(ability: Ability) -> tuple[Spread, ...]:
    """The ways in which an ability may move the omen."""
    ways = (way for way in Spread if ability.spreads in (Spreads.EITHER, way))
    return tuple(ways) if ability.moves_omen else ()


@lru_cache(maxsize=256)
def uses(user: Card, ability: Ability) -> tuple[Action, ...]:
    """Every way to write a use that acts on something, legal or not."""
    match ability.chooses:
        case OneCard():
            spreads = spreads_of(ability) or (None,)
            return tuple(Action(Verb.USE, (user, card), how) for how in spreads for card in Card)
        case Swap():
            return tuple(Action(Verb.USE, (user, *swap)) for swap in combinations(Card, 2))
        case AnyLine(lines):
            return tuple(Action(Verb.USE, (user,), line=line) for line in lines)
    return ()


def idle(table: Table, card: Card) -> bool:
    """Whether a card's ability has nothing to act on, or would take a token already held."""
    ability = table.deck.abilities[card]
    match ability.effect:
        case Effect.PIPE:
            return table.pipe is table.whose_turn
        case Effect.BADGE:
            return table.badge is table.whose_turn
        case Effect.MARKER:
            return not table.rests
    return all(_against_target(table, ability, use) for use in uses(card, ability))


def objection(table: Table, action: Action) -> Objection:
    """Why the table does not allow an action, or None.

    A half-chosen action is faulted for the cards that it has before those that it lacks,
    so that an interface can ask about each click.
    """
    if table.phase is Phase.OVER:
        return Phrase("illegal.over")
    if not _well_formed(action):
        return Phrase("illegal.malformed")
    if action.verb is Verb.RESIGN:
        return None if action.seat else INCOMPLETE
    if action.verb not in _VERBS[table.phase]:
        return Phrase("illegal.not_now", expected=" | ".join(_VERBS[table.phase]))
    return _against_choice(table, action)


def _well_formed(action: Action) -> bool:
    """Whether every part of an action is a real one, and of a kind that its verb takes."""
    verb, cell = action.verb, action.cell
    parts = (
        (action.seat, Seat, Verb.RESIGN),
        (cell, int, Verb.PLACE),
        (action.spread, Spread, Verb.USE),
        (action.line, Line, Verb.USE),
    )
    return (
        isinstance(verb, Verb)
        and all(part is None or (type(part) is kind and verb is own) for part, kind, own in parts)
        and (cell is None or cell in CELLS)
        and all(isinstance(card, Card) for card in action.cards)
        and not (action.cards and verb in (Verb.PLACE, Verb.RESIGN))
    )


def _against_choice(table: Table, action: Action) -> Objection:
    seat = table.to_move
    match action.verb, action.cards:
        case Verb.PLACE, () if action.cell is not None:
            return Phrase("illegal.taken") if table.board[action.cell] else None
        case Verb.PIPE, _ if table.pipe is not seat:
            return Phrase("illegal.no_pipe")
        case Verb.VETO, _ if table.badge is not seat:
            return Phrase("illegal.no_badge")
        case Verb.VOTE, _ if table.vote_barred:
            return Phrase("illegal.barred", user=table.barred_by)
        case Verb.PIPE, swap:
            return unless_swappable(table, swap, table.pipe_ability.swap, table.pipe_giver)
        case Verb.MOVE, swap:
            return unless_swappable(table, swap, MOVE)
        case Verb.KILL, (victim,):
            return unless_meets(table, victim, EXPOSED)
        case Verb.OMEN, (bearer,):
            return unless_meets(table, bearer, [LIVING])
        case Verb.VOTE, cards:
            return _against_vote(table, cards)
        case Verb.USE, (card, *_):
            if card not in table.dead and table.rest_on(card):
                return Phrase("illegal.resting", card=card)
            return unless_meets(table, card, [LIVING]) or _against_use(table, action)
        case Verb.SERVE, (source, *rest):
            return _against_serve(table, source, rest)
        case Verb.LIFT, (card,):
            return None if table.rest_on(card) is seat else Phrase("illegal.not_yours", card=card)
        case verb, () if verb in _CHOOSE_NOTHING:
            return None
    return INCOMPLETE


def _against_use(table: Table, use: Action) -> Objection:
    card = use.cards[0]
    ability = table.deck.abilities[card]
    if ability.effect is Effect.NONE:
        return Phrase("illegal.no_ability", card=card)
    if use != Action(Verb.USE, (card,)):
        return _against_target(table, ability, use)
    acts = ability.chooses is not None and not idle(table, card)
    return Phrase("illegal.must_act", card=card) if acts else None


def _against_target(table: Table, ability: Ability, use: Action) -> Objection:
    user = use.cards[0]
    if (use.spread is not None) != ability.moves_omen:
        return Phrase("illegal.spread" if ability.moves_omen else "illegal.malformed")
    if use.spread and use.spread not in spreads_of(ability):
        return _works_otherwise(user, ability)
    match ability.chooses, use.cards[1:], use.line:
        case OneCard(conditions), (target,), None:
            return unless_meets(table, target, conditions, user)
        case Swap() as swap, cards, None:
            return unless_swappable(table, cards, swap, user)
        case AnyLine(lines), (), line if line in lines:
            return None
        case (AnyLine() | None, _, _) | (_, _, Line()):
            return _works_otherwise(user, ability)
    return INCOMPLETE


def _works_otherwise(user: Card, ability: Ability) -> Phrase:
    return Phrase("illegal.other_reading", card=user, does=full_text(ability, user))


def _against_vote(table: Table, cards: tuple[Card, ...]) -> Objection:
    for card in cards:
        if card in table.dead:
            return unless_meets(table, card, [LIVING])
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
    if target is table.pending_cards[0]:
        return Phrase("illegal.serve_self", user=target)
    if target is not source and table.rest_on(target):
        return Phrase("illegal.has_marker", card=target)
    return None
