"""What a friend elsewhere adds to the table, and which screen a game is shown on."""

from dataclasses import replace
from functools import partial

from engine import Phrase, Seat
from game.app import App
from game.look import palette, shapes
from game.remote.channel import Channel, Delivery
from game.remote.logs import Stage
from game.scenes.dialogs import Dialog
from game.scenes.online.ending import Afterwards, UnfinishedScene
from game.scenes.online.friend import Friend, session_of
from game.scenes.online.parts import GOOD, button
from game.scenes.online.service import Online, friend_of
from game.scenes.online.talk import Talk
from game.scenes.online.waiting import WaitingScene
from game.scenes.play.extras import Extras
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session import curtains
from game.session.session import Session
from game.table.board.board import seat_head
from game.table.layout import layout_for
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

_DELIVERY_COLOURS = {
    Delivery.OFFLINE: palette.SALMON,
    Delivery.SENDING: palette.QUIET,
    Delivery.POSTED: palette.PAPER,
    Delivery.DELIVERED: GOOD,
}


def take_seat(app: App, channel: Channel) -> Scene:
    """The screen for a game as it now stands."""
    match, game = channel.match, channel.match.shown
    if match.stage.over and match.stage is not Stage.FINISHED:
        return UnfinishedScene(app, channel)
    if game is None:
        return WaitingScene(app, channel)
    session = session_of(match, game)
    if game.outcome and session.watched[match.seat] == game.public.number:
        return Screen.RESULT.build(app, session, game.outcome, Afterwards(app, channel))

    def table(session: Session) -> Scene:
        friend = Friend(Online.of(app), channel)
        return Screen.PLAY.build(app, session, match.seat, friend, AtTheTable(app, channel))

    if curtains.needs_briefing(session) and not game.outcome:
        return Screen.BRIEFING.build(app, session, then=lambda seen: app.stack.go(table(seen)))
    return table(replace(session, briefed=True))


class AtTheTable(Extras):
    """A tag on each tray, the phrases, and the ways out of a game."""

    def __init__(self, app: App, channel: Channel) -> None:
        self._app, self._online = app, Online.of(app)
        self._channel, self._match = channel, channel.match
        self._talk = Talk(app, channel.match)

    def update(self, seconds: float) -> bool:
        self._online.on_show = self._match
        return self._talk.update(seconds)

    def end_screen(self) -> Scene | None:
        return take_seat(self._app, self._channel) if self._match.stage.over else None

    def tool(self) -> Button:
        return self._talk.button()

    def menu(self, usual: list[Button]) -> list[Button]:
        app, match = self._app, self._match
        playing = match.stage is Stage.PLAYING
        *buttons, leave = (each for each in usual if playing or each.key != "resign")
        # It is for a friend who has gone, and no way out of a game that is being lost.
        if not (match.stage.over or (match.my_turn and self._channel.friend_here)):
            confirm = button("abandon", partial(self._online.attempt, match.leave), Tone.RED)
            question = Phrase("online.ask.abandon", name=friend_of(match))
            ask = Dialog(app, "online.button.abandon", question, confirm)
            buttons.append(button("abandon", partial(app.stack.open, ask)))
        return [*buttons, button("other_games", partial(Screen.ONLINE.go, app)), leave]

    def draw(self, page: Page) -> None:
        channel, seat = self._channel, self._match.seat
        delivery = channel.delivery if self._online.lobby.mailbox.reached() else Delivery.OFFLINE
        sign = "tick" if delivery is Delivery.DELIVERED else None
        self._tag(page, seat, delivery, _DELIVERY_COLOURS[delivery], sign)
        if channel.friend_here:
            self._tag(page, seat.opponent, "here", GOOD)
        else:
            unknown = delivery is Delivery.OFFLINE
            self._tag(page, seat.opponent, "unknown" if unknown else "away", palette.QUIET)
        speaker = seat if self._talk.own else seat.opponent
        self._talk.draw_beside(page, layout_for(page.metrics, page.surface.size).trays[speaker])

    def _tag(self, page: Page, seat: Seat, state: str, fill: str, sign: str | None = None) -> None:
        metrics = page.metrics
        tag = shapes.pill(metrics, metrics.say(f"online.tag.{state}"), fill, palette.INK, sign)
        layout, game = layout_for(metrics, page.surface.size), self._match.shown
        tray = layout.trays[seat]
        place = tag.get_rect(midright=(tray.right - metrics.px(8), tray.top + metrics.px(54)))
        if game and game.table.drawn:
            # The drawn card covers the trays, and the tracker has room.
            left = 10 if seat is Seat.ALPHA else -200
            head = metrics.within(layout.tracker, left, 3, 32, 32)
            page.surface.blit(seat_head(metrics, seat, 32), head)
            place.midleft = head.right + metrics.px(6), head.centery
        page.surface.blit(tag, place)
        page.spot(Spot(("tag", seat), place, tip=Phrase(f"online.tip.{state}")))

    def leave(self) -> None:
        self._online.on_show = None
