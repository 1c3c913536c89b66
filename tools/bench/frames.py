"""How long a frame takes, in processor time unless another process is the question."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import cast

import pygame

from engine import Card, Game, PublicGame, Seat, read_record, write_record
from engine.ai import Level
from game.look.cache import forget_all
from game.scenes.play.play import PlayScene
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session import tasks
from game.table.board import cards, cloth
from game.table.layout import layout_for
from tools.bench.samples import against_ai, at_the_table, sample_game
from tools.robot import Robot

_FRAME = 1 / 60


def _timed(work: Callable[[], object], clock: Callable[[], float] = time.thread_time) -> float:
    start = clock()
    work()
    return (clock() - start) * 1000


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


def _replay(robot: Robot, seat: Seat) -> Iterator[tuple[str, Callable[[], None]]]:
    """The sample game and its end screen from one seat: what each frame shows, and all its work."""
    app, game = robot.app, sample_game()
    session = against_ai(game.rewound(1), seat)
    app.stack.go(scene := PlayScene(app, session, seat))
    scene.preload(app.metrics, app.size)
    table = scene.table

    def frame(position: PublicGame | None = None) -> None:
        if position:
            table.show(replace(table.view, public=position))
        # Not the scene's own update, in which the AI would move.
        for part in cast("Scene", app.stack.top).parts:
            part.update(_FRAME)
        app.stack.life.update(_FRAME)
        app.draw()

    app.draw()
    for position in game.public.history()[2:]:
        scene.runner.set_game(Game(position, game.wolves))
        yield "first", partial(frame, position)
        while clip := table.animator.clip:
            yield clip.caption.key.split(".")[1], frame
    if game.outcome:
        Screen.RESULT.go(app, against_ai(game, seat), game.outcome)
        app.stack.top.preload(app.metrics, app.size)
        while app.stack.top.stirring:
            yield "story", frame


def animation(folder: Path) -> Iterator[str]:
    """Every frame of a game from each seat, with the baseline timed between them."""
    for size, seats in (((1920, 1080), [*Seat]), ((3840, 2160), [Seat.ALPHA])):
        times, bare = defaultdict(list), []
        for seat in seats:
            forget_all()
            robot = Robot(folder, size)
            baseline = _blit_nine_cards(robot)
            for name, frame in _replay(robot, seat):
                times[name].append(_timed(frame))
                bare.append(_timed(baseline))
            robot.close()
        busiest = max(times.keys() - {"first"}, key=lambda name: median(times[name]))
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
    for frame, (_, work) in enumerate(_replay(robot, Seat.ALPHA)):
        if frame % 240 < 120 and (job is None or job.done()):
            position = game.rewound(frame % game.public.number)
            job = worker.submit(tasks.choose, position, level=Level.EXPERT, seed=frame)
        times[job is not None and not job.done()].append(_timed(work, time.perf_counter))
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
