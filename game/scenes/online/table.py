"""What a friend elsewhere adds to the table, and which screen a game is shown on."""

from dataclasses import replace
from functools import partial

from engine import Phrase
from game.app import App
from game.remote.channel import Channel
from game.remote.logs import Stage
from game.scenes.dialogs import Dialog
from game.scenes.online import connection
from game.scenes.online.ending import Afterwards, UnfinishedScene
from game.scenes.online.friend import RemoteFriend, session_of
from game.scenes.online.parts import button
from game.scenes.online.service import Online, friend_of
from game.scenes.online.talk import Talk
from game.scenes.online.waiting import WaitingScene
from game.scenes.play.extras import Extras
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session import curtains
from game.session.session import Session
from game.table.layout import Layout, layout_for
from game.ui.buttons import Button, Tone
from game.ui.page import Page


def take_seat(app: App, channel: Channel) -> Scene:
    """The screen for a game as it now stands."""
    match, game = channel.match, channel.match.shown
    Online.of(app).drop_notice(match)
    if match.stage.over and match.stage is not Stage.FINISHED:
        return UnfinishedScene(app, channel)
    if game is None:
        return WaitingScene(app, channel)
    session = session_of(match, game)
    if game.outcome and session.watched[match.seat] == game.public.number:
        return Screen.RESULT.build(app, session, game.outcome, Afterwards(app, channel))

    def table(session: Session) -> Scene:
        friend = RemoteFriend(Online.of(app), channel)
        return Screen.PLAY.build(app, session, match.seat, friend, AtTheTable(app, channel, friend))

    if curtains.needs_briefing(session) and not game.outcome:
        return Screen.BRIEFING.build(app, session, then=lambda seen: app.stack.go(table(seen)))
    return table(replace(session, briefed=True))


class AtTheTable(Extras):
    """How the connection stands, the phrases, and the claim of a win."""

    def __init__(self, app: App, channel: Channel, friend: RemoteFriend) -> None:
        self._app, self._online, self._friend = app, Online.of(app), friend
        self._channel, self._match = channel, channel.match
        self._talk = Talk(app, channel.match)

    def update(self, seconds: float) -> bool:
        self._online.watching(self._match)
        return self._talk.update(seconds)

    def end_screen(self) -> Scene | None:
        return take_seat(self._app, self._channel) if self._match.stage.over else None

    def tool(self) -> Button:
        return self._talk.button()

    def menu(self, usual: list[Button]) -> list[Button]:
        app, match = self._app, self._match
        playing = match.stage is Stage.PLAYING
        *buttons, leave = (each for each in usual if playing or each.key != "resign")
        if self._channel.may_claim:
            confirm = button("claim", partial(self._online.attempt, match.claim), Tone.GOLD)
            question = Phrase("online.ask.claim", name=friend_of(match), count=match.waited.days)
            ask = Dialog(app, "online.button.claim", question, confirm)
            buttons.append(button("claim", partial(app.stack.open, ask)))
        return [*buttons, button("other_games", partial(Screen.ONLINE.go, app)), leave]

    def make_room(self, layout: Layout) -> Layout:
        return connection.divide(layout)[0]

    def draw(self, page: Page) -> None:
        layout = layout_for(page.metrics, page.surface.size)
        place, held = connection.divide(layout)[1], self._friend.held_back
        connection.draw(page, place, self._app, self._channel, held=held)
        self._talk.draw_under(page, layout.trays[self._talk.speaker])
