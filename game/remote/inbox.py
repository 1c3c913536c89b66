"""Where the network's threads leave what arrives, for the one thread that reads it."""

import threading
from collections import deque
from typing import NamedTuple

from game.remote.messages import MAX_LETTER

# In a flood a room's oldest messages are dropped. A letter that is lost is sent again.
MESSAGES_A_ROOM = 40


class Message(NamedTuple):
    topic: str
    payload: bytes
    retained: bool = False
    """Whether a broker had it in store, so that it may be old."""

    @property
    def room(self) -> str:
        return self.topic.rpartition("/")[0]


class Inbox:
    """Each room has a queue, and they are read in turn, so that none can crowd out another."""

    def __init__(self) -> None:
        self._queues: dict[str, deque[Message]] = {}
        self._reconnected: set[str] = set()
        self._lock = threading.Lock()
        self._stirred = threading.Event()

    def put(self, message: Message) -> None:
        if len(message.payload) <= MAX_LETTER:
            with self._lock:
                queue = self._queues.setdefault(message.room, deque(maxlen=MESSAGES_A_ROOM))
                queue.append(message)
            self._stirred.set()

    def take(self, limit: int) -> list[Message]:
        taken: list[Message] = []
        with self._lock:
            while self._queues and len(taken) < limit:
                queue = self._queues.pop(room := next(iter(self._queues)))
                taken.append(queue.popleft())
                if queue:
                    self._queues[room] = queue
        return taken

    def note_reconnected(self, rooms: set[str]) -> None:
        """These rooms can be reached by a new connection, whose other end may hold nothing."""
        with self._lock:
            self._reconnected |= rooms
        self._stirred.set()

    def take_reconnected(self) -> set[str]:
        with self._lock:
            rooms, self._reconnected = self._reconnected, set()
        return rooms

    def wait(self, seconds: float) -> None:
        """Sleep until something happens, for a caller that has no frames to draw."""
        self._stirred.wait(0 if self._queues else seconds)
        self._stirred.clear()
