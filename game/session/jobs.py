"""Work for the AI's process, which survives that process dying."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

from engine.ai.worker import Job, Worker, WorkerDied

P = ParamSpec("P")
R = TypeVar("R")

_TRIES = 3


class RetriedJob(Generic[R]):
    """Poll it in every frame. Cancel it, and its answer never comes."""

    def __init__(self, submit: Callable[[], Job[R]], on_death: Callable[[Exception], None]) -> None:
        self.answer: R | None = None
        """Still None once it is ready, if fresh processes died too."""
        self.running = True
        self._submit, self._on_death = submit, on_death
        self._job, self._tries = submit(), 1

    def ready(self) -> bool:
        """Whether there is an answer, or no more hope of one."""
        if self.running and self._job.done():
            try:
                self.answer, self.running = self._job.result(), False
            except WorkerDied as error:
                self._on_death(error)
                self.running = self._tries < _TRIES
                if self.running:
                    self._job, self._tries = self._submit(), self._tries + 1
        return not self.running

    def cancel(self) -> None:
        """Give up waiting."""
        self._job.cancel()
        self.running = False


@dataclass
class Jobs:
    """The jobs of one owner, such as a scene."""

    worker: Worker
    on_death: Callable[[Exception], None]
    _started: list[RetriedJob[Any]] = field(default_factory=list)

    @property
    def running(self) -> list[RetriedJob[Any]]:
        """Those whose answers have yet to be fetched."""
        return [job for job in self._started if job.running]

    def start(self, task: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> RetriedJob[R]:
        """Have a function of `game.session.tasks` called in the AI's process."""
        job = RetriedJob(partial(self.worker.submit, task, *args, **kwargs), self.on_death)
        self._started = [*self.running, job]
        return job

    def cancel(self) -> None:
        """Cancel them all."""
        for job in self.running:
            job.cancel()
