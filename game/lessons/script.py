"""A lesson's steps, and the feedback that each choice gets. `docs/coach.md` gives the format."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, Literal

import msgspec

from assets import FOLDER
from engine import Action, Card, Game, Phrase, Seat, Unreadable, Verb, read_record
from game.lessons.conditions import Pick, Try
from game.session.session import Mark

Text = Mapping[str, str]
"""Words by language."""


class NoMatch(LookupError):
    """A lesson does not fit its position."""


@dataclass(frozen=True)
class Feedback:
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
    feedback: tuple[Feedback, ...] = ()
    then: Sequence[str] = ()
    """What is played on the way to the next step."""
    pick: Literal["card", "mark"] | None = None
    """What is to be clicked, if the choice is not an action."""
    order: Text | None = None
    """What the prompt asks for. A pick needs it, and an action has words of its own."""
    guided: bool = False
    """Whether the table shows the right action from the start."""
    light: tuple[Card, ...] = ()
    light_clue: bool = False
    marked_innocent: tuple[Card, ...] = ()
    marked_wolf: tuple[Card, ...] = ()
    record: str = ""
    """A new position to start from, on the Classic deck, and without its first line."""
    seat: Seat | None = None
    """The learner's, in that position."""
    given: Mapping[str, Any] = field(default_factory=dict)
    """The figures that its text takes for granted. The tests hold it to them."""

    @property
    def marks(self) -> dict[Card, Mark]:
        """The marks that are made for the learner."""
        innocents = dict.fromkeys(self.marked_innocent, Mark.INNOCENT)
        return innocents | dict.fromkeys(self.marked_wolf, Mark.WOLF)

    def position(self) -> Game:
        """The game in its `record`."""
        game = read_record(f"werewolf-village 1\n{self.record}").game
        if not isinstance(game, Game):
            raise Unreadable("record.not_full")
        return game

    def choices(self, game: Game, marks: Mapping[Card, Mark]) -> Sequence[Action | Pick]:
        """All that the learner can choose, with these marks already made."""
        if self.pick == "mark":
            picks = (Pick(card, mark) for card in Card for mark in (Mark.INNOCENT, Mark.WOLF))
            return [pick for pick in picks if marks.get(pick.card) is not pick.mark]
        if self.pick == "card":
            return [Pick(card) for card in Card]
        return game.legal() if self.feedback else []

    def feedback_on(self, tried: Try) -> Feedback:
        """The first that fits."""
        for feedback in self.feedback:
            if fits(tried, feedback.to):
                return feedback
        raise NoMatch(f"{tried.choice} gets no feedback")

    def solutions(self, game: Game) -> list[Action | Pick]:
        """The choices that are not taken back."""
        choices = self.choices(game, {})
        return [choice for choice in choices if not self.feedback_on(Try(game, choice)).again]

    def nudge(self, tried: Try) -> Phrase | None:
        """After a wrong swap, which card to move. One that was just moved is never news."""
        wrong = tried.choice
        if not (isinstance(wrong, Action) and wrong.verb in (Verb.MOVE, Verb.PIPE)):
            return None
        swaps = [
            right.cards
            for right in self.solutions(tried.game)
            if isinstance(right, Action) and right.verb is wrong.verb
        ]
        if kept := [card for swap in swaps for card in swap if card in wrong.cards]:
            return Phrase("tutorial.other_way", card=kept[0])
        return Phrase("tutorial.other_card", card=swaps[0][0]) if swaps else None


@dataclass(frozen=True)
class Lesson:
    """The steps through one topic. Its first step has a position."""

    id: str
    title: Text
    steps: tuple[LessonStep, ...]

    @property
    def seat(self) -> Seat:
        """The one in which it starts."""
        return next(step.seat for step in self.steps if step.seat)


def fits(tried: Try, pattern: str) -> bool:
    """A pattern is the notation with wildcards, and perhaps a condition: "omen * if threat"."""
    forms, _, condition = pattern.partition(" if ")
    written = any(fnmatchcase(str(tried.choice), form) for form in forms.split(" | "))
    return written and (not condition or tried.meets(condition))


def play_out(game: Game, patterns: Sequence[str]) -> Game:
    """For each pattern, play the first legal action that fits it."""
    for pattern in patterns:
        tries = (Try(game, action) for action in sorted(game.legal(), key=str))
        if not (tried := next((each for each in tries if fits(each, pattern)), None)):
            raise NoMatch(f"no legal action fits {pattern!r}")
        game = tried.after
    return game


def worded(text: Text, language: str, figures: Mapping[str, object]) -> str:
    """A lesson's text, with its figures filled in."""
    spelled = {name: Phrase("plain", text=value).say(language) for name, value in figures.items()}
    return text[language].format_map(spelled)


@cache
def load_lessons() -> tuple[Lesson, ...]:
    """Every lesson, in the order of their files' names. The first is the guided game."""
    paths = sorted((FOLDER / "lessons").iterdir(), key=lambda path: path.name)
    return tuple(
        read_lesson(path.read_text(encoding="utf-8"))
        for path in paths
        if path.name.endswith(".toml")
    )


def read_lesson(text: str) -> Lesson:
    """The lesson in a file's text."""
    data = tomllib.loads(text)
    return Lesson(data["id"], data["title"], msgspec.convert(data["step"], tuple[LessonStep, ...]))
