"""The real app, worked by a robot."""

import logging
from functools import lru_cache

import pytest

from engine.ai.worker import Worker
from game.look import art
from tools.robot import Robot


class SharedWorker(Worker):
    """Keeps an idle process for the next window: starting one takes longer than most tests."""

    def close(self):
        if not all(future.done() for future in self.unfinished):
            super().close()


@pytest.fixture(scope="session")
def _shared_worker():
    worker = SharedWorker()
    yield worker
    Worker.close(worker)


@pytest.fixture(scope="session")
def _art_is_drawn_once():
    """A resize empties the game's caches, and later windows would draw the same SVGs again."""
    drawn = lru_cache(maxsize=4000)(art.rasterise)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(art, "rasterise", lambda svg, size: drawn(svg, tuple(size)).copy())
        yield


@pytest.fixture
def start(request, tmp_path, caplog, monkeypatch, _shared_worker, _art_is_drawn_once):
    """Starts copies of the game on one data folder.

    The test fails if any text does not fit, or if an error is logged that it did not take away.
    """
    robots, painted = [], bool(request.node.get_closest_marker("pixels"))
    if not request.node.get_closest_marker("own_process"):
        monkeypatch.setattr("game.app.App.worker", _shared_worker)

    def begin(size=(1280, 720), folder=tmp_path, **settings):
        robots.append(Robot(folder, size, painted=painted, **{"animation_speed": 0} | settings))
        return robots[-1]

    yield begin
    for robot in robots:
        robot.close()
    assert [log.read_text(encoding="utf-8") for log in tmp_path.rglob("*.log")] == []
    warnings = [each for each in caplog.get_records("call") if each.levelno >= logging.WARNING]
    assert [each.getMessage() for each in warnings] == []


@pytest.fixture
def robot(start):
    return start()
