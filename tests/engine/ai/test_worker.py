import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor, wait
from random import Random

import psutil
import pytest

from engine import Game
from engine.ai import Level, worker
from engine.ai.opponent import choose
from engine.ai.worker import Worker
from tests.engine.ai import tasks

GAME = Game.shuffled(Random(1))


@pytest.fixture(scope="module")
def thinker():
    with Worker() as thinker:
        yield thinker


def test_it_answers_as_the_same_call_would_here(thinker):
    job = thinker.submit(choose, GAME, level=Level.HARD, seed=4)
    assert job.result() == choose(GAME, Level.HARD, 4)
    assert job.done()


def test_a_public_game_arrives_without_its_wolves_and_jobs_keep_their_own_answers(thinker):
    public = thinker.submit(tasks.echo, GAME.public, value=1)
    full = thinker.submit(tasks.echo, GAME, value=2)
    assert (full.result(), public.result()) == (("Game", 2), ("PublicGame", 1))


def test_it_runs_on_one_thread_at_a_lower_priority(thinker):
    threads, niceness = thinker.submit(tasks.conditions, GAME).result()
    assert threads == "1"
    assert niceness is None or niceness == min(os.nice(0) + 5, 19)


def test_a_cancelled_answer_is_never_delivered(thinker):
    stale = thinker.submit(tasks.echo, GAME, value="stale")
    stale.cancel()
    assert thinker.submit(tasks.echo, GAME, value="new").result() == ("Game", "new")
    assert stale.cancelled()


def begin_endless_task(thinker, sign):
    future = thinker.submit(tasks.forever, sign)
    while not sign.exists():
        assert not wait([future], 0.01).done
    return future


def test_a_cancelled_task_that_never_ends_does_not_hold_up_the_next(thinker, monkeypatch, tmp_path):
    monkeypatch.setattr(worker, "_GRACE_SECONDS", 0.01)
    assert begin_endless_task(thinker, tmp_path / "begun").cancel()
    assert thinker.submit(tasks.echo, GAME).result() == ("Game", None)


def test_a_task_that_raises_is_reported_with_its_cause(thinker):
    with pytest.raises(RuntimeError, match="no such luck"):
        thinker.submit(tasks.fail, GAME).result()


def test_a_task_whose_process_dies_is_run_again_in_a_new_one(thinker, tmp_path):
    assert thinker.submit(tasks.die, tmp_path, times=1).result() == "survived"
    psutil.Process(thinker.pid).kill()  # And so is one that finds the process dead.
    assert thinker.submit(tasks.echo, GAME).result() == ("Game", None)


def test_a_task_that_kills_every_process_fails_alone(thinker, tmp_path):
    doomed, waiting = thinker.submit(tasks.die, tmp_path, times=9), thinker.submit(tasks.echo, GAME)
    assert isinstance(doomed.exception(), BrokenExecutor)
    assert waiting.result() == ("Game", None)


def test_closing_in_mid_task_leaves_no_process(thinker, tmp_path):
    future = begin_endless_task(thinker, tmp_path / "begun")
    pid = thinker.pid
    thinker.close()
    assert not psutil.pid_exists(pid)
    assert future.cancelled()


PARENT = """
import random, sys
from engine import Game
from engine.ai.worker import Worker
from game.session.tasks import choose
from tests.engine.ai.tasks import forever
thinker, game = Worker(), Game.shuffled(random.Random(1))
thinker.submit(choose, game, level="hard", seed=1).result()
thinker.submit(forever)
print(thinker.pid, "numpy" in sys.modules or "pygame" in sys.modules, flush=True)
sys.stdin.read()
"""


def test_the_parent_loads_no_numpy_and_the_child_does_not_outlive_it():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        pid, heavy = parent.stdout.readline().split()
        assert psutil.pid_exists(int(pid))
        parent.kill()
        # The child shares this pipe, which therefore ends only when the child has gone too.
        assert parent.communicate(timeout=60)[0] == ""
    assert heavy == "False"
