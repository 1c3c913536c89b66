"""A short run of the monkey, and proof that it would notice a fault."""

from dataclasses import replace

import pytest

from engine import Card
from tests.game.seating import sit
from tools.monkey import Monkey, main
from tools.robot import Robot


def test_random_use_finds_no_fault(capsys):
    assert main(["--inputs", "800", "--seed", "1"]) == 0
    assert "PlayScene" in capsys.readouterr().out


def test_it_notices_wolves_in_the_investigators_view(tmp_path):
    robot = sit(Robot(tmp_path), "omen chief; use piper")
    robot.table.view = replace(robot.view, wolves=(Card.GUARD, Card.SEER))
    with pytest.raises(AssertionError, match="wolves"):
        Monkey(robot, seed=0).act()
    robot.close()
