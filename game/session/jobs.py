"""A scene's work in the AI's process."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Generic, ParamSpec, TypeVar

from engine.ai.worker import Worker

P = ParamSpec("P")
R = TypeVar("R")


@dataclass(eq=False)
class Job(Generic[R]):
    """Poll it in every frame. Cancel it, and its answer never comes."""

    _future: Future[R]
    _on_failure: Callable[[Exception], None]
    running: bool = True
    answer: R | None = None
    """Still None once it is ready, if the task raised or no process could finish it."""

    def ready(self) -> bool:
        """Whether there is an answer, or there will be none."""
        if self.running and self._future.done():
            self.running = False
            try:
                self.answer = self._future.result()
            except Exception as error:  # noqa: BLE001  # Whatever the task raised.
                self._on_failure(error)
        return not self.running

    def cancel(self) -> None:
        """Give up waiting."""
        self._future.cancel()
        self.running = False


@dataclass
class Jobs:
    """The jobs of one owner, such as a scene."""

    worker: Worker
    on_failure: Callable[[Exception], None]
    _started: list[Job[Any]] = field(default_factory=list)

    @property
    def running(self) -> list[Job[Any]]:
        """Those whose answers have yet to be fetched."""
        return [job for job in self._started if job.running]

    def start(self, task: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Job[R]:
        """Have a function of `game.session.tasks` called in the AI's process."""
        job = Job(self.worker.submit(task, *args, **kwargs), self.on_failure)
        self._started = [*self.running, job]
        return job

    def cancel(self) -> None:
        """Cancel them all."""
        for job in self.running:
            job.cancel()
