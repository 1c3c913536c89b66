"""A short run of the monkey, and proof that it would notice a fault."""

import socket
from dataclasses import replace

import pytest

from engine import Card, Seat
from game.remote.brokers import Broker
from game.remote.mailbox import Mailbox
from tests.game.seating import sit
from tools.monkey import Monkey, main
from tools.robot import Robot


def test_random_use_finds_no_fault(capsys):
    assert main(["--inputs", "120", "--seed", "1"]) == 0
    assert "120 inputs" in capsys.readouterr().out


def test_random_use_of_the_table_finds_no_fault(tmp_path):
    monkey = Monkey(sit(Robot(tmp_path), "omen chief; use piper", open_table=True), seed=1)
    monkey.run(120)
    monkey.robot.close()
    assert monkey.scenes["PlayScene"] > 10


def test_a_run_against_the_ai_is_repeated_exactly_from_its_seed(tmp_path):
    def run(folder):
        robot = sit(Robot(tmp_path / folder), "omen chief; use piper", ai=Seat.ALPHA)
        monkey = Monkey(robot, seed=3)
        monkey.machine.disk_full = True
        robot.click_at(robot.place("novote"))
        monkey.run(25)
        robot.close()
        return monkey.checksum, monkey.moments

    checksum, moments = run("first")
    assert run("second") == (checksum, moments)
    assert moments["on a full disk"]


def test_a_fault_comes_with_the_command_that_repeats_it(monkeypatch):
    monkeypatch.setattr(Monkey, "_check", lambda self, painted: 1 / (3 - self.scenes.total()))
    with pytest.raises(ZeroDivisionError, match="--seed 7 --inputs 3"):
        main(["--seed", "7"])


def test_reaching_for_a_broker_is_a_fault(tmp_path):
    robot = Robot(tmp_path)
    with (
        socket.create_server(("127.0.0.1", 0)) as ours,
        Monkey(robot, 0).machine.running(robot.app),
        pytest.raises(AssertionError, match="broker"),
    ):
        Mailbox([Broker(*ours.getsockname())])
    robot.close()


def test_it_notices_wolves_in_the_investigators_view(tmp_path):
    robot = sit(Robot(tmp_path), "omen chief; use piper")
    robot.table.view = replace(robot.view, wolves=(Card.GUARD, Card.SEER))
    with pytest.raises(AssertionError, match="wolves"):
        Monkey(robot, seed=0).act()
    robot.close()
