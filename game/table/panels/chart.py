"""The review's chart: each side's chances, the shrinking list of suspects, and the mistakes."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from pygame import Rect, Surface

from engine import PAIRS, Deck, Phrase, Seat
from engine.coach import Remark, Review
from engine.rules.table import round_of
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import CENTRE, LEFT, RIGHT, Style, display
from game.session.session import Mark
from game.table.narration import describe, when
from game.table.panels import marks
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

_LISTED = 3
_ROW = 62
_SMALL = Style(16, palette.QUIET, align=CENTRE)
_LABEL_WIDTH = 36


class Course(NamedTuple):
    """How a game went."""

    turns: tuple[int, ...]
    """The `Table.turn` of each position."""
    suspects: tuple[int, ...]
    """How many pairs were possible at each position."""
    tricks: tuple[int, ...]
    """The numbers of the actions to flag."""
    review: Review | None
    deck: Deck


class Chart(NamedTuple):
    """A course, with its cursor after `number` actions."""

    course: Course
    number: int
    slide_to: Callable[[int], None]
    waiting: Phrase
    """Why there is no review, if there is none."""

    def draw_small(self, page: Page, rect: Rect, buttons: Sequence[Button]) -> Rect:
        """As a side panel."""
        metrics = page.metrics
        shapes.panel(page.surface, metrics, rect)
        self._draw_heading(page, metrics.within(rect, left=12, right=12, top=6, height=28), 18)
        self._draw_plot(
            page, metrics.within(rect, left=12, right=12, top=38, bottom=76), "chart", 20
        )
        page.buttons(buttons, metrics.within(rect, left=12, right=12, bottom=8, height=42))
        return rect

    def draw_large(
        self, page: Page, rect: Rect, study: Callable[[Remark], None], close: Button
    ) -> None:
        """Over the board, with its scales, its key and the costliest mistakes."""
        metrics, review = page.metrics, self.course.review
        shapes.panel(page.surface, metrics, rect)
        foot = 76 + _ROW * _LISTED
        plot = metrics.within(rect, left=76, right=56, top=56, bottom=foot + 84)
        self._draw_heading(page, metrics.within(rect, left=76, right=56, top=12, height=36), 24)
        self._draw_plot(page, plot, "large_chart", 28)
        self._draw_scales(page, plot)
        page.write(
            "review.key",
            _SMALL,
            metrics.within(rect, left=20, right=20, bottom=foot + 4, height=52),
        )
        page.button(close, metrics.within(rect, left=278, right=278, bottom=14, height=48))
        rows = metrics.within(
            rect, left=20, right=20, bottom=foot - 4 - _ROW * _LISTED, height=_ROW * _LISTED
        )
        if review is None or not review.mistakes:
            page.write(
                summary(review)[0] if review else self.waiting, Style(22, align=CENTRE), rows
            )
            return
        for order, remark in enumerate(review.mistakes[:_LISTED]):
            row = metrics.within(rows, top=order * _ROW, height=_ROW - 4)
            label = Phrase("review.look", when=when(self.course.turns[remark.number - 1]))
            button = Button(("mistake", order), partial(study, remark), label, Tone.of(remark.seat))
            page.button(button, metrics.within(row, width=150, top=6, bottom=6))
            line = Phrase(
                "review.row", advice=describe(remark.played, self.course.deck), cost=cost(remark)
            )
            page.write(line, Style(19, stress=palette.YELLOW), metrics.within(row, left=164))

    def _draw_heading(self, page: Page, row: Rect, size: int) -> None:
        if (review := self.course.review) is None:
            page.write("tab.chart", display(size + 2, palette.GOLD), row)
            return
        if self.number >= len(review.chances):
            words = Phrase("review.too_long", number=len(review.chances) - 1)
            page.write(words, Style(size, palette.QUIET, align=CENTRE), row)
            return
        alpha = round(100 * review.chances[self.number])
        for seat, share, align in zip(Seat, (alpha, 100 - alpha), (LEFT, RIGHT), strict=True):
            style = Style(size, palette.SEAT_TEXT[seat], align=align)
            page.write(Phrase("review.chance", seat=seat, percent=share), style, row)

    def _draw_plot(self, page: Page, plot: Rect, key: str, badge_size: int) -> None:
        metrics, surface, course = page.metrics, page.surface, self.course
        last = len(course.turns) - 1
        step = plot.width / max(last, 1)
        surface.blit(_plot(metrics, course, plot.size), plot)
        cursor = plot.left + step * self.number - metrics.line(1.5)
        surface.fill(palette.FOCUS, (cursor, plot.top, metrics.line(3), plot.height))
        tip = Phrase("review.key") if key == "chart" else None
        page.spot(
            Spot(key, plot, tip=tip, slide=lambda across: self.slide_to(round(across * last)))
        )
        starts = _round_starts(course)
        every = ceil(len(starts) * metrics.px(_LABEL_WIDTH) / plot.width) or 1
        for start, end in list(pairwise([*starts, last]))[::every]:
            box = Rect((0, plot.bottom), metrics.size(_LABEL_WIDTH, 24))
            box.centerx = round(plot.left + step * (start + end) / 2)
            page.write(Phrase("plain", text=round_of(course.turns[start])), _SMALL, box)
        if review := course.review:
            badge = shapes.badge("bang", metrics.px(badge_size), palette.TEXT, palette.INK)
            paw = marks.picture(Mark.WOLF, metrics.px(badge_size))
            flags = [(tell.number, paw) for tell in review.tells]
            for moment, flag in flags + [(each.number - 1, badge) for each in review.mistakes]:
                height = plot.height * review.chances[moment]
                art.stamp(surface, flag, (plot.left + step * moment, plot.top + height))

    def _draw_scales(self, page: Page, plot: Rect) -> None:
        metrics = page.metrics
        for quarter in range(5):
            box = Rect((0, 0), metrics.size(62, 26))
            level = plot.bottom - plot.height * quarter // 4
            if self.course.review:
                style = Style(16, palette.YELLOW, align=RIGHT)
                left = box.move_to(midright=(plot.left - metrics.px(8), level))
                page.write(Phrase("plain", text=f"{25 * quarter}%"), style, left)
            right = box.move_to(midleft=(plot.right + metrics.px(8), level))
            page.write(Phrase("plain", text=len(PAIRS) * quarter // 4), Style(16), right)


def summary(review: Review) -> list[Phrase]:
    """What a review found, in a sentence or two."""
    weighed, mistakes = len(review.remarks), len(review.mistakes)
    found = [Phrase("review.no_mistakes", count=weighed)]
    if mistakes:
        found = [Phrase("review.mistakes", total=weighed, count=mistakes)]
    return found + [Phrase("review.tells", count=len(review.tells))] * bool(review.tells)


def cost(remark: Remark) -> Phrase:
    """What a mistake did to its player's chance of winning."""
    played, better = round(100 * remark.chance), round(100 * remark.best_chance)
    key = "review.cost" if better > played else "review.slight_cost"
    return Phrase(key, seat=remark.seat, played=played, better=better)


