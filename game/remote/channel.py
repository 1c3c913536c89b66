"""Keeps one match's letter posted, and knows whether it arrived and whether the friend is there."""

import math
import secrets
from collections import deque
from datetime import timedelta
from enum import StrEnum

from game.remote import match as matches
from game.remote.chat import Chat, Pasted, Sealed, as_text
from game.remote.inbox import Message
from game.remote.mailbox import Mailbox
from game.remote.match import CLAIM_AFTER, Match
from game.remote.messages import Heartbeat, Log, Signed, read_letter

HEARTBEAT_SECONDS = 6
ABSENT_SECONDS = 20
RESEND_SECONDS = 15
PROMPTED_RESEND_SECONDS = 2
SENDING_SECONDS = 10
LONGEST_PAUSE_SECONDS = 6 * 3600
# How long a game that is over stays active: once the friend has heard all, and at most.
LINGERS, GIVES_UP_AFTER = timedelta(minutes=15), timedelta(days=30)


class Delivery(StrEnum):
    """How far this side's last move has got."""

    UNSENT = "unsent"
    """No way has taken it, so it is for the player to copy."""
    SENDING = "sending"
    COPIED = "copied"
    POSTED = "posted"
    """A broker has been seen to store it."""
    DELIVERED = "delivered"


def slot(room: str, key: bytes) -> str:
    """Each side has a topic of its own in the room, so that no honest side overwrites another."""
    return f"{room}/{key[:8].hex()}"


class _Backoff:
    """Says when to repeat something that nobody answers: after twice as long each time."""

    def __init__(self, seconds: float) -> None:
        self._first = self._pause = seconds
        self.last = -math.inf

    def due(self, now: float) -> bool:
        return now - self.last > self._pause

    def done(self, now: float, *, answered: bool) -> None:
        self.last = now
        self._pause = self._first if answered else min(2 * self._pause, LONGEST_PAUSE_SECONDS)


