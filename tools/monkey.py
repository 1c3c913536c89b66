"""Abuses the game by ordinary use: seeded clicks, drags, keys, pastes, resizes and full disks."""

import argparse
import logging
import os
import sys
import zlib
from collections import Counter
from collections.abc import Callable
from logging.handlers import MemoryHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
from pygame import Event

from engine import Seat, write_record
from engine.ai import Level
from engine.ai.worker import use_one_thread
from game.scenes import routes
from game.scenes.menus.setup import Plan
from game.scenes.parts.open_table import SECRET
from game.scenes.play.play import PlayScene
from game.session import turns
from game.ui.secret_button import SECRET_KEYS
from tools.robot import Point, Robot
from tools.standins import Machine

_SIZES = ((1024, 600), (1024, 600), (1024, 768), (1150, 640), (1280, 720), (1366, 768), (1500, 620))
_KEYS = (
    *(pygame.K_TAB, pygame.K_RETURN, pygame.K_SPACE, pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT) * 3,
    *(pygame.K_RIGHT, pygame.K_ESCAPE, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_F1),
    *(pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_HOME, pygame.K_END),
    *map(ord, "123456789azehnrmpv,."),
)
_MODIFIERS = (*(0, pygame.KMOD_LSHIFT) * 6, pygame.KMOD_CAPS, pygame.KMOD_LCTRL, pygame.KMOD_LALT)
_TEXTS = (
    *("<b>", "%s", "{}", ";#", "\n", "\x00", "狼人", "W" * 50, "*", " ", "pygame-gui.OK"),
    *("\u200b", "\ufeffok", "one\r\n\ttwo\n", "\u202eabc", "\u0301", "e" + "\u0301" * 30),
    *("🐺", "❤\ufe0f", "👩\u200d👩\u200d👧", "🇨🇳", "김민수", "𠮷", "نور", "狼 " * 9000),
)
_AWAY_AND_BACK = (
    (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED),
    (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED),
)
_PAINTED = 0.05
_DISK_FREED = 0.04
# Chosen seldom, or no game would get far.
_EXITS = ("save_and_leave", "resign", "leave", "home", "menu", "rules", "keys", "restart", "quit")
_EXPECTED_NOTICES = ("storage.disk_full", "workshop.share.copied", "workshop.imported")


