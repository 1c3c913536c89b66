"""The opaque screens between two people at one computer.

They draw only from the public game. None lifts by itself, and Escape leads to the title.
"""

from functools import partial

from pygame import Rect

from engine import Event, Happening, Phrase, PublicGame, Seat
from engine.rules.table import round_of
from game.app import App
from game.look import art, palette, shapes
from game.look.text import CENTRE, Style, display
from game.scenes import routes, sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session import turns
from game.session.session import Session
from game.sound import Ambience, Effect
from game.table.board.board import seat_head
from game.table.narration import tell
from game.table.panels import log
from game.table.view import title
from game.ui.buttons import Button, Tone
from game.ui.page import Page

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
    page: Page, height: float, seat: Seat, heading: Phrase, name: Phrase, order: Phrase
) -> Rect:
    """Draw the sheet that calls on a player, and return the room left under its words."""
    metrics = page.metrics
    rect = page.centred(600, height).move_to(left=page.rect.width // 16)
    sheets.framed(page, rect)
    art.stamp(
        page.surface, seat_head(metrics, seat, 160), (rect.centerx, rect.top + metrics.px(108))
    )
    page.write(heading, display(22, palette.QUIET), metrics.within(rect, 30, 196, -30, 32))
    style = display(50, palette.SEAT_TEXT[seat])._replace(elide=True)
    page.write(name, style, metrics.within(rect, 30, 230, -30, 60))
    page.write(order, Style(23, align=CENTRE), metrics.within(rect, 30, 292, -30, 60))
    shapes.rule(page.surface, metrics, metrics.within(rect, 48, 354, -48, 10))
    return metrics.within(rect, 40, 368, -40, -30)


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
        page.write(tell(event), log.LINE._replace(size=21), metrics.within(row, 64, 0, -6, 0))


class HandoffScene(Scene):
    """Calls a player to the seat. With no seat, calls both back to a draft."""

    lock = 0.7

    def __init__(
        self, app: App, session: Session, seat: Seat | None, *, briefing: bool = False
    ) -> None:
        super().__init__(app)
        self.session, self.public = session, turns.shown(session)
        self.missed = recap(self.public, session.watched[seat])[-_RECAP_LINES:] if seat else []
        self.seat, self._briefing, self.deck = seat, briefing, self.public.table.deck
        if seat is Seat.ALPHA:
            # The Alpha's own screen is silent, so night falls here.
            app.speaker.play(Effect.NIGHTFALL)

    @property
    def ambience(self) -> Ambience:
        return "night" if self.seat is Seat.ALPHA else "day"

    def draw(self, page: Page) -> None:
        metrics, seat, turn = page.metrics, self.seat or Seat.INVESTIGATOR, self.public.table.turn
        sheets.scenic(page, self.app, self.ambience)
        moment = "look" if self._briefing else seat if turn else "draft"
        heading = Phrase(f"handoff.when.{moment}", round=round_of(turn))
        order = Phrase(f"handoff.order.{self.seat or 'both'}")
        listed = min(44 + 66 * len(self.missed), 380) if self.missed else 0
        room = draw_announcement(
            page, 480 + listed, seat, heading, title(self.session.players[seat], seat), order
        )
        if self.missed:
            page.write(
                f"handoff.missed.{seat}",
                display(20, palette.GOLD),
                metrics.within(room, 0, 0, 0, 32),
            )
            draw_recap(page, metrics.within(room, 0, 40, 0, -72), self.missed)
        label = Phrase(f"handoff.button.{self.seat or 'both'}")
        button = Button("take_seat", self._admit, label, Tone.of(seat))
        page.button(button, metrics.within(room, 50, -58, -50, 0))

    def _admit(self) -> None:
        if self._briefing:
            Screen.BRIEFING.go(self.app, self.session)
        else:
            Screen.PLAY.go(self.app, self.session, self.seat)

    def back(self) -> None:
        routes.leave_game(self.app)


class CoverScene(Scene):
    """Hides the Alpha's verdict or answer, and then waits for the Investigator to come back."""

    private = True

    def __init__(self, app: App, session: Session, *, decided: bool = False) -> None:
        super().__init__(app)
        self.session, self.public, self.decided = session, turns.shown(session), decided
        self.deck = self.public.table.deck
        self.lock = 0.7 if decided else 0.35

    @property
    def ambience(self) -> Ambience:
        return "day"

    def draw(self, page: Page) -> None:
        sheets.scenic(page, self.app)
        (self._call_investigator if self.decided else self._call_alpha)(page)

    def _call_alpha(self, page: Page) -> None:
        metrics, seat, session = page.metrics, Seat.ALPHA, self.session
        heading = Phrase(f"cover.{self.public.table.phase}")
        order = Phrase("cover.open", name=title(session.players[seat], seat))
        room = draw_announcement(page, 630, seat, heading, Phrase("cover.look_away"), order)
        draw_recap(page, metrics.within(room, 0, 8, 0, 80), list(self.public.events[-1:]))
        admit = partial(Screen.PLAY.go, self.app, session, seat)
        button = Button("open_cover", admit, tone=Tone.RED)
        page.button(button, metrics.within(room, 50, -128, -50, 58))
        if turns.can_undo(session, Seat.INVESTIGATOR):
            page.button(Button("withdraw", self._withdraw), metrics.within(room, 80, -50, -80, 46))

    def _withdraw(self) -> None:
        Screen.PLAY.go(self.app, turns.undo(self.session), Seat.INVESTIGATOR)

    def _call_investigator(self, page: Page) -> None:
        seat = Seat.INVESTIGATOR
        name, order = title(self.session.players[seat], seat), Phrase(f"handoff.order.{seat}")
        room = draw_announcement(page, 480, seat, Phrase("cover.decided"), name, order)
        admit = partial(Screen.PLAY.go, self.app, self.session, seat)
        button = Button("take_seat", admit, Phrase(f"handoff.button.{seat}"), Tone.of(seat))
        page.button(button, page.metrics.within(room, 50, -58, -50, 0))

    def back(self) -> None:
        routes.leave_game(self.app)
