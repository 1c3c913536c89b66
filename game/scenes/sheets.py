"""The parts from which the screens away from the table are made."""

from collections.abc import Callable, Hashable

from pygame import Rect

from engine import Phrase
from engine.words import LANGUAGES
from game.app import App
from game.look import art, palette, shapes
from game.look.fonts import Lettering
from game.look.text import RIGHT, Style, display
from game.ui.buttons import Button
from game.ui.page import Page

LABEL = Style(22, palette.TEXT, Lettering.BOLD)
REMARK = Style(20, palette.QUIET)
LANGUAGE_NAMES: dict[Hashable, Phrase] = {code: Phrase(f"language.{code}") for code in LANGUAGES}


def scenic(page: Page, app: App, light: str = "night") -> None:
    """Fill the window with the village, and put the language switch in its corner."""
    page.surface.blit(art.backdrop(light, page.surface.size))
    corner = page.metrics.within(page.rect, right=12, width=126, bottom=12, height=42)
    page.button(Button("language", app.switch_language, Phrase("language.other")), corner)


def framed(page: Page, rect: Rect) -> None:
    """Draw a dark sheet with a double gold edge."""
    page.dialog(rect)


def sheet(page: Page, title: Phrase | str, width: float, height: float) -> Rect:
    """Draw a titled sheet in the middle of the window, and return the room under its title."""
    metrics, rect = page.metrics, page.centred(width, height)
    framed(page, rect)
    page.write(
        title, display(32, palette.GOLD), metrics.within(rect, left=30, right=30, top=20, height=46)
    )
    shapes.rule(page.surface, metrics, metrics.within(rect, left=44, right=44, top=70, height=10))
    return metrics.within(rect, left=44, right=44, top=94, bottom=28)


def footer(page: Page, body: Rect, *buttons: Button, width: float = 230) -> None:
    """Centre a row of buttons at the foot of a sheet."""
    metrics = page.metrics
    row = metrics.within(body, bottom=0, height=52)
    page.buttons(buttons, row.inflate(min(0, metrics.px(width) * len(buttons) - row.width), 0))


class Form:
    """Lays out labelled rows, one under the other."""

    def __init__(self, page: Page, body: Rect, pitch: float = 60) -> None:
        self.page, self._body, self._pitch, self._top = page, body, pitch, 0.0

    def row(self, label: Phrase | str) -> Rect:
        """Write a label, and return the room beside it."""
        line = self.page.metrics.within(self._body, top=self._top, height=46)
        self._top += self._pitch
        self.page.write(label, LABEL, self.page.metrics.within(line, width=190))
        return self.page.metrics.within(line, left=200)

    def choice(
        self,
        name: str,
        labels: dict[Hashable, Phrase],
        chosen: Hashable,
        choose: Callable[..., object],
    ) -> None:
        """A row of which one is chosen. `choose` gets the value, by the row's name."""
        row = self.row(f"form.{name}")
        self.page.choice(name, row, labels, chosen, lambda value: choose(**{name: value}))

    def slider(self, name: str, share: float, choose: Callable[..., object]) -> None:
        """A share from 0 to 1, with its percentage. `choose` gets it, by the row's name."""
        page, row = self.page, self.row(f"form.{name}")
        track = page.metrics.within(row, right=84, top=5, bottom=5)
        page.slider(name, track, share, lambda value: choose(**{name: value}))
        words = Phrase("plain", text=f"{share:.0%}") if share else Phrase("settings.off")
        page.write(words, LABEL._replace(align=RIGHT), page.metrics.within(row, right=6, width=70))

    def remark(self, words: Phrase | str, lines: int = 1) -> None:
        """An explanation under the last row."""
        top, height = self._top - self._pitch + 48, 28 * lines
        self.page.write(
            words, REMARK, self.page.metrics.within(self._body, left=206, top=top, height=height)
        )
        self._top += height - 2
