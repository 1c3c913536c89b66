"""The real app, worked by a robot."""

import logging

import pytest

from tools.robot import Robot


@pytest.fixture
def start(tmp_path, caplog):
    """Starts copies of the game on one data folder.

    The test fails if any text does not fit, or if an error is logged that it did not take away.
    """
    robots = []

    def begin(size=(1280, 720), folder=tmp_path, **settings):
        robots.append(Robot(folder, size, **{"animation_speed": 0} | settings))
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
