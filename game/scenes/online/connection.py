"""The panel that says whether the friend is there, and how far the last move has got."""

from dataclasses import replace

from pygame import Rect

from engine import Phrase, Seat
from game.app import App
from game.look import palette, shapes
from game.look.text import Style
from game.remote.channel import Channel, Delivery
from game.scenes.online import clipboard
from game.scenes.online.parts import GOOD
from game.scenes.online.service import friend_of
from game.table.layout import Layout
from game.ui.buttons import Tone
from game.ui.page import Page
from game.ui.spots import Spot

_HEIGHT, _GAP = 129, 7
_COLOURS = {
    Delivery.UNSENT: palette.SALMON,
    Delivery.COPIED: palette.PAPER,
    Delivery.POSTED: palette.PAPER,
    Delivery.DELIVERED: GOOD,
    "held": palette.YELLOW,
    "here": GOOD,
}


def divide(layout: Layout) -> tuple[Layout, Rect]:
    """The rest of the table, and the panel's place, which no card's text ever covers."""
    within = layout.metrics.within
    rest = replace(layout, log=within(layout.log, bottom=_HEIGHT + _GAP))
    return rest, within(layout.log, bottom=0, height=_HEIGHT)


def draw(page: Page, rect: Rect, app: App, channel: Channel, *, held: bool) -> None:
    """Draw a line for the friend, one for this side's last move, and the way by message."""
    metrics, match, delivery = page.metrics, channel.match, channel.delivery
    presence = "here" if channel.friend_here else "away" if channel.connected else "unknown"
    shapes.panel(page.surface, metrics, rect)
    upper, lower = (metrics.within(rect, left=14, right=10, top=top, height=36) for top in (5, 42))
    _draw_line(page, upper, match.seat.opponent, friend_of(match), presence)
    _draw_line(page, lower, match.seat, Phrase("online.last_move"), "held" if held else delivery)
    copy = clipboard.copy_button(app, channel)
    if held:
        copy = replace(copy, enabled=False, tip=Phrase("online.tip.held"))
    elif match.my_turn:
        copy = replace(copy, tone=Tone.PLAIN)
    row = metrics.within(rect, left=10, right=10, top=82, height=38)
    page.button(copy, metrics.within(row, right=126))
    page.button(clipboard.paste_button(app, channel), metrics.within(row, right=0, width=120))


def _draw_line(page: Page, rect: Rect, seat: Seat, label: Phrase, state: str) -> None:
    metrics = page.metrics
    fill = _COLOURS.get(state, palette.QUIET)
    sign = "tick" if state == Delivery.DELIVERED else None
    tag = shapes.pill(metrics, metrics.say(f"online.tag.{state}"), fill, palette.INK, sign)
    place = tag.get_rect(midright=rect.midright)
    page.surface.blit(tag, place)
    words = rect.move_to(width=place.left - rect.left - metrics.px(4))
    page.write(label, Style(18, palette.SEAT_TEXT[seat], elide=True), words)
    page.spot(Spot(("tag", seat), rect, tip=Phrase(f"online.tip.{state}")))
