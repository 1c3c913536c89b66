"""The opaque screens between two people at one computer.

They draw only from the public game. None lifts by itself, and Escape leads to the title.
"""

from functools import partial

from pygame import Rect

from engine import Event, Happening, Phrase, PublicGame, Seat
from engine.ai import Level
from engine.rules.table import round_of
from game.app import App
from game.look import art, palette, shapes
from game.look.text import CENTRE, Style, display
from game.scenes import routes, sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session import turns
from game.session.session import Session
from game.sound import Ambience, SoundEffect
from game.table.board.board import seat_head
from game.table.narration import tell
from game.table.panels import log
from game.table.view import title
from game.ui.buttons import Button, Tone
from game.ui.page import Page

TALLEST = 864
"""The height of the tallest sheet. A lower one stands on the same line."""

_RECAP_LINES = 6
_ROUTINE = (
    *(Happening.DAWN, Happening.NIGHTFALL, Happening.RESTED, Happening.LIFTED),
    *(Happening.SHIELD_GONE, Happening.ACCEPTED, Happening.PASSED, Happening.PLACED),
)


def recap(public: PublicGame, since: int) -> list[Event]:
    """What happened after the first `since` actions, less the routine."""
    events = [event for position in public.history()[since + 1 :] for event in position.events]
    return [event for event in events if event.kind not in _ROUTINE]


def draw_announcement(
    page: Page,
    height: float,
    seat: Seat,
    words: tuple[Phrase, Phrase, Phrase],
    head: int = 160,
    level: Level | None = None,
) -> Rect:
    """Draw a sheet with a seat's head, a heading, a name and an order. Returns the room left."""
    metrics, (heading, name, order) = page.metrics, words
    foot = page.rect.width // 16, page.centred(600, TALLEST).bottom
    rect = page.centred(600, height).move_to(bottomleft=foot)
    sheets.framed(page, rect)
    top = metrics.within(rect, top=28, height=head)
    art.stamp(page.surface, seat_head(metrics, seat, head, level), top.center)
    rect = metrics.within(rect, top=36 + head)
    page.write(
        heading, display(22, palette.QUIET), metrics.within(rect, left=30, right=30, height=32)
    )
    style = display(50, palette.SEAT_TEXT[seat])._replace(elide=True)
    page.write(name, style, metrics.within(rect, left=30, right=30, top=34, height=60))
    page.write(
        order, Style(23, align=CENTRE), metrics.within(rect, left=30, right=30, top=96, height=60)
    )
    shapes.rule(page.surface, metrics, metrics.within(rect, left=48, right=48, top=158, height=10))
    return metrics.within(rect, left=40, right=40, top=172, bottom=30)


def draw_recap(page: Page, room: Rect, events: list[Event]) -> None:
    """Draw events as a list that fills `room`."""
    metrics = page.metrics
    pitch = min(metrics.px(66), room.height // max(len(events), 1))
    for index, event in enumerate(events):
        row = Rect(room.left, room.top + index * pitch, room.width, pitch - metrics.px(5))
        page.surface.blit(shapes.box(row.size, metrics.px(8), "#2c2540"), row)
        art.stamp(
            page.surface, log.icon(metrics, event, 42), (row.left + metrics.px(32), row.centery)
        )
        page.write(tell(event), log.LINE._replace(size=21), metrics.within(row, left=64, right=6))


class _Curtain(Scene):
    """Calls a player to the screen. Every curtain has its button in the same place."""

    def __init__(self, app: App, session: Session, seat: Seat) -> None:
        super().__init__(app)
        self.session, self.public, self.seat = session, turns.shown(session), seat
        self.deck = self.public.table.deck
        # A decision that waits for "End turn" is this player's own, and no news.
        played = session.game.public if session.held else self.public
        self.missed = recap(played, session.watched[seat])[-_RECAP_LINES:]

    def _draw_sheet(
        self, page: Page, heading: Phrase, name: Phrase, order: Phrase, *buttons: Button
    ) -> None:
        """The first button is the one that lifts the curtain."""
        metrics, foot = page.metrics, 68 * len(buttons)
        sheets.scenic(page, self.app, self.ambience)
        listed = 44 + 66 * len(self.missed) if self.missed else 0
        height = min(412 + listed + foot, TALLEST)
        room = draw_announcement(page, height, self.seat, (heading, name, order))
        if self.missed:
            style = display(20, palette.GOLD)
            page.write(f"handoff.missed.{self.seat}", style, metrics.within(room, height=32))
            draw_recap(page, metrics.within(room, top=40, bottom=foot + 4), self.missed)
        for row, button in enumerate(buttons):
            page.button(button, metrics.within(room, left=50, right=50, bottom=68 * row, height=58))

    def back(self) -> None:
        routes.leave_game(self.app)


class HandoffScene(_Curtain):
    """Calls a player to take the seat, or the Alpha to look at the wolves."""

    lock = 0.7

    def __init__(self, app: App, session: Session, seat: Seat, *, briefing: bool = False) -> None:
        super().__init__(app, session, seat)
        self._moment = "look" if briefing else str(seat)
        if seat is Seat.ALPHA:
            # The Alpha's own screen is silent, so night falls here.
            app.speaker.play(SoundEffect.NIGHTFALL)
        elif turns.is_reply(session.game.public):
            # The table will act the reply out, and a line here would spoil that.
            self._moment, self.missed = "decided", []

    @property
    def ambience(self) -> Ambience:
        return "night" if self.seat is Seat.ALPHA else "day"

    def draw(self, page: Page) -> None:
        seat = self.seat
        heading = Phrase(f"handoff.when.{self._moment}", round=round_of(self.public.table.turn))
        name, order = title(self.session.players[seat], seat), Phrase(f"handoff.order.{seat}")
        button = Button("take_seat", self._admit, Phrase(f"handoff.button.{seat}"), Tone.of(seat))
        self._draw_sheet(page, heading, name, order, button)

    def _admit(self) -> None:
        if self._moment == "look":
            Screen.BRIEFING.go(self.app, self.session)
        else:
            Screen.PLAY.go(self.app, self.session, self.seat)


class CoverScene(_Curtain):
    """Calls the Alpha to give a verdict or an answer in the Investigator's turn."""

    private = True
    lock = 0.35

    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app, session, Seat.ALPHA)
        self.missed = self.missed or list(self.public.events[-1:])

    @property
    def ambience(self) -> Ambience:
        return "day"

    def draw(self, page: Page) -> None:
        seat, session = self.seat, self.session
        heading = Phrase(f"cover.{self.public.table.phase}")
        order = Phrase("cover.open", name=title(session.players[seat], seat))
        admit = partial(Screen.PLAY.go, self.app, session, seat)
        buttons = [Button("open_cover", admit, tone=Tone.RED)]
        if turns.can_undo(session, Seat.INVESTIGATOR):
            buttons.append(Button("withdraw", self._withdraw))
        self._draw_sheet(page, heading, Phrase("cover.look_away"), order, *buttons)

    def _withdraw(self) -> None:
        Screen.PLAY.go(self.app, turns.undo(self.session), Seat.INVESTIGATOR)
