"""Thinks in another process, so that the window stays smooth. Loads neither numpy nor pygame.

A frozen program must call `multiprocessing.freeze_support()` before anything else.
"""

from __future__ import annotations

import io
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Generic, ParamSpec, Self, TypeVar, cast

from engine import Game, PublicGame, read_record, write_record

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# A cancelled job may finish for this long. After that it is quicker to start a new process.
_CANCEL_SECONDS = 1.0
_BELOW_NORMAL_ON_WINDOWS = 0x4000

P = ParamSpec("P")
R = TypeVar("R")


def use_one_thread() -> None:
    """Keep numpy to one core, in this process if it is not loaded yet, and in its children."""
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))


class WorkerDied(Exception):
    """A job has no answer: its process died, its task raised, or it was cancelled."""


class _Pickler(pickle.Pickler):
    """Sends a game as its record, which is far smaller than its whole history."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Game | PublicGame):
            return _read_game, (write_record(value),)
        return NotImplemented


def _read_game(record: str) -> Game | PublicGame:
    return read_record(record).game


class Job(Generic[R]):
    """A task handed to a `Worker`. Jobs move on whenever any of them is asked about."""

    def __init__(self, worker: Worker, request: bytes) -> None:
        self._worker, self._request = worker, request
        self._answer: tuple[bool, Any] | None = None
        self._cancelled_at: float | None = None

    def done(self) -> bool:
        """Whether `result` would return or raise at once. Never true of a cancelled job."""
        self._worker._tend()
        return self._answer is not None and self._cancelled_at is None

    def result(self) -> R:
        """The task's value, waiting for it if need be. Raises `WorkerDied`."""
        if self._cancelled_at is not None:
            raise WorkerDied("the job was cancelled")
        while self._answer is None:
            self._worker._tend(wait=0.05)
        succeeded, value = self._answer
        if not succeeded:
            raise WorkerDied(value)
        return cast("R", value)

    def cancel(self) -> None:
        """Make sure that the answer is never delivered."""
        if self._cancelled_at is None:
            self._cancelled_at = time.monotonic()


class Worker:
    """One long-lived process that runs jobs in order. Use it from one thread."""

    def __init__(self) -> None:
        self._child: tuple[BaseProcess, Connection] | None = None
        self._running: Job[Any] | None = None
        self._waiting: deque[Job[Any]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        """The process's id, while there is one."""
        return self._child[0].pid if self._child else None

    def warm_up(self) -> None:
        """Start the process now, so that the first job does not wait for numpy to load."""
        with suppress(OSError):  # The first job will try again, and report it.
            self._connect()

    def submit(self, task: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Job[R]:
        """Have a module-level function called with these arguments, which must pickle."""
        request = io.BytesIO()
        _Pickler(request).dump((task, args, kwargs))
        job = Job[R](self, request.getvalue())
        self._waiting.append(job)
        self._tend()
        return job

    def close(self) -> None:
        """End the process. Unfinished jobs fail, and a later `submit` starts a new process."""
        while self._waiting:
            self._waiting.pop()._answer = False, "the worker was closed"
        self._stop("the worker was closed")

    def _tend(self, wait: float = 0) -> None:
        if self._running and self._child:
            self._collect(self._running, *self._child, wait)
        while self._waiting and not self._running:
            job = self._waiting.popleft()
            if job._cancelled_at is None:
                self._running = job
                try:
                    self._connect().send_bytes(job._request)
                except OSError as error:
                    self._stop(f"the process could not be reached: {error}")

    def _collect(self, job: Job[Any], process: BaseProcess, pipe: Connection, wait: float) -> None:
        try:
            if pipe.poll(wait):
                job._answer, self._running = pipe.recv(), None
                if job._answer and not job._answer[0]:
                    self._stop("its task raised")
            elif not process.is_alive() and not pipe.poll():
                self._stop("the process died")
            elif (
                self._waiting
                and time.monotonic() - (job._cancelled_at or float("inf")) > _CANCEL_SECONDS
            ):
                self._stop("the job was cancelled")
        except (EOFError, OSError):
            self._stop("the process died")

    def _connect(self) -> Connection:
        if self._child and not self._child[0].is_alive():
            # It died while idle, so no job has been lost.
            self._child[1].close()
            self._child = None
        if not self._child:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), name="thinker", daemon=True)
            with theirs:
                process.start()
            self._child = process, ours
        return self._child[1]

    def _stop(self, reason: str) -> None:
        if self._running:
            self._running._answer, self._running = (False, reason), None
        if self._child:
            (process, pipe), self._child = self._child, None
            process.kill()
            process.join()
            process.close()
            pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    use_one_thread()
    _lower_priority()
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()

    from engine.ai.opponent import prepare

    prepare()
    while True:
        request = requests.get()
        try:
            task, args, kwargs = pickle.loads(request)
            pipe.send((True, task(*args, **kwargs)))
        except Exception:  # noqa: BLE001  # The parent raises it as WorkerDied.
            pipe.send((False, traceback.format_exc()))


def _listen(pipe: Connection, requests: queue.SimpleQueue[bytes]) -> None:
    """Take requests at once, so that the parent never waits to send, and notice if it is gone."""
    try:
        while True:
            requests.put(pipe.recv_bytes())
    finally:
        os._exit(0)


def _lower_priority() -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            import ctypes

            kernel = ctypes.windll.kernel32
            kernel.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL_ON_WINDOWS)
        else:
            os.nice(5)
