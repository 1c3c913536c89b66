"""The tutorial's lessons, which are data in `assets/lessons`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from engine import Action, Game, Seat, Unreadable, read_action, read_record


@dataclass(frozen=True)
class LessonStep:
    """Something to read, by language, and then either something to do or a "Next" button."""

    text: Mapping[str, str]
    do: tuple[Action, ...] = ()
    """The learner's action, or any of several. The first is pointed out."""
    then: tuple[Action, ...] = ()
    """What the opponent plays afterwards."""
    covers: str = "notebook"
    """The panel that the text hides: the notebook, unless the step is about it."""


@dataclass(frozen=True)
class Lesson:
    """A position, a seat, and the steps through it."""

    id: str
    title: Mapping[str, str]
    seat: Seat
    game: Game
    steps: tuple[LessonStep, ...]


@cache
def load_lessons() -> tuple[Lesson, ...]:
    """Every lesson, in the order of their files' names."""
    paths = sorted((files("assets") / "lessons").iterdir(), key=lambda path: path.name)
    return tuple(
        _lesson(tomllib.loads(path.read_text(encoding="utf-8")))
        for path in paths
        if path.name.endswith(".toml")
    )


def _lesson(data: dict[str, Any]) -> Lesson:
    game = read_record(data["record"]).game
    if not isinstance(game, Game):
        raise Unreadable("record.not_full")
    steps = tuple(
        LessonStep(
            step["text"],
            tuple(map(read_action, step.get("do", ()))),
            tuple(map(read_action, step.get("then", ()))),
            step.get("covers", LessonStep.covers),
        )
        for step in data["step"]
    )
    return Lesson(data["id"], data["title"], Seat(data["seat"]), game, steps)
