"""Deals games and plays a step's story in them, until the steps that follow have no fault."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine import Game, Verb
from engine.formats.deckfile import shipped_deck
from game.lessons import LessonStep
from game.lessons.conditions import Trial
from game.lessons.script import NoMatch, fits
from tools.lessons.checking import faults

_NEW_TURN = (Verb.KILL, Verb.PEACE, Verb.VOTE, Verb.NOVOTE)
_FAULTS_SHOWN = 8


def find(steps: Sequence[LessonStep], seeds: range) -> Game:
    """The first position that will do for steps, of which the first has a story.

    Raises `NoMatch`, with the commonest faults.
    """
    first, *rest = steps
    patterns = [each for each in re.split(r"; |\n", first.story) if each]
    found = Counter[str]()
    for seed in seeds:
        try:
            game = _told(patterns, Random(f"{first.story} {seed}"))
        except NoMatch as problem:
            found[str(problem)] += 1
            continue
        if not (fault := next(faults([replace(first, game=game), *rest]), None)):
            return game
        found[fault] += 1
    commonest = (f"\n{count:6}  {fault}" for fault, count in found.most_common(_FAULTS_SHOWN))
    raise NoMatch(f"none of {len(seeds)} games fits." + "".join(commonest))


def _told(patterns: Sequence[str], random: Random) -> Game:
    game = Game.shuffled(random, shipped_deck("lantern"))
    for pattern in patterns:
        legal = sorted(game.legal(), key=str)
        trials = (Trial(game, action) for action in random.sample(legal, len(legal)))
        sensible = (each for each in trials if fits(each, pattern) and not each.meets("idle_swap"))
        if not (trial := next(sensible, None)):
            raise NoMatch(f"the story stops at {pattern!r}")
        game = trial.after
    return game


def as_record(game: Game) -> str:
    """Without the deck, and with a turn a line."""
    head = (
        f"wolves {' '.join(game.wolves)}\nboard {' '.join(map(str, game.rewound(0).table.board))}"
    )
    actions = (
        ("\n" if not number or action.verb in _NEW_TURN else "; ") + str(action)
        for number, action in enumerate(game.public.actions())
    )
    return head + "".join(actions) + "\n"
