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

PROTOCOL = 1
RULES = 1
"""Raise it whenever the same deck and actions could give another game."""

MAX_LETTER = 128 * 1024
MAX_DECK = 4000
MAX_ACTIONS = 1000
MAX_PHRASES = 200
MAX_ENTRIES = 2500

_VERSION = bytes([PROTOCOL, RULES])
_KEY_BYTES = 32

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


class _Part(
    msgspec.Struct, frozen=True, array_like=True, tag=str.lower, forbid_unknown_fields=True
):
    """Packed as a list that starts with its class's name."""


class Hello(_Part, frozen=True):
    """Who sits down to what game, and their commitments."""

    seat: Seat
    name: Annotated[str, msgspec.Meta(max_length=100)]
    deck: Annotated[str, msgspec.Meta(max_length=MAX_DECK)]
    draft: bool
    chain: Hash
    bits: Hash


class Friend(_Part, frozen=True):
    """Gives the other seat to one key and hello, for good."""

    identity: Hash


class Link(_Part, frozen=True):
    """The next link of the writer's chain."""

    value: Hash


class Act(_Part, frozen=True):
    """An action, in the notation of records."""

    text: Annotated[str, msgspec.Meta(max_length=60)]


class GoesOn(_Part, frozen=True):
    """The Alpha's word that the last action did not end the game."""


class Resign(_Part, frozen=True):
    """May come at any time, as may the four below."""


class Leave(_Part, frozen=True):
    """Gives the game up with no winner."""


class Refuse(_Part, frozen=True):
    """Stops the game, because the other log broke a rule."""


class Say(_Part, frozen=True):
    phrase: SetPhrase


class Rematch(_Part, frozen=True):
    """The writer is waiting in the two players' next room."""


class Reveal(_Part, frozen=True):
    """The Alpha's last word. Only the first `heard` entries of the other log are in the game."""

    bits: Hash
    heard: EntryCount


Move = Link | Act | GoesOn
LogEntry = Friend | Link | Act | GoesOn | Resign | Leave | Refuse | Say | Rematch | Reveal
_E = TypeVar("_E", bound=LogEntry)


class Log(_Part, frozen=True):
    """All that one side has said. It only ever grows."""

    hello: Hello
    entries: Annotated[tuple[LogEntry, ...], msgspec.Meta(max_length=MAX_ENTRIES)] = ()

    def first(self, kind: type[_E]) -> _E | None:
        return next((entry for entry in self.entries if isinstance(entry, kind)), None)

    def phrases(self) -> list[SetPhrase]:
        return [entry.phrase for entry in self.entries if isinstance(entry, Say)]

    def adding(self, *entries: LogEntry) -> Log:
        return Log(self.hello, (*self.entries, *entries))

    def cut(self, count: int) -> Log:
        return Log(self.hello, self.entries[:count])

    def extends(self, other: Log) -> bool:
        """Whether it says all that the other does, and perhaps more."""
        return self.cut(len(other.entries)) == other


class Heartbeat(_Part, frozen=True):
    """Says that a side is there, or is going, and how much of the other's log it holds."""

    stamp: int
    here: bool
    held: EntryCount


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
    if not message.startswith(_VERSION):
        return Signed(data, None, same_version=False)
    with suppress(ValueError, msgspec.DecodeError, RecursionError):
        return Signed(data, _BODY.decode(message[len(_VERSION) :]))
    return Signed(data, None)


def write_letter(room: Room, parts: Iterable[Signed]) -> bytes:
    return room.encrypt(msgspec.msgpack.encode([part.data for part in parts]))


def read_letter(room: Room, payload: bytes) -> list[Signed]:
    """The signed parts of a letter. Anyone can write to a broker, so noise is no error."""
    data = room.decrypt(payload) if len(payload) <= MAX_LETTER else None
    try:
        return list(filter(None, map(verify, _LETTER.decode(data or b""))))
    except msgspec.DecodeError:
        return []
