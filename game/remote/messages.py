"""What the two computers say to each other, and how it is signed and packed."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, TypeVar

import msgspec
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from engine import Seat
from game.remote.keys import Room, digest

PROTOCOL = 2
RULES = 1
"""Raise it whenever the same deck and actions could give another game."""

MAX_LETTER = 128 * 1024
MAX_DECK = 4000
MAX_ACTIONS = 1000
MAX_PHRASES = 200
MAX_REMATCH_CHANGES = 200
MAX_ENTRIES = 2500

_VERSION = bytes([PROTOCOL, RULES])
# Its logs are read too, since games that were begun with it are stored and go on.
_VERSION_1 = bytes([1, RULES])
_KEY_BYTES, _SIGNATURE_BYTES = 32, 64

Hash = Annotated[bytes, msgspec.Meta(min_length=32, max_length=32)]
EntryCount = Annotated[int, msgspec.Meta(ge=0, le=MAX_ENTRIES)]


class SetPhrase(StrEnum):
    """All that a player can say. Each reads it in their own language."""

    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    THINKING = "thinking"
    NICE_MOVE = "nice_move"
    OOPS = "oops"
    BACK_SOON = "back_soon"
    ANOTHER_DAY = "another_day"
    GOOD_GAME = "good_game"


class Packed(
    msgspec.Struct, frozen=True, array_like=True, tag=str.lower, forbid_unknown_fields=True
):
    """Packed as a list that starts with its class's name."""


class Hello(Packed, frozen=True):
    """Who sits down to what game, and their commitments."""

    seat: Seat
    name: Annotated[str, msgspec.Meta(max_length=100)]
    deck: Annotated[str, msgspec.Meta(max_length=MAX_DECK)]
    draft: bool
    chain: Hash
    bits: Hash


class Friend(Packed, frozen=True):
    """Gives the other seat to one key and hello, for good."""

    identity: Hash


class Link(Packed, frozen=True):
    """The next link of the writer's chain."""

    value: Hash


class Act(Packed, frozen=True):
    """An action, in the notation of records."""

    text: Annotated[str, msgspec.Meta(max_length=60)]


class GoesOn(Packed, frozen=True):
    """The Alpha's word that the last action did not end the game."""


class Resign(Packed, frozen=True):
    """May come at any time, as may the four below."""


class Leave(Packed, frozen=True):
    """Calls the game off before its writer has seen the cards. After a move it is resigning."""


class Claim(Packed, frozen=True):
    """Takes the win: the friend has owed a move for days, since their first `heard` entries."""

    heard: EntryCount


class Dispute(Packed, frozen=True):
    """By the writer's own clock and log, the friend's claim was not due."""


class Refuse(Packed, frozen=True):
    """Stops the game, because the other log broke a rule."""


class Say(Packed, frozen=True):
    """Only version 1 wrote it, or the next. Both are now `Remarks`."""

    phrase: SetPhrase


class Rematch(Packed, frozen=True):
    """Asks for a rematch."""


class Reveal(Packed, frozen=True):
    """The Alpha's last word. Only the first `heard` entries of the other log are in the game."""

    bits: Hash
    heard: EntryCount


