"""Invitations and moves as short texts, which the players carry in any chat program."""

from __future__ import annotations

import base64
import re
import zlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, TypeVar

import msgspec

from engine import Problem, Unreadable
from engine.formats.reading import plain
from game.remote.brokers import Broker, read_brokers, write_brokers
from game.remote.code import read_code
from game.remote.keys import Room, digest
from game.remote.logs import Stage
from game.remote.match import Match
from game.remote.messages import (
    MAX_ENTRIES,
    MAX_LETTER,
    PROTOCOL,
    EntryCount,
    Friend,
    Log,
    LogEntry,
    Remarks,
    Signed,
    rejoined,
    verify,
)

MAX_PASTED = 200_000
MAX_MESSAGES = 20
OPENING = "wolf("

_INVITATION, _MOVE = 0, 1
_TAG_BYTES = _MARK_BYTES = 3
# What deflate may refer to without sending it. A change to it is a change of protocol.
_USUAL_WORDS = (
    b"werewolf-village 1\nboard seer medium cultist piper guard hunter bartender girl chief\n"
    b"\x92\xa6reveal\xc4 \x92\xa4link\xc4 \x91\xa6goeson\x92\xa3act\xa6novote\xa5peace\xa4fail"
    b"place omen move kill pipe use vote by \x93\x00\xc0\x00\xc4@"
)
# An invitation has zlib's checksum. A move is sealed, and needs none.
_CHECKED, _RAW = zlib.MAX_WBITS, -zlib.MAX_WBITS
_T = TypeVar("_T")


class _Invitation(msgspec.Struct, array_like=True):
    code: str
    relays: str
    log: bytes


class _Rest(msgspec.Struct, array_like=True):
    """A log without the start that the friend holds. The signature is the whole log's."""

    start: EntryCount
    entries: Annotated[tuple[LogEntry, ...], msgspec.Meta(max_length=MAX_ENTRIES)]
    remarks: Remarks
    signature: bytes


class _Move(msgspec.Struct, array_like=True):
    writer: int
    """The first two bytes of its key."""
    held: EntryCount
    mark: bytes
    """A short hash of the reader's entries that the writer holds."""
    remarks_held: int
    missed: bool
    """Whether the writer lacks something, and asks for both logs whole."""
    rest: _Rest | None
    whole: Annotated[list[bytes], msgspec.Meta(max_length=2)]


@dataclass(frozen=True)
class Invited:
    """All that a guest needs, so that accepting takes no network and no set-up."""

    code: str
    relays: tuple[Broker, ...]
    log: Signed


@dataclass(frozen=True)
class Sealed:
    """A move, which only its room opens."""

    data: bytes

    def is_for(self, room: Room) -> bool:
        return self.data.startswith(_tag(room))


class Pasted(StrEnum):
    """What a pasted move came to."""

    PLAYED = "played"
    KNOWN = "known"
    BEHIND = "behind"
    """It has nothing new, and the friend lacked a move when writing it."""
    MISSED = "missed"
    """It follows something that this side lacks."""
    ASKED = "asked"
    """The friend lacks something, which this side's next message will hold."""
    OWN = "own"


def as_text(data: bytes) -> str:
    """Base64 with = for /, since QQ turns a slash and some letters into a face."""
    return f"{OPENING}{base64.b64encode(data).decode().rstrip('=').replace('/', '=')})"


def find_messages(text: str) -> list[Invited | Sealed]:
    """The last messages in a pasted text. Raises `Unreadable` if it holds only broken ones."""
    if len(text) > MAX_PASTED:
        raise Unreadable("online.message.long", limit=MAX_PASTED)
    # Chat and mail programs wrap long lines, and mark those that are quoted.
    joined = re.sub(r"[\s>]", "", plain(text))
    found, problem = [], None
    for letters in re.findall(r"[Ww]olf\(([A-Za-z0-9+=]{20,})", joined)[-MAX_MESSAGES:]:
        try:
            found.append(read_message(base64.b64decode(letters.replace("=", "/") + "==")))
        except ValueError:
            problem = Unreadable("online.message.damaged")
        except Unreadable as unreadable:
            problem = unreadable
    if problem and not found:
        raise problem
    return found


