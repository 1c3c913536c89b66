"""Runs the AI in another process, so that the window stays smooth. Loads neither numpy nor pygame.

A frozen program must call `multiprocessing.freeze_support()` before anything else.
"""

import io
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import suppress
from threading import Event, Thread
from typing import Any, ParamSpec, Self, TypeVar

from engine import Game, PublicGame, read_record, write_record
from engine.memory import release_freed_memory

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# A task is given to this many processes in turn, if each of them dies.
_TRIES = 3
# A cancelled task may run on for this long, since a new process has lost its caches.
_GRACE_SECONDS = 1.0
_BELOW_NORMAL_ON_WINDOWS = 0x4000

P = ParamSpec("P")
R = TypeVar("R")


def use_one_thread() -> None:
    """Keep numpy to one core, in this process if it is not loaded yet, and in its children."""
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))


class Worker:
    """One long-lived process that runs tasks in order. Use it from one thread.

    A `ProcessPoolExecutor` cannot stop a task that it has begun, and fails all its tasks when the
    process dies. So tasks queue for a thread, which hands them over one at a time.
    """

    def __init__(self) -> None:
        self.pid: int | None = None
        """The process's id, once it has started."""
        self.unfinished: list[Future[Any]] = []
        self._queue = ThreadPoolExecutor(1, "ai")
        self._pool: ProcessPoolExecutor | None = None
        self._closing: Future[Any] = Future()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Start the process now, so that the first task does not wait for numpy to load."""
        self.submit(_load_weights)

    def submit(self, task: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        """Call a module-level function in the process. The future can be cancelled until done."""
        request = io.BytesIO()
        _Pickler(request).dump((task, args, kwargs))
        future = Future[R]()
        self.unfinished = [each for each in self.unfinished if not each.done()] + [future]
        self._queue.submit(self._resolve, future, request.getvalue())
        return future

    def close(self) -> None:
        """Cancel every task and end the process. A later `submit` starts a new one."""
        for future in self.unfinished:
            future.cancel()
        self._closing.set_result(None)
        self._queue.submit(self._stop).result()
        self._closing = Future()

    def _resolve(self, future: Future[Any], request: bytes) -> None:
        for _ in range(_TRIES):
            if future.cancelled():
                return
            try:
                answer = self._run(future, request)
            except (BrokenExecutor, OSError) as error:
                answer = Future()
                answer.set_exception(error)
                self._stop()
            else:
                break
        if future.set_running_or_notify_cancel():
            if failure := answer.exception():
                future.set_exception(failure)
            else:
                future.set_result(answer.result())

    def _run(self, future: Future[Any], request: bytes) -> Future[Any]:
        """Return the finished answer. Raises `BrokenExecutor` if the process died or was ended."""
        if not self._pool:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up)
            self.pid = self._pool.submit(os.getpid).result()
        answer, either_done = self._pool.submit(_call, request), Event()
        for each in answer, future:
            each.add_done_callback(lambda _: either_done.set())
        either_done.wait()
        wait([answer, self._closing], _GRACE_SECONDS, "FIRST_COMPLETED")
        if self.pid and not answer.done():
            os.kill(self.pid, signal.SIGTERM)
            raise BrokenExecutor
        if isinstance(error := answer.exception(), BrokenExecutor):
            raise error
        return answer

    def _stop(self) -> None:
        if self._pool:
            self._pool.shutdown()
        self._pool = self.pid = None


class _Pickler(pickle.Pickler):
    """Sends a game as its record, which is far smaller than its whole history."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Game | PublicGame):
            return _read_game, (write_record(value),)
        return NotImplemented


def _read_game(record: str) -> Game | PublicGame:
    return read_record(record).game


def _call(request: bytes) -> Any:
    task, args, kwargs = pickle.loads(request)
    answer = task(*args, **kwargs)
    release_freed_memory()
    return answer


def _load_weights() -> None:
    from engine.ai.opponent import load_weights

    load_weights()


def _set_up() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    use_one_thread()
    Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(OSError):
        if sys.platform == "win32":
            import ctypes

            kernel = ctypes.windll.kernel32
            kernel.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL_ON_WINDOWS)
        else:
            os.nice(5)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
