"""Keeps the online games going behind whatever screen is on show, and tells of their news."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from engine import Phrase, Problem, Seat
from engine.words import LITERAL_ASTERISK
from game.app import App
from game.remote.brokers import Broker, read_brokers
from game.remote.channel import Channel, Delivery
from game.remote.lobby import MESSAGES_A_POLL, Lobby
from game.remote.mailbox import Mailbox
from game.remote.match import Match
from game.remote.store import Store
from game.session.session import Player
from game.sound import SoundEffect
from game.table.view import title

CONNECTING_SECONDS = 6
_FLUSH_SECONDS = 1
_GOODBYE_SECONDS = 0.3


class _News(NamedTuple):
    """All that a screen shows of a game, to tell when it has changed."""

    logs: tuple[int, int]
    my_turn: bool
    over: bool
    rematch: bool
    delivery: Delivery
    friend_here: bool
    other_version: bool

    @classmethod
    def of(cls, channel: Channel) -> _News:
        match, theirs = channel.match, channel.match.theirs
        return cls(
            (len(match.mine.entries), len(theirs.entries) if theirs else 0),
            match.my_turn,
            match.stage.over,
            match.rematch_offered,
            channel.delivery,
            channel.friend_here,
            match.other_version,
        )


def called(name: str, seat: Seat) -> Phrase:
    """What to call a friend who gave this name, or none."""
    return (
        title(Player(name.replace("*", LITERAL_ASTERISK)), seat)
        if name
        else Phrase("online.friend")
    )


def friend_of(match: Match) -> Phrase:
    """What to call the other player."""
    return called(match.names.get(match.seat.opponent, ""), match.seat.opponent)


class Online:
    """Made when the player first chooses to play online. Nothing is sent before `connect`."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.lobby = Lobby(Store(app.storage.folder), Mailbox(()))
        self.unopened: dict[str, Problem] = {}
        """The stored games that could not be opened, by id, and why."""
        self.on_show: Match | None = None
        """The game that the player is looking at, whose news needs no notice."""
        self._file = app.storage.online_settings
        self.settings = self._file.read()
        self._brokers: list[Broker] | None = None
        self._waiting: list[str] = []
        self._news: dict[str, _News] = {}
        self._reach = 0, False
        self._unreached = self._unflushed = 0.0
        self._complaint: Phrase | None = None
        self._notice: tuple[Match, Phrase] | None = None

    @classmethod
    def of(cls, app: App) -> Online:
        """The app's one."""
        if not isinstance(app.background, cls):
            app.background = cls(app)
        return app.background

    def change(self, **settings: Any) -> None:
        """Change the online settings, and remember them."""
        if (changed := replace(self.settings, **settings)) != self.settings:
            self.settings = changed
            self.app.attempt(lambda: self._file.update(lambda old: replace(old, **settings)))
        if self._brokers is not None:
            self.connect()

    def connect(self) -> None:
        """Reach the brokers of the setting, and take up the stored games."""
        allowed, brokers = self.app.only_brokers, []
        try:
            brokers = list(read_brokers(self.settings.brokers))
        except Problem as problem:
            self._complain(problem)
        brokers = [each for each in brokers if allowed is None or each in allowed]
        if brokers != self._brokers:
            self._brokers, self._unreached = brokers, 0.0
            self.lobby.use(Mailbox(brokers))
        self.unopened = {}
        self._waiting = [each for each in self.lobby.store.ids() if each not in self.lobby.channels]

    @property
    def loading(self) -> bool:
        """Whether some stored games have yet to be opened."""
        return bool(self._waiting)

    @property
    def offline(self) -> bool:
        """Whether no broker has answered for a while."""
        return self._unreached >= CONNECTING_SECONDS

    def attempt(self, act: Callable[[], object]) -> bool:
        """Do something to a game, or say why not."""
        done = self.app.attempt(act)
        self._look_for_news(own_doing=True)
        return done

    def drop_notice(self, match: Match) -> None:
        """The player has opened this game, and need no longer be called to it."""
        if self._notice == (match, self.app.stack.notice):
            self.app.stack.notice = None

    def update(self, seconds: float) -> None:
        lobby = self.lobby
        # What arrives is saved at once, and an animation must not wait for the disk.
        still = not self.app.stack.top.busy
        for problem in lobby.poll(MESSAGES_A_POLL if still else 0):
            self._complain(problem)
        self._look_for_news(own_doing=False)
        reached = len(lobby.mailbox.reached())
        self._unreached = 0.0 if reached else self._unreached + seconds
        if self._reach != (reached, self.offline):
            self._reach, self.app.stack.stale = (reached, self.offline), True
        self._unflushed += seconds
        if still and self._waiting:
            self._open(self._waiting.pop())
        elif still and self._unflushed > _FLUSH_SECONDS:
            self._flush()

    def close(self) -> None:
        self.lobby.close(_GOODBYE_SECONDS)

    def _open(self, game_id: str) -> None:
        self.app.stack.stale = True
        try:
            self._news[game_id] = _News.of(self.lobby.open(game_id))
        except Problem as problem:
            self.unopened[game_id] = problem

    def _flush(self) -> None:
        self._unflushed = 0.0
        for channel in self.lobby.channels.values():
            try:
                channel.match.flush()
            except Problem as problem:
                self._complain(problem)

    def _complain(self, problem: Problem) -> None:
        if problem.phrase != self._complaint:
            self._complaint = problem.phrase
            self.app.stack.notify(problem.phrase)

    def _look_for_news(self, *, own_doing: bool) -> None:
        for game_id, channel in self.lobby.channels.items():
            if game_id in self._news and channel.dormant:
                continue
            old, new = self._news.get(game_id), _News.of(channel)
            if new != old:
                self._news[game_id], self.app.stack.stale = new, True
            if old and not own_doing:
                for kind in ("rematch", "over", "my_turn"):
                    if getattr(new, kind) > getattr(old, kind):
                        self._ring(channel.match, kind)
                        break

    def _ring(self, match: Match, kind: str) -> None:
        app = self.app
        behind, elsewhere = not app.display.focused, match is not self.on_show
        if behind or elsewhere:
            app.play(SoundEffect.TURN)
        if elsewhere:
            self._notice = match, Phrase(f"online.news.{kind}", name=friend_of(match))
            app.stack.notify(self._notice[1])
        if behind:
            app.display.flash()