class Remarks(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """What a side says beside the game. Its counts only grow, so two copies never conflict."""

    said: Annotated[int, msgspec.Meta(ge=0, le=MAX_PHRASES)] = 0
    phrase: SetPhrase | None = None
    """The last of the `said` phrases."""
    rematch: Annotated[int, msgspec.Meta(ge=0, le=MAX_REMATCH_CHANGES)] = 0
    """How often a rematch has been asked for or called off."""

    @property
    def count(self) -> int:
        return self.said + self.rematch

    def merged(self, other: Remarks) -> Remarks:
        later = other if other.said > self.said else self
        return Remarks(later.said, later.phrase, max(self.rematch, other.rematch))


Move = Link | Act | GoesOn
LogEntry = Move | Friend | Resign | Leave | Claim | Dispute | Refuse | Say | Rematch | Reveal
_E = TypeVar("_E", bound=LogEntry)


class Log(Packed, frozen=True):
    """All that one side has said. It only ever grows."""

    hello: Hello
    entries: Annotated[tuple[LogEntry, ...], msgspec.Meta(max_length=MAX_ENTRIES)] = ()
    remarks: Remarks = Remarks()

    def first(self, kind: type[_E]) -> _E | None:
        return next((entry for entry in self.entries if isinstance(entry, kind)), None)

    @property
    def wants_rematch(self) -> bool:
        return (self.remarks.rematch + bool(self.first(Rematch))) % 2 == 1

    def adding(self, *entries: LogEntry) -> Log:
        return Log(self.hello, (*self.entries, *entries), self.remarks)

    def cut(self, count: int) -> Log:
        return Log(self.hello, self.entries[:count], self.remarks)

    def extends(self, other: Log) -> bool:
        """Whether it has all the entries that the other has, and perhaps more."""
        return self.hello == other.hello and self.entries[: len(other.entries)] == other.entries

    def is_later_than(self, other: Log) -> bool:
        return (len(self.entries), self.remarks.count) > (len(other.entries), other.remarks.count)


class Heartbeat(Packed, frozen=True):
    """Says that a side is there, or is going, and how much of the other's log it holds."""

    run: int
    """Drawn when the game is opened. `number` counts within it, so no clock is compared."""
    number: int
    here: bool
    held: EntryCount
    remarks_held: int


_BODY = msgspec.msgpack.Decoder(Log | Heartbeat)
_LETTER = msgspec.msgpack.Decoder(Annotated[list[bytes], msgspec.Meta(max_length=2)])


@dataclass(frozen=True)
class Signed:
    """A log or a heartbeat, and who wrote it. `data` can be passed on, and never altered."""

    data: bytes
    body: Log | Heartbeat | None
    """None if this release cannot read it."""
    same_version: bool = True

    @property
    def key(self) -> bytes:
        return self.data[:_KEY_BYTES]

    @property
    def signature(self) -> bytes:
        return self.data[_KEY_BYTES : _KEY_BYTES + _SIGNATURE_BYTES]


def identity(key: bytes, hello: Hello) -> bytes:
    return digest("identity", key, msgspec.msgpack.encode(hello))


def sign(key: SigningKey, body: Log | Heartbeat) -> Signed:
    """The key, the signature and the two version bytes come first in every version."""
    return Signed(bytes(key.verify_key) + key.sign(_VERSION + msgspec.msgpack.encode(body)), body)


def verify(data: bytes) -> Signed | None:
    """None unless the key that it names has signed it."""
    try:
        message = VerifyKey(data[:_KEY_BYTES]).verify(data[_KEY_BYTES:])
    except CryptoError:
        return None
    version, body = message[: len(_VERSION)], None
    if version in (_VERSION, _VERSION_1):
        with suppress(ValueError, msgspec.DecodeError, RecursionError):
            body = _BODY.decode(message[len(_VERSION) :])
    return Signed(data, body, same_version=version == _VERSION)


def rejoined(key: bytes, signature: bytes, log: Log) -> Signed | None:
    """None unless the signature is that key's, for this very log."""
    return verify(key + signature + _VERSION + msgspec.msgpack.encode(log))


def write_letter(room: Room, parts: Iterable[Signed]) -> bytes:
    return room.encrypt(msgspec.msgpack.encode([part.data for part in parts]))


def read_letter(room: Room, payload: bytes) -> list[Signed]:
    """The signed parts of a letter. Anyone can write to a broker, so noise is no error."""
    data = room.decrypt(payload) if len(payload) <= MAX_LETTER else None
    try:
        return list(filter(None, map(verify, _LETTER.decode(data or b""))))
    except msgspec.DecodeError:
        return []
