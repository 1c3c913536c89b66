"""A finished game as a few moments: the first death, the lie that held, the clue that broke it."""

from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from engine import Card, Event, Game, PublicGame
from engine.coach.clues import Clue, learned
from engine.coach.tricks import Trick, tricks_of
from engine.rules.events import DEATHS
from engine.rules.outlook import attackers, prey
from engine.rules.questions import pending_question

_MOST = 4


class Role(StrEnum):
    """What a moment is to the story, in the order in which those of one action are told."""

    HIDING = auto()
    FIRST_DEATH = auto()
    LIE = auto()
    BLUFFED_PEACE = auto()
    SACRIFICE = auto()
    WOLF_DOWN = auto()
    CLUE = auto()
    END = auto()


class Moment(NamedTuple):
    """An action that mattered."""

    role: Role
    position: PublicGame
    """The position after it."""
    event: Event | None = None
    card: Card | None = None
    """Who died, lied or was spared."""
    clue: Clue | None = None


def retell(game: Game) -> list[Moment]:
    """Up to four moments, in the order in which they came. A very short game has fewer."""
    history = game.public.history()
    last = game.public.events[-1]
    deaths = [
        Moment(Role.FIRST_DEATH, position, event, event.cards[0])
        for position in history
        for event in position.events
        if event.kind in DEATHS and event is not last
    ]
    trick = _best_trick(game)
    told = trick.event if trick else None
    deaths = [death for death in deaths if death.event is not told or death is deaths[0]]
    fallen = (death._replace(role=Role.WOLF_DOWN) for death in deaths[1:])
    by_weight = (
        Moment(Role.END, game.public, last, next(iter(last.cards), None)),
        next((death for death in deaths[:1] if death.event is not told), None),
        trick,
        _best_clue(history),
        next((death for death in fallen if death.card in game.wolves), None),
        Moment(Role.HIDING, history[0]),
    )
    chosen = [moment for moment in by_weight if moment][:_MOST]
    return sorted(chosen, key=lambda each: (each.position.number, list(Role).index(each.role)))


def _best_trick(game: Game) -> Moment | None:
    """The lie whose teller went longest unproved or, with no lie, the first other trick."""
    history, lies, others = game.public.history(), [], []
    for number, trick in tricks_of(game).items():
        position = history[number]
        before, event = history[number - 1], position.events[0]
        if trick is Trick.LIE:
            liar = pending_question(before.table).asked
            # A wolf who was already proved deceived nobody.
            if liar not in before.certain_wolves:
                lies.append(Moment(Role.LIE, position, event, liar))
        elif trick is Trick.BLUFFED_PEACE:
            spared = prey(attackers(before.table, piping=False), game.wolves)[0]
            others.append(Moment(Role.BLUFFED_PEACE, position, event, spared))
        elif not position.outcome:
            death = next(each for each in position.events if each.kind in DEATHS)
            others.append(Moment(Role.SACRIFICE, position, death, death.cards[0]))

    def held(lie: Moment) -> int:
        return sum(lie.card not in each.certain_wolves for each in history[lie.position.number :])

    return max(lies, key=held) if lies else next(iter(others), None)


def _best_clue(history: list[PublicGame]) -> Moment | None:
    """The clue that left the smallest share of the pairs. Of equals, the later."""
    found = [
        (len(clue.pairs.intersection(before.suspects)) / len(before.suspects), position, clue)
        for before, position in pairwise(history)
        for clue in learned(position)
    ]
    telling = [each for each in reversed(found) if each[0] < 1]
    if not telling:
        return None
    _, position, clue = min(telling, key=lambda each: each[0])
    return Moment(Role.CLUE, position, clue=clue)
