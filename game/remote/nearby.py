"""Direct connections to other copies of the game. `discovery` finds them."""

import asyncio
import socket
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec

from game.remote.confinement import is_loopback
from game.remote.inbox import Inbox, Message
from game.remote.keys import digest
from game.remote.messages import MAX_LETTER, Packed

MAX_PEERS = 64
MAX_FROM_ONE_ADDRESS = 8
FRAMES_A_SECOND = 100
STATUS_SECONDS = 10
FIRST_RETRY_SECONDS = 0.5
_MAX_FRAME = MAX_LETTER + 1024
_MAX_ROOMS = 4000
_MAX_NOTES = 32


class _Status(Packed, frozen=True):
    """The rooms that a copy is in, and the invitation that it lists. It also keeps the link up."""

    rooms: Annotated[frozenset[bytes], msgspec.Meta(max_length=_MAX_ROOMS)]
    listing: Annotated[bytes, msgspec.Meta(max_length=1024)]


class _Letter(Packed, frozen=True):
    room: bytes
    slot: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-z]{1,16}\Z")]
    payload: bytes


class _Note(Packed, frozen=True):
    """A step of a pairing."""

    payload: bytes


_FRAME = msgspec.msgpack.Decoder(_Status | _Letter | _Note)


@dataclass(eq=False)
class Peer:
    """One connection. Whoever is at its other end is a stranger."""

    address: str
    writer: asyncio.StreamWriter
    status: _Status = field(default_factory=lambda: _Status(frozenset(), b""))
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when it has yet to hear of this side's status."""


