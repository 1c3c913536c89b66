"""The list of puzzles."""

from collections.abc import Hashable
from datetime import date
from functools import partial
from itertools import groupby

from engine import Phrase
from engine.coach import Puzzle
from engine.coach.puzzles import GRADES, load_puzzles
from engine.formats.deckfile import SHIPPED
from game.app import App
from game.look import art, palette
from game.look.metrics import columns
from game.look.text import display
from game.scenes import sheets
from game.scenes.learn.assignments import Daily, Graded
from game.scenes.learn.puzzle import puzzle_scene
from game.scenes.scene import Scene
from game.table.board.board import seat_head
from game.ui.buttons import Button, Tone
from game.ui.page import Page


def daily_scene(app: App, day: date) -> Scene:
    """The puzzle of a date."""
    return puzzle_scene(app, Daily(day))


def _family(puzzle: Puzzle) -> tuple[str, str]:
    return puzzle.kind, puzzle.seat


class PuzzlesScene(Scene):
    """A tab for each of our decks, a row for each kind of puzzle, and a column for each grade."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._show(next(iter(SHIPPED)))
        self.refresh()

    def refresh(self) -> None:
        self._solved = self.app.storage.progress().puzzles

    def _show(self, deck: str) -> None:
        self._tab, self._puzzles = deck, load_puzzles(deck)

    def _tab_label(self, deck: str) -> Phrase:
        ids = {puzzle.id for puzzle in load_puzzles(deck)}
        name = Phrase(f"deck_name.{deck}")
        return Phrase("puzzles.count", deck=name, solved=len(ids & self._solved), total=len(ids))

    def draw(self, page: Page) -> None:
        metrics, puzzles = page.metrics, self._puzzles
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "button.puzzles", 1100, 800)
        tabs: dict[Hashable, Phrase] = {deck: self._tab_label(deck) for deck in SHIPPED}
        page.choice("tab", metrics.within(body, height=46), tabs, self._tab, self._show)
        grades = columns(
            metrics.within(body, left=270, top=62, height=44), len(GRADES), metrics.px(26)
        )
        for grade, head in zip(GRADES, grades, strict=True):
            page.write(f"puzzles.grade{grade}", display(20, palette.GOLD), head)
        for index, (_, group) in enumerate(groupby(sorted(puzzles, key=_family), _family)):
            family, row = list(group), metrics.within(body, top=120 + 160 * index, height=150)
            art.stamp(
                page.surface,
                seat_head(metrics, family[0].seat, 76),
                (row.left + metrics.px(38), row.top + metrics.px(56)),
            )
            page.write(
                f"puzzles.{family[0].kind}.{family[0].seat}",
                sheets.LABEL,
                metrics.within(row, left=88, width=174, height=112),
            )
            for grade, head in zip(GRADES, grades, strict=True):
                places = columns(head.move_to(top=row.top, height=metrics.px(52)), 2, metrics.px(8))
                for at, puzzle in enumerate(each for each in family if each.grade == grade):
                    page.button(
                        self._button(puzzle), places[at % 2].move(0, metrics.px(60) * (at // 2))
                    )
        sheets.footer(page, body, Button("back", self.back))

    def _button(self, puzzle: Puzzle) -> Button:
        index, solved = self._puzzles.index(puzzle), puzzle.id in self._solved
        label, tone = Phrase("plain", text=index + 1), Tone.GOLD if solved else Tone.PLAIN
        return Button(("puzzle", index), partial(self._begin, index), label, tone, ticked=solved)

    def _begin(self, index: int) -> None:
        self.app.stack.open(puzzle_scene(self.app, Graded(self._puzzles, index)))
