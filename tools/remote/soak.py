"""Play whole online games on loopback while their players and brokers are killed at random."""

import argparse
import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from math import inf
from multiprocessing.process import BaseProcess
from pathlib import Path
from random import Random

from engine import Action, Game, PublicGame, Seat, Verb, read_record, standard_deck
from game.remote.brokers import Broker
from game.remote.keys import Room
from game.remote.lobby import Lobby
from game.remote.mailbox import Mailbox
from game.remote.messages import Log, verify
from game.remote.store import Store
from game.remote.terms import Terms
from game.storage import disk
from tools.remote.local_broker import LocalBroker
from tools.remote.player import await_offer, play_out, record, see_delivered

STUCK_SECONDS = 300
TICK_SECONDS = 0.1
_RUNNING = "running"
# Forking spares each restart its imports.
if sys.platform == "linux":
    _CONTEXT = multiprocessing.get_context("fork")
else:
    _CONTEXT = multiprocessing.get_context("spawn")


class Trouble(StrEnum):
    """What befalls the brokers. Players are killed under all three."""

    RESTARTS = "broker killed"
    LOST_STORE = "broker killed, store lost"
    FROZEN = "one of two brokers frozen"


class Failed(Exception):
    """A game was lost or stuck, or its two records differ."""


@dataclass
class Side:
    """One player's process, and the data folder that outlives it."""

    folder: Path
    room: Room
    terms: Terms | None
    """The host's; the guest has none."""
    process: BaseProcess | None = None
    said: Log | None = None

    @property
    def record(self) -> Path:
        return self.folder / "record.txt"

    @property
    def running(self) -> bool:
        """Whether its process has finished loading."""
        return (self.folder / _RUNNING).exists()

    def start(self, brokers: list[Broker], seed: int, pause: float) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / _RUNNING).unlink(missing_ok=True)
        arguments = (self.folder, self.room, self.terms, brokers, seed, pause)
        self.process = _CONTEXT.Process(target=_play, args=arguments, daemon=True)
        self.process.start()

    def kill(self) -> None:
        """And see that the folder still holds all that it held after the last kill."""
        if self.process:
            self.process.kill()
            self.process.join()
        store = Store(self.folder)
        logs = [signed.body for each in store.ids() if (signed := verify(store.read(each).mine))]
        said = logs[0] if logs and isinstance(logs[0], Log) else None
        if len(logs) > 1 or (self.said and not (said and said.extends(self.said))):
            raise Failed(f"lost: {self.folder.name}")
        self.said = said


def hasty(game: Game | PublicGame, random: Random) -> Action:
    """A legal action at random, with a liking for those that bring the end nearer."""
    legal = game.legal()
    deadly = [action for action in legal if action.verb in (Verb.KILL, Verb.PASS)]
    return random.choice(deadly if deadly and random.random() < 0.7 else legal)


def _play(
    folder: Path, room: Room, terms: Terms | None, brokers: list[Broker], seed: int, pause: float
) -> None:
    (folder / _RUNNING).touch()
    random, lobby = Random(seed), Lobby(Store(folder), Mailbox(brokers))

    def decide(game: Game | PublicGame) -> Action:
        time.sleep(random.uniform(0, 2 * pause))
        return hasty(game, random)

    if stored := lobby.store.ids():
        channel = lobby.open(stored[0])
    elif terms:
        channel = lobby.host("", room, terms, "Host")
    else:
        invitation = lobby.look_for("", room)
        channel = lobby.accept(invitation, await_offer(lobby, invitation, STUCK_SECONDS), "客人")
    play_out(lobby, channel.match, decide)
    with disk.writing_in(folder):
        disk.write(folder / "record.txt", record(channel.match).encode(), durable=False)
    see_delivered(lobby, channel, STUCK_SECONDS)
    lobby.close(seconds=1)