class Monkey:
    """Each `act` is one input, followed by a check of everything that must always hold."""

    def __init__(self, robot: Robot, seed: int) -> None:
        self.robot, self.random = robot, Random(seed)
        robot.app.random = Random(seed)
        self.machine = Machine(Random(seed))
        self.checksum = 0
        """Of all that has been on show. Two runs from one seed have the same."""
        self.scenes: Counter[str] = Counter()
        self.moments: Counter[str] = Counter()
        self._plan: list[object] = []
        self._acts: dict[Callable[[], None], float] = {
            self._click_spot: 34,
            self._play_on: 26,
            self._key: 18,
            self._hover: 8,
            self._click_anywhere: 6,
            self._drag: 4,
            self._wheel: 2,
            self._type: 1.5,
            self._paste: 1.5,
            self._look_away: 0.5,
            self._fill_disk: 0.3,
            self._start_again: 0.12,
            self._new_game: 0.08,
            self._open_workshop: 0.04,
            self._switch_language: 0.2,
            self._resize: 0.08,
            self._toggle_full_screen: 0.02,
        }

    def run(self, inputs: int) -> None:
        """Act again and again, with nothing left to real time."""
        pygame.scrap.put_text("")
        with self.machine.running(self.robot.app):
            for count in range(1, inputs + 1):
                self.act()
                if count % 5000 == 0:
                    print(f"{count} inputs", flush=True)

    def act(self) -> None:
        """Let a moment pass, do something, and raise `AssertionError` if the game is amiss."""
        robot, random = self.robot, self.random
        self.scenes[type(robot.scene).__name__] += 1
        # All the drawing code always runs, but only some of the time does it touch the pixels.
        painted = random.random() < _PAINTED
        robot.app.display.surface.set_clip(None if painted else (0, 0, 1, 1))
        robot.app.stack.stale |= painted
        robot.wait(random.choice((0.02, 0.2, 0.5, 0.8)))
        self.moments.update(["mid-animation"] * robot.scene.busy)
        self.moments.update(["while the AI thinks"] * bool(robot.scene.jobs.running))
        self.moments.update(["on a full disk"] * self.machine.disk_full)
        random.choices(list(self._acts), list(self._acts.values()))[0]()
        robot.app.running = True
        if "online" in type(robot.scene).__module__:
            self._start_again()  # Those screens answer in real time.
        self.machine.disk_full &= random.random() > _DISK_FREED
        page = robot.app.controls.page
        shown = [type(robot.scene).__name__, *(spot.rect for spot in page.spots.values())]
        self.checksum = zlib.crc32(repr(shown).encode(), self.checksum)
        self._check(painted=painted)

    def _anywhere(self) -> Point:
        width, height = self.robot.app.display.window.size
        return self.random.randrange(width), self.random.randrange(height)

    def _some_spot(self) -> Point:
        spots = list(self.robot.app.controls.page.spots.values())
        groups = Counter(spot.group for spot in spots)
        weights = [(0.1 if spot.key in _EXITS else 1) / groups[spot.group] ** 0.7 for spot in spots]
        if not spots:
            return self._anywhere()
        return self.robot.place(self.random.choices(spots, weights)[0].key)

    def _click_spot(self) -> None:
        self.robot.click_at(self._some_spot())

    def _play_on(self) -> None:
        """One click toward a legal action, so that games reach their ends."""
        robot, scene = self.robot, self.robot.scene
        if robot.sees(SECRET):
            robot.press(self.random.choice(SECRET_KEYS))
        elif getattr(scene, "deciding", False) and not scene.busy:
            if not self._plan:
                scene.cancel()
                robot.app.stack.stale = True
                verb = self.random.choice(sorted({action.verb for action in robot.view.legal}))
                actions = [action for action in robot.view.legal if action.verb is verb]
                self._plan = [
                    *robot.clicks(robot.chooser.suggestion or self.random.choice(actions))
                ]
            try:
                robot.click_at(robot.place(self._plan.pop(0)))
            except (KeyError, ValueError):
                self._plan = []
        else:
            self._plan, default = [], robot.app.controls.page.default
            robot.click_at(robot.place(default) if robot.sees(default) else self._anywhere())

    def _key(self) -> None:
        self.robot.press(self.random.choice(_KEYS), mod=self.random.choice(_MODIFIERS))

    def _hover(self) -> None:
        self.robot.move(self._some_spot())

    def _click_anywhere(self) -> None:
        self.robot.click_at(self._anywhere(), self.random.choice((1, 1, 2, 3)))

    def _drag(self) -> None:
        robot, end = self.robot, self._some_spot()
        robot.send(Event(pygame.MOUSEBUTTONDOWN, pos=self._some_spot(), button=1))
        robot.move(end)
        if self.random.random() < 0.2:
            self._look_away()
        # Now and then the button is never seen to come up, as when the window loses the mouse.
        if self.random.random() < 0.9:
            robot.send(Event(pygame.MOUSEBUTTONUP, pos=end, button=1))

    def _wheel(self) -> None:
        self.robot.send(Event(pygame.MOUSEWHEEL, y=self.random.randint(-4, 4)))

    def _type(self) -> None:
        kind = self.random.choice((pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING))
        self.robot.send(Event(kind, text=self.random.choice(_TEXTS)))

    def _paste(self) -> None:
        robot, random = self.robot, self.random
        if fields := list(robot.app.controls.page.entries):
            robot.click_at(robot.place(random.choice(fields)))
        elif robot.sees("write"):
            robot.press(pygame.K_n)
        pygame.scrap.put_text(random.choice(_TEXTS).replace("\x00", "\x01"))
        robot.press(pygame.K_v, mod=pygame.KMOD_LCTRL)
        self.moments.update(["pastes into a field"] * bool(robot.app.controls.typing))

    def _look_away(self) -> None:
        robot, typing = self.robot, self.robot.app.controls.typing
        for kind in self.random.choice(_AWAY_AND_BACK):
            robot.send(Event(kind))
        self.moments.update(["losses of focus"])
        _require(not robot.app.controls.page.dragged, "a drag that never ends")
        _require(robot.app.controls.typing is typing, "a cursor that has left its field")

    def _fill_disk(self) -> None:
        self.machine.disk_full = True

    def _start_again(self) -> None:
        """Back to the title, as after quitting, so that the menus get their share."""
        routes.start(self.robot.app)
        self.robot.send()

    def _new_game(self) -> None:
        """The form's defaults would give it little but solo games."""
        random, mode = self.random, self.random.choice(("two", "two", "two", "solo", "watch"))
        names = random.choice(_TEXTS), random.choice(_TEXTS)
        draft, rated = random.random() < 0.3, random.random() < 0.3
        plan = Plan(
            names,
            random.choice(list(Level)),
            Level.EASY,
            mode,
            None,
            draft,
            solo_name=names[0],
            rated=rated,
        )
        routes.take_seats(self.robot.app, plan.session(random))
        self.robot.send()

    def _open_workshop(self) -> None:
        self._start_again()
        routes.Screen.WORKSHOP.open(self.robot.app)
        self.robot.send()

    def _switch_language(self) -> None:
        self.robot.press(pygame.K_F2)

    def _resize(self) -> None:
        self.robot.app.change(full_screen=False)
        self.robot.resize(self.random.choice(_SIZES))

    def _toggle_full_screen(self) -> None:
        self.robot.press(pygame.K_F11)

    def _check(self, *, painted: bool) -> None:
        app, scene = self.robot.app, self.robot.scene
        spots = app.controls.page.spots.values()
        goes_on = scene.busy or app.stack.stale
        _require(goes_on or any(spot.press for spot in spots), "a dead end")
        notice = app.stack.notice
        _require(notice is None or notice.key in _EXPECTED_NOTICES, f"a complaint: {notice}")
        if isinstance(scene, PlayScene):
            self._check_table(scene)
        if painted and not (app.stack.stale or app.controls.typing):
            shown = self.robot.picture()
            app.draw()
            _require(self.robot.picture() == shown, "the window does not show the present state")

    def _check_table(self, scene: PlayScene) -> None:
        view, session = scene.table.view, scene.session
        truth = turns.shown(session)
        _require(view.table in (truth.table, turns.before_handover(truth).table), "a stale table")
        _require(
            scene.busy or scene.table.animator.position.table == view.table, "a stale animation"
        )
        _require(view.wolves is None or scene.seat is Seat.ALPHA, "the wolves on show")
        may_see_notes = scene.seat is Seat.INVESTIGATOR or scene.session.open_table
        _require(view.notes is None or may_see_notes, "the notes on show")
        if session.people and not self.machine.disk_full and self.random.random() < 0.02:
            self.robot.app.flush()
            storage = self.robot.app.storage
            saves = storage.list_saves()
            saved = next(
                each for each in saves.unfinished + saves.finished if each.id == session.id
            )
            _require(
                write_record(storage.load(saved).game) == write_record(session.game), "a stale save"
            )


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def main(argv: list[str] | None = None) -> int:
    """Run the command. A fault ends it with a traceback."""
    parser = argparse.ArgumentParser(prog="python -m tools.monkey", description=__doc__)
    parser.add_argument("--inputs", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(argv)
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    use_one_thread()
    clipped = MemoryHandler(sys.maxsize)
    logging.getLogger("game").addHandler(clipped)
    with TemporaryDirectory() as folder:
        monkey = Monkey(Robot(Path(folder)), arguments.seed)
        try:
            monkey.run(arguments.inputs)
            finished = len(monkey.robot.app.storage.list_saves().finished)
        except Exception as error:
            again = f"--seed {arguments.seed} --inputs {monkey.scenes.total()}"
            error.add_note(f"To see this again: python -m tools.monkey {again}")
            raise
        finally:
            monkey.robot.close()
            for message in sorted({record.getMessage() for record in clipped.buffer}):
                print(message)
    print(f"{arguments.inputs} inputs, {finished} finished games kept, {dict(monkey.moments)}")
    print(f"checksum {monkey.checksum:08x}")
    print(dict(monkey.scenes.most_common()))
    return 1 if clipped.buffer else 0


if __name__ == "__main__":
    sys.exit(main())
