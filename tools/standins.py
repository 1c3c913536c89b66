"""Stand-ins for what works in real time, so that a run depends on its seed alone."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from engine.ai import Level
from game.app import App
from game.session import tasks
from game.storage import disk

_POLLS = (0, 1, 4, 12)
_GAMES_IN_A_BATCH = 2


class _Job:
    def __init__(self, task: Callable[[], object], polls: int) -> None:
        self.result, self._polls, self._cancelled = task, polls, False

    def done(self) -> bool:
        self._polls -= 1
        return self._polls < 0 and not self._cancelled

    def cancel(self) -> None:
        self._cancelled = True


class Machine:
    """An AI that answers after a seeded number of frames, and a disk that can be filled."""

    def __init__(self, random: Random) -> None:
        self.disk_full = False
        self._random = random
        self._write = disk.write

    @contextmanager
    def running(self, app: App) -> Iterator[None]:
        """Put it under an app, which meanwhile reaches no network and opens no folder."""
        # Refused before the relay exists: its thread would try again once this has ended.
        online = AssertionError("an attempt to reach a broker")
        with (
            patch.object(app.worker, "submit", self._submit),
            patch.object(app.worker, "warm_up"),
            patch.object(app.autosave, "flush_in_background", app.flush),
            patch.object(disk, "write", self._write_if_room),
            patch("secrets.randbits", self._random.getrandbits),  # Seeds each game's AI.
            patch("game.remote.mailbox.Relay", side_effect=online),
            patch("game.system.open_path"),
            patch("game.system.list_folder", return_value={}),
        ):
            yield

    def _submit(self, task: Callable[..., object], *arguments: object, **named: object) -> _Job:
        # The stronger levels and whole batches would only make the run slow.
        strong = (Level.HARD, Level.EXPERT)
        quick = [Level.NORMAL if each in strong else each for each in arguments]
        if task is tasks.self_play:
            quick[1] = quick[1] and _GAMES_IN_A_BATCH
            named["forced"] = named["forced"] and _GAMES_IN_A_BATCH
        return _Job(partial(task, *quick, **named), self._random.choice(_POLLS))

    def _write_if_room(self, path: Path, data: bytes, **options: Any) -> None:
        if self.disk_full:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self._write(path, data, **options | {"durable": False})
