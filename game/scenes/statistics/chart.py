"""A seat's rating game by game, across a line for each level."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from pygame import Rect, Surface

from engine import Phrase, Seat
from engine.ai import Level
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import CENTRE, LEFT, RIGHT, Style
from game.storage.glicko import START
from game.storage.rating import Rated
from game.ui.page import Page
from game.ui.spots import Spot

# A longer history is drawn through this many of its games, evenly spread.
_MOST_POINTS = 120
_MOST_DOTS = 40
_MARGIN = 70  # In points of rating.
_LABEL_HEIGHT = 30
_SMALL = Style(18, palette.QUIET, stress=palette.GOLD)


class _Point(NamedTuple):
    """Measured in shares of the plot, from its top left."""

    x: float
    y: float
    doubt: float
    won: bool


class RatingChart:
    """A win is a full dot and a loss a hollow one. The band is how far off the rating may be."""

    def __init__(self, seat: Seat, games: Sequence[Rated], pars: Mapping[Level, int]) -> None:
        self._seat, self.pars = seat, _within_sight(pars, games)
        count = min(len(games), _MOST_POINTS)
        self.games = [games[at * (len(games) - 1) // max(1, count - 1)] for at in range(count)]
        self._start = games[0].rating.points - games[0].change if games else START
        ratings = [self._start, *self.pars.values(), *(game.rating.points for game in self.games)]
        self._top, self._span = max(ratings) + _MARGIN, max(ratings) - min(ratings) + 2 * _MARGIN
        self._points = tuple(
            _Point(
                at / count,
                self._y(game.rating.points),
                game.rating.deviation / self._span,
                game.result.won,
            )
            for at, game in enumerate(self.games, 1)
        )

    def _y(self, rating: int) -> float:
        return (self._top - rating) / self._span

    def draw(self, page: Page, rect: Rect) -> None:
        metrics = page.metrics
        frame = metrics.within(rect, right=140, bottom=30)
        lines = tuple(map(self._y, self.pars.values()))
        colour = palette.SEAT_TEXT[self._seat]
        picture = _plot(metrics, frame.size, colour, lines, self._y(self._start), self._points)
        page.surface.blit(picture, frame)
        self._label_levels(page, metrics.within(rect, right=0, width=132, bottom=30))
        if not self.games:
            words = metrics.say("rating.none")
            page.on_top.append(lambda: page.note(words, frame.move_to(height=frame.h // 3), 380))
            return
        axis = metrics.within(rect, right=140, bottom=0, height=30)
        page.write(_day(self.games[0].result.day), _SMALL._replace(align=LEFT), axis)
        if self.games[-1].result.day != self.games[0].result.day:
            page.write(_day(self.games[-1].result.day), _SMALL._replace(align=RIGHT), axis)
        self._offer_games(page, frame)

    def _label_levels(self, page: Page, column: Rect) -> None:
        """Each beside its line, or as near as its neighbour allows."""
        height, lowest = page.metrics.px(_LABEL_HEIGHT), column.top
        for level, rating in sorted(self.pars.items(), key=lambda each: -each[1]):
            top = max(lowest, round(column.top + column.height * self._y(rating) - height / 2))
            words = Phrase("rating.level", level=Phrase(f"level.{level}"), rating=rating)
            page.write(words, _SMALL, column.move_to(top=top, height=height), CENTRE)
            lowest = top + height

    def _offer_games(self, page: Page, frame: Rect) -> None:
        """Pointing at a game tells of it."""
        metrics, inner = page.metrics, _inner(page.metrics, frame.size).move(frame.topleft)
        width = inner.width / len(self.games)
        for index, (game, point) in enumerate(zip(self.games, self._points, strict=True)):
            x, y = inner.left + inner.width * point.x, inner.top + inner.height * point.y
            strip = Rect(x - width / 2, frame.top, width + 1, frame.height).clip(frame)
            tip = Phrase(
                "rating.won" if game.result.won else "rating.lost",
                day=_day(game.result.day),
                level=Phrase(f"level.{game.result.level}"),
                rating=game.rating.points,
                change=f"{game.change:+}",
            )
            if page.spot(Spot((f"game.{self._seat}", index), strip, tip=tip)):
                sign = "tick" if game.result.won else "times"
                badge = shapes.badge(sign, metrics.px(24), palette.TEXT, palette.INK)
                art.stamp(page.surface, badge, (x, y))


def _within_sight(pars: Mapping[Level, int], games: Sequence[Rated]) -> Mapping[Level, int]:
    """Up to the next level to aim at. One far above it would press the player's line flat."""
    if not games:
        return pars
    best = max(game.rating.points for game in games)
    aim = min((par for par in pars.values() if par > best + _MARGIN), default=max(pars.values()))
    return {level: par for level, par in pars.items() if par <= aim}


def _day(day: date | None) -> Phrase:
    return Phrase("plain", text=day.isoformat()) if day else Phrase("rating.undated")


def _inner(metrics: Metrics, size: tuple[int, int]) -> Rect:
    return Rect((0, 0), size).inflate(-metrics.px(28), 0)


@cached(4)
def _plot(
    metrics: Metrics,
    size: tuple[int, int],
    colour: str,
    levels: tuple[float, ...],
    start: float,
    points: tuple[_Point, ...],
) -> Surface:
    inner, scale = _inner(metrics, size), metrics.scale

    def place(x: float, y: float) -> str:
        return f"{inner.left + inner.width * x:.1f},{inner.height * y:.1f}"

    body = shapes.rounded(size, 0, metrics.px(8), f'fill="{palette.PANEL_LIGHT}"')
    dashes = f'stroke="{palette.GOLD}" stroke-opacity=".6" stroke-dasharray="{6 * scale}"'
    for level in levels:
        body += f'<path d="M0 {inner.height * level}H{size[0]}" stroke-width="{scale}" {dashes}/>'
    if not points:
        return shapes.drawing(size, body)

    course = (points[0]._replace(x=0, y=start), *points)
    edges = [place(each.x, each.y - each.doubt) for each in course]
    edges += [place(each.x, each.y + each.doubt) for each in reversed(course)]
    body += f'<polygon points="{" ".join(edges)}" fill="{colour}" fill-opacity=".13"/>'
    stroke = f'stroke="{colour}" stroke-width="{2.5 * scale}" stroke-linejoin="round"'
    line = " ".join(place(each.x, each.y) for each in course)
    body += f'<polyline points="{line}" fill="none" {stroke}/>'
    for point in points if len(points) <= _MOST_DOTS else points[-1:]:
        fill, centre = colour if point.won else palette.PANEL_LIGHT, place(point.x, point.y)
        body += f'<circle transform="translate({centre})" r="{4 * scale}" fill="{fill}" {stroke}/>'
    return shapes.drawing(size, body)