class Nearby:
    """No method but `close` blocks. Unless told otherwise it stays on loopback."""

    def __init__(
        self, inbox: Inbox, host: str = "127.0.0.1", near: Callable[[str], bool] = is_loopback
    ) -> None:
        """Raises `OSError` if it may not listen."""
        self.peers: tuple[Peer, ...] = ()
        self._inbox, self._near = inbox, near
        self._rooms: dict[bytes, str] = {}
        self._listing = b""
        self._notes: deque[tuple[Peer, bytes]] = deque(maxlen=_MAX_NOTES)
        self._calls: dict[str, asyncio.Task[None]] = {}
        self._listener = socket.create_server((host, 0))
        self.port: int = self._listener.getsockname()[1]
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def watch(self, rooms: Iterable[str]) -> None:
        """Exchange the letters of these rooms, and no others."""
        self._rooms = {_tag(room): room for room in list(rooms)[-_MAX_ROOMS:]}
        self._soon(self._announce)

    @property
    def listing(self) -> bytes:
        """The open invitation that every peer is shown, if any."""
        return self._listing

    @listing.setter
    def listing(self, listing: bytes) -> None:
        self._listing = listing
        self._soon(self._announce)

    def reaches(self, room: str) -> bool:
        tag = _tag(room)
        return any(tag in peer.status.rooms for peer in self.peers)

    def send(self, message: Message) -> None:
        letter = _Letter(_tag(message.room), message.topic.rpartition("/")[2], message.payload)
        for peer in self.peers:
            if letter.room in peer.status.rooms:
                self._soon(_write, peer, letter)

    def send_note(self, peer: Peer, payload: bytes) -> None:
        self._soon(_write, peer, _Note(payload))

    def take_notes(self) -> list[tuple[Peer, bytes]]:
        return [self._notes.popleft() for _ in range(len(self._notes))]

    def call(self, name: str, addresses: Iterable[str], port: int) -> None:
        """Keep connected to a copy, at whichever address answers. No address hangs up."""
        self._soon(self._call, name, list(addresses)[:16], port)

    def drop(self, peer: Peer) -> None:
        self._soon(peer.writer.transport.abort)

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        """Do something on the connections' thread, until they are closed."""
        asyncio.run_coroutine_threadsafe(work, self._loop)

    def close(self, seconds: float = 0) -> None:
        self._soon(self._closing.set)
        self._thread.join(seconds)

    def _soon(self, act: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # It has been closed.
            self._loop.call_soon_threadsafe(act, *arguments)

    def _run(self) -> None:
        async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            # asyncio logs an error for a server's handler that ends cancelled.
            with suppress(asyncio.CancelledError):
                await self._converse(reader, writer)

        async def listen() -> None:
            server = await asyncio.start_server(answer, sock=self._listener)
            await self._closing.wait()
            server.close()

        with self._runner:
            self._runner.run(listen())

    def _announce(self) -> None:
        for peer in self.peers:
            peer.stale.set()

    def _call(self, name: str, addresses: list[str], port: int) -> None:
        if not addresses and name in self._calls:
            self._calls.pop(name).cancel()
        elif addresses and name not in self._calls:
            self._calls[name] = self._loop.create_task(self._keep_calling(addresses, port))
        if len(self._calls) > MAX_PEERS:
            self._calls.pop(next(iter(self._calls))).cancel()

    async def _keep_calling(self, addresses: list[str], port: int) -> None:
        pause = FIRST_RETRY_SECONDS
        while not self._closing.is_set():
            for address in filter(self._near, addresses):
                with suppress(OSError, OverflowError):
                    streams = await asyncio.wait_for(asyncio.open_connection(address, port), 3)
                    if await self._converse(*streams):
                        pause = FIRST_RETRY_SECONDS
            await asyncio.sleep(pause)
            pause = min(2 * pause, 60)

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> bool:
        """Talk until the link breaks. Returns whether the other end was a copy of the game."""
        peer = Peer((writer.get_extra_info("peername") or [""])[0], writer)
        same = sum(each.address == peer.address for each in self.peers)
        full = len(self.peers) >= MAX_PEERS or same >= MAX_FROM_ONE_ADDRESS
        if full or not peer.address or not self._near(peer.address):
            writer.close()
            return False
        self.peers += (peer,)
        silent, telling = peer.status, self._loop.create_task(self._tell_status(peer))
        try:
            while True:
                async with asyncio.timeout(3 * STATUS_SECONDS):
                    size = int.from_bytes(await reader.readexactly(4))
                    if size > _MAX_FRAME:
                        break
                    frame = _FRAME.decode(await reader.readexactly(size))
                # A new room costs a letter to every relay, so a status is taken less often.
                pause = 10 if self._take(peer, frame) else 1
                await asyncio.sleep(pause / FRAMES_A_SECOND)
        except (OSError, EOFError, ValueError, msgspec.DecodeError, RecursionError):
            pass
        finally:
            self.peers = tuple(each for each in self.peers if each is not peer)
            telling.cancel()
            writer.close()
        return peer.status is not silent

    async def _tell_status(self, peer: Peer) -> None:
        while True:
            peer.stale.clear()
            _write(peer, _Status(frozenset(self._rooms), self._listing))
            await asyncio.sleep(20 / FRAMES_A_SECOND)
            with suppress(TimeoutError):
                async with asyncio.timeout(STATUS_SECONDS):
                    await peer.stale.wait()

    def _take(self, peer: Peer, frame: _Status | _Letter | _Note) -> bool:
        """Returns whether the peer has come into one of this side's rooms."""
        rooms = self._rooms
        if isinstance(frame, _Status):
            new, peer.status = (frame.rooms - peer.status.rooms) & rooms.keys(), frame
            self._inbox.note_reconnected({rooms[tag] for tag in new})
            return bool(new)
        if isinstance(frame, _Note):
            self._notes.append((peer, frame.payload))
        elif frame.room in rooms:
            self._inbox.put(Message(f"{rooms[frame.room]}/{frame.slot}", frame.payload))
        return False


def _tag(room: str) -> bytes:
    """A room's name here. Its topic would let a neighbour overwrite its letters on a relay."""
    return digest("nearby", room.encode())[:12]


def _write(peer: Peer, frame: _Status | _Letter | _Note) -> None:
    transport, data = peer.writer.transport, msgspec.msgpack.encode(frame)
    if transport.is_closing():
        return
    if transport.get_write_buffer_size() > 16 * _MAX_FRAME:  # It has stopped reading.
        transport.abort()
    else:
        transport.write(len(data).to_bytes(4) + data)
