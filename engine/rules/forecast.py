"""What a question, a vote or the coming night would bring with each pair still possible."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto

from engine.pieces import Card, Pair, Seat
from engine.rules.actions import Action, Verb
from engine.rules.legality import options
from engine.rules.outlook import deaths_needed, shots
from engine.rules.public import PublicGame
from engine.rules.questions import question_of
from engine.rules.secret import outcome
from engine.rules.table import Phase, Table
from engine.rules.whatif import WhatIf


class Forecast(StrEnum):
    """What would come of something if one pair were the wolves. Wins are the Investigator's."""

    YES = auto()
    NO = auto()
    EITHER = auto()
    """The villager asked is a wolf, and may lie."""
    WINS = auto()
    FAILS = auto()
    """A wolf votes, and can make the vote fail."""
    LOSES = auto()


def answers(public: PublicGame, use: Action) -> dict[Pair, Forecast]:
    """The answer that each pair would give to a question."""
    question = question_of(public.table, use)

    def answer(wolves: Pair) -> Forecast:
        if not question.allows(wolves, yes=True):
            return Forecast.NO
        return Forecast.EITHER if question.allows(wolves, yes=False) else Forecast.YES

    return {wolves: answer(wolves) for wolves in public.suspects}


def verdicts(public: PublicGame, target: Card, voters: Sequence[Card]) -> dict[Pair, Forecast]:
    """The pairs with which a vote does more than pass, leaving the Badge aside.

    A vote that would lose the game does not also count as failing: the Alpha would let it pass.
    """
    table = public.table
    after = table if table.shielded(target) else table.without(target)
    results = {}
    for wolves in public.suspects:
        if ending := outcome(after, wolves):
            results[wolves] = Forecast.LOSES if ending.winner is Seat.ALPHA else Forecast.WINS
        elif any(voter in wolves for voter in voters):
            results[wolves] = Forecast.FAILS
    return results


def ruled_out(table: Table, suspects: tuple[Pair, ...], action: Action) -> int:
    """How many pairs a question rules out, with the answer that tells less. Else none."""
    names = len(action.cards) > 1 or action.line
    if not (action.verb is Verb.USE and names and table.deck.abilities[action.cards[0]].asks):
        return 0
    question = question_of(table, action)
    return min(sum(not question.allows(w, yes=yes) for w in suspects) for yes in (True, False))


def lost_tonight(public: PublicGame) -> set[Pair]:
    """The pairs with which the Alpha could win before dawn, if the day ended as the table lies."""
    return set().union(*search_tonight(public))


def search_tonight(public: PublicGame) -> Iterator[set[Pair]]:
    """`lost_tonight` in small steps: what each position of the night adds to it."""
    table = public.table
    # The night's kill, a shot that takes the shooter too, and every ghost.
    most_deaths = 1 + 2 * _may_shoot(table) + len(table.ghosts)
    close = (each for each in public.suspects if deaths_needed(table, each) <= most_deaths)
    return _won_by_alpha(WhatIf(table, tuple(close)).turn_ended())


def _won_by_alpha(night: WhatIf) -> Iterator[set[Pair]]:
    """The pairs that have won by now, or can in what is left of the night."""
    won = {wolves for wolves, winner in night.winners.items() if winner is Seat.ALPHA}
    yield won.copy()
    if night.suspects and night.table.whose_turn is Seat.ALPHA:
        for action in _night_actions(night.table):
            if undecided := tuple(each for each in night.suspects if each not in won):
                for found in _won_by_alpha(WhatIf(night.table, undecided).played(action)):
                    won |= found
                    yield found


def _night_actions(table: Table) -> list[Action]:
    """The Alpha's options, with one Move standing for all the actions that kill nobody."""
    if table.phase is Phase.OMEN:
        # Where the omen goes matters tonight only for whom it lets a card shoot.
        omens = {
            frozenset(shots(WhatIf(table).with_omen(card).table)): card
            for card in table.living[: None if _may_shoot(table) else 1]
        }
        return [Action(Verb.OMEN, (card,)) for card in omens.values()]
    if table.phase is not Phase.ACTION:
        return options(table)
    mover = table.living[0]
    neighbour = next(card for card in Card if table.adjacent(mover, card))
    return [*shots(table), Action(Verb.MOVE, (mover, neighbour))]


def _may_shoot(table: Table) -> bool:
    return any(
        table.deck.abilities[card].kills and not table.rest_on(card) for card in table.living
    )
