"""A virtual screen with a window manager, a mouse and a camera."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from PIL import ImageGrab

T = TypeVar("T")

_PATIENCE = 300


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    """The first true thing that `look` returns."""
    deadline = time.monotonic() + _PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {_PATIENCE} seconds for {what}.")
        time.sleep(0.1)
    return found


def last_entry(log: Path) -> dict[str, Any]:
    """The newest whole line of a file of JSON lines that is still being written."""
    lines = log.read_bytes().split(b"\n")[:-1] if log.exists() else []
    return dict(json.loads(lines[-1])) if lines else {}


class Screen:
    """Its pictures are numbered in the order taken."""

    def __init__(self, display: str, pictures: Path) -> None:
        self.display, self._pictures, self._taken = display, pictures, 0

    def _xdotool(self, *arguments: object) -> str:
        command = ["xdotool", *map(str, arguments)]
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, check=False
        ).stdout

    def windows_of(self, program: str) -> list[str]:
        """Wine gives a window its program's file name as its class."""
        return self._xdotool("search", "--onlyvisible", "--class", f"^{program}$").split()

    def click(self, x: int, y: int, window: str | None = None) -> None:
        """A place on the screen, or inside a window."""
        inside = ("--window", window) if window else ()
        self._xdotool("mousemove", *inside, x, y, "sleep", 0.15, "click", 1)

    def photograph(self, name: str) -> None:
        self._taken += 1
        self._pictures.mkdir(parents=True, exist_ok=True)
        ImageGrab.grab(xdisplay=self.display).save(self._pictures / f"{self._taken:02}-{name}.png")


@contextmanager
def open_screen(size: tuple[int, int], pictures: Path, home: Path) -> Iterator[Screen]:
    """On any display number that is free. The window manager takes its fonts from `home`."""
    nowhere = subprocess.DEVNULL
    shape = ["-screen", "0", "{}x{}x24".format(*size)]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *shape]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=nowhere, text=True) as server:
        try:
            assert server.stdout
            display = f":{server.stdout.readline().strip()}"
            # The window manager ends with its server.
            environment = {"PATH": os.environ["PATH"], "DISPLAY": display, "HOME": str(home)}
            subprocess.Popen(["openbox"], env=environment, stdout=nowhere, stderr=nowhere)
            yield Screen(display, pictures)
        finally:
            server.terminate()
