"""The panel that says whether the friend is there, and how far the last move has got."""

from dataclasses import replace

from pygame import Rect

from engine import Phrase, Seat
from game.look import palette, shapes
from game.look.text import Style
from game.remote.channel import Channel, Delivery
from game.scenes.online.parts import GOOD
from game.scenes.online.service import Online, friend_of
from game.table.layout import Layout
from game.ui.page import Page
from game.ui.spots import Spot

_HEIGHT, _GAP = 83, 7
_COLOURS = {
    Delivery.OFFLINE: palette.SALMON,
    Delivery.POSTED: palette.PAPER,
    Delivery.DELIVERED: GOOD,
    "held": palette.YELLOW,
    "here": GOOD,
}


def divide(layout: Layout) -> tuple[Layout, Rect]:
    """The rest of the table, and the panel's place, which no card's text ever covers."""
    within = layout.metrics.within
    rest = replace(layout, log=within(layout.log, 0, 0, 0, -_HEIGHT - _GAP))
    return rest, within(layout.log, 0, -_HEIGHT, 0, 0)


def draw(page: Page, rect: Rect, online: Online, channel: Channel, *, held: bool) -> None:
    """Draw a line for the friend, and one for this side's last move."""
    metrics, match = page.metrics, channel.match
    connected = bool(online.lobby.mailbox.reached())
    presence = "here" if channel.friend_here else "away" if connected else "unknown"
    delivery = channel.delivery if connected else Delivery.OFFLINE
    shapes.panel(page.surface, metrics, rect)
    upper, lower = (metrics.within(rect, 14, top, -10, 36) for top in (5, 42))
    _draw_line(page, upper, match.seat.opponent, friend_of(match), presence)
    _draw_line(page, lower, match.seat, Phrase("online.last_move"), "held" if held else delivery)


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