def play_batch(
    folder: Path, games: int, trouble: Trouble, random: Random, pause: float, kills: float = inf
) -> Counter[str]:
    """Play some games at once, and count what they went through. Raises `Failed`.

    `kills` limits how often a player is killed, and how often a broker: a start can take seconds.
    """
    count = 2 if trouble is Trouble.FROZEN else 1
    brokers = [LocalBroker(folder / f"broker-{number}") for number in range(count)]
    sides = []
    for number in range(games):
        # A random room stands in for a code, whose hashing would cost more than the game.
        room = Room(random.randbytes(32))
        terms = Terms(random.choice(list(Seat)), standard_deck(), draft=number % 2 == 1)
        sides += [Side(folder / f"{number}-host", room, terms)]
        sides += [Side(folder / f"{number}-guest", room, None)]
    try:
        for broker in brokers:
            broker.start()
        tally = _harass(sides, brokers, trouble, random, pause, kills)
    finally:
        for broker in brokers:
            broker.kill()
        for side in sides:
            side.kill()
    for host, guest in zip(sides[::2], sides[1::2], strict=True):
        text = host.record.read_text(encoding="utf-8")
        game = read_record(text).game
        if text != guest.record.read_text(encoding="utf-8") or not game.outcome:
            raise Failed(f"unequal or unfinished: {host.folder.name}")
        tally["drafts" if "\ndraw " in text else "deals"] += 1
        tally["actions"] += game.public.number
    return tally + Counter({f"games on {brokers[0].name}": games})


def _harass(
    sides: list[Side],
    brokers: list[LocalBroker],
    trouble: Trouble,
    random: Random,
    pause: float,
    kills: float,
) -> Counter[str]:
    addresses, tally = [broker.address for broker in brokers], Counter[str]()
    for side in sides:
        side.start(addresses, random.getrandbits(32), pause)
    began = time.monotonic()
    # Counted in ticks, so that a slow machine suffers no more often than a quick one.
    tick, broker_due = 0, random.randint(5, 15)
    while playing := [side for side in sides if not side.record.exists()]:
        time.sleep(TICK_SECONDS)
        if time.monotonic() - began > STUCK_SECONDS:
            raise Failed(f"stuck: {playing[0].folder.name}")
        for side in playing:
            if side.process and side.process.exitcode:
                raise Failed(f"crashed: {side.folder.name}")
        # Where processes load slowly, they would else be killed before they had ever moved.
        running = [side for side in playing if side.running]
        if tick == 0 and running != playing:
            continue
        for side in running:
            if random.random() < 0.03 and tally["players killed"] < kills:
                side.kill()
                side.start(addresses, random.getrandbits(32), pause)
                tally["players killed"] += 1
        if (tick := tick + 1) == broker_due and tally[trouble] < kills:
            tally[trouble] += 1
            if trouble is Trouble.FROZEN:
                random.choice(brokers).freeze()
                continue
            (brokers[0].lose_store if trouble is Trouble.LOST_STORE else brokers[0].kill)()
            brokers[0].start()
            broker_due += random.randint(20, 50)
    return tally


def main(command_line: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.remote.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--at-once", type=int, default=10, help="games played at a time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pause", type=float, default=0.08, help="mean seconds over a decision")
    options = parser.parse_args(command_line)
    if min(options.games, options.at_once) < 1 or options.pause < 0:
        parser.error("--games and --at-once must be above zero, and --pause not below")
    random, tally = Random(options.seed), Counter[str]()
    for batch, done in enumerate(range(0, options.games, options.at_once)):
        trouble = list(Trouble)[batch % len(Trouble)]
        games = min(options.at_once, options.games - done)
        with tempfile.TemporaryDirectory() as folder:
            try:
                tally += play_batch(Path(folder), games, trouble, random, options.pause)
            except Failed as failure:
                print(f"{trouble}, after {done} games: {failure}", file=sys.stderr)
                return 1
        print(f"{done + games} games ({trouble})", file=sys.stderr, flush=True)
    for name, count in sorted(tally.items()):
        print(f"{count:6} {name}")
    print("None lost, none stuck, and both sides' records equal.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
