"""The opaque screens between two people at one computer. They draw only from the public game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from pygame import Rect

from engine import Event, Happening, Phrase, PublicGame, Seat
from engine.table import round_of
from game import turns
from game.look import art, palette, shapes
from game.look.text import CENTRE, Style, display
from game.scenes import routes, sheets
from game.scenes.play import PlayScene
from game.scenes.scene import Scene
from game.sitting import Sitting
from game.sound import Ambience, Effect
from game.table import chronicle
from game.table.narration import tell
from game.table.scenery import seat_head
from game.table.view import title
from game.ui.buttons import Button, Tone
from game.ui.page import Page

if TYPE_CHECKING:
    from game.app import App

RETURN_PAUSE = 1.2

_RECAP_LINES = 6
_ROUTINE = (
    *(Happening.DAWN, Happening.NIGHTFALL, Happening.RESTED, Happening.LIFTED),
    *(Happening.SHIELD_GONE, Happening.ACCEPTED, Happening.PASSED, Happening.PLACED),
)


def recap(public: PublicGame, since: int) -> list[Event]:
    """What happened after the first `since` actions, less the routine."""
    events = [event for position in public.history()[since + 1 :] for event in position.events]
    return [event for event in events if event.kind not in _ROUTINE]


def draw_herald(
    page: Page, height: float, seat: Seat, heading: Phrase, name: Phrase, order: Phrase
) -> Rect:
    """Draw the sheet that calls on a player, and return the room left under its words."""
    pen = page.pen
    rect = page.centred(600, height).move_to(left=page.rect.width // 16)
    sheets.framed(page, rect)
    art.stamp(page.surface, seat_head(pen, seat, 160), (rect.centerx, rect.top + pen.px(108)))
    page.write(heading, display(22, palette.QUIET), pen.within(rect, 30, 196, -30, 32))
    style = display(50, palette.SEAT_TEXT[seat])._replace(elide=True)
    page.write(name, style, pen.within(rect, 30, 230, -30, 60))
    page.write(order, Style(23, align=CENTRE), pen.within(rect, 30, 292, -30, 60))
    shapes.rule(page.surface, pen, pen.within(rect, 48, 354, -48, 10))
    return pen.within(rect, 40, 368, -40, -30)


def draw_recap(page: Page, room: Rect, events: list[Event]) -> None:
    """Draw events as a list that fills `room`."""
    pen = page.pen
    pitch = min(pen.px(66), room.height // max(len(events), 1))
    for index, event in enumerate(events):
        row = Rect(room.left, room.top + index * pitch, room.width, pitch - pen.px(5))
        page.surface.blit(shapes.box(row.size, pen.px(8), "#2c2540"), row)
        art.stamp(
            page.surface, chronicle.icon(pen, event, 42), (row.left + pen.px(32), row.centery)
        )
        page.write(tell(event), chronicle.LINE._replace(size=21), pen.within(row, 64, 0, -6, 0))


class Curtain(Scene):
    """Escape leads to the title, and never past the curtain."""

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting = sitting
        self.public = turns.shown(sitting)

    def back(self) -> None:
        routes.home(self.app)


class HandoffScene(Curtain):
    """Calls a player to the seat. With no seat, calls both back to a draft."""

    lock = 0.7

    def __init__(
        self,
        app: App,
        sitting: Sitting,
        seat: Seat | None,
        then: Callable[[App, Sitting], Scene] | None = None,
    ) -> None:
        super().__init__(app, sitting)
        self.seat, self._then = seat, then
        self._missed = recap(self.public, sitting.watched[seat])[-_RECAP_LINES:] if seat else []
        if seat is Seat.ALPHA:
            # The Alpha's own screen is silent, so night falls here.
            app.speaker.play(Effect.NIGHTFALL)

    @property
    def ambience(self) -> Ambience:
        return "night" if self.seat is Seat.ALPHA else "day"

    def draw(self, page: Page) -> None:
        pen, seat, turn = page.pen, self.seat or Seat.INVESTIGATOR, self.public.table.turn
        sheets.scenic(page, self.app, self.ambience)
        moment = "look" if self._then else seat if turn else "draft"
        heading = Phrase(f"handoff.when.{moment}", round=round_of(turn))
        order = Phrase(f"handoff.order.{self.seat or 'both'}")
        listed = min(44 + 66 * len(self._missed), 380) if self._missed else 0
        room = draw_herald(
            page, 480 + listed, seat, heading, title(self.sitting.players[seat], seat), order
        )
        if self._missed:
            page.write(
                f"handoff.missed.{seat}", display(20, palette.GOLD), pen.within(room, 0, 0, 0, 32)
            )
            draw_recap(page, pen.within(room, 0, 40, 0, -72), self._missed)
        label = Phrase(f"handoff.button.{self.seat or 'both'}")
        button = Button("take_seat", self._admit, label, Tone.of(seat))
        page.button(button, pen.within(room, 50, -58, -50, 0))

    def _admit(self) -> None:
        app, sitting = self.app, self.sitting
        app.stage.go(self._then(app, sitting) if self._then else PlayScene(app, sitting, self.seat))


class CoverScene(Curtain):
    """Hides the Alpha's verdict or answer, which falls in the Investigator's turn."""

    lock = 0.35
    private = True

    @property
    def ambience(self) -> Ambience:
        return "day"

    def draw(self, page: Page) -> None:
        pen = page.pen
        sheets.scenic(page, self.app)
        name = title(self.sitting.players[Seat.ALPHA], Seat.ALPHA)
        heading = Phrase(f"cover.{self.public.table.phase}")
        room = draw_herald(
            page,
            630,
            Seat.ALPHA,
            heading,
            Phrase("cover.look_away"),
            Phrase("cover.open", name=name),
        )
        draw_recap(page, pen.within(room, 0, 8, 0, 80), list(self.public.events[-1:]))
        page.button(
            Button("open_cover", self._open, tone=Tone.RED), pen.within(room, 50, -128, -50, 58)
        )
        if turns.can_undo(self.sitting, Seat.INVESTIGATOR):
            page.button(Button("withdraw", self._withdraw), pen.within(room, 80, -50, -80, 46))

    def _open(self) -> None:
        self.app.stage.go(PlayScene(self.app, self.sitting, Seat.ALPHA))

    def _withdraw(self) -> None:
        self.app.stage.go(PlayScene(self.app, turns.undo(self.sitting), Seat.INVESTIGATOR))


class ReturnScene(CoverScene):
    """The same cover, for a fixed pause, on the way back to the Investigator's view."""

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app, sitting)
        self._left = RETURN_PAUSE

    def draw(self, page: Page) -> None:
        sheets.scenic(page, self.app)
        seat = Seat.INVESTIGATOR
        name = title(self.sitting.players[seat], seat)
        draw_herald(page, 400, seat, Phrase("cover.decided"), name, Phrase("cover.look_back"))

    def update(self, seconds: float) -> bool:
        self._left -= seconds
        if self._left <= 0:
            self.app.stage.go(PlayScene(self.app, self.sitting, Seat.INVESTIGATOR))
        return False
