"""How long a frame takes to draw."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import pygame

from engine import Card, Seat, read_record, write_record
from engine.ai import Level
from game.scenes.play.play import PlayScene
from game.session import tasks
from game.table.board import cards, cloth
from game.table.layout import layout_for
from tools.bench.samples import at_the_table, sample_game
from tools.robot import Robot

_FRAME = 1 / 60


def _timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def _draw(robot: Robot) -> float:
    return _timed(robot.app.draw)


def _blit_nine_cards(robot: Robot) -> Callable[[], None]:
    metrics, surface, deck = robot.app.metrics, robot.app.display.surface, sample_game().table.deck
    layout = layout_for(metrics, surface.size)
    background = cloth.picture(layout, surface.size, night=False)
    faces = [cards.upright(metrics, card, deck[card], cards.Appearance.LIVING) for card in Card]

    def blit() -> None:
        surface.blit(background)
        for cell, face in enumerate(faces):
            surface.blit(face, layout.card(cell))

    return blit


def _replay(robot: Robot) -> Iterator[str]:
    """Act out the whole sample game in the Alpha's view, yielding before each frame."""
    game = sample_game()
    robot.app.stack.go(PlayScene(robot.app, at_the_table(game.rewound(1)), Seat.ALPHA))
    table = robot.table
    table.preload(robot.app.metrics, robot.app.size)
    for position in game.public.history()[2:]:
        # As in play, each action starts from a table at rest, and cannot be painted ahead.
        _draw(robot)
        table.show(replace(table.view, public=position))
        while clip := table.animator.clip:
            yield clip.caption.key.split(".")[1]
            table.animator.update(_FRAME * 1000)


def animation(folder: Path) -> Iterator[str]:
    """Every animation of a game, with the baseline timed between its frames."""
    for size in ((1920, 1080), (3840, 2160)):
        robot = Robot(folder, size)
        baseline, times, bare = _blit_nine_cards(robot), defaultdict(list), []
        for name in _replay(robot):
            times[name].append(_draw(robot))
            bare.append(_timed(baseline))
        robot.close()
        busiest = max(times, key=lambda name: median(times[name]))
        every = [each for frames in times.values() for each in frames]
        late = sum(each > 16 for each in every)
        yield (
            f"{size[1]}p: busiest ({busiest}) {median(times[busiest]):.2f} ms, baseline "
            f"{median(bare):.2f} ms, {median(times[busiest]) / median(bare):.2f}x; slowest of "
            f"{len(every)} frames {max(every):.1f} ms, {late} over 16 ms"
        )


def thinking(folder: Path) -> Iterator[str]:
    """A 60 Hz animation at 1080p, by turns with and without expert at work in its process."""
    robot = Robot(folder, (1920, 1080))
    worker, game = robot.app.worker, sample_game()
    worker.submit(tasks.choose, game.rewound(1), level=Level.EXPERT, seed=0).result()
    times: dict[bool, list[float]] = {False: [], True: []}
    clock, job = pygame.Clock(), None
    for frame, _ in enumerate(_replay(robot)):
        if frame % 240 < 120 and (job is None or job.done()):
            position = game.rewound(frame % game.public.number)
            job = worker.submit(tasks.choose, position, level=Level.EXPERT, seed=frame)
        times[job is not None and not job.done()].append(_draw(robot))
        clock.tick(60)
    robot.close()
    for name, measure in (
        ("median", median),
        ("95th percentile", lambda each: quantiles(each, n=20)[-1]),
    ):
        alone, beside = measure(times[False]), measure(times[True])
        yield f"{name} {beside:.2f} ms with expert, {alone:.2f} ms without, {beside / alone:.2f}x"


def length(folder: Path) -> Iterator[str]:
    """The table at rest, and reading the record, for a game of 5 rounds and one of 50."""
    robot = Robot(folder, (1920, 1080))
    for quiet_rounds in (0, 45):
        whole = sample_game(quiet_rounds)
        game, record = whole.rewound(whole.public.number - 2), write_record(whole)
        robot.app.stack.go(PlayScene(robot.app, at_the_table(game), Seat.INVESTIGATOR))
        drawing = median(_draw(robot) for _ in range(60))
        loading = median(_timed(partial(read_record, record)) for _ in range(9))
        yield f"{whole.public.number} actions: draws in {drawing:.2f} ms, loads in {loading:.1f} ms"
    robot.close()
