"""Keeps the online games going behind whatever screen is on show, and tells of their news."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from engine import Phrase, Problem
from engine.words import LITERAL_ASTERISK
from game.app import App
from game.remote.brokers import Broker, read_brokers
from game.remote.channel import Channel, Delivery
from game.remote.lobby import MESSAGES_A_POLL, Lobby
from game.remote.mailbox import Mailbox
from game.remote.match import Match
from game.remote.store import Store
from game.sound import SoundEffect

_FLUSH_SECONDS = 1
_GOODBYE_SECONDS = 0.3


class _News(NamedTuple):
    """All that a screen shows of a game, to tell when it has changed."""

    logs: tuple[bytes, bytes]
    my_turn: bool
    over: bool
    rematch: bool
    delivery: Delivery
    friend_here: bool
    connected: bool
    other_version: bool

    @classmethod
    def of(cls, channel: Channel) -> _News:
        match = channel.match
        return cls(
            (match.file.mine, match.file.theirs),
            match.my_turn,
            match.stage.over,
            match.rematch_offered,
            channel.delivery,
            channel.friend_here,
            channel.connected,
            match.other_version,
        )


def literal(text: str) -> Phrase:
    """Somebody's text, in which no sign means anything."""
    return Phrase("plain", text=text.replace("*", LITERAL_ASTERISK))


def called(name: str) -> Phrase:
    """What to call a friend who gave this name, or none."""
    return literal(name) if name else Phrase("online.friend")


def friend_of(match: Match) -> Phrase:
    """What to call the other player."""
    return called(match.names.get(match.seat.opponent, ""))


class Online:
    """Made when the player first chooses to play online. Nothing is sent before `connect`."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.lobby = Lobby(Store(app.storage.folder), Mailbox())
        self.unopened: dict[str, Problem] = {}
        """The stored games that could not be opened, by id, and why."""
        self._watched: tuple[Match, object] | None = None
        self._file = app.storage.online_settings
        self.settings = self._file.read()
        self._connected = self._announced = False
        self._waiting: list[str] = []
        self._news: dict[str, _News] = {}
        self._reach: object = None
        self._unflushed = 0.0
        self._complaint: Phrase | None = None
        self._notice: tuple[Match, Phrase] | None = None

    @classmethod
    def of(cls, app: App) -> Online:
        """Return the app's online service, starting it if needed."""
        if not isinstance(app.background, cls):
            app.background = cls(app)
        return app.background

    def change(self, **settings: Any) -> None:
        """Change the online settings, and remember them."""
        if (changed := replace(self.settings, **settings)) != self.settings:
            self.settings = changed
            self.app.attempt(lambda: self._file.update(lambda old: replace(old, **settings)))
        if self._connected:
            self.connect()

    @property
    def brokers(self) -> tuple[Broker, ...]:
        """The player's own list. One that was mistyped in the file is reported, and is empty."""
        try:
            return read_brokers(self.settings.brokers)
        except Problem as problem:
            self._complain(problem)
            return ()

    def connect(self) -> None:
        """Open the ways that the player has chosen, and take up the stored games."""
        only, settings, mailbox = self.app.only_brokers, self.settings, self.lobby.mailbox

        def allowed(broker: Broker) -> bool:
            return settings.agreed and (only is None or (broker.host, broker.port) in only)

        self._connected = True
        mailbox.use(self.brokers, allowed)
        if (announce := bool(settings.nearby) and only is None) != self._announced:
            from game.remote.discovery import join_network  # zeroconf is slow to import.

            self._announced = announce
            mailbox.use_nearby(join_network(mailbox.inbox) if announce else None)
        self.unopened = {}
        self._waiting = [each for each in self.lobby.store.ids() if each not in self.lobby.channels]

    @property
    def loading(self) -> bool:
        """Whether some stored games have yet to be opened."""
        return bool(self._waiting)

    def open_all(self) -> None:
        while self._waiting:
            self._open(self._waiting.pop())

    def attempt(self, act: Callable[[], object]) -> bool:
        """Do something to a game, or say why not."""
        done = self.app.attempt(act)
        self.look_for_news(own_doing=True)
        return done

    def watching(self, match: Match) -> None:
        """The live screen shows this game, whose news needs no notice until another covers it."""
        self._watched = match, self.app.stack.top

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
        self.look_for_news(own_doing=False)
        if (reach := [relay.state for relay in lobby.mailbox.relays.values()]) != self._reach:
            self._reach, self.app.stack.stale = reach, True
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

    def look_for_news(self, *, own_doing: bool) -> None:
        """Have the screen drawn again if a game has changed, and ring if it needs the player."""
        for game_id, channel in self.lobby.channels.items():
            old, file = self._news.get(game_id), channel.match.file
            if old and old.logs == (file.mine, file.theirs) and channel.dormant:
                continue
            new = _News.of(channel)
            if new != old:
                self._news[game_id], self.app.stack.stale = new, True
            if old and not own_doing:
                for kind in ("rematch", "over", "my_turn"):
                    if getattr(new, kind) > getattr(old, kind):
                        self._ring(channel.match, kind)
                        break

    def call_player(self) -> None:
        """Ring, and flash if the window is behind others."""
        self.app.play(SoundEffect.TURN)
        if not self.app.display.focused:
            self.app.display.flash()

    def _ring(self, match: Match, kind: str) -> None:
        elsewhere = self._watched != (match, self.app.stack.top)
        if elsewhere or not self.app.display.focused:
            self.call_player()
        if elsewhere:
            self._notice = match, Phrase(f"online.news.{kind}", name=friend_of(match))
            self.app.stack.notify(self._notice[1])
