"""The log: the whole public story, a line for each event."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from engine import Event, Happening, Phrase, PublicGame
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import LEFT, Style, display, text_height, write
from game.table.board import tokens
from game.table.board.board import seat_head
from game.table.narration import tell
from game.ui.page import Page
from game.ui.scrolling import Scroll
from game.ui.spots import Spot

LINE = Style(18, stress=palette.YELLOW)

_HEADINGS = {Happening.NIGHTFALL: ("moon", palette.SALMON), Happening.DAWN: ("sun", palette.YELLOW)}
_TOKENS = {
    Happening.OMEN: tokens.OMEN,
    Happening.SHIELD_GONE: tokens.SHIELD,
    Happening.PIPED: tokens.PIPE,
    Happening.NO_ACTION: tokens.PIPE,
    Happening.VETOED: tokens.BADGE,
    Happening.OVERRULED: tokens.BADGE,
}
_INDENT = 46


class LogLine(NamedTuple):
    """An event's place in the log."""

    number: int
    """The number of its action."""
    order: int
    """Its place among that action's events."""
    event: Event
    text: str
    top: int
    height: int


def icon(metrics: Metrics, event: Event, size: float) -> Surface:
    """The small picture beside an event."""
    if event.kind in _TOKENS:
        return art.picture(_TOKENS[event.kind], metrics.px(size))
    if event.kind in (Happening.RESTED, Happening.LIFTED):
        return art.picture(tokens.rest_marker(event.table.whose_turn), metrics.px(size))
    if event.kind in (Happening.MOVED, Happening.SWAPPED):
        return shapes.badge("swap", metrics.px(size), palette.PAPER, palette.INK)
    if not event.cards:
        return seat_head(metrics, event.seat, size)
    card = event.cards[0]
    return art.head(metrics.portrait(card), metrics.px(size), grey=card in event.table.dead)


class LogPanel:
    """Lays the lines out once, and afterwards only those that are new."""

    def __init__(self) -> None:
        self.scroll = Scroll(follow=True)
        self.tricks: Mapping[int, Phrase] = {}
        """Labels for the lines of some actions, in a review."""
        self._lines: list[LogLine] = []
        self._positions: list[PublicGame] = []
        self._measures: object = None
        self._lit: int | None = None

    def draw(
        self,
        page: Page,
        rect: Rect,
        public: PublicGame,
        lit: int | None = None,
        go_to: Callable[[int], None] | None = None,
    ) -> None:
        """Draw the log. The lines of action `lit` are picked out, and in view meanwhile."""
        metrics = page.metrics
        shapes.panel(page.surface, metrics, rect)
        window = metrics.within(rect, left=6, right=4, top=6, bottom=6)
        self._lay_out(metrics, window.width - metrics.px(_INDENT + 16), public)
        lines = self._lines
        height = lines[-1].top + lines[-1].height if lines else 0
        # The newest line is always at the foot, where a card's text does not cover it.
        spare = max(0, window.height - height)
        if spare >= metrics.px(48):
            shapes.heading(page.surface, metrics, rect, metrics.say("panel.log"))
        window = window.clip(window.move(0, spare))
        self.scroll.fit(window, height, metrics)
        if marked := [line for line in lines if line.number == lit] if lit else None:
            self.scroll.reveal(marked[0].top, marked[0].top + marked[0].height)
        elif self._lit:
            self.scroll.move(self.scroll.room)
        self._lit = lit
        with page.scrolled(self.scroll, window, height) as top:
            for line in reversed(lines):
                row = Rect(window.left, top + line.top, window.width - metrics.px(14), line.height)
                if row.bottom <= window.top:
                    break
                if row.top < window.bottom:
                    press = partial(go_to, line.number) if go_to else None
                    key = "line", line.number, line.order
                    pointed = page.spot(Spot(key, row.clip(window), press, needs_aim=True))
                    _draw_line(page, row, line, lit=pointed or line.number == lit)

    def event_at(self, pointed: Hashable) -> Event | None:
        """The event whose line is pointed at."""
        if not (isinstance(pointed, tuple) and pointed[0] == "line"):
            return None
        return next((line.event for line in self._lines if line[:2] == pointed[1:]), None)

    def _lay_out(self, metrics: Metrics, width: int, public: PublicGame) -> None:
        if self._measures != (metrics, width, self.tricks):
            self._measures, self._lines, self._positions = (metrics, width, self.tricks), [], []
        fresh: list[PublicGame] = []
        position: PublicGame | None = public
        known = self._positions
        while position and not (
            position.number < len(known) and known[position.number] is position
        ):
            fresh.append(position)
            position = position.previous
        kept = position.number + 1 if position else 0
        del known[kept:]
        while self._lines and self._lines[-1].number >= kept:
            self._lines.pop()
        for position in reversed(fresh):
            known.append(position)
            self._add(metrics, width, position)

    def _add(self, metrics: Metrics, width: int, position: PublicGame) -> None:
        events = position.events
        if position.number == 0 and position.table.turn:
            events = (Event(Happening.NIGHTFALL, position.table.whose_turn, (), position.table),)
        for order, event in enumerate(events):
            if event.kind is Happening.RESTED:
                continue  # Using a card already says so.
            text = metrics.say(tell(event))
            if order == 0 and position.number in self.tricks:
                text += f"\n*▲ {metrics.say(self.tricks[position.number])}*"
            height = max(metrics.px(32), text_height(metrics, text, LINE, width) + metrics.px(8))
            top = self._lines[-1].top + self._lines[-1].height if self._lines else 0
            self._lines.append(LogLine(position.number, order, event, text, top, height))


def _draw_line(page: Page, row: Rect, line: LogLine, *, lit: bool) -> None:
    metrics, surface = page.metrics, page.surface
    if lit:
        surface.blit(_highlight(metrics, row.size), row)
    middle = row.left + metrics.px(24), row.centery
    words = Rect(row.left + metrics.px(_INDENT), row.top, 0, row.height)
    words.width = row.width + metrics.px(14) - metrics.px(_INDENT + 16)
    if line.event.kind in _HEADINGS:
        sign, colour = _HEADINGS[line.event.kind]
        art.stamp(surface, art.sign(sign, metrics.px(20), colour), middle)
        end = write(
            surface, metrics, line.text, display(17, colour, LEFT), words
        ).right + metrics.px(10)
        surface.fill(palette.BRASS, (end, row.centery, max(0, row.right - end), 1))
    else:
        art.stamp(surface, icon(metrics, line.event, 27), middle)
        write(surface, metrics, line.text, LINE, words)


@cached(6)
def _highlight(metrics: Metrics, size: tuple[int, int]) -> Surface:
    return shapes.box(size, metrics.px(6), palette.PANEL_LIGHT, palette.GOLD)
