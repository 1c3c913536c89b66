"""A lesson's steps, and the answer that each choice gets. `docs/coach.md` gives the format."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from assets import FOLDER
from engine import PAIRS, Action, Card, Game, Phrase, Seat, Unreadable, read_record
from engine.formats.deckfile import shipped_deck, write_face
from game.lessons.conditions import Pick, Trial

Text = Mapping[str, str]
"""Words by language."""


class NoMatch(LookupError):
    """A lesson does not fit its position."""


@dataclass(frozen=True)
class Answer:
    """What becomes of the choices that fit a pattern."""

    to: str = "*"
    then: Sequence[str] = ()
    """What is played in reply."""
    say: Text | None = None
    again: bool = False
    """Whether the choice is taken back, once its result has been seen."""


@dataclass(frozen=True)
class LessonStep:
    """Something to read, and then either a choice to make or a "Next" button."""

    text: Text
    answers: tuple[Answer, ...] = ()
    then: Sequence[str] = ()
    """What is played on the way to the next step."""
    find: Text | None = None
    """What to click in the notebook, if the choice is made there."""
    game: Game | None = None
    """A new position to start from."""
    seat: Seat | None = None
    """The learner's, in that position."""
    story: str = ""
    """The patterns from which `python -m tools.lessons` made that position."""
    given: Mapping[str, object] = field(default_factory=dict)
    """The figures and readings that its text takes for granted. The tests hold it to them."""

    def choices(self, game: Game) -> Sequence[Action | Pick]:
        """All that the learner can choose."""
        if self.find:
            return [Pick(cards) for cards in (*PAIRS, *((card,) for card in Card))]
        return game.legal() if self.answers else []

    def answer(self, trial: Trial) -> Answer:
        """The first that fits."""
        for answer in self.answers:
            if fits(trial, answer.to):
                return answer
        raise NoMatch(f"{trial.choice} gets no answer")

    def solution(self, game: Game) -> Action | Pick:
        """A choice that is not taken back, by the first such answer that can be had."""
        answers = {choice: self.answer(Trial(game, choice)) for choice in self.choices(game)}
        right = (choice for choice, answer in answers.items() if not answer.again)
        return min(right, key=lambda choice: self.answers.index(answers[choice]))


@dataclass(frozen=True)
class Lesson:
    """The steps through one topic. Its first step has a position."""

    id: str
    title: Text
    covers: str
    """The panel that its text hides."""
    steps: tuple[LessonStep, ...]

    @property
    def seat(self) -> Seat:
        """The one in which it starts."""
        return next(step.seat for step in self.steps if step.seat)


def fits(trial: Trial, pattern: str) -> bool:
    """A pattern is the notation with wildcards, and perhaps conditions: "omen * if not wolf"."""
    forms, _, conditions = pattern.partition(" if ")
    written = any(fnmatchcase(str(trial.choice), form) for form in forms.split(" | "))
    return written and all(trial.meets(each) for each in conditions.split(", ") if each)


def play_out(game: Game, patterns: Sequence[str]) -> Game:
    """For each pattern, play the first legal action that fits it."""
    for pattern in patterns:
        trials = (Trial(game, action) for action in sorted(game.legal(), key=str))
        if not (trial := next((each for each in trials if fits(each, pattern)), None)):
            raise NoMatch(f"no legal action fits {pattern!r}")
        game = trial.after
    return game


def worded(text: Text, language: str, figures: Mapping[str, object]) -> Phrase:
    """A lesson's text, with its figures filled in."""
    spelled = {name: Phrase("plain", text=value).say(language) for name, value in figures.items()}
    return Phrase("plain", text=text[language].format_map(spelled))


@cache
def load_lessons() -> tuple[Lesson, ...]:
    """Every lesson, in the order of their files' names."""
    paths = sorted((FOLDER / "lessons").iterdir(), key=lambda path: path.name)
    return tuple(
        read_lesson(path.read_text(encoding="utf-8"))
        for path in paths
        if path.name.endswith(".toml")
    )


def read_lesson(text: str) -> Lesson:
    """The lesson in a file's text."""
    data = tomllib.loads(text)
    return Lesson(data["id"], data["title"], data["covers"], tuple(map(read_step, data["step"])))


def read_step(data: Mapping[str, Any]) -> LessonStep:
    """One table of a lesson's file."""
    fields = dict(data)
    answers = tuple(Answer(**each) for each in fields.pop("answer", ()))
    if record := fields.pop("record", None):
        fields["game"] = _position(record)
    if "seat" in fields:
        fields["seat"] = Seat(fields["seat"])
    return LessonStep(answers=answers, **fields)


def _position(record: str) -> Game:
    """A lesson names no deck."""
    faces = "".join(
        f"card {card} {write_face(card, shipped_deck('lantern')[card])}\n" for card in Card
    )
    game = read_record(f"werewolf-village 2\n{faces}{record}").game
    if not isinstance(game, Game):
        raise Unreadable("record.not_full")
    return game
