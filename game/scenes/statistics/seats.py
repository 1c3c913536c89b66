"""One seat's games against the AI: the rating, its chart, and a row for each level."""

from pygame import Rect

from engine import Phrase, Seat
from engine.ai import Level
from engine.ai.ratings import PARS, chance
from game.look import palette, shapes
from game.look.metrics import columns
from game.look.text import CENTRE, LEFT, RIGHT, Style, display
from game.scenes import sheets
from game.scenes.statistics.chart import RatingChart
from game.storage import Statistics, Tally
from game.storage.decks import DEFAULT
from game.storage.rating import rated_games
from game.table.board.board import seat_head
from game.ui.page import Page

_HEADS = ("statistics.opponent", "statistics.rated", "statistics.casual", "statistics.chance")
_CELL = Style(20, palette.QUIET, align=CENTRE, stress=palette.TEXT)
_NOTHING = Phrase("plain", text="-")


class SeatSummary:
    """The levels are those of the deck last played in this seat."""

    def __init__(self, statistics: Statistics, seat: Seat) -> None:
        self.seat, self.games = seat, rated_games(statistics, seat)
        self._rating = rating = (
            self.games[-1].rating if self.games else statistics.summed(seat).rating
        )
        deck = self.games[-1].result.deck if self.games else None
        self._deck = deck if deck in PARS else DEFAULT
        pars = PARS[self._deck][seat]
        self._chart = RatingChart(seat, self.games, pars)
        self.rows = {
            level: (
                _tally(statistics.tally(seat, level)),
                _tally(statistics.tally(seat, level, rated=False)),
                _percent(chance(rating.points, pars[level])) if rating.games else _NOTHING,
            )
            for level in Level
        }

    def draw(self, page: Page, rect: Rect) -> None:
        metrics = page.metrics
        self._draw_heading(page, metrics.within(rect, height=76))
        self._chart.draw(page, metrics.within(rect, top=86, bottom=204))
        heads = columns(metrics.within(rect, bottom=164, height=34), len(_HEADS), 0)
        for key, head in zip(_HEADS, heads, strict=True):
            page.write(key, _CELL._replace(size=18), head)
        for index, (level, cells) in enumerate(self.rows.items()):
            row = metrics.within(rect, bottom=125 - 41 * index, height=37)
            page.surface.blit(shapes.box(row.size, metrics.px(8), palette.PANEL_LIGHT), row)
            name, *places = columns(row, len(_HEADS), 0)
            page.write(f"level.{level}", display(19, palette.GOLD), name)
            for words, place in zip(cells, places, strict=True):
                page.write(words, _CELL, place)

    def _draw_heading(self, page: Page, row: Rect) -> None:
        metrics, colour = page.metrics, palette.SEAT_TEXT[self.seat]
        page.surface.blit(seat_head(metrics, self.seat, 76), row)
        name = metrics.within(row, left=88, right=150, top=2, height=38)
        page.write(Phrase("rating.as", seat=self.seat), display(24, colour, LEFT), name)
        rating = self._rating
        if not rating.games:
            return
        key = "rating.provisional" if rating.provisional else "rating.best"
        basis = Phrase(key, count=rating.games, best=rating.best)
        page.write(basis, sheets.REMARK, metrics.within(row, left=88, right=150, top=40))
        points = Phrase("plain", text=rating.points)
        page.write(points, display(46, colour, RIGHT), metrics.within(row, right=0, width=150))


def _tally(tally: Tally) -> Phrase:
    return Phrase("statistics.tally", **tally._asdict()) if tally.played else _NOTHING


def _percent(share: float) -> Phrase:
    """No game is certain, whatever the rounding says."""
    return Phrase("statistics.percent", percent=max(1, min(99, round(100 * share))))
