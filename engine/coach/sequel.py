"""Where a move leads, and what can be read off the table there."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from engine import Action, Card, Colour, Pair, Phase, Seat, Table, Verb
from engine.rules import outlook
from engine.rules.grid import cells_in_reach
from engine.rules.legality import objection
from engine.rules.questions import question_of

_SWAPS = tuple(Action(Verb.PIPE, swap) for swap in combinations(Card, 2))


def next_night(before: Table, table: Table) -> Table | None:
    """The start of the night after a move made at `before`, if nothing else were to move.

    None if a ghost leaves first, which may end the game.
    """
    turn = before.turn + (2 if before.whose_turn is Seat.ALPHA else 1)
    if any(ghost.last_turn < turn for ghost in table.ghosts):
        return None
    shields = tuple(shield for shield in table.shields if shield.last_turn > turn)
    return replace(table, phase=Phase.KILL, turn=turn, shields=shields, pending=None)


def attackers(night: Table, *, piping: bool, among: Iterable[Card] = Card) -> dict[Card, set[Card]]:
    """Each villager who may be killed, with the cards that reach it, if need be by the Pipe."""
    swaps = _SWAPS if piping and night.pipe is Seat.ALPHA else ()

    def reaches(card: Card, victim: Card) -> bool:
        return night.reaches(card, victim) or any(
            not objection(night, swap)
            for swap in swaps
            if (card in swap.cards or victim in swap.cards)
            and _reaches_after(night, swap.cards, card, victim)
        )

    living = [card for card in among if card not in night.dead]
    return {
        victim: {card for card in living if card is not victim and reaches(card, victim)}
        for victim in night.omens
        if not objection(night, Action(Verb.KILL, (victim,)))
    }


def _reaches_after(table: Table, swap: tuple[Card, ...], card: Card, victim: Card) -> bool:
    partner = {swap[0]: swap[1], swap[1]: swap[0]}
    start, end = (table.cell(partner.get(each, each)) for each in (card, victim))
    return end in cells_in_reach(table.deck[card].reach, start)


def prey(attacks: dict[Card, set[Card]], wolves: Pair) -> list[Card]:
    """The non-wolves whom these wolves can kill."""
    return [
        card for card, by in attacks.items() if card not in wolves and not by.isdisjoint(wolves)
    ]


def shots(table: Table) -> list[Action]:
    """The killing abilities open to the player whose turn it is, as the cards lie."""
    if table.action_spent:
        return []
    acting = replace(table, phase=Phase.ACTION)
    users = [card for card in table.living if table.deck.abilities[card].kills]
    uses = (Action(Verb.USE, (user, card)) for user in users for card in table.living)
    return [use for use in uses if not objection(acting, use)]


def ruled_out(table: Table, suspects: tuple[Pair, ...], action: Action) -> int:
    """How many pairs a question rules out, with the answer that tells less. Else none."""
    names = len(action.cards) > 1 or action.line
    if not (action.verb is Verb.USE and names and table.deck.abilities[action.cards[0]].asks):
        return 0
    question = question_of(table, action)
    return min(sum(not question.allows(w, yes=yes) for w in suspects) for yes in (True, False))


def deaths_needed(table: Table, wolves: Pair) -> int:
    """The fewest further deaths with which the Alpha can win."""
    return min(outlook.deaths_needed(table, wolves, colour) for colour in Colour)
