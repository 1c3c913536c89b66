"""Where a move leads, and what can be read off the table there."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from engine import Action, Card, Colour, Event, Pair, Phase, PublicGame, Seat, Table, Verb
from engine.rules import outlook
from engine.rules.effects import carry_out
from engine.rules.grid import cells_in_reach
from engine.rules.legality import objection, options
from engine.rules.questions import question_of
from engine.rules.secret import first_ending, secret_objection

_SWAPS = tuple(Action(Verb.PIPE, swap) for swap in combinations(Card, 2))


class Sequel(NamedTuple):
    """A move played out: a vote passes, and an ability is seen through to its rest marker."""

    steps: tuple[Action, ...]
    events: tuple[Event, ...]
    table: Table

    def winner(self, wolves: Pair) -> Seat | None:
        """Who has won by then with these wolves, if anybody."""
        ended = first_ending(self.events, wolves)
        return ended[1].winner if ended else None

    def position(self, public: PublicGame) -> PublicGame:
        """The position reached from `public`, if the game goes on."""
        for step in self.steps:
            public = public.continued(step, carry_out(public.table, step))
        return public


def sequels(table: Table, action: Action, wolves: Pair | None = None) -> list[Sequel]:
    """One for each way in which the mover can finish the move. Only the Alpha gives `wolves`."""
    story = carry_out(table, action)
    after, events = story.table, tuple(story.events)
    match after.phase:
        case Phase.VERDICT:
            steps = [Action(Verb.PASS)]
        case Phase.ANSWER if wolves:
            steps = [each for each in options(after) if not secret_objection(after, wolves, each)]
        case Phase.ANSWER:
            # By day, both answers leave the same table.
            steps = [Action(Verb.YES)]
        case Phase.SERVE:
            # There are dozens of ways, so nothing that depends on the markers is counted then.
            marked = min(rest.card for rest in after.rests)
            steps = [Action(Verb.SERVE, (marked, marked))]
        case Phase.LIFT if after.whose_turn is (Seat.ALPHA if wolves else Seat.INVESTIGATOR):
            own = sorted(rest.card for rest in after.rests if rest.owner is after.whose_turn)
            steps = [Action(Verb.LIFT, (card,)) for card in own]
        case _:
            return [Sequel((action,), events, after)]
    return [
        Sequel((action, *rest.steps), events + rest.events, rest.table)
        for step in steps
        for rest in sequels(after, step, wolves)
    ]


def markers_known(before: Table, sequel: Sequel) -> bool:
    """Whether the move ends the mover's turn, and every rest marker has found its place."""
    served = any(step.verb is Verb.SERVE for step in sequel.steps[1:])
    own_turn = before.to_move is before.whose_turn
    return own_turn and 0 < before.turn < sequel.table.turn and not served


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


def shooter(table: Table) -> Card | None:
    """The card whose ability kills, if the deck has one."""
    return next((card for card, ability in table.deck.abilities.items() if ability.kills), None)


def shots(table: Table) -> list[Card]:
    """Whom the player whose turn it is could shoot with their action, as the cards lie."""
    user = shooter(table)
    if user is None or table.action_spent:
        return []
    acting = replace(table, phase=Phase.ACTION)
    return [card for card in table.living if not objection(acting, Action(Verb.USE, (user, card)))]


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
