"""All of this computer's online games, and the one mailbox that they share."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from engine import Problem
from game.remote.brokers import read_brokers, write_brokers
from game.remote.channel import Channel, slot
from game.remote.chat import Invited, Sealed
from game.remote.cleanup import Cleanup
from game.remote.inbox import Message
from game.remote.invitation import Invitation, Offer
from game.remote.keys import Room, digest
from game.remote.logs import Stage
from game.remote.mailbox import Mailbox
from game.remote.match import Match, version_notice
from game.remote.messages import read_letter
from game.remote.store import MatchFile, Store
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
        self._unreadable: dict[str, MatchFile] = {}
        self._cleanup = Cleanup(store, mailbox)
        self._ready: list[bool] = []
        self._clock = clock

    def open(self, game_id: str) -> Channel:
        """Go on with a stored game."""
        if game_id in self.channels:
            return self.channels[game_id]
        self.store.claim(game_id)
        try:
            file = self.store.read(game_id)
            return self._connect(Match(file, self.store.save))
        except Problem as problem:
            self.store.release(game_id)
            if problem.key == "online.other_version_saved":
                # Or the friend would see only that this side is away.
                self._unreadable[Room(file.room).topic] = file
                self.mailbox.watch(Room(file.room).topic, read_brokers(file.relays))
            raise

    def host(self, code: str, room: Room, terms: Terms, name: str, **private: Any) -> Channel:
        match = Match.begin(room, terms, name, self.store.save, code=code, private=private)
        return self._connect(match)

    def with_code(self, code: str) -> Channel | None:
        """The game that a code already leads to. An acceptance that was withdrawn is none."""
        found = (each for each in self.channels.values() if each.match.file.code == code)
        return next((each for each in found if not each.match.withdrawn), None)

    def look_for(self, code: str, room: Room, invited: Invited | None = None) -> Invitation:
        """Start to look in a room. The invitation fills in as `poll` finds out more."""
        self.stop_looking()
        self._invitation = Invitation(code, room, invited.relays if invited else ())
        if invited:
            self._invitation.receive([invited.log])
        # The former topic shows a host whose version is older.
        for topic in (room.topic, room.topic_in_version_1):
            self.mailbox.watch(topic)
        return self._invitation

    def stop_looking(self) -> None:
        invitation, self._invitation = self._invitation, None
        if invitation:
            self._unwatch(invitation.room)

    def accept(self, invitation: Invitation, offer: Offer, name: str, **private: Any) -> Channel:
        match = Match.begin(
            invitation.room,
            offer.terms,
            name,
            self.store.save,
            offer=offer.signed,
            code=invitation.code,
            invited=True,
            relays=write_brokers(invitation.relays),
            private=private,
        )
        channel = self._connect(match)
        self.stop_looking()
        return channel

    def rematch(self, match: Match) -> Channel:
        """The next game of the same two players, seats swapped. It begins once both have asked."""
        if match.file.rematch_played:
            raise Problem("online.rematch_played")
        match.want_rematch(wanted=True)
        if channel := next(iter(self._in(match.next_room().topic)), None):
            return channel
        # The same seed each time, so that calling off and asking again is still the same player.
        rematch = Match.begin(
            match.next_room(),
            match.terms.swapped(),
            match.mine.hello.name,
            self.store.save,
            digest("next seed", match.file.seed),
            rematch_of=match.file.id,
            relays=match.file.relays,
            by_message=match.file.by_message,
        )
        return self._connect(rematch)

    def call_off(self, match: Match) -> None:
        """Withdraw an invitation, an acceptance, or the wish for a rematch."""
        before = self.channels.get(match.file.rematch_of)
        if before and not match.game:
            before.match.want_rematch(wanted=False)
            self.delete(match.file.id)
        else:
            match.leave()

    def addressee(self, sealed: Sealed) -> Channel | None:
        """The game that a pasted move is for."""
        found = (each for each in self.channels.values() if sealed.is_for(each.match.room))
        return min(found, key=lambda each: each.match.withdrawn, default=None)

    def rematch_asked_by(self, sealed: Sealed) -> Channel | None:
        """The finished game whose rematch a pasted move belongs to."""
        for channel in self.channels.values():
            with suppress(Problem):
                match = channel.match
                if match.stage is Stage.FINISHED and sealed.is_for(match.next_room()):
                    return channel
        return None

    def delete(self, game_id: str) -> None:
        channel = self.channels.get(game_id)
        before = self.channels.get(channel.match.file.rematch_of) if channel else None
        if channel and before and channel.match.game:
            # Its seed would deal the same wolves again.
            before.match.note(rematch_played=True)
            before.match.flush()
        self.store.delete(game_id)
        if channel:
            del self.channels[game_id]
            channel.say_goodbye()
            self._cleanup.add(channel.match, shared=bool(self._in(channel.rooms[0])))
            self._unwatch(channel.match.room)

    def poll(self, limit: int = MESSAGES_A_POLL) -> list[Problem]:
        """Take in what has arrived, and send what is due. Returns what could not be saved."""
        now, problems, mailbox = self._clock(), [], self.mailbox
        reconnected = mailbox.inbox.take_reconnected()
        for message in mailbox.inbox.take(limit):
            try:
                self._deliver(message, now)
            except Problem as problem:
                problems.append(problem)
        for channel in self.channels.values():
            channel.tend(now, reconnected=not reconnected.isdisjoint(channel.rooms))
        for room in reconnected & self._unreadable.keys():
            key, notice = version_notice(self._unreadable[room])
            mailbox.send(slot(room, key), notice, retain=True)
        if (ready := [relay.ready for relay in mailbox.relays.values()]) != self._ready:
            self._ready = ready
            self._cleanup.tend()
        return problems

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
        if invitation := self._invitation:
            room = invitation.room
            if message.room in (room.topic, room.topic_in_version_1):
                invitation.receive(read_letter(room, message.payload))
        for channel in self._in(message.room):
            channel.receive(message, now)

    def _connect(self, match: Match) -> Channel:
        relays = read_brokers(match.file.relays)
        channel = self.channels[match.file.id] = Channel(match, self.mailbox)
        self._cleanup.spare(match)
        for room in channel.rooms:
            self.mailbox.watch(room, relays)
        return channel

    def _unwatch(self, room: Room) -> None:
        for topic in (room.topic, room.topic_in_version_1):
            if not self._in(topic):
                self.mailbox.unwatch(topic)

    def _in(self, topic: str) -> list[Channel]:
        return [each for each in self.channels.values() if topic in each.rooms]