class Channel:
    """One game on every way at once."""

    def __init__(self, match: Match, mailbox: Mailbox) -> None:
        self.match = match
        self.rooms = [match.room.topic]
        """The topics that the game listens to."""
        if match.file.protocol == 1 and not match.friend_upgraded:
            self.rooms.append(match.room.topic_in_version_1)
        self._mailbox = mailbox
        self._chat = Chat(match)
        self._letter, self._written = b"", self._logs()
        self._stored: Log | None = None
        self._stored_entries = -1
        self._read: deque[bytes] = deque(maxlen=4)
        self._posts, self._beats = _Backoff(RESEND_SECONDS), _Backoff(HEARTBEAT_SECONDS)
        self._post_due = self._beat_due = False
        self._run, self._beats_sent, self._their_beat = secrets.randbits(32), 0, (0, 0)
        self._heard_at, self._sent_at, self._now = -math.inf, math.inf, 0.0

    @property
    def friend_here(self) -> bool:
        return self._now - self._heard_at < ABSENT_SECONDS and self.connected

    @property
    def connected(self) -> bool:
        """Whether a letter that is sent now goes anywhere."""
        return self._mailbox.reached(self.rooms[0])

    @property
    def dormant(self) -> bool:
        """Whether the game is long over, with nothing left to send. It still listens."""
        match = self.match
        limit = LINGERS if match.all_heard else GIVES_UP_AFTER
        return match.stage.over and matches.now() - match.file.saved_at > limit

    @property
    def posted(self) -> bool:
        """Whether a broker has been seen to store this side's log as it now stands."""
        return self._stored == self.match.mine

    @property
    def delivery(self) -> Delivery:
        match, count = self.match, len(self.match.mine.entries)
        if self._chat.repair_due and not self.friend_here:
            return Delivery.UNSENT
        if match.delivered:
            return Delivery.DELIVERED
        if self._stored and len(self._stored.entries) == count and not match.file.by_message:
            return Delivery.POSTED
        if match.file.copied >= count > 0:
            return Delivery.COPIED
        fresh = self._written != self._logs() or self._now - self._sent_at < SENDING_SECONDS
        hopeful = fresh and self.connected and not match.file.by_message
        return Delivery.SENDING if hopeful or self.friend_here else Delivery.UNSENT

    @property
    def may_claim(self) -> bool:
        """Whether the friend has had days to move, and no answer can be waiting at a relay."""
        match = self.match
        handed = self.delivery in (Delivery.COPIED, Delivery.POSTED, Delivery.DELIVERED)
        relays = self._mailbox.relays_of(self.rooms[0])
        looked = match.file.by_message or not relays or self.posted or self.friend_here
        return match.waited >= CLAIM_AFTER and handed and looked

    def copy(self) -> str:
        """This side's news as a message for a chat."""
        self.match.note(copied=len(self.match.mine.entries))
        self.match.note_handed_over()
        return as_text(self._chat.write())

    def paste(self, sealed: Sealed) -> Pasted:
        """Raises `Problem`."""
        pasted = self._chat.read(sealed)
        if pasted is Pasted.PLAYED and not self.friend_here:
            self.match.note(by_message=True)
        return pasted

    def receive(self, message: Message, now: float) -> None:
        """Raises `Problem` if news cannot be saved. The friend then sends it again."""
        match, payload = self.match, message.payload
        own_slot = message.topic == slot(self.rooms[0], match.key)
        if payload and payload == self._letter:
            if own_slot and message.retained and self._written == self._logs():
                self._note_stored(by_this_run=True)
            return
        if payload in self._read:
            return
        letter, before = read_letter(match.room, payload), match.theirs
        match.receive(letter)
        first = letter[0] if letter else Signed(b"", None)
        if own_slot and first.key != match.key:
            self._stored = None
        elif own_slot and message.retained and first.body == match.mine:
            self._note_stored(by_this_run=False)
        if first.key == match.their_key and isinstance(first.body, Heartbeat):
            self._hear(first.body, now, live=not message.retained)
        elif letter:
            self._read.append(payload)
        if match.theirs is not before:
            match.note(by_message=False)
            self._beat_due |= before is None
        elif first.key == match.their_key and before and isinstance(first.body, Log):
            # The friend may have gone back to a backup, which this side's letter makes good.
            self._post_due |= before.is_later_than(first.body)

    def tend(self, now: float, *, reconnected: bool) -> None:
        """Send whatever is due."""
        self._now, match = now, self.match
        changed = self._written != self._logs()
        active = not self.dormant
        if reconnected:
            self._stored = None
        if changed or (reconnected and active):
            self._sent_at = now
            self._post(now, answered=True)
        elif self._post_due and now - self._posts.last > PROMPTED_RESEND_SECONDS:
            self._post(now, answered=True)
        elif active and self._posts.due(now) and not match.all_heard:
            self._post(now, answered=False)
        if self._beat_due or (active and (reconnected or self._beats.due(now))):
            self._beats.done(now, answered=self._beat_due or reconnected or self.friend_here)
            self._beat(here=True)

    def say_goodbye(self) -> None:
        if self.friend_here:
            self._beat(here=False)

    def _note_stored(self, *, by_this_run: bool) -> None:
        match, count = self.match, len(self.match.mine.entries)
        # Unless an earlier copy was found there, the friend could not have fetched it till now.
        lost = by_this_run and self._stored_entries != count and not match.delivered
        if match.game and not match.stage.over:
            match.note_handed_over(anew=lost and match.file.copied < count)
        self._stored, self._stored_entries = match.mine, count

    def _hear(self, beat: Heartbeat, now: float, *, live: bool) -> None:
        match, (run, number) = self.match, self._their_beat
        present = now - self._heard_at < ABSENT_SECONDS
        # The ways deliver at different speeds, so an old beat may follow a goodbye.
        if live and (beat.run != run or beat.number > number):
            self._their_beat = beat.run, beat.number
            self._heard_at = now if beat.here else -math.inf
            self._beat_due |= beat.here and (not present or beat.run != run)
            match.note(by_message=False)
        mine = match.mine
        self._post_due |= beat.held < len(mine.entries) or beat.remarks_held < mine.remarks.count
        # A friend who holds more than this side has written holds another copy's entries.
        if beat.held <= len(mine.entries):
            match.acknowledged(beat.held, beat.remarks_held)

    def _post(self, now: float, *, answered: bool) -> None:
        match = self.match
        if not self._letter or self._written != self._logs():
            self._letter, self._written = match.letter(), self._logs()
        self._post_due = False
        self._posts.done(now, answered=answered)
        for room in self.rooms:
            outgrown = room != self.rooms[0] and match.friend_upgraded
            self._mailbox.send(
                slot(room, match.key), b"" if outgrown else self._letter, retain=True
            )

    def _beat(self, *, here: bool) -> None:
        self._beat_due = False
        if self.match.theirs and self.connected:
            self._beats_sent += 1
            beat = self.match.heartbeat(self._run, self._beats_sent, here=here)
            self._mailbox.send(f"{self.rooms[0]}/here", beat, retain=False)

    def _logs(self) -> tuple[bytes, bytes]:
        return self.match.file.mine, self.match.file.theirs
