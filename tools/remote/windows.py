"""Play an online game in two real windows by mouse, then two solo games, and compare their frames.

Needs Xvfb and xdotool. Each window has a display, and so a mouse, of its own.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import NamedTuple

import pygame
from pygame import Event

from engine import Seat, write_record
from game.remote.brokers import Broker
from game.remote.code import write_code
from game.scenes.online.service import Online
from game.scenes.play.play import PlayScene
from game.scenes.play.result import ResultScene
from tools.remote.local_broker import LocalBroker
from tools.remote.soak import hasty
from tools.robot import Point, Robot

FRAME_RATE = 60
LANGUAGES = {Seat.INVESTIGATOR: "en", Seat.ALPHA: "zh"}


class Frame(NamedTuple):
    """Milliseconds that a frame took, showing it included."""

    clock: float
    processor: float
    """Leaves out the waits for the disk and for other programs."""


class RealRobot(Robot):
    """Lives in real time, and gets its input from the X server."""

    def __init__(self, folder: Path, size: Point, **settings: object) -> None:
        self.frames: list[Frame] = []
        """Those of the table's animations, each from the frame that took the move in."""
        self._clock = pygame.Clock()
        super().__init__(folder, size, 1, painted=True, **settings)

    def send(self, *events: Event, seconds: float = 0.0) -> None:
        seconds = min(self._clock.tick(FRAME_RATE) / 1000, 0.1)
        scene, moving = self.scene, self.scene.busy
        clock, processor = time.perf_counter(), time.thread_time()
        self.loop.step([*events, *pygame.event.get()], seconds)
        clock, processor = time.perf_counter() - clock, time.thread_time() - processor
        if isinstance(scene, PlayScene) and (moving or scene.busy):
            self.frames.append(Frame(clock * 1000, processor * 1000))

    def wait(self, seconds: float = 0.1) -> None:
        for _ in range(max(1, round(seconds * FRAME_RATE))):
            self.send()

    def until(self, condition: Callable[[], object], step: float = 0) -> None:
        super().until(condition, step)

    def click_at(self, point: Point, button: int = pygame.BUTTON_LEFT) -> None:
        left, top = self.app.display.window.position
        self._xdotool("mousemove", left + point[0], top + point[1], "click", button)

    def type(self, text: str) -> None:
        self._xdotool("type", text)

    def _xdotool(self, *arguments: object) -> None:
        with subprocess.Popen(["xdotool", *map(str, arguments)]) as process:
            self.until(lambda: process.poll() is not None)
        self.wait()

    def play_to_the_end(self, random: Random) -> str:
        """Returns the game's record."""
        self.rest()
        while not isinstance(scene := self.scene, ResultScene):
            if step := next(filter(self.sees, ("ready", "end_turn")), None):
                self.click(step)
            elif isinstance(scene, PlayScene) and scene.deciding:
                self.play(hasty(self.view.game, random))
            self.rest()
        return write_record(scene.session.game)


@dataclass(frozen=True)
class Plan:
    folder: Path
    size: Point
    draft: bool
    seed: int
    broker: Broker | None
    """None for solo games."""


@contextmanager
def own_display(size: Point) -> Iterator[None]:
    """Open this process's windows on a new X server."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size[0] + 200}x{size[1] + 200}x24"]
    quiet = subprocess.DEVNULL  # It complains of each number that is in use.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=quiet, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            os.environ.update(DISPLAY=f":{number}", SDL_VIDEODRIVER="x11", SDL_AUDIODRIVER="dummy")
            yield
        finally:
            pygame.quit()
            server.terminate()


def go_online(robot: Robot, broker: Broker) -> None:
    robot.app.only_brokers = [broker]
    Online.of(robot.app).change(brokers=str(broker))
    robot.click("online", "agree")


def _meet(robot: Robot, seat: Seat, plan: Plan) -> None:
    """The Investigator invites, and the Alpha types the code."""
    note = plan.folder / "code.txt"
    if seat is Seat.INVESTIGATOR:
        robot.click("invite", ("draft", plan.draft), "get_code")
        (channel,) = Online.of(robot.app).lobby.channels.values()
        note.write_text(write_code(channel.match.file.code), encoding="utf-8")
    else:
        robot.click("join")
        robot.until(lambda: note.exists() and note.stat().st_size)
        robot.type(note.read_text(encoding="utf-8"))
        robot.until(lambda: robot.sees("accept_game"))
        robot.click("accept_game")


def _play(seat: Seat, plan: Plan) -> tuple[str, list[Frame]]:
    with own_display(plan.size):
        robot = RealRobot(plan.folder / seat, plan.size, language=LANGUAGES[seat])
        try:
            if plan.broker:
                go_online(robot, plan.broker)
                _meet(robot, seat, plan)
            else:
                robot.click("setup", ("mode", "solo"), ("seat", seat))
                robot.click(("draft", plan.draft), "start")
            return robot.play_to_the_end(Random(plan.seed)), robot.frames
        finally:
            robot.close()


def _play_both(plan: Plan) -> list[str]:
    """Prints the frames' times, and returns the two records."""
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        results = list(pool.map(_play, LANGUAGES, [plan, plan]))
    for seat, (_, frames) in zip(LANGUAGES, results, strict=True):
        print(f"{'online' if plan.broker else 'solo'}, {seat}: {len(frames)} frames")
        for name, times in zip(Frame._fields, zip(*frames, strict=True), strict=True):
            cuts = quantiles(times, n=100)
            figures = ", ".join(f"{share}% {cuts[share - 1]:.1f} ms" for share in (50, 95, 99))
            print(f"  {name}: {figures}", flush=True)
    return [record for record, _ in results]


def main(command_line: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.remote.windows", description=__doc__)
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("W", "H"))
    parser.add_argument("--draft", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(command_line)
    terms = tuple(options.size), options.draft, options.seed
    with tempfile.TemporaryDirectory() as folder:
        broker = LocalBroker(Path(folder, "broker"))
        try:
            broker.start()
            one, other = _play_both(Plan(Path(folder), *terms, broker.address))
        finally:
            broker.kill()
        if one != other:
            print(f"The records differ:\n{one}\n{other}", file=sys.stderr)
            return 1
        print(f"Both windows reached the end through {broker.name}, with equal records.")
        _play_both(Plan(Path(folder, "solo"), *terms, None))
    return 0


if __name__ == "__main__":
    sys.exit(main())
