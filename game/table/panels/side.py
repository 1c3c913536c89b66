"""The side panels together: in their own places, or as tabs in a small window."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from pygame import Rect

from engine import Phrase
from game.look import palette, shapes
from game.look.text import LEFT, Style, display
from game.table.layout import Layout
from game.table.panels.log import Log
from game.table.panels.notebook import Notebook, Weighing
from game.table.panels.village import draw_village
from game.table.view import View
from game.ui.buttons import Button
from game.ui.page import Page

_TABS = ("notebook", "village", "log")
_NOTEBOOK_WIDTH = 372


class Aside(NamedTuple):
    """A panel that a scene adds, such as a lesson's text. It takes the place of `covers`."""

    name: str
    draw: Callable[[Page, Rect], None]
    covers: str = "village"
    beside_notebook: bool = False
    """Whether the notebook shares its tab in a small window."""


class Panels:
    """Remembers the open tab, the log's scrolling and the notebook's pick."""

    def __init__(self, notebook: Notebook) -> None:
        self.notebook = notebook
        self.log = Log()
        self.tab = "notebook"
        self.go_to: Callable[[int], None] | None = None
        """What a click on a line of the log does, given its action's number."""

    def draw(
        self,
        page: Page,
        layout: Layout,
        view: View,
        aside: Aside | None,
        weighing: Weighing | None = None,
    ) -> None:
        """Draw whichever panels are on show."""
        lit = self.notebook.culprit(view, page.pointed)
        wolves = self.notebook.supposed or view.wolves
        panels: dict[str, Callable[[Page, Rect], None]] = {
            "notebook": lambda page, rect: self.notebook.draw(page, rect, view, weighing),
            "village": lambda page, rect: draw_village(page, rect, view.table, wolves),
            "log": lambda page, rect: self.log.draw(page, rect, view.public, lit, self.go_to),
        }
        if layout.tabs:
            shown = self._shown(aside)
            names = (aside.name, *panels) if aside else panels
            tabs: dict[Hashable, Phrase] = {name: Phrase(f"tab.{name}") for name in names}
            page.choice("tab", layout.tabs, tabs, shown, self._open, ticks=False)
            if not (aside and shown == aside.name):
                panels[shown](page, layout.log)
            elif aside.beside_notebook:
                aside.draw(page, page.metrics.within(layout.log, 0, 0, -_NOTEBOOK_WIDTH - 6, 0))
                panels["notebook"](page, page.metrics.within(layout.log, -_NOTEBOOK_WIDTH, 0, 0, 0))
            else:
                aside.draw(page, layout.log)
            return
        # What a supposed pair still needs is worth more than any aside.
        if aside and not (self.notebook.supposed and aside.covers == "village"):
            panels[aside.covers] = aside.draw
        for name, draw in panels.items():
            draw(page, getattr(layout, name))

    def _shown(self, aside: Aside | None) -> str:
        return self.tab if self.tab in _TABS or (aside and self.tab == aside.name) else _TABS[0]

    def _open(self, tab: str) -> None:
        self.tab = tab


def draw_note(page: Page, rect: Rect, title: Phrase, text: Phrase, *buttons: Button) -> None:
    """Draw an aside that is words on paper, with buttons at its foot."""
    metrics = page.metrics
    shapes.panel(page.surface, metrics, rect, shapes.PAPER, palette.FOCUS, 4)
    page.write(title, display(20, palette.INK, LEFT), metrics.within(rect, 16, 10, -12, 32))
    shapes.rule(page.surface, metrics, metrics.within(rect, 16, 44, -16, 8), palette.QUIET_ON_PAPER)
    words = Style(22 if rect.height > metrics.px(400) else 19, palette.INK, stress=palette.DARK_RED)
    page.write(text, words, metrics.within(rect, 16, 54, -14, -60 if buttons else -10), down=0.12)
    page.buttons(buttons, metrics.within(rect, 14, -54, -14, 42))
