"""After an online game: the check and the rematch, or why there is no result."""

from functools import partial

from pygame import Rect

from engine import Phrase, Problem
from game.app import App
from game.look import art, palette, shapes
from game.look.text import CENTRE, Style
from game.remote.channel import Channel, Delivery
from game.remote.logs import Stage
from game.remote.match import Match
from game.remote.messages import Claim, Dispute, Leave
from game.scenes import routes, sheets
from game.scenes.online import clipboard
from game.scenes.online.friend import session_of
from game.scenes.online.parts import GOOD, button, draw_line
from game.scenes.online.service import Online, friend_of
from game.scenes.online.talk import Talk
from game.scenes.play.result import Sequel
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.ui.buttons import Button, Tone
from game.ui.page import Page


def _review_button(app: App, match: Match) -> list[Button]:
    if not (game := match.game):
        return []
    session = session_of(match, game)
    # Only a game with a result can be judged. Any other is replayed as both players saw it.
    whole = game if game.outcome else game.public
    review = partial(Screen.REVIEW.open, app, whole, session.players, session.notes)
    return [Button("review" if game.outcome else "replay", review)]


def _owes_message(channel: Channel) -> bool:
    """Whether the friend learns of the end only if the player sends it."""
    return channel.delivery in (Delivery.UNSENT, Delivery.COPIED) and channel.match.game is not None


def _how_decided(match: Match) -> Phrase | None:
    """What to say of a win that was claimed, which the record shows only as a resignation."""
    theirs, name = match.theirs, friend_of(match)
    if match.mine.first(Dispute):
        return Phrase("online.claim.disputed", name=name)
    if match.mine.first(Claim) and match.winner is match.seat:
        disputed = theirs and theirs.first(Dispute)
        return Phrase("online.claim.doubted" if disputed else "online.claim.won", name=name)
    if theirs and theirs.first(Claim) and match.winner is not match.seat:
        return Phrase("online.claim.lost", name=name)
    return None


class Afterwards(Sequel):
    """The foot of the end screen."""

    def __init__(self, app: App, channel: Channel) -> None:
        self._app, self._online, self._match = app, Online.of(app), channel.match
        self._channel, self._talk = channel, Talk(app, channel.match)

    def update(self, seconds: float) -> bool:
        self._online.watching(self._match)
        return self._talk.update(seconds)

    def draw_in(self, page: Page, room: Rect) -> None:
        metrics, match = page.metrics, self._match
        line = metrics.within(room, bottom=122, height=62)
        if _owes_message(self._channel):
            page.button(
                clipboard.copy_button(self._app, self._channel, "copy_end"),
                line.inflate(0, metrics.px(-12)),
            )
        elif how := _how_decided(match):
            page.write(how, Style(20, palette.YELLOW, elide=True), line)
        else:
            tick = shapes.badge("tick", metrics.px(38), GOOD, palette.INK)
            art.stamp(page.surface, tick, (line.left + metrics.px(19), line.centery))
            page.write("online.checked", Style(20, GOOD), metrics.within(line, left=50))
        key = "accept_rematch" if match.theirs and match.theirs.wants_rematch else "rematch"
        again = button(key, self._rematch, Tone.GOLD, enabled=not match.file.rematch_played)
        page.button(again, metrics.within(room, bottom=64, height=56))
        others = [*_review_button(self._app, match), self._talk.button(), Button("back", self.back)]
        page.buttons(others, metrics.within(room, bottom=0, height=52))
        self._talk.draw_under(
            page, metrics.within(page.rect, right=0, width=700, top=60, height=10)
        )

    def _rematch(self) -> None:
        try:
            channel = self._online.lobby.rematch(self._match)
        except Problem as problem:
            routes.tell(self._app, "online.cannot_begin", problem.phrase)
        else:
            Screen.ONLINE_GAME.go(self._app, channel)

    def back(self) -> None:
        Screen.ONLINE.go(self._app)


class UnfinishedScene(Scene):
    """A game that was claimed, called off or stopped, and has no wolves to show a result with."""

    lock = 0.5

    def __init__(self, app: App, channel: Channel) -> None:
        super().__init__(app)
        self._channel, self._match = channel, channel.match
        self.deck = channel.match.terms.deck

    def update(self, seconds: float) -> bool:
        # The wolves may yet come, and show that a resignation or the rules had ended it.
        if self._match.stage is Stage.FINISHED:
            Screen.ONLINE_GAME.go(self.app, self._channel)
        return False

    def draw(self, page: Page) -> None:
        metrics, match = page.metrics, self._match
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, f"online.state.{match.stage}", 960, 500)
        page.write(
            self._cause(),
            Style(24, align=CENTRE),
            metrics.within(body, left=20, right=20, height=200),
        )
        line = metrics.within(body, left=20, right=20, top=204, height=100)
        if match.checked:
            draw_line(page, line, Phrase("online.left_checked", wolves=match.checked.wolves), GOOD)
        elif match.game:
            draw_line(
                page, line, "online.kept" if match.stage is Stage.STOPPED else "online.unchecked"
            )
        back = Button("back", self.back, tone=Tone.GOLD)
        owed = _owes_message(self._channel)
        copy = [clipboard.copy_button(self.app, self._channel, "copy_end")] if owed else []
        sheets.footer(page, body, *copy, *_review_button(self.app, match), back, width=270)

    def _cause(self) -> Phrase:
        match = self._match
        if how := _how_decided(match):
            return how
        if match.stage is not Stage.LEFT and match.trouble:
            return match.trouble
        if match.mine.first(Leave):
            return Phrase("online.you_left" if match.game else "online.you_withdrew")
        if match.game:
            return Phrase("online.they_left", name=friend_of(match))
        return Phrase("online.withdrawn")

    def back(self) -> None:
        Screen.ONLINE.go(self.app)