def _round_starts(course: Course) -> list[int]:
    rounds = [0, *map(round_of, course.turns)]
    return [at for at, (before, now) in enumerate(pairwise(rounds)) if now > before]


@cached(4)
def _plot(metrics: Metrics, course: Course, size: tuple[int, int]) -> Surface:
    """The Alpha's chances hang from the top in red, and the Investigator's rise in yellow."""
    width, height = size
    step = width / max(1, len(course.turns) - 1)

    def line(values: Sequence[float]) -> str:
        return " ".join(f"{at * step:.1f},{value * height:.1f}" for at, value in enumerate(values))

    body = f'<rect width="{width}" height="{height}" fill="{palette.PANEL_LIGHT}"/>'
    if chances := course.review and course.review.chances:
        for colour, edge in (("#8f2a30", 0), ("#b8922c", height)):
            points = f"0,{edge} {line(chances)} {(len(chances) - 1) * step:.1f},{edge}"
            body += f'<polygon points="{points}" fill="{colour}"/>'
    grid = "".join(f"M0 {height * quarter / 4}H{width}" for quarter in (1, 3))
    grid += "".join(f"M{start * step:.1f} 0V{height}" for start in _round_starts(course))
    for path, opacity in ((grid, 0.25), (f"M0 {height / 2}H{width}", 0.6)):
        body += f'<path d="{path}" stroke="{palette.INK}" stroke-opacity="{opacity}"/>'
    remaining = line([1 - count / len(PAIRS) for count in course.suspects])
    strokes = (palette.INK, 5 * metrics.scale), (palette.TEXT, 2.5 * metrics.scale)
    for colour, thickness in strokes:
        paint = f'fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-linejoin="round"'
        body += f'<polyline points="{remaining}" {paint}/>'
    arm = 7 * metrics.scale
    for number in course.tricks:
        peak = f"M{number * step} {height - 2 * arm}l{arm} {2 * arm}h-{2 * arm}z"
        body += f'<path d="{peak}" fill="{palette.TEXT}" stroke="{palette.INK}"/>'
    return shapes.drawing(size, body)
