"""The statistics: one tab for games against the AI, and one for games between people."""

from collections.abc import Hashable

from pygame import Rect

from engine import Phrase, Seat
from game.app import App
from game.look.metrics import columns
from game.look.text import CENTRE
from game.scenes import sheets
from game.scenes.scene import Scene
from game.scenes.statistics.rivals import ROWS, draw_rivalries
from game.scenes.statistics.seats import SeatSummary
from game.storage.rivals import rivalries
from game.ui.buttons import Button
from game.ui.page import Page
from game.ui.pager import Pager

_TABS: dict[Hashable, Phrase] = {name: Phrase(f"statistics.{name}") for name in ("solo", "two")}


class StatisticsScene(Scene):
    """It opens on the games against the AI, unless there are only the others."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.attempt(app.storage.count_saved_meetings)
        statistics = app.storage.statistics()
        self.seats = [SeatSummary(statistics, seat) for seat in Seat]
        self.rivalries = list(rivalries(statistics).values())
        self._show("two" if self.rivalries and not statistics.results else "solo")

    def _show(self, tab: str) -> None:
        self._tab, self._pager = tab, Pager(ROWS)

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "button.statistics", 1240, 880)
        page.choice(
            "tab",
            metrics.within(body, width=520, bottom=0, height=52),
            _TABS,
            self._tab,
            self._show,
        )
        room = metrics.within(body, bottom=62)
        buttons = [Button("back", self.back)]
        if self._tab == "solo":
            self._draw_seats(page, room)
        else:
            draw_rivalries(page, room, self._pager.shown(self.rivalries))
            buttons[:0] = self._pager.buttons(len(self.rivalries))
        page.buttons(
            buttons, metrics.within(body, right=0, width=200 * len(buttons), bottom=0, height=52)
        )

    def _draw_seats(self, page: Page, room: Rect) -> None:
        metrics = page.metrics
        halves = columns(metrics.within(room, bottom=62), len(Seat), metrics.px(36))
        for seat, half in zip(self.seats, halves, strict=True):
            seat.draw(page, half)
        about = sheets.REMARK._replace(size=19, align=CENTRE)
        page.write("statistics.about", about, metrics.within(room, bottom=0, height=60))
