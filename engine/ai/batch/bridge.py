"""Between the engine's decks and actions, and the batch's numbers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from engine import Action, Card, Deck, Line, Pair, Phase, PublicGame, Seat, Spread, Verb, pair
from engine.ai.batch.decks import DeckTables
from engine.ai.batch.legal import kinds_of
from engine.ai.batch.masks import NONE, PAIRS
from engine.ai.batch.positions import Choices, Kind, Positions, Step
from engine.rules.secret import secret_objection
from engine.rules.table import seat_of

# A kind, its two arguments, and the card whose ability it is.
ChoiceKey = tuple[int, int, int, int]

CARDS = tuple(Card)
SEATS = (Seat.ALPHA, Seat.INVESTIGATOR)
WOLF_PAIRS: tuple[Pair, ...] = tuple(pair(CARDS[one], CARDS[other]) for one, other in PAIRS)
PAIR_NUMBER = {wolves: number for number, wolves in enumerate(WOLF_PAIRS)}

_NUMBER = {card: number for number, card in enumerate(CARDS)} | {None: NONE}
_LINES = tuple(Line)
_STEPS = {Phase.DRAFT: Step.PLACE, Phase.VOTE: Step.TARGET}
_SWAPS = (Kind.PIPE, Kind.MOVE, Kind.REARRANGE)


@lru_cache(maxsize=8)
def tables_for(deck: Deck) -> DeckTables:
    return DeckTables([deck])


def position_of(game: PublicGame) -> Positions:
    """A batch of one, for a game still in play."""
    table = game.table
    board = np.array([[_NUMBER[card]] for card in table.board])
    p = Positions.start(tables_for(table.deck), np.zeros(1, np.int64), board)
    p.step[0] = _STEPS[table.phase] if table.phase in _STEPS else Step[table.phase.name]
    p.turn[0] = SEATS.index(table.whose_turn)
    p.nights[0] = max(table.turn - 1, 0) // 2
    p.alive[0] &= ~_cards(table.dead)
    p.omens[0] = 0 if table.phase is Phase.OMEN else _cards(table.omens)
    for shield in table.shields:
        p.shields[SEATS.index(seat_of(shield.last_turn))] = _cards([shield.card])
    for rest in table.rests:
        p.resting[SEATS.index(rest.owner)] |= _cards([rest.card])
    just_revived = table.pending_cards[1:] if table.phase is Phase.LIFT else ()
    for ghost in table.ghosts:
        if ghost.card in just_revived and table.deck.abilities[table.pending_cards[0]].this_turn:
            p.brief_ghost[0] = _cards([ghost.card])
        else:
            p.ghosts[ghost.last_turn - table.turn] = _cards([ghost.card])
    p.pipe_giver[0], p.badge_giver[0] = _NUMBER[table.pipe_giver], _NUMBER[table.badge_giver]
    p.pipe[0], p.badge[0] = ((*SEATS, None).index(seat) for seat in (table.pipe, table.badge))
    p.barred[0], p.action_spent[0] = table.vote_barred, table.action_spent
    p.suspects[0] = pair_mask(game.suspects)

    def may(verb: Verb) -> int:
        action = Action(verb)
        return pair_mask(w for w in WOLF_PAIRS if not secret_objection(table, w, action))

    if table.phase is Phase.DRAFT:
        p.subject[0] = _NUMBER[table.drawn]
    elif table.phase in (Phase.VERDICT, Phase.APPEAL):
        p.subject[0] = _NUMBER[table.pending_cards[0]]
        if table.phase is Phase.VERDICT:
            p.may_deny[0] = may(Verb.FAIL)
    else:
        p.unmarked[0] = _cards(table.pending_cards[:1])
        if table.phase is Phase.ANSWER:
            p.subject[0] = _NUMBER[table.pending_cards[-1]]
            p.may_agree[0], p.may_deny[0] = may(Verb.YES), may(Verb.NO)
    return p


def pair_mask(pairs: Iterable[Pair]) -> int:
    return sum(1 << PAIR_NUMBER[wolves] for wolves in pairs)


def _cards(cards: Iterable[Card]) -> int:
    return sum(1 << _NUMBER[card] for card in cards)


def listed(choices: Choices) -> list[ChoiceKey]:
    columns = choices.kind, choices.first, choices.second, choices.user
    return list(zip(*(column.tolist() for column in columns), strict=True))


def to_choices(action: Action, deck: Deck) -> list[ChoiceKey]:
    """An action's steps: two for a vote, otherwise one. Resigning has none."""
    cards, user = [_NUMBER[card] for card in action.cards], NONE
    if action.verb is Verb.VOTE:
        voters = sum(1 << voter for voter in cards[1:])
        return [(Kind.TARGET, cards[0], NONE, NONE), (Kind.VOTERS, voters, NONE, NONE)]
    if action.cell is not None:
        return [(Kind.PLACE, action.cell, NONE, NONE)]
    if action.verb is Verb.USE:
        user = cards.pop(0)
        kind = Kind[action.spread.name] if action.spread else kinds_of(deck[CARDS[user]].ability)[0]
    else:
        kind = Kind[action.verb.name]
    if action.line:
        cards = [_LINES.index(action.line)]
    first, second, *_ = *(sorted(cards) if kind in _SWAPS else cards), NONE, NONE
    return [(kind, first, second, user)]


def to_action(steps: Sequence[ChoiceKey]) -> Action:
    """The inverse of `to_choices`."""
    number, first, second, user = steps[0]
    kind = Kind(number)
    cards = tuple(CARDS[card] for card in (first, second) if card != NONE)
    if kind is Kind.TARGET:
        voters = (card for bit, card in enumerate(CARDS) if steps[1][1] >> bit & 1)
        return Action(Verb.VOTE, (*cards, *voters))
    if kind is Kind.PLACE:
        return Action(Verb.PLACE, cell=first)
    if kind is Kind.ASK_LINE:
        return Action(Verb.USE, (CARDS[user],), line=_LINES[first])
    if user == NONE:
        return Action(Verb[kind.name], cards)
    spread = Spread[kind.name] if cards and kind in (Kind.SHIFT, Kind.COPY) else None
    return Action(Verb.USE, (CARDS[user], *cards), spread)
