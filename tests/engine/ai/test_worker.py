import os
import subprocess
import sys
from random import Random

import psutil
import pytest

from engine import Game
from engine.ai import Level, worker
from engine.ai.opponent import choose
from engine.ai.worker import Worker, WorkerDied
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
    assert not stale.done()
    with pytest.raises(WorkerDied, match="cancelled"):
        stale.result()


def test_a_cancelled_job_that_never_ends_does_not_hold_up_the_next(thinker, monkeypatch):
    monkeypatch.setattr(worker, "_CANCEL_SECONDS", 0.01)
    endless = thinker.submit(tasks.forever, GAME)
    assert not endless.done()
    endless.cancel()
    assert thinker.submit(tasks.echo, GAME).result() == ("Game", None)


def test_a_task_that_raises_is_reported_with_its_cause(thinker):
    with pytest.raises(WorkerDied, match="no such luck"):
        thinker.submit(tasks.fail, GAME).result()


def test_a_killed_process_fails_its_job_and_is_replaced(thinker):
    doomed = thinker.submit(tasks.forever, GAME)
    waiting = thinker.submit(tasks.echo, GAME)
    psutil.Process(thinker.pid).kill()
    with pytest.raises(WorkerDied, match="died"):
        doomed.result()
    assert waiting.result() == ("Game", None)


def test_closing_in_mid_thought_leaves_no_process(thinker):
    job = thinker.submit(tasks.forever, GAME)
    pid = thinker.pid
    thinker.close()
    assert not psutil.pid_exists(pid)
    with pytest.raises(WorkerDied, match="closed"):
        job.result()


PARENT = """
import random, sys
from engine import Game
from engine.ai.worker import Worker
from game.session.tasks import choose
from tests.engine.ai.tasks import forever
thinker, game = Worker(), Game.shuffled(random.Random(1))
thinker.submit(choose, game, level="hard", seed=1).result()
thinker.submit(forever, game)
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
