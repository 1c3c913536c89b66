"""The review's chart: each side's chances, the shrinking list of suspects, and the swings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from engine import PAIRS, Phrase, Seat
from engine.coach import Review, Swing
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics, columns
from game.look.text import CENTRE, LEFT, RIGHT, Style, display
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

_SWINGS = 4
_SMALL = Style(16, palette.QUIET, align=CENTRE)


class Course(NamedTuple):
    """How a game went."""

    suspects: tuple[int, ...]
    """How many pairs were possible at each position."""
    tricks: tuple[int, ...]
    """The numbers of the actions to flag."""
    review: Review | None


def _biggest(review: Review | None) -> list[Swing]:
    return sorted(review.swings[:_SWINGS], key=lambda swing: swing.number) if review else []


def swing_at(review: Review | None, number: int) -> Swing | None:
    """The swing whose moment of choice comes after this many actions, if it is on the chart."""
    return next((swing for swing in _biggest(review) if swing.number == number + 1), None)


def draw_chart(
    page: Page, rect: Rect, course: Course, number: int, go_to: Callable[[int], None], waiting: str
) -> None:
    """Draw the panel with its cursor at a position. `waiting` says why there is no review."""
    metrics, surface, review = page.metrics, page.surface, course.review
    shapes.panel(surface, metrics, rect)
    _draw_heading(page, metrics.within(rect, 12, 6, -12, 28), review, number)
    here = swing_at(review, number)
    room = 122 if here else 58
    page.write(
        here.reason if here else "review.key", _SMALL, metrics.within(rect, 8, -52 - room, -8, room)
    )
    plot, last = metrics.within(rect, 12, 38, -12, -54 - room), len(course.suspects) - 1
    step = plot.width / max(last, 1)
    surface.blit(_plot(metrics, course, plot.size), plot)
    cursor = plot.left + step * number - metrics.line(1.5)
    surface.fill(palette.FOCUS, (cursor, plot.top, metrics.line(3), plot.height))
    page.spot(Spot("chart", plot, slide=lambda across: go_to(round(across * last))))
    foot = metrics.within(rect, 12, -50, -12, 42)
    if not (review and review.swings):
        page.write("review.no_swings" if review else f"review.{waiting}", _SMALL, foot)
        return
    places = columns(foot, _SWINGS, metrics.px(4))
    for order, swing in enumerate(_biggest(review)):
        moment, label = swing.number - 1, Phrase("plain", text=f"-{swing.loss:.0%}")
        tip = Phrase("review.swing", seat=swing.seat, loss=round(100 * swing.loss))
        jump = partial(go_to, moment)
        page.button(
            Button(("swing", order), jump, label, Tone.of(swing.seat), tip=tip), places[order]
        )
        dot = plot.left + step * moment, plot.top + plot.height * review.chances[moment]
        art.stamp(surface, shapes.badge("bang", metrics.px(20), palette.TEXT, palette.INK), dot)


def _draw_heading(page: Page, row: Rect, review: Review | None, number: int) -> None:
    if review is None:
        page.write("tab.chart", display(20, palette.GOLD), row)
        return
    alpha = round(100 * review.chances[number])
    for seat, share, align in zip(Seat, (alpha, 100 - alpha), (LEFT, RIGHT), strict=True):
        style = Style(18, palette.SEAT_TEXT[seat], align=align)
        page.write(Phrase("review.chance", seat=seat, percent=share), style, row)


@cached(2)
def _plot(metrics: Metrics, course: Course, size: tuple[int, int]) -> Surface:
    """The Alpha's chances hang from the top in red, and the Investigator's rise in yellow."""
    width, height = size
    step = width / max(1, len(course.suspects) - 1)

    def line(values: Sequence[float]) -> str:
        return " ".join(f"{at * step:.1f},{value * height:.1f}" for at, value in enumerate(values))

    body = f'<rect width="{width}" height="{height}" fill="{palette.PANEL_LIGHT}"/>'
    if course.review:
        for colour, edge in (("#8f2a30", 0), ("#b8922c", height)):
            points = f"0,{edge} {line(course.review.chances)} {width},{edge}"
            body += f'<polygon points="{points}" fill="{colour}"/>'
        body += f'<path d="M0 {height / 2}H{width}" stroke="{palette.INK}" stroke-opacity=".5"/>'
    remaining = line([1 - 0.94 * count / len(PAIRS) for count in course.suspects])
    for colour, thickness in (
        (palette.INK, 5 * metrics.scale),
        (palette.TEXT, 2.5 * metrics.scale),
    ):
        paint = f'fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-linejoin="round"'
        body += f'<polyline points="{remaining}" {paint}/>'
    arm = 7 * metrics.scale
    for number in course.tricks:
        peak = f"M{number * step} {height - 2 * arm}l{arm} {2 * arm}h-{2 * arm}z"
        body += f'<path d="{peak}" fill="{palette.TEXT}" stroke="{palette.INK}"/>'
    return shapes.drawing(size, body)
