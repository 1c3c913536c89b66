"""Kill a process at random moments while it plays and saves, and see what is lost."""

import argparse
import multiprocessing
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from engine import Game, Seat
from engine.ai import Level
from game.session.session import Player, Session
from game.storage import Storage

PLAYERS = {Seat.ALPHA: Player("Ann"), Seat.INVESTIGATOR: Player(level=Level.EASY)}
LONGEST_LIFE_SECONDS = 0.1

Promises = dict[str, list[str]]
"""By game id, the actions that a process has reported as saved."""


class Lost(Exception):
    """More was lost than the decision in hand."""


def play_and_save(folder: Path, seed: int, reports: Connection) -> None:
    """Continue the unfinished game, and then new ones, reporting after each save."""
    random, storage = Random(seed), Storage(folder)
    unfinished = storage.list_saves().unfinished
    session = storage.load(unfinished[0]) if unfinished else None
    while True:
        if session is None or session.game.outcome:
            session = Session(Game.shuffled(random, draft=random.random() < 0.5), PLAYERS)
        else:
            session = replace(session, game=session.game.play(random.choice(session.game.legal())))
        storage.save(session)
        reports.send({session.id: _actions(session)})
        storage.save_settings(replace(storage.settings, effects_volume=random.random()))


def kill_once(folder: Path, random: Random) -> Promises:
    context = multiprocessing.get_context("spawn")
    reports, sender = context.Pipe(duplex=False)
    process = context.Process(target=play_and_save, args=(folder, random.getrandbits(32), sender))
    process.start()
    sender.close()
    try:
        promises: Promises = reports.recv()
        time.sleep(random.uniform(0, LONGEST_LIFE_SECONDS))
    finally:
        process.kill()
        process.join()
    with reports, suppress(EOFError, OSError):
        while True:
            promises.update(reports.recv())
    return promises


def inspect(folder: Path, promises: Promises) -> None:
    """Raises `Lost` unless everything that was reported as saved is there, once, and whole."""
    storage = Storage(folder)
    saves = storage.list_saves()
    if problems := [*storage.problems(), *(save.problem for save in saves.damaged)]:
        raise Lost(problems[0])
    games = {saved.id: saved for saved in saves.unfinished + saves.finished}
    if len(games) != len(saves.unfinished + saves.finished):
        raise Lost("A game was split in two.")
    if {saved.id for saved in saves.finished} - set(storage.statistics().results):
        raise Lost("A finished game was not counted.")
    for game_id, actions in promises.items():
        if game_id not in games:
            raise Lost(f"Game {game_id} is gone.")
        if _actions(storage.load(games[game_id]))[: len(actions)] != actions:
            raise Lost(f"Game {game_id} lacks a decision that was saved.")


def run(folder: Path, kills: int, seed: int) -> Counter[str]:
    random = Random(seed)
    counts = Counter[str]()
    promises: Promises = {}
    for _ in range(kills):
        latest = kill_once(folder, random)
        counts["kills"] += 1
        counts["in the middle of a write"] += any(folder.rglob(".draft"))
        inspect(folder, latest)
        promises.update(latest)
    inspect(folder, promises)
    counts["games"] = len(promises)
    counts["decisions"] = sum(map(len, promises.values()))
    return counts


def _actions(session: Session) -> list[str]:
    return [str(action) for action in session.game.public.actions()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.crash", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = run(Path(folder), arguments.kills, arguments.seed)
    print(", ".join(f"{count} {name}" for name, count in counts.items()))
    print("No saved decision was lost, and no file was damaged.")


if __name__ == "__main__":
    main()
