"""Small pieces that several of the online screens share."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from pygame import Rect

from engine import Phrase
from engine.formats.deckfile import SHIPPED, shipped_deck
from engine.rules.departures import summary
from game.look import art, palette, shapes
from game.look.fonts import Lettering
from game.look.text import CENTRE, LEFT, Style, display
from game.remote.keys import Room
from game.remote.relay import RelayState
from game.remote.terms import Terms
from game.scenes import sheets
from game.scenes.online.service import Online, literal
from game.table.board.board import seat_head
from game.ui.buttons import Button, Tone
from game.ui.page import Page

GOOD = "#7fe0a0"


def button(key: str, press: Callable[[], object], tone: Tone = Tone.PLAIN, **rest: Any) -> Button:
    """A button whose label is among the online texts."""
    return Button(key, press, Phrase(f"online.button.{key}"), tone, **rest)


def find_room(code: str) -> Future[Room]:
    """Hash a code on a thread, since it takes fifteen frames. The result may raise `Problem`."""
    pool = ThreadPoolExecutor(1)
    room = pool.submit(Room.of_code, code)
    pool.shutdown(wait=False)
    return room


def draw_line(page: Page, rect: Rect, words: Phrase | str, colour: str = palette.QUIET) -> None:
    """A line or two about how things stand."""
    page.write(words, sheets.REMARK._replace(size=22, colour=colour, align=CENTRE), rect)


def draw_slip(page: Page, rect: Rect, digits: str) -> None:
    """Digits to be read out or compared."""
    page.surface.blit(shapes.box(rect.size, page.metrics.px(10), shapes.PAPER), rect)
    size = 0.6 * rect.height / page.metrics.scale
    page.write(literal(digits), Style(round(size), palette.INK, Lettering.DISPLAY, CENTRE), rect)


def draw_network(page: Page, rect: Rect, online: Online, room: str = "") -> None:
    """Whether a relay works, or else what is wrong with one and what still works."""
    mailbox = online.lobby.mailbox
    relays, rest = mailbox.relays_of(room), "nearby" if mailbox.nearby else "message"
    others = Phrase(f"online.network.{rest}")
    if any(each.ready for each in relays):
        draw_line(page, rect, "online.network.connected", GOOD)
    elif any(each.state is RelayState.CONNECTING for each in relays):
        draw_line(page, rect, "online.network.connecting")
    elif relays:
        failed = min(relays, key=lambda each: each.state is RelayState.UNREACHABLE)
        name, state = literal(failed.broker.host), Phrase(f"online.relay.{failed.state}")
        words = Phrase("online.network.failed", relay=name, state=state, others=others)
        style = sheets.REMARK._replace(size=22, colour=palette.SALMON, align=CENTRE, elide=True)
        page.write(words, style, rect)
    else:
        draw_line(page, rect, Phrase("online.network.no_relay", others=others))


def draw_terms(page: Page, rect: Rect, terms: Terms) -> None:
    """The seat, the way of laying out, and the deck."""
    metrics, seat = page.metrics, terms.seat
    page.surface.blit(shapes.box(rect.size, metrics.px(10), palette.PANEL_LIGHT), rect)
    art.stamp(
        page.surface, seat_head(metrics, seat, 104), (rect.left + metrics.px(68), rect.centery)
    )
    words = metrics.within(rect, left=136, right=12, top=8, bottom=8)
    heading = display(24, palette.SEAT_TEXT[seat], LEFT)
    page.write(Phrase("online.terms.seat", seat=seat), heading, metrics.within(words, height=36))
    page.write(f"setup.about_seat.{seat}", sheets.REMARK, metrics.within(words, top=38, height=34))
    name = next((name for name in SHIPPED if shipped_deck(name) == terms.deck), None)
    cards = Phrase(
        "online.terms.cards",
        layout=Phrase(f"setup.draft.{str(terms.draft).lower()}"),
        deck=Phrase(f"deck_name.{name}" if name else "online.terms.own_deck"),
    )
    rules = summary(terms.deck)
    page.write(cards, sheets.LABEL, metrics.within(words, top=70, height=28 if rules else None))
    if rules:
        style = sheets.REMARK._replace(colour=palette.SALMON, elide=True)
        page.write(rules, style, metrics.within(words, top=98, height=30))
