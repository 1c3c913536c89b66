"""Clicks through the pages of the installer and the uninstaller."""

import time
from pathlib import Path

from tools.wine.machine import Machine, windows_path
from tools.wine.screen import Screen, last_entry, wait_for

# The numbers that NSIS gives its controls. Each but the first tells one page from the others.
_ONWARD = "1"
WELCOME, FOLDER, PROGRESS, FINISH, CONFIRM = "1202", "1019", "1004", "1203", "1029"


class Wizard:
    def __init__(self, machine: Machine, screen: Screen) -> None:
        self._screen, self._log = screen, machine.folder / "dialogs.jsonl"
        self._log.unlink(missing_ok=True)
        logger = Path(__file__).with_name("dialog_log.py")
        machine.start(machine.python, "-I", windows_path(logger), windows_path(self._log))

    def _places(self, *controls: str) -> dict[str, list[int]] | None:
        places = last_entry(self._log).get("places", {})
        return places if set(controls) <= places.keys() else None

    def watch(self, page: str, name: str) -> None:
        """Wait for a page, and photograph it."""
        wait_for(f"the page '{name}'", lambda: self._places(page))
        time.sleep(1.5)  # A page is there before it is painted.
        self._screen.photograph(name)

    def turn(self, page: str, name: str) -> list[str]:
        """Wait until a page can be left, photograph it, and go on. Returns its texts."""
        places = wait_for(f"the page '{name}'", lambda: self._places(page, _ONWARD))
        self.watch(page, name)
        texts = last_entry(self._log)["texts"]
        x, y = places[_ONWARD]
        self._screen.click(x, y)
        return list(texts)
