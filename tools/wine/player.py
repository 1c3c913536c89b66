"""Plays the installed game with the real mouse. The game's spot log says where things are."""

import os
import time
from collections.abc import Hashable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import pygame

from engine import Card, PublicGame
from engine.ai import Level
from engine.ai.opponent import choose
from game.lessons import load_lessons
from game.lessons.conditions import Pick
from game.scenes.learn.lesson import LessonScene
from game.spot_log import spot_name
from game.storage.saves import Saves
from tools.build import NAME
from tools.robot import Robot, clicks_for
from tools.wine.screen import Screen, last_entry, wait_for

_PASSING = ("end_turn", "use_anyway", "ready", "take_seat", "open_cover")


class _Twin(Robot):
    """Plays in this process, with no window, and notes what it clicks."""

    def __init__(self, folder: Path) -> None:
        self.clicked: list[Hashable] = []
        super().__init__(folder, painted=False, tutorial_offered=False)

    def place(self, target: Hashable) -> tuple[int, int]:
        if isinstance(target, Card):
            target = ("cell", self.view.table.cell(target))
        self.clicked.append(target)
        return super().place(target)


def guided_game() -> list[Hashable]:
    """The spots to click, from a new player's greeting to the end of the guided game."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with TemporaryDirectory() as folder:
        twin = _Twin(Path(folder))
        twin.click("teach_me")
        for step in load_lessons()[0].steps[:-1]:
            twin.rest()
            lesson = cast("LessonScene", twin.scene)
            if step.feedback:
                right = step.solutions(lesson.game)[0]
                if isinstance(right, Pick):
                    twin.click((right.mark.name.lower(), right.card) if right.mark else right.card)
                else:
                    twin.play(right)
                twin.rest()
            if twin.scene is lesson and lesson.step is step:
                twin.click("next")
        twin.close()
    pygame.display.quit()  # Until then SDL swallows the signal to end this process.
    return twin.clicked


class Player:
    """Sits at one run of the game after another."""

    def __init__(self, screen: Screen, log: Path, data: Path) -> None:
        self._screen, self._log, self._data = screen, log, data
        self._window = ""
        self.clicks = 0

    def sit_down(self) -> dict[str, Any]:
        """Wait for the game to open. Returns what it says of itself."""
        state = self._settled()
        (self._window,) = wait_for("the game's window", self._windows)
        return state

    def see_it_close(self) -> None:
        wait_for("the game to close", lambda: not self._windows())
        self._log.unlink()

    def expect_no_error(self) -> None:
        if (errors := self._data / "errors.log").exists():
            raise SystemExit(
                f"FAILED: the game met an error.\n{errors.read_text(encoding='utf-8')}"
            )

    def _windows(self) -> list[str]:
        return self._screen.windows_of(f"{NAME}.exe")

    def _settled(self, key: Hashable = None) -> dict[str, Any]:
        def look() -> dict[str, Any] | None:
            self.expect_no_error()
            spots = (state := last_entry(self._log)).get("spots", {})
            return state if (spots if key is None else spot_name(key) in spots) else None

        return wait_for(f"the game to offer {key or 'anything'}", look)

    def click(self, *keys: Hashable) -> None:
        """Each as soon as it is on offer."""
        for key in keys:
            self._wait_until_heard(self._press(key))

    def _press(self, key: Hashable) -> int:
        """Returns how many clicks the game had heard before."""
        state = self._settled(key)
        x, y = state["spots"][spot_name(key)]
        self._screen.click(x, y, self._window)
        self.clicks += 1
        return int(state["clicks"])

    def _wait_until_heard(self, before: int) -> None:
        wait_for("the game to hear a click", lambda: last_entry(self._log)["clicks"] > before)

    def quit(self) -> None:
        """From the title."""
        self._press("quit")
        self.see_it_close()

    def photograph(self, name: str, showing: Hashable = None) -> None:
        self._settled(showing)
        time.sleep(0.5)
        self._screen.photograph(name)

    def saved_game(self) -> PublicGame:
        """The newest game, as its save tells it."""
        saves = Saves(self._data / "saves")
        listed = saves.list_saves()
        return saves.load((listed.unfinished or listed.finished)[0].path).game.public

    def play(self, decisions: int | None = None) -> None:
        """As the Investigator: so many decisions, or to the end. It stops when it is next due."""
        made = 0
        while due := wait_for("the player's turn", self._due):
            if due in _PASSING:
                self.click(due)
            elif due == "rematch" or made == decisions:
                return
            else:
                game = self.saved_game()
                for target in clicks_for(choose(game, Level.NORMAL, made), game.table):
                    self.click(
                        ("cell", game.table.cell(target)) if isinstance(target, Card) else target
                    )
                made += 1

    def _due(self) -> str | None:
        state = self._settled()
        offered = (key for key in (*_PASSING, "rematch") if spot_name(key) in state["spots"])
        return next(offered, "decision" if state["deciding"] else None)
