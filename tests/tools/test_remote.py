"""`python -m tools.remote`, and a short form of its long run, on a real broker on loopback."""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from engine import read_record
from game.remote.code import read_code
from tools.remote.__main__ import main
from tools.remote.local_broker import LocalBroker
from tools.remote.soak import Trouble, play_batch
from tools.remote.unlucky import Way


@pytest.fixture
def broker(tmp_path):
    broker = LocalBroker(tmp_path / "broker")
    broker.start()
    yield broker
    broker.kill()


def test_a_host_that_is_killed_resumes_and_both_print_the_same_full_record(broker, tmp_path, capfd):
    command, root = [sys.executable, "-m", "tools.remote"], Path(__file__).parents[2]
    flags, data = ["--broker", str(broker.address), "--level", "easy"], ["--data", str(tmp_path)]
    options = {"cwd": root, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "host", "--draft", *flags, *data], **options) as host:
        code = host.stdout.readline()
        host.kill()
    with subprocess.Popen([*command, "resume", *data], **options) as host:
        try:
            assert main(["join", *code.split("-"), *flags, "--name", "小波"]) == 0
            again, record = host.communicate(timeout=120)[0].split("\n", 1)
        finally:
            host.kill()
    assert (host.returncode, read_code(again)) == (0, read_code(code))
    assert record == capfd.readouterr().out
    assert read_record(record).game.outcome


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["join", "1234567890124"], "digit of this code is wrong"),
        (["join", "1234567890123", "--wait", "0"], "No game has this code|Relay 127.0.0.1"),
        (["resume"], "no such game"),
        (["host", "--deck", "missing.toml"], "file"),
    ],
)
def test_what_cannot_be_played_gets_a_message(words, message, broker, capsys):
    assert main([*words, "--broker", str(broker.address)]) == 2
    assert re.search(message, capsys.readouterr().err)


def test_no_broker_is_ever_assumed(capsys):
    with pytest.raises(SystemExit):
        main(["host"])
    assert "--broker" in capsys.readouterr().err


@pytest.mark.parametrize("way", Way)
def test_a_game_survives_killed_players_and_lost_messages(way, tmp_path):
    tally = play_batch(tmp_path, 1, way, Trouble.LOST_STORE, Random(1), pause=0.03, kills=1)
    assert (tally["deals"], tally["players killed"]) == (1, 1)