def read_message(data: bytes) -> Invited | Sealed:
    """Raises `Unreadable`."""
    if data[:1] != bytes([PROTOCOL]):
        raise Unreadable("online.other_version")
    if data[1:2] != bytes([_INVITATION]):
        return Sealed(data[2:])
    invitation = _unpacked(data[2:], _Invitation, _CHECKED)
    if not (log := verify(invitation.log)):
        raise Unreadable("online.message.damaged")
    return Invited(read_code(invitation.code), read_brokers(invitation.relays), log)


def write_invitation(match: Match, relays: tuple[Broker, ...]) -> bytes:
    """It holds the code and the relays' passwords, and is for the friend alone."""
    invitation = _Invitation(match.file.code, write_brokers(relays), match.parts()[0].data)
    return bytes([PROTOCOL, _INVITATION]) + _packed(invitation, _CHECKED)


class Chat:
    """One game's messages. Each holds all that the friend is not known to have."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._missed = self._asked = False
        self.repair_due = False
        """Whether one side has found something missing, and this one has yet to write."""

    def write(self) -> bytes:
        match, theirs = self._match, self._match.theirs
        parts, rest, whole = match.parts(), None, []
        if self._missed or self._asked or match.stage is Stage.STOPPED:
            whole = [part.data for part in parts]
        elif theirs and theirs.first(Friend):
            start = match.file.delivered
            rest = _Rest(start, match.mine.entries[start:], match.mine.remarks, parts[0].signature)
        else:
            whole = [parts[0].data]
        held, remarks = (theirs.entries, theirs.remarks.count) if theirs else ((), 0)
        writer = int.from_bytes(match.key[:2])
        move = _Move(writer, len(held), _mark(held), remarks, self._missed, rest, whole)
        self.repair_due = False
        return bytes([PROTOCOL, _MOVE]) + _tag(match.room) + match.room.seal(_packed(move))

    def read(self, sealed: Sealed) -> Pasted:
        """Raises `Problem`."""
        match = self._match
        move = _unpacked(match.room.unseal(sealed.data[_TAG_BYTES:]) or b"", _Move)
        before = match.mine, match.theirs
        if move.rest:
            if not (part := self._completed(move, move.rest)):
                if move.writer == int.from_bytes(match.key[:2]):
                    return Pasted.OWN
                self._missed = self.repair_due = True
                return Pasted.MISSED
            letter = [part]
        else:
            letter = list(filter(None, map(verify, move.whole)))
        if letter and letter[0].key == match.key:
            return Pasted.OWN
        match.receive(letter)
        if not letter or letter[0].key != match.their_key:
            raise Problem("online.message.stranger")
        if move.mark == _mark(match.mine.entries[: move.held]):
            match.acknowledged(move.held, move.remarks_held)
        news = before != (match.mine, match.theirs)
        self._missed = self._missed and not news and len(letter) < 2
        self._asked = self.repair_due = move.missed
        if move.missed:
            return Pasted.ASKED
        if news:
            return Pasted.PLAYED
        return Pasted.KNOWN if match.delivered or match.my_turn else Pasted.BEHIND

    def _completed(self, move: _Move, rest: _Rest) -> Signed | None:
        """The friend's whole log, unless this side lacks a part of either."""
        match, theirs = self._match, self._match.theirs
        if not theirs or move.mark != _mark(match.mine.entries[: move.held]):
            return None
        log = Log(theirs.hello, theirs.entries[: rest.start] + rest.entries, rest.remarks)
        return rejoined(match.their_key, rest.signature, log)


def _tag(room: Room) -> bytes:
    return digest("chat", room.secret)[:_TAG_BYTES]


def _mark(entries: tuple[LogEntry, ...]) -> bytes:
    return digest("mark", msgspec.msgpack.encode(entries))[:_MARK_BYTES]


def _packed(value: msgspec.Struct, form: int = _RAW) -> bytes:
    deflater = zlib.compressobj(9, wbits=form, zdict=_USUAL_WORDS)
    return deflater.compress(msgspec.msgpack.encode(value)) + deflater.flush()


def _unpacked(data: bytes, kind: type[_T], form: int = _RAW) -> _T:
    inflater = zlib.decompressobj(form, _USUAL_WORDS)
    try:
        inflated = inflater.decompress(data, MAX_LETTER)
        if inflater.eof:
            return msgspec.msgpack.decode(inflated, type=kind)
    except (zlib.error, ValueError, msgspec.DecodeError, RecursionError):
        pass
    raise Unreadable("online.message.damaged")
