"""The Investigator's free notes, a line at a time."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from pygame import Rect

from engine import Phrase
from game.app import App
from game.look import palette, shapes
from game.look.text import CENTRE, Style, text_height
from game.scenes import sheets
from game.scenes.scene import Scene
from game.session.session import Notes
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.scrolling import Scroll
from game.ui.spots import Spot

LINE_LIMIT = 120
MOST_LINES = 60

_NOTE = Style(20, palette.INK)


class NotesScene(Scene):
    """What is typed is kept at once, so there is nothing to lose by closing it."""

    overlay = True

    def __init__(self, app: App, notes: Notes, keep: Callable[[Notes], None]) -> None:
        super().__init__(app)
        self._notes, self._keep = notes, keep
        self._lines = notes.text.split("\n") if notes.text else []
        self._scroll = Scroll(follow=True)
        self._visits = 0
        self._edit(len(self._lines))

    def _edit(self, index: int) -> None:
        """Put a line in the field; one past the last is a new line."""
        index -= sum(not line.strip() for line in self._lines[:index])
        self._lines = [line for line in self._lines if line.strip()]
        self._editing = min(index, len(self._lines))
        if self._editing == len(self._lines) < MOST_LINES:
            self._lines.append("")
        # A field keeps its own text, so another line needs a field with a new key.
        self._visits += 1

    @property
    def _full(self) -> bool:
        """Whether a new line was asked for, and there is no room for it."""
        return self._editing == len(self._lines)

    def _next_line(self) -> None:
        self._edit(len(self._lines))

    def on_text(self, key: Hashable, text: str) -> None:
        if key == ("note", self._visits) and text != self._lines[self._editing]:
            self._lines[self._editing] = text
            written = "\n".join(line for line in self._lines if line.strip())
            self._keep(replace(self._notes, text=written))

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        body = sheets.sheet(page, "notes.title", 900, 720)
        field, key = metrics.within(body, right=170, bottom=102, height=48), ("note", self._visits)
        if self._full:
            refusal = Phrase("notes.full", count=MOST_LINES)
            page.write(refusal, sheets.REMARK._replace(colour=palette.SALMON), field)
        else:
            text = self._lines[self._editing]
            page.entry(key, field, text, LINE_LIMIT, self._next_line, focused=True)
        new_line = Button("new_line", self._next_line, enabled=not self._full)
        page.button(new_line, metrics.within(body, right=0, width=160, bottom=102, height=48))
        page.write(
            "notes.how",
            sheets.REMARK._replace(align=CENTRE),
            metrics.within(body, bottom=58, height=40),
        )
        paper = metrics.within(body, bottom=164)
        page.surface.blit(shapes.box(paper.size, metrics.px(8), shapes.PAPER), paper)
        window = paper.inflate(metrics.size(-16, -16))
        width = window.width - metrics.px(36)
        heights = [
            text_height(metrics, line, _NOTE, width) + metrics.px(12) for line in self._lines
        ]
        with page.scrolled(self._scroll, window, sum(heights)) as start:
            top = start
            for index, (line, height) in enumerate(zip(self._lines, heights, strict=True)):
                row = Rect(window.left, top, width + metrics.px(16), height)
                top += height
                if not row.colliderect(window):
                    continue
                spot = Spot(("written", index), row.clip(window), partial(self._edit, index))
                if page.spot(spot) or index == self._editing:
                    page.surface.fill("#ffe9a3", row)
                page.surface.fill(palette.PAPER_DARK, (row.left, row.bottom - 1, row.width, 1))
                page.write(Phrase("plain", text=line), _NOTE, row.inflate(width - row.width, 0))
        sheets.footer(page, body, Button("done", self.back, tone=Tone.GOLD))
