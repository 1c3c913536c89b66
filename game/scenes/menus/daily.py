"""The daily puzzle's card on the title screen."""

from datetime import date, datetime, timedelta

from pygame import Rect

from engine import Phrase
from engine.coach.puzzles import daily_puzzle
from game.app import App
from game.look import art, palette, shapes
from game.look.metrics import columns
from game.look.text import CENTRE, Style, display
from game.scenes.routes import Screen
from game.scenes.scene import ScenePart
from game.ui.buttons import Button
from game.ui.page import Page

_WEEK = 7


def today() -> date:
    """The date on this computer's calendar."""
    return datetime.now().astimezone().date()


def title_on(day: date) -> Phrase:
    """The name of a date's puzzle, with its grade."""
    return Phrase("daily.title", grade=Phrase(f"puzzles.grade{daily_puzzle(day).grade}"))


class DailyCard(ScenePart):
    """The streak, this week's days, and the way to today's puzzle."""

    def __init__(self, app: App) -> None:
        self._app, self._day, self._progress = app, today(), app.storage.progress()

    def update(self, seconds: float) -> bool:
        shown, self._day = self._day, today()
        return shown != self._day

    @property
    def streak(self) -> Phrase:
        count, best = self._progress.streak(self._day), self._progress.best_streak
        if not best:
            return Phrase("daily.no_streak")
        return Phrase("daily.streak" if count else "daily.lapsed", count=count, best=best)

    def draw(self, page: Page) -> None:
        metrics, solved = page.metrics, self._day in self._progress.days
        rect = metrics.within(page.rect, right=12, width=420, bottom=80, height=210)
        shapes.panel(page.surface, metrics, rect)
        heading = display(23, palette.GOLD)
        page.write(
            title_on(self._day), heading, metrics.within(rect, left=12, right=12, top=8, height=36)
        )
        style = Style(19, palette.QUIET, align=CENTRE, stress=palette.YELLOW)
        page.write(self.streak, style, metrics.within(rect, left=10, right=10, top=44, height=32))
        self._draw_week(page, metrics.within(rect, left=20, right=20, top=84, height=44))
        button = Button(
            "daily",
            lambda: Screen.DAILY.open(self._app, self._day),
            Phrase("daily.again" if solved else "daily.solve"),
            ticked=solved,
        )
        page.button(button, metrics.within(rect, left=20, right=20, bottom=16, height=50))

    def _draw_week(self, page: Page, row: Rect) -> None:
        metrics, monday = page.metrics, self._day - timedelta(self._day.weekday())
        initials = metrics.say("daily.weekdays")
        for index, place in enumerate(columns(row, _WEEK, 0)):
            day, size = monday + timedelta(index), metrics.px(38)
            if day in self._progress.days:
                tick = shapes.badge("tick", size, palette.GOLD, palette.INK)
                art.stamp(page.surface, tick, place.center)
                continue
            rim = palette.GOLD if day == self._day else None
            disc = shapes.box((size, size), size, palette.PANEL_LIGHT, rim, metrics.line(2))
            art.stamp(page.surface, disc, place.center)
            style = Style(18, palette.TEXT if rim else palette.QUIET, align=CENTRE)
            page.write(Phrase("plain", text=initials[index]), style, place)
