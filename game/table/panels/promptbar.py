"""The bar under the board, which says who decides and what to do."""

from dataclasses import dataclass

from pygame import Rect

from engine import Phrase, Seat
from engine.ai import Level
from game.look import art, palette, shapes
from game.look.fonts import Lettering
from game.look.text import Style, text_height
from game.table.board import signs
from game.table.board.board import seat_head
from game.ui.buttons import Button
from game.ui.page import Page


@dataclass(frozen=True)
class Bar:
    """What the bar holds. Its seat gives it a portrait and a colour."""

    seat: Seat | None
    order: Phrase
    hint: Phrase | None = None
    buttons: tuple[Button, ...] = ()
    warning: bool = False


def draw_bar(page: Page, rect: Rect, bar: Bar, level: Level | None = None) -> None:
    """Draw the bar, with its buttons at the right end. `level` is that of an AI in its seat."""
    metrics = page.metrics
    rim = palette.SEAT[bar.seat] if bar.seat else palette.GOLD
    shapes.panel(page.surface, metrics, rect, rim=rim, line=2)
    if bar.warning:
        icon = signs.warning(metrics.px(46))
    else:
        icon = (
            seat_head(metrics, bar.seat, 50, level)
            if bar.seat
            else art.picture("mark-wolf", metrics.px(50))
        )
    art.stamp(page.surface, icon, (rect.left + metrics.px(35), rect.centery))
    widths = [button.width(metrics, least=64 if button.label else 110) for button in bar.buttons]
    left = edge = rect.right - sum(width + metrics.px(6) for width in widths) - metrics.px(4)
    for button, width in zip(bar.buttons, widths, strict=True):
        page.button(button, Rect(left, rect.centery - metrics.px(24), width, metrics.px(48)))
        left += width + metrics.px(6)
    words = metrics.within(rect, left=68, top=2, bottom=2)
    words.width = edge - words.left - metrics.px(4)
    order = Style(23, face=Lettering.BOLD, stress=palette.YELLOW)
    if bar.hint is None:
        page.write(bar.order, order, words)
        return
    hint = Style(17, palette.SALMON if bar.warning else palette.QUIET, stress=palette.YELLOW)
    below = min(
        text_height(metrics, metrics.say(bar.hint), hint, words.width),
        words.height - metrics.px(23),
    )
    above = min(metrics.px(32), words.height - below)
    top = words.top + (words.height - above - below) // 2
    page.write(bar.order, order, Rect(words.left, top, words.width, above))
    page.write(bar.hint, hint, Rect(words.left, top + above, words.width, below))
