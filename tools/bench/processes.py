"""What the whole program costs: its start, its idling and its memory."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from random import Random
from statistics import median

import psutil

from engine import Game, Seat
from engine.ai import Level
from game.display import Display
from game.preloader import Preloader
from game.scenes import routes
from game.scenes.play.play import PlayScene
from game.session import tasks
from game.session.session import Player, Session
from game.sound import Speaker
from tools.bench.samples import against_ai, at_the_table, sample_game
from tools.robot import Robot

_EMPTY_WINDOW = """
import os, pygame, pygame_gui
pygame.display.init(); pygame.font.init()
window = pygame.Window("", (1280, 720)); surface = window.get_surface()
pygame_gui.UIManager(surface.size).draw_ui(surface); window.flip()
os._exit(0)
"""
_TITLE = """
import os
from game.display import Display
from game.main import main
flip = Display.flip
Display.flip = lambda display: (flip(display), os._exit(0))
main([])
"""
_STARTS = 15
_IDLE_SECONDS = 10


def start(folder: Path) -> Iterator[str]:
    """From starting Python to the first frame, taking turns with the baseline."""
    environment = os.environ | {"WEREWOLF_VILLAGE_HOME": str(folder)}
    # As on a player's machine, modules are compiled once and not at every start.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    Robot(folder, (1280, 720)).close()
    times: dict[str, list[float]] = {_EMPTY_WINDOW: [], _TITLE: []}
    used: dict[str, list[float]] = {_EMPTY_WINDOW: [], _TITLE: []}
    for _ in range(_STARTS):
        for code, taken in times.items():
            began, before = time.perf_counter(), sum(os.times()[2:4])
            subprocess.run(
                [sys.executable, "-c", code], env=environment, check=True, capture_output=True
            )
            taken.append((time.perf_counter() - began) * 1000)
            used[code].append((sum(os.times()[2:4]) - before) * 1000)
    empty, title = map(median, times.values())
    yield f"title {title:.0f} ms, empty pygame_gui window {empty:.0f} ms, {title / empty:.2f}x"
    empty, title = map(median, used.values())
    if empty:  # Windows does not count a child's processor time.
        yield f"in processor time {title:.0f} ms and {empty:.0f} ms, {title / empty:.2f}x"


def _family() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def _run_for(robot: Robot, seconds: float) -> None:
    robot.app.running = True
    threading.Timer(seconds, robot.app.quit).start()
    robot.loop.run()


def opening(folder: Path) -> Iterator[str]:
    """The longest that the real loop shows nothing new while a table opens at 1080p."""
    from unittest.mock import patch  # It loads 5 MB, which `memory` would count as the game's.

    robot = Robot(folder, (1920, 1080))
    app, flip = robot.app, robot.app.display.flip
    shown: list[tuple[float, float]] = []

    def note() -> None:
        shown.append((time.process_time(), time.perf_counter()))

    def noting_flip() -> None:
        flip()
        note()
        if not app.stack.stale:
            app.quit()

    for name in ("first", "again"):
        shown.clear()
        app.running = True
        with patch.object(app.display, "flip", noting_flip):
            note()
            routes.take_seats(app, against_ai(sample_game().rewound(2), Seat.INVESTIGATOR))
            robot.loop.run()
        (used, waited), whole = zip(*shown, strict=True), shown[-1][0] - shown[0][0]
        cpu, wall = (1000 * max(b - a for a, b in pairwise(each)) for each in (used, waited))
        yield (
            f"{name}: longest stop {cpu:.0f} ms of processor time, {wall:.0f} ms by the clock; "
            f"the whole opening {1000 * whole:.0f} ms of processor time"
        )
    robot.close()


def idle(folder: Path) -> Iterator[str]:
    """The real loop at 1080p, with the ambience playing and the AI's process waiting."""
    from unittest.mock import patch

    robot = Robot(folder, (1920, 1080))
    app, night = robot.app, sample_game().rewound(12)
    app.speaker = Speaker(1, 1)
    app.worker.submit(tasks.choose, night, level=Level.EASY, seed=0).result()
    for place, in_front in product(("title", "table"), (True, False)):
        if place == "table":
            app.stack.go(PlayScene(app, at_the_table(night), night.table.to_move))
        with patch.object(Display, "focused", in_front):
            _run_for(robot, 4)
            before = sum(sum(each.cpu_times()[:2]) for each in _family())
            _run_for(robot, _IDLE_SECONDS)
            used = sum(sum(each.cpu_times()[:2]) for each in _family()) - before
        where = "in front" if in_front else "behind"
        yield f"{place}, {where}: {100 * used / _IDLE_SECONDS:.1f}% of one core"
    robot.close()


def _await_action(robot: Robot, scene: PlayScene) -> None:
    game = scene.session.game
    robot.until(lambda: robot.scene is not scene or scene.session.game is not game)


def memory(folder: Path) -> Iterator[str]:
    """Resident memory of all processes at 1080p. Expert plays in every tenth game."""
    robot, random = Robot(folder, (1920, 1080)), Random(0)
    robot.app.speaker = Speaker(1, 1)

    preloader, most = Preloader(robot.app), 0

    def sizes() -> list[int]:
        return [round(each.memory_info().rss / 1e6) for each in _family()]

    def megabytes() -> str:
        now = sizes()
        return f"{sum(now)} MB ({' + '.join(map(str, now))})"

    for played in range(20):
        levels = Level.NORMAL if played % 10 else Level.EXPERT, Level.NORMAL
        players = {seat: Player(level=level) for seat, level in zip(Seat, levels, strict=True)}
        routes.take_seats(robot.app, Session(Game.shuffled(random), players, seed=played))
        preloader.prepare()
        # Action by action, since the robot gives up on any one wait after a minute.
        while isinstance(scene := robot.scene, PlayScene):
            _await_action(robot, scene)
            preloader.prepare()
            most = max(most, sum(sizes()))
        if played + 1 in (1, 10, 15, 20):
            yield f"after {played + 1} games: {megabytes()}; at most {most} MB in play"
    robot.app.stack.go(PlayScene(robot.app, at_the_table(sample_game().rewound(12)), Seat.ALPHA))
    for resized in range(1, 21):
        smaller = random.randint(1024, 1920), random.randint(600, 1080)
        robot.resize(smaller if resized % 10 else (1920, 1080))
        preloader.prepare()
        if resized % 10 == 0:
            yield f"after {resized} resizes: {megabytes()}"
    robot.close()
