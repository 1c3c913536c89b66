"""A question put to the AI's process, which survives that process dying."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine import Game, PublicGame
from engine.ai.worker import Worker, WorkerDied

_TRIES = 3


class Thought:
    """Poll it in every frame. Cancel it, and its answer never comes."""

    def __init__(
        self,
        worker: Worker,
        on_death: Callable[[Exception], None],
        task: str,
        game: Game | PublicGame,
        **arguments: object,
    ) -> None:
        self.answer: Any = None
        self.hopeless = False
        """Whether fresh processes died too."""
        self._on_death = on_death
        self._submit = partial(worker.submit, task, game, **arguments)
        self._job = self._submit()
        self._tries = 1

    def ready(self) -> bool:
        """Whether there is an answer, or no more hope of one."""
        if self.answer is None and not self.hopeless and self._job.done():
            try:
                self.answer = self._job.result()
            except WorkerDied as error:
                self._on_death(error)
                self.hopeless = self._tries == _TRIES
                if not self.hopeless:
                    self._job, self._tries = self._submit(), self._tries + 1
        return self.hopeless or self.answer is not None

    def cancel(self) -> None:
        """Give up waiting."""
        if self.answer is None and not self.hopeless:
            self._job.cancel()
