"""Tells a script where to click, so that it can play a bundled game with the real mouse."""

import json
import os
from collections.abc import Hashable, Iterable
from pathlib import Path

import pygame

from game.app import App

VARIABLE = "WEREWOLF_VILLAGE_SPOT_LOG"


def spot_name(key: Hashable) -> str:
    """A spot's key as text, the same in every process."""
    return json.dumps(key, default=str)


class SpotLog:
    """Adds a line of JSON to a file whenever the window offers something else. It reads nothing."""

    def __init__(self, app: App, file: Path) -> None:
        self._app, self._file = app, file
        self._clicks = 0
        self._last: object = None

    @classmethod
    def if_asked_for(cls, app: App) -> "SpotLog | None":
        """There is none unless the environment names its file."""
        return cls(app, Path(file)) if (file := os.environ.get(VARIABLE)) else None

    def note(self, events: Iterable[pygame.Event]) -> None:
        """Call this after each step. While a click would be ignored, no spots are listed."""
        app = self._app
        clicks = sum(event.type == pygame.MOUSEBUTTONUP for event in events)
        self._clicks += clicks
        scene = app.stack.top
        # A scene may answer a click only in its next update.
        waiting = clicks or app.stack.stale or scene.busy or app.controls.guard.blocking
        spots = () if waiting else app.controls.page.spots.values()
        state = {
            "scene": type(scene).__name__,
            "deciding": getattr(scene, "deciding", False),
            "clicks": self._clicks,
            "language": app.language,
            "scaling": app.display.scaling,
            "sound": bool(pygame.mixer.get_init()),
            "spots": {spot_name(spot.key): spot.rect.center for spot in spots},
        }
        if state != self._last:
            self._last = state
            with self._file.open("a", encoding="utf-8") as log:
                print(json.dumps(state), file=log)
