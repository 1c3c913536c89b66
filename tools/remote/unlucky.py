"""One side of a game in the soak, whose messages are lost, repeated and reordered."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from random import Random

from engine import Action, Game, Problem, PublicGame
from game.remote.brokers import Broker
from game.remote.channel import Channel, Delivery
from game.remote.chat import Invited, Pasted, as_text, find_messages, write_invitation
from game.remote.code import new_code
from game.remote.inbox import Inbox, Message
from game.remote.keys import Room
from game.remote.lobby import MESSAGES_A_POLL, Lobby
from game.remote.mailbox import Mailbox
from game.remote.nearby import Nearby
from game.remote.store import Store
from game.remote.terms import Terms
from game.storage import disk
from tools.remote.player import await_offer, hasty, play_out, record

RUNNING, RECORD, MISHAPS = "running", "record.txt", "mishaps.txt"
MISHAP_CHANCE = 0.08
"""For each message: that it is lost, that it is repeated, and that it comes late."""
CUT_CHANCE = 0.02
CLOCK_SPEED = 8
"""So that a loss is made good in a second, and not in eight."""
_PATIENCE_SECONDS = 1.5


class Way(StrEnum):
    NEARBY = "nearby"
    RELAY = "relay"
    MESSAGE = "message"


@dataclass(frozen=True)
class Plan:
    folder: Path
    friends_folder: Path
    """The friend leaves its port here, in place of discovery, and its chat messages."""
    room: Room
    terms: Terms | None
    """The host's; the guest has none."""
    way: Way
    brokers: tuple[Broker, ...]
    pause: float


class _Fate:
    """Decides what becomes of each message, and keeps count in a file that outlives a kill."""

    def __init__(self, folder: Path, random: Random) -> None:
        self._random, self._late = random, list[Callable[[], None]]()
        self._file = (folder / MISHAPS).open("a", buffering=1, encoding="utf-8")

    def strikes(self, mishap: str, chance: float = MISHAP_CHANCE) -> bool:
        if struck := self._random.random() < chance:
            self._file.write(f"{mishap}\n")
        return struck

    def carry(self, deliver: Callable[[], None]) -> None:
        if self.strikes("messages lost"):
            return
        if self.strikes("messages reordered"):
            self._late.append(deliver)
            return
        deliver()
        late, self._late = self._late, [deliver] * self.strikes("messages repeated")
        for each in late:
            each()


class _LossyInbox(Inbox):
    def __init__(self, fate: _Fate) -> None:
        super().__init__()
        self._fate = fate

    def put(self, message: Message) -> None:
        self._fate.carry(partial(super().put, message))


class _UnluckyLobby(Lobby):
    """Each poll also does what discovery would, or what a player does with a chat."""

    def __init__(self, plan: Plan, random: Random) -> None:
        self._plan, self._fate = plan, _Fate(plan.folder, random)
        mailbox = Mailbox(plan.brokers, _LossyInbox(self._fate))
        super().__init__(Store(plan.folder), mailbox, lambda: CLOCK_SPEED * time.monotonic())
        self._port, self._sent_at, self._seen = "", 0.0, set[Path]()
        self.invited: Invited | None = None
        if plan.way is Way.NEARBY:
            mailbox.use_nearby(nearby := Nearby(mailbox.inbox))
            (plan.folder / "port").write_text(f"{nearby.port:5}")

    def poll(self, limit: int = MESSAGES_A_POLL) -> list[Problem]:
        if nearby := self.mailbox.nearby:
            self._follow_friend(nearby)
        elif self._plan.way is Way.MESSAGE:
            self._chat(next(iter(self.channels.values()), None))
        return super().poll(limit)

    def _follow_friend(self, nearby: Nearby) -> None:
        port = (disk.read(self._plan.friends_folder / "port", 5) or b"").decode()
        if port and port != self._port:
            nearby.call(self._port, (), 0)
            self._port = port
            nearby.call(port, ["127.0.0.1"], int(port))
        if nearby.peers and self._fate.strikes("links cut", CUT_CHANCE):
            for peer in nearby.peers:
                nearby.drop(peer)

    def _chat(self, channel: Channel | None) -> None:
        prompted = False
        # After a restart the last few are pasted again.
        for path in sorted(self._plan.friends_folder.glob("*.chat"))[-3:]:
            if path not in self._seen:
                self._seen.add(path)
                for message in find_messages(path.read_text(encoding="utf-8")):
                    if isinstance(message, Invited):
                        self.invited = message
                    elif channel:
                        prompted |= channel.paste(message) in (Pasted.MISSED, Pasted.ASKED)
        if not channel or (channel.match.my_turn and not prompted):
            return
        match, impatient = channel.match, time.monotonic() - self._sent_at > _PATIENCE_SECONDS
        if not match.theirs:
            if impatient:
                self._send(as_text(write_invitation(match, ())))
        elif channel.delivery is Delivery.UNSENT or (impatient and not match.delivered):
            self._send(channel.copy())

    def _send(self, message: str) -> None:
        def deliver() -> None:
            text = f"Ann 20:15\n该你了 {message} (hurry)"
            with disk.writing_in(folder := self._plan.folder):
                disk.write(folder / f"{time.time_ns()}.chat", text.encode(), durable=False)

        self._sent_at = time.monotonic()
        self._fate.carry(deliver)


def play(plan: Plan, seed: int) -> None:
    """Begin the game or go on with it, write its record, and stay for the friend's sake."""
    (plan.folder / RUNNING).touch()
    random = Random(seed)
    lobby = _UnluckyLobby(plan, random)

    def decide(game: Game | PublicGame) -> Action:
        time.sleep(random.uniform(0, 2 * plan.pause))
        return hasty(game, random)

    if stored := lobby.store.ids():
        channel = lobby.open(stored[0])
    elif plan.terms:
        channel = lobby.host(new_code(), plan.room, plan.terms, "Host")
    else:
        channel = _join(lobby, plan)
    play_out(lobby, channel.match, decide)
    with disk.writing_in(plan.folder):
        disk.write(plan.folder / RECORD, record(channel.match).encode(), durable=False)
    while True:
        lobby.mailbox.inbox.wait(0.5)
        lobby.poll()


def _join(lobby: _UnluckyLobby, plan: Plan) -> Channel:
    while plan.way is Way.MESSAGE and not lobby.invited:
        time.sleep(0.2)
        lobby.poll()
    invitation = lobby.look_for("-", plan.room, lobby.invited)
    return lobby.accept(invitation, await_offer(lobby, invitation, 600), "客人")
