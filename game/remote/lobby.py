"""All of this computer's online games, and the one mailbox that they share."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from engine import Problem
from game.remote.channel import Channel
from game.remote.invitation import Invitation, Offer
from game.remote.keys import Room
from game.remote.mailbox import Mailbox, Message
from game.remote.match import Match
from game.remote.messages import read_letter
from game.remote.store import Store
from game.remote.terms import Terms

# So that a flood cannot hold up a frame.
MESSAGES_A_POLL = 8


class Lobby:
    """Call `poll` often, from one thread. What changes a game raises `Problem` if it cannot."""

    def __init__(
        self, store: Store, mailbox: Mailbox, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.store = store
        self.mailbox = mailbox
        self.channels: dict[str, Channel] = {}
        """The open games, by id."""
        self._invitation: Invitation | None = None
        self._clock = clock

    def open(self, game_id: str) -> Channel:
        """Go on with a stored game."""
        if game_id in self.channels:
            return self.channels[game_id]
        self.store.claim(game_id)
        try:
            return self._connect(Match(self.store.read(game_id), self.store.save))
        except Problem:
            self.store.release(game_id)
            raise

    def host(self, code: str, room: Room, terms: Terms, name: str, **private: Any) -> Channel:
        match = Match.begin(room, terms, name, self.store.save, code=code, private=private)
        return self._connect(match)

    def look_for(self, code: str, room: Room) -> Invitation:
        """Start to look in a room. The invitation fills in as `poll` finds out more."""
        self.stop_looking()
        self._invitation = Invitation(code, room)
        self.mailbox.watch(room.topic)
        return self._invitation

    def stop_looking(self) -> None:
        invitation, self._invitation = self._invitation, None
        if invitation:
            self._unwatch(invitation.room)

    def accept(self, invitation: Invitation, offer: Offer, name: str, **private: Any) -> Channel:
        details = {"code": invitation.code, "invited": True, "private": private}
        match = Match.begin(invitation.room, offer.terms, name, self.store.save, **details)
        match.receive([offer.signed])
        channel = self._connect(match)
        self.stop_looking()
        return channel

    def rematch(self, match: Match) -> Channel:
        """The next game of the same two players, seats swapped. It begins once both have asked."""
        match.ask_for_rematch()
        self.mailbox.watch(match.room.topic)
        room, name = match.next_room(), match.mine.hello.name
        return next(iter(self._in(room.topic)), None) or self.host(
            "", room, match.terms.swapped(), name
        )

    def delete(self, game_id: str) -> None:
        self.store.delete(game_id)
        if channel := self.channels.pop(game_id, None):
            channel.say_goodbye()
            self._unwatch(channel.match.room)

    def poll(self, limit: int = MESSAGES_A_POLL) -> list[Problem]:
        """Take in what has arrived, and send what is due. Returns what could not be saved."""
        now, problems = self._clock(), []
        for message in self.mailbox.received(limit):
            try:
                self._deliver(message, now)
            except Problem as problem:
                problems.append(problem)
        reconnected = self.mailbox.reconnected()
        for channel in self.channels.values():
            channel.tend(now, reconnected=channel.match.room.topic in reconnected)
        return problems

    def use(self, mailbox: Mailbox) -> None:
        """Carry on through other brokers."""
        self.mailbox.close()
        self.mailbox = mailbox
        for channel in list(self.channels.values()):
            self._connect(channel.match)

    def close(self, seconds: float = 0) -> None:
        """Go offline, allowing this long for what is still being sent."""
        for game_id, channel in self.channels.items():
            channel.tend(self._clock(), reconnected=False)
            channel.say_goodbye()
            with suppress(Problem):
                channel.match.flush()
            self.store.release(game_id)
        self.mailbox.close(seconds)

    def _deliver(self, message: Message, now: float) -> None:
        topic = message.topic.rpartition("/")[0]
        if self._invitation and self._invitation.room.topic == topic:
            self._invitation.receive(read_letter(self._invitation.room, message.payload))
        for channel in self._in(topic):
            channel.receive(message, now)

    def _connect(self, match: Match) -> Channel:
        channel = self.channels[match.file.id] = Channel(match, self.mailbox)
        if not channel.dormant:
            self.mailbox.watch(match.room.topic)
        return channel

    def _unwatch(self, room: Room) -> None:
        if not self._in(room.topic):
            self.mailbox.unwatch(room.topic)

    def _in(self, topic: str) -> list[Channel]:
        return [each for each in self.channels.values() if each.match.room.topic == topic]
