"""Runs on Windows: logs the texts and the buttons of the frontmost dialog, as lines of JSON."""

import ctypes
import json
import sys
import time
from collections.abc import Iterator
from ctypes import wintypes
from pathlib import Path
from typing import Any

_DIALOG_CLASS = "#32770"


def _shown_inside(user32: Any, parent: int | None, kind: str | None = None) -> Iterator[int]:
    window = None
    while window := user32.FindWindowExW(parent, window, kind, None):
        if user32.IsWindowVisible(window):
            yield window
            yield from _shown_inside(user32, window)


def _describe(user32: Any, dialog: int | None) -> dict[str, object]:
    texts, places = [], {}
    for control in _shown_inside(user32, dialog) if dialog else ():
        text, rect = ctypes.create_unicode_buffer(1024), wintypes.RECT()
        user32.GetWindowTextW(control, text, len(text))
        user32.GetWindowRect(control, ctypes.byref(rect))
        texts.append(text.value)
        if user32.IsWindowEnabled(control):
            middle = (rect.left + rect.right) // 2, (rect.top + rect.bottom) // 2
            places[user32.GetDlgCtrlID(control)] = middle
    return {"texts": texts, "places": places}


def main(log: Path) -> None:
    if sys.platform == "win32":
        user32, last = ctypes.windll.user32, None
        user32.SetProcessDPIAware()
        while True:
            state = _describe(user32, next(_shown_inside(user32, None, _DIALOG_CLASS), None))
            if state != last:
                with log.open("a", encoding="utf-8") as file:
                    print(json.dumps(last := state), file=file)
            time.sleep(0.3)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
