"""Takes every way through a lesson's steps, and says where the words and the table disagree."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine import Game, Seat
from engine.words import LANGUAGES
from game.lessons import Answer, LessonStep
from game.lessons.conditions import Trial, figures
from game.lessons.script import NoMatch, Text, play_out, worded


class _Way(NamedTuple):
    trial: Trial
    answer: Answer
    after: Game


def faults(steps: Sequence[LessonStep]) -> Iterator[str]:
    """What is wrong with steps, of which the first has a position. The quick checks come first."""
    walked: list[tuple[LessonStep, list[Game], list[_Way]]] = []
    games: list[Game] = []
    seat = None
    try:
        for step in steps:
            games, seat = [step.game] if step.game else games, step.seat or seat
            ways: list[_Way] = []
            for game in games:
                yield from _untrue(step, game)
                tried = [_way(step, Trial(game, choice)) for choice in step.choices(game)]
                yield from _unfair(step, game, seat, tried)
                ways += tried
            had = [way.answer for way in ways]
            yield from (f"no choice gets {each}" for each in step.answers if each not in had)
            walked.append((step, games, ways))
            right = [way.after for way in ways if not way.answer.again] if step.answers else games
            games = list({(each := play_out(g, step.then)).table: each for g in right}.values())
    except NoMatch as problem:
        yield str(problem)
    for step, games, ways in walked:
        if step.game:
            yield from _idle_swaps(step.game)
        for game in games:
            yield from _blanks(step.text, figures(game))
        for trial, answer, after in ways:
            if answer.say:
                yield from _blanks(answer.say, figures(after) | trial.figures())
            elif answer.again:
                yield f"{trial.choice} is taken back without a reason"


def _way(step: LessonStep, trial: Trial) -> _Way:
    answer = step.answer(trial)
    return _Way(trial, answer, play_out(trial.after, answer.then))


def _untrue(step: LessonStep, game: Game) -> Iterator[str]:
    found = figures(game) if step.given else {}
    for name, value in step.given.items():
        if found[name] != value:
            yield f"{name} is {found[name]}, but the text takes it for {value}"


def _unfair(step: LessonStep, game: Game, seat: Seat | None, tried: list[_Way]) -> Iterator[str]:
    if not step.answers:
        return
    if len(tried) < 2 or not (step.find or game.table.to_move is seat):
        yield f"the learner has no choice at {step.text['en']!r}"
    if all(way.answer.again for way in tried):
        yield f"no choice is right at {step.text['en']!r}"


def _blanks(text: Text, quoted: Mapping[str, object]) -> Iterator[str]:
    for language in LANGUAGES:
        worded(text, language, quoted)
    empty = (name for name, value in quoted.items() if value == [] and f"{{{name}}}" in text["en"])
    yield from (f"there is no {name} for {text['en']!r}" for name in empty)


def _idle_swaps(game: Game) -> Iterator[str]:
    for number, action in enumerate(game.public.actions()):
        if Trial(game.rewound(number), action).meets("idle_swap"):
            yield f"{action} serves nobody"
