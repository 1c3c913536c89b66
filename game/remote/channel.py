"""Keeps one match's letter posted, and knows whether it arrived and whether the friend is there."""

import math
import time
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from game.remote.mailbox import Mailbox, Message
from game.remote.match import Match
from game.remote.messages import Heartbeat, read_letter

HEARTBEAT_SECONDS = 6
ABSENT_SECONDS = 20
RESEND_SECONDS = 30
PROMPTED_RESEND_SECONDS = 2
# A game that is over goes on with heartbeats for a while, and then listens for a rematch.
LINGERS = timedelta(minutes=15)
LISTENS = timedelta(days=7)


class Delivery(StrEnum):
    """How far this side's last word has got."""

    OFFLINE = "offline"
    SENDING = "sending"
    POSTED = "posted"
    """A broker holds it for the friend."""
    DELIVERED = "delivered"


class Channel:
    """Each side has a topic of its own in the room, so that no honest side overwrites another."""

    def __init__(self, match: Match, mailbox: Mailbox) -> None:
        self.match = match
        self._mailbox = mailbox
        self._topic = f"{match.room.topic}/{match.key[:8].hex()}"
        self._letter = b""
        self._written = (b"", b"")
        self._echoed = False
        self._posted_at = self._beat_at = self._heard_at = -math.inf
        self._their_stamp = 0
        self._now = 0.0

    @property
    def friend_here(self) -> bool:
        return self._now - self._heard_at < ABSENT_SECONDS and bool(self._mailbox.reached())

    @property
    def dormant(self) -> bool:
        """Whether the game is long over, with nothing left to send."""
        match = self.match
        return not self._within(LISTENS) and (match.delivered or not match.game)

    @property
    def posted(self) -> bool:
        """Whether a broker has taken the letter as it now stands."""
        return self._echoed and self._written == self._logs()

    @property
    def delivery(self) -> Delivery:
        if self.match.delivered:
            return Delivery.DELIVERED
        if self.posted:
            return Delivery.POSTED
        return Delivery.SENDING if self._mailbox.reached() else Delivery.OFFLINE

    def receive(self, message: Message, now: float) -> None:
        """Raises `Problem` if news cannot be saved. The friend then sends it again."""
        if message.payload == self._letter:
            self._echoed = True
            return
        match, letter = self.match, read_letter(self.match.room, message.payload)
        met = match.theirs is not None
        match.receive(letter)
        if match.theirs and not met:
            self._beat_at = -math.inf
        for part in letter:
            if isinstance(part.body, Heartbeat) and part.key == match.their_key:
                self._hear(part.body, now, live=not message.retained)

    def tend(self, now: float, *, reconnected: bool) -> None:
        """Send whatever is due."""
        self._now, match = now, self.match
        if self.dormant:
            return
        if changed := self._written != self._logs():
            self._letter, self._written, self._echoed = match.letter(), self._logs(), False
        active = self._within(LINGERS)
        overdue = active and not match.delivered and now - self._posted_at > RESEND_SECONDS
        if changed or reconnected or overdue:
            self._post(now)
        if active and (reconnected or now - self._beat_at > HEARTBEAT_SECONDS):
            self._beat_at = now
            self._beat(here=True)

    def say_goodbye(self) -> None:
        if not self.dormant:
            self._beat(here=False)

    def _hear(self, beat: Heartbeat, now: float, *, live: bool) -> None:
        present = now - self._heard_at < ABSENT_SECONDS
        # Brokers deliver at different speeds, so an old beat may follow a goodbye.
        if live and beat.stamp > self._their_stamp:
            self._their_stamp, self._heard_at = beat.stamp, now if beat.here else -math.inf
            if beat.here and not present:
                self._beat_at = -math.inf
        behind = beat.held < len(self.match.mine.entries)
        if behind and self._letter and now - self._posted_at > PROMPTED_RESEND_SECONDS:
            self._post(now)
        self.match.acknowledged(beat.held)

    def _post(self, now: float) -> None:
        self._posted_at = now
        self._mailbox.send(self._topic, self._letter, retain=True)

    def _beat(self, *, here: bool) -> None:
        if self.match.theirs:
            beat = self.match.heartbeat(time.time_ns(), here=here)
            self._mailbox.send(f"{self.match.room.topic}/here", beat, retain=False)

    def _within(self, time_since_end: timedelta) -> bool:
        match = self.match
        return not match.stage.over or datetime.now(UTC) - match.file.saved_at < time_since_end

    def _logs(self) -> tuple[bytes, bytes]:
        return self.match.file.mine, self.match.file.theirs
