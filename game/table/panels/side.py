"""The log and the notebook, and the panel that a scene may add to them."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from engine import Card, Phrase
from engine.coach.clues import Clue
from game.look import palette, shapes
from game.look.text import LEFT, Style, display, text_height
from game.table.layout import Layout
from game.table.panels.log import LogPanel
from game.table.panels.notebook import Notebook
from game.table.panels.triangle import Weighing
from game.table.view import View
from game.ui.buttons import Button
from game.ui.page import Page

_GAP = 7
_LEAST_LOG = 70
_OVER_NOTEBOOK = 250
_NOTE = Style(21, palette.INK, stress=palette.DARK_RED)


class Aside(NamedTuple):
    """A panel that a scene adds, such as a hint, and what it points at."""

    draw: Callable[[Page, Rect], Rect] | None
    """Gets the room, and returns the top part of it that it used."""
    cards: tuple[Card, ...] = ()
    clues: tuple[Clue, ...] = ()
    over_notebook: Callable[[Page, Rect], Rect] | None = None
    """Like `draw`, but in the notebook's column and not the log's."""


class Panels:
    """Remembers the notebook's page and the log's scrolling."""

    def __init__(self) -> None:
        self.notebook = Notebook()
        self.log = LogPanel()
        self.go_to: Callable[[int], None] | None = None
        """What a click on a line of the log does, given its action's number."""

    def draw(
        self,
        page: Page,
        layout: Layout,
        view: View,
        known: View,
        aside: Aside | None,
        weighing: Weighing,
    ) -> None:
        """`known` is the view less whatever is still being acted out, for the notebook."""
        metrics, log, notebook = page.metrics, layout.log, layout.notebook
        gap = metrics.px(_GAP)
        if aside and aside.over_notebook:
            used = aside.over_notebook(page, metrics.within(notebook, height=_OVER_NOTEBOOK))
            notebook = notebook.clip(notebook.move_to(top=used.bottom + gap))
        if aside and aside.draw:
            log = log.clip(log.move_to(top=aside.draw(page, log).bottom + gap))
        cards, clues = (aside.cards, aside.clues) if aside else ((), ())
        self.notebook.draw(page, notebook, known, weighing, cards, clues)
        if log.height >= metrics.px(_LEAST_LOG):
            lit = self.notebook.culprit(known, page.pointed)
            self.log.draw(page, log, view.public, lit, self.go_to)


def draw_note(
    page: Page, room: Rect, title: Phrase, text: Phrase, *buttons: Button, size: float = _NOTE.size
) -> Rect:
    """Draw an aside that is words on paper, with buttons at its foot, no taller than it needs."""
    metrics, foot, style = page.metrics, 56 if buttons else 10, _NOTE._replace(size=size)
    needed = text_height(metrics, metrics.say(text), style, room.width - metrics.px(30))
    needed += metrics.px(56 + foot + 2)
    roomy = needed + metrics.px(_GAP + _LEAST_LOG) <= room.height
    rect = room.move_to(height=needed) if roomy else room
    shapes.panel(page.surface, metrics, rect, shapes.PAPER, palette.FOCUS, 4)
    page.write(
        title,
        display(20, palette.INK, LEFT),
        metrics.within(rect, left=16, right=12, top=10, height=32),
    )
    shapes.rule(
        page.surface,
        metrics,
        metrics.within(rect, left=16, right=16, top=42, height=8),
        palette.QUIET_ON_PAPER,
    )
    page.write(text, style, metrics.within(rect, left=16, right=13, top=52, bottom=foot), down=0.12)
    page.buttons(buttons, metrics.within(rect, left=14, right=14, bottom=10, height=42))
    return rect
