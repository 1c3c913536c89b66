"""One player's whole time with the game: install, learn, play, upgrade and uninstall."""

import shutil
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from game import __version__
from game.spot_log import VARIABLE as SPOT_LOG
from game.storage import Storage
from tools.build import NAME, TITLES
from tools.build.installer import REGISTRY_KEY, SETUP, UNINSTALLER
from tools.wine import wizard
from tools.wine.machine import Machine, windows_path
from tools.wine.player import Player
from tools.wine.screen import Screen, wait_for


class Laptop(NamedTuple):
    """The computer that is imitated."""

    percent: int
    size: tuple[int, int]
    language: str
    sound: bool
    """With it, sounds go to SDL's dummy device. Without, Windows has no audio device at all."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(f"  ok: {what}", flush=True)


def _contents(folder: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


class Trial:
    def __init__(self, machine: Machine, screen: Screen, laptop: Laptop) -> None:
        self._machine, self._laptop = machine, laptop
        local, link = machine.profile / "AppData" / "Local", f"{TITLES[laptop.language]}.lnk"
        self._installed, self._data = local / "Programs" / NAME, local / NAME
        menu = machine.profile / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self._shortcuts = machine.profile / "Desktop" / link, menu / link
        log = machine.folder / "spots.jsonl"
        self._variables = {SPOT_LOG: windows_path(log)}
        if laptop.sound:
            self._variables["SDL_AUDIODRIVER"] = "dummy"

        log.unlink(missing_ok=True)
        for left_by_last_trial in (self._installed, self._data):
            shutil.rmtree(left_by_last_trial, ignore_errors=True)
        machine.imitate(laptop.language, laptop.percent)
        self._wizard = wizard.Wizard(machine, screen)
        self._player = Player(screen, log, self._data)

    def run(self, guided_game: Sequence[Hashable]) -> None:
        self._install("install")
        self._learn(guided_game)
        self._quit_and_continue()
        self._upgrade()
        self._finish_the_game()
        self._uninstall()

    def _start(self, *command: str | Path) -> None:
        self._machine.start(*command, variables=self._variables)

    def _install(self, name: str, *, running: bool = False) -> None:
        self._start(windows_path(SETUP))
        texts = self._wizard.turn(wizard.WELCOME, f"{name}-welcome")
        expect(TITLES[self._laptop.language] in texts, "the installer speaks Windows's language")
        self._wizard.turn(wizard.FOLDER, f"{name}-folder")
        self._wizard.watch(wizard.PROGRESS, f"{name}-progress")
        if running:
            self._player.see_it_close()
        self._wizard.turn(wizard.FINISH, f"{name}-finish")
        expect(all(map(Path.exists, self._shortcuts)), "it is on the desktop and in the Start menu")
        expect(__version__ in self._registered(), "Windows lists it, with its version")
        state = self._player.sit_down()
        shown = state["language"], round(100 * state["scaling"]), state["sound"]
        wanted = self._laptop.language, self._laptop.percent, self._laptop.sound
        expect(shown == wanted, f"the last page starts the game (language, scale, sound: {shown})")

    def _registered(self) -> str:
        return self._machine.registry(rf"HKCU\{REGISTRY_KEY}")

    def _learn(self, clicks: Sequence[Hashable]) -> None:
        player, middle = self._player, len(clicks) // 2
        player.photograph("greeting")
        player.click(*clicks[:middle])
        player.photograph("guided-game")
        player.click(*clicks[middle:])
        player.photograph("guided-game-won", "real_game")
        expect(Storage(self._data).progress().lessons, "the guided game is played through")

    def _quit_and_continue(self) -> None:
        player = self._player
        player.click("real_game")
        player.play(decisions=1)
        player.photograph("solo-game")
        before = player.saved_game()
        player.click("menu", "save_and_leave")
        player.quit()
        self._start("start", "/unix", self._shortcuts[0])
        player.sit_down()
        player.photograph("title", "continue")
        player.click("continue")
        player.play(decisions=0)
        player.photograph("continued")
        expect(player.saved_game().actions() == before.actions(), "a game that was quit continues")

    def _upgrade(self) -> None:
        before = self._player.saved_game()
        # There is no earlier installer, so this copy is made to look like an older one.
        (obsolete := self._installed / "_internal" / "obsolete.pyd").touch()
        self._machine.set_value(rf"HKCU\{REGISTRY_KEY}", "DisplayVersion", "0.1")
        self._install("upgrade", running=True)
        expect(not obsolete.exists(), "an upgrade closes the game, and removes its old files")
        self._player.click("continue")
        self._player.play(decisions=0)
        expect(self._player.saved_game().actions() == before.actions(), "the game in hand is kept")

    def _finish_the_game(self) -> None:
        player = self._player
        player.play()
        player.photograph("result", "rematch")
        game = player.saved_game()
        expect(game.outcome, f"the solo game ends, after {len(game.actions())} actions")
        player.click("home")
        player.quit()
        self._start("start", "/unix", self._shortcuts[1])
        player.sit_down()
        player.click("statistics")
        player.photograph("statistics", "back")
        player.click("back")
        player.quit()

    def _uninstall(self) -> None:
        wait_for("the game's processes to end", lambda: not self._machine.is_running(f"{NAME}.exe"))
        self._player.expect_no_error()
        print(f"  ok: the game logged no error in {self._player.clicks} clicks")
        kept = _contents(self._data)
        self._start(self._machine.on_drive_c(self._installed / UNINSTALLER))
        self._wizard.turn(wizard.CONFIRM, "uninstall-confirm")
        self._wizard.turn(wizard.PROGRESS, "uninstall-done")
        wait_for("the game's folder to go", lambda: not self._installed.exists())
        left = any(map(Path.exists, self._shortcuts)) or self._registered()
        expect(not left, "the uninstaller leaves no folder, shortcut or entry")
        expect(kept and _contents(self._data) == kept, f"the player's {len(kept)} files are kept")
