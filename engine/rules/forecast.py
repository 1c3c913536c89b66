"""What a question, a vote or the coming night would bring with each pair still possible."""

from collections.abc import Sequence
from enum import StrEnum, auto

from engine.pieces import Card, Colour, Pair, Seat
from engine.rules.actions import Action, Verb
from engine.rules.effects import carry_out, end_turn
from engine.rules.events import Story
from engine.rules.legality import objection, options
from engine.rules.outlook import deaths_needed
from engine.rules.public import PublicGame
from engine.rules.questions import question_of
from engine.rules.secret import first_ending, outcome, secret_objection
from engine.rules.table import Phase, Table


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


def lost_tonight(public: PublicGame) -> set[Pair]:
    """The pairs with which the Alpha could win before dawn, if the day ended as the table lies."""
    dusk = Story(public.table, Seat.INVESTIGATOR)
    end_turn(dusk)
    table = public.table
    # The night's kill, a shot that takes the shooter too, and every ghost.
    most_deaths = 1 + 2 * len(_shooters(table)) + len(table.ghosts)
    close = {
        wolves
        for wolves in public.suspects
        if any(deaths_needed(table, wolves, colour) <= most_deaths for colour in Colour)
    }
    return _won_by_alpha(dusk, close)


def _won_by_alpha(story: Story, suspects: set[Pair]) -> set[Pair]:
    """The pairs that have won in a story, or can in what is left of the night."""
    endings = {
        wolves: ended for wolves in suspects if (ended := first_ending(story.events, wolves))
    }
    won = {wolves for wolves, (_, ending) in endings.items() if ending.winner is Seat.ALPHA}
    table, undecided = story.table, suspects.difference(endings)
    if undecided and table.whose_turn is Seat.ALPHA:
        for action in _night_actions(table):
            if able := {
                each for each in undecided - won if not secret_objection(table, each, action)
            }:
                won |= _won_by_alpha(carry_out(table, action), able)
    return won


def _night_actions(table: Table) -> list[Action]:
    """The Alpha's options, with one Move standing for all the actions that kill nobody."""
    shooters = _shooters(table)
    if table.phase is Phase.KILL:
        return options(table)
    if table.phase is Phase.OMEN:
        return [Action(Verb.OMEN, (card,)) for card in table.living[: None if shooters else 1]]
    if table.phase is not Phase.ACTION:
        return [Action(Verb.LIFT, (rest.card,)) for rest in table.rests if rest.owner is Seat.ALPHA]
    # The omen was free to go anywhere, so nothing is lost by shooting only its bearer.
    shots = [Action(Verb.USE, (shooter, card)) for shooter in shooters for card in table.omens]
    mover = table.living[0]
    neighbour = next(card for card in Card if table.adjacent(mover, card))
    return [
        *(shot for shot in shots if not objection(table, shot)),
        Action(Verb.MOVE, (mover, neighbour)),
    ]


def _shooters(table: Table) -> list[Card]:
    able = (card for card in table.living if not table.rest_on(card))
    return [card for card in able if table.deck.abilities[card].kills]
