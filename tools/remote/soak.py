"""Play whole online games on loopback, by each way, while all that can fail does so at random."""

import argparse
import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from multiprocessing.process import BaseProcess
from pathlib import Path
from random import Random

from engine import Seat, read_record, standard_deck
from game.remote.keys import Room
from game.remote.messages import Log, verify
from game.remote.store import Store
from game.remote.terms import Terms
from tools.remote.local_broker import LocalBroker
from tools.remote.unlucky import MISHAPS, RECORD, RUNNING, Plan, Way, play

STUCK_SECONDS = 300
TICK_SECONDS = 0.1
KILL_CHANCE = 0.02
KILLS_A_GAME = 2
# Forking spares each restart its imports.
if sys.platform == "linux":
    _CONTEXT = multiprocessing.get_context("fork")
else:
    _CONTEXT = multiprocessing.get_context("spawn")


class Trouble(StrEnum):
    """What befalls the brokers."""

    RESTARTS = "broker killed"
    LOST_STORE = "broker killed, store lost"
    FROZEN = "one of two brokers frozen"


class Failed(Exception):
    """A game was lost or stuck, or its two records differ."""


@dataclass
class Side:
    """One player's process, and the data folder that outlives it."""

    plan: Plan
    process: BaseProcess | None = None
    said: Log | None = None

    @property
    def record(self) -> Path:
        return self.plan.folder / RECORD

    @property
    def running(self) -> bool:
        """Whether its process has finished loading."""
        return (self.plan.folder / RUNNING).exists()

    def start(self, seed: int) -> None:
        self.plan.folder.mkdir(parents=True, exist_ok=True)
        (self.plan.folder / RUNNING).unlink(missing_ok=True)
        self.process = _CONTEXT.Process(target=play, args=(self.plan, seed), daemon=True)
        self.process.start()

    def kill(self) -> None:
        """And see that the folder still holds all that it held after the last kill."""
        if self.process:
            self.process.kill()
            self.process.join()
        store = Store(self.plan.folder)
        logs = [signed.body for each in store.ids() if (signed := verify(store.read(each).mine))]
        said = logs[0] if logs and isinstance(logs[0], Log) else None
        if len(logs) > 1 or (self.said and not (said and said.extends(self.said))):
            raise Failed(f"lost: {self.plan.folder.name}")
        self.said = said


def play_batch(
    folder: Path,
    games: int,
    way: Way,
    trouble: Trouble,
    random: Random,
    pause: float,
    kills: int,
) -> Counter[str]:
    """Play some games at once, and count what they went through. Raises `Failed`.

    Players are killed at most `kills` times, and a broker at most three. A restart sends everything
    again, so endless kills would free a game that is stuck.
    """
    count = 0 if way is not Way.RELAY else 2 if trouble is Trouble.FROZEN else 1
    brokers = [LocalBroker(folder / f"broker-{number}") for number in range(count)]
    addresses, sides = tuple(broker.address for broker in brokers), []
    for number in range(games):
        # A random room stands in for a code, whose hashing would cost more than the game.
        room = Room(random.randbytes(32))
        terms = Terms(random.choice(list(Seat)), standard_deck(), draft=number % 2 == 1)
        host, guest = folder / f"{number}-host", folder / f"{number}-guest"
        sides += [Side(Plan(host, guest, room, terms, way, addresses, pause))]
        sides += [Side(Plan(guest, host, room, None, way, addresses, pause))]
    try:
        for broker in brokers:
            broker.start()
        tally = _harass(sides, brokers, trouble, random, kills)
    finally:
        for broker in brokers:
            broker.kill()
        for side in sides:
            side.kill()
    for host_side, guest_side in zip(sides[::2], sides[1::2], strict=True):
        text = host_side.record.read_text(encoding="utf-8")
        game = read_record(text).game
        if text != guest_side.record.read_text(encoding="utf-8") or not game.outcome:
            raise Failed(f"unequal or unfinished: {host_side.plan.folder.name}")
        tally["drafts" if "\ndraw " in text else "deals"] += 1
        tally["actions"] += game.public.number
    for path in folder.glob(f"*/{MISHAPS}"):
        tally.update(path.read_text(encoding="utf-8").splitlines())
    return tally + Counter({f"games on {broker.name}": games for broker in brokers})


def _harass(
    sides: list[Side], brokers: list[LocalBroker], trouble: Trouble, random: Random, kills: int
) -> Counter[str]:
    tally = Counter[str]()
    for side in sides:
        side.start(random.getrandbits(32))
    began = time.monotonic()
    # Counted in ticks, so that a slow machine suffers no more often than a quick one.
    tick, broker_due = 0, random.randint(5, 15)
    while playing := [side for side in sides if not side.record.exists()]:
        time.sleep(TICK_SECONDS)
        if time.monotonic() - began > STUCK_SECONDS:
            raise Failed(f"stuck: {playing[0].plan.folder.name}")
        for side in sides:
            if side.process and side.process.exitcode:
                raise Failed(f"crashed: {side.plan.folder.name}")
        # Where processes load slowly, they would else be killed before they had ever moved.
        if not all(side.running for side in playing):
            continue
        for side in playing:
            if random.random() < KILL_CHANCE and tally["players killed"] < kills:
                side.kill()
                side.start(random.getrandbits(32))
                tally["players killed"] += 1
        if brokers and (tick := tick + 1) == broker_due and tally[trouble] < min(kills, 3):
            tally[trouble] += 1
            if trouble is Trouble.FROZEN:
                random.choice(brokers).freeze()
                continue
            (brokers[0].lose_store if trouble is Trouble.LOST_STORE else brokers[0].kill)()
            brokers[0].start()
            broker_due += random.randint(20, 50)
    return tally


def _soak(way: Way, options: argparse.Namespace) -> Counter[str]:
    random, tally = Random(options.seed), Counter[str]()
    for batch, done in enumerate(range(0, options.games, options.at_once)):
        trouble = list(Trouble)[batch % len(Trouble)]
        games = min(options.at_once, options.games - done)
        with tempfile.TemporaryDirectory() as folder:
            kills = KILLS_A_GAME * games
            tally += play_batch(Path(folder), games, way, trouble, random, options.pause, kills)
        print(f"{way}: {done + games} games", file=sys.stderr, flush=True)
    return tally


def main(command_line: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.remote.soak", description=__doc__)
    parser.add_argument("--way", type=Way, choices=list(Way), help="all three unless given")
    parser.add_argument("--games", type=int, default=100, help="for each way")
    parser.add_argument("--at-once", type=int, default=5, help="games played at a time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pause", type=float, default=0.08, help="mean seconds over a decision")
    options = parser.parse_args(command_line)
    if min(options.games, options.at_once) < 1 or options.pause < 0:
        parser.error("--games and --at-once must be above zero, and --pause not below")
    for way in [options.way] if options.way else Way:
        try:
            tally = _soak(way, options)
        except Failed as failure:
            print(f"{way}: {failure}", file=sys.stderr)
            return 1
        print(way, *(f"{count:6} {name}" for name, count in sorted(tally.items())), sep="\n")
    print("None lost, none stuck, and both sides' records equal.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
