"""One player of `tools.remote.namespaces`: the real window on X, clicked through xdotool."""

import subprocess
import sys
import time
from collections.abc import Callable, Hashable
from pathlib import Path
from random import Random
from typing import Any

import pygame
from pygame import Event

from game.remote.channel import Channel, Delivery
from game.scenes.online.service import Online
from game.scenes.play.play import PlayScene
from game.scenes.play.result import ResultScene
from tools.remote.player import hasty, record
from tools.robot import Point, Robot

PREFIX = "werewolf-test-"
SIDES = ("ann", "bo")
_HANDED_OVER = Delivery.COPIED, Delivery.DELIVERED


class SharedFolder:
    """Files through which the run is directed, and which stand in for the players' chat."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> str:
        path = self.folder / name
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def write(self, name: str, text: str) -> None:
        draft = self.folder / f"{name}.draft"
        draft.write_text(text, encoding="utf-8")
        draft.replace(self.folder / name)

    def messages(self, side: str = "*") -> list[Path]:
        return sorted(self.folder.glob(f"*.{side}.message"))


class MouseRobot(Robot):
    """Its clicks come from the X server, as a person's do."""

    def send(self, *events: Event, seconds: float = 0.0) -> None:
        time.sleep(0.1 * bool(seconds))
        self.loop.step([*pygame.event.get(), *events], seconds)

    def click_at(self, point: Point, button: int = pygame.BUTTON_LEFT) -> None:
        x, y = map(sum, zip(point, self.app.display.window.position, strict=True))
        subprocess.run(["xdotool", "mousemove", str(x), str(y), "click", str(button)], check=True)
        events = pygame.event.get()
        while not any(event.type == pygame.MOUSEBUTTONUP for event in events):
            time.sleep(0.02)
            events += pygame.event.get()
        self.loop.step(events, 0)


class Player:
    def __init__(self, side: str, shared: SharedFolder) -> None:
        self._side, self._shared, self._host = side, shared, side == SIDES[0]
        self._friend = SIDES[self._host]
        self._pasted: set[Path] = set()
        size, language, name = (
            ((1366, 768), "en", "Ann") if self._host else ((1366, 697), "zh", "小波")
        )
        settings: dict[str, Any] = {"language": language, "names": (name, ""), "animation_speed": 0}
        self._robot = MouseRobot(shared.folder / side, size, **settings)
        self._online = Online.of(self._robot.app)
        # The default relay is taken off the list first. The guest is given none in its place.
        self._online.change(brokers=shared.read("relay") if self._host else "")
        self._robot.app.only_brokers = None

    def meet(self) -> None:
        robot = self._robot
        robot.click("online")
        self._photograph("consent")
        robot.click("agree")
        self._photograph("lobby")
        if self._host:
            robot.click("invite", "get_code")
            self._photograph("invitation")
            self._until(lambda: robot.sees("same"))
            self._photograph("compare")
            robot.click("same")
        else:
            robot.click("join")
            self._until(self._listed)
            self._photograph("list")
            robot.click(self._listed()[0])
            self._until(lambda: robot.sees("accept_game"))
            self._photograph("compare")
            robot.click("accept_game")

    def play(self) -> None:
        robot, shared, random = self._robot, self._shared, Random()
        (channel,) = self._online.lobby.channels.values()
        while True:
            robot.rest()
            scene, game, limit = robot.scene, channel.match.game, shared.read("limit")
            shared.write(f"{self._side}.number", str(game.public.number if game else ""))
            if robot.sees("ready"):
                robot.click("ready")
            elif shared.read("chat") and self._chat(channel):
                continue
            elif isinstance(scene, ResultScene) and channel.delivery in _HANDED_OVER:
                self._photograph("result")
                shared.write(f"{self._side}.record", record(channel.match))
            elif not isinstance(scene, PlayScene) or not scene.runner.viewer_is_due:
                self._photograph(type(scene).__name__)
            elif not scene.deciding:
                robot.click("end_turn")
            elif not limit or robot.view.public.number < int(limit):
                robot.play(hasty(robot.view.game, random))

    def _chat(self, channel: Channel) -> bool:
        """Paste what has come, or copy what the screen asks for. Returns whether it did either."""
        robot, shared = self._robot, self._shared
        unread = [each for each in shared.messages(self._friend) if each not in self._pasted]
        if unread and robot.sees("paste"):
            self._pasted.add(unread[0])
            pygame.scrap.put_text(f"Ann 20:15\n{unread[0].read_text(encoding='utf-8')} :)")
            robot.click("paste")
            return True
        key = next(filter(robot.sees, ("copy_move", "copy_end")), None)
        if key and channel.delivery is Delivery.UNSENT and not channel.match.my_turn:
            self._photograph(key)
            robot.click(key)
            shared.write(f"{time.time_ns()}.{self._side}.message", pygame.scrap.get_text())
            return True
        return False

    def _listed(self) -> list[Hashable]:
        keys = self._robot.app.controls.page.spots
        return [key for key in keys if isinstance(key, tuple) and key[0] == "nearby"]

    def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._robot.wait()

    def _photograph(self, name: str) -> None:
        path = self._shared.folder / f"{self._side}-{name}.png"
        if not path.exists():
            self._robot.rest()
            pygame.image.save(self._robot.app.display.surface, path)


def main(side: str, folder: str) -> None:
    inside = subprocess.run(["ip", "netns", "identify"], capture_output=True, text=True, check=True)
    if not inside.stdout.startswith(PREFIX):
        raise SystemExit("This starts discovery, so only tools.remote.namespaces may run it.")
    player = Player(side, SharedFolder(Path(folder)))
    player.meet()
    player.play()


if __name__ == "__main__":
    main(*sys.argv[1:])
