"""Films one round in the real window, by mouse, as a GIF for the README. It needs no display."""

import argparse
import os
from collections.abc import Hashable
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image
from pygame import Vector2

from engine import Game, Phase, Seat, load_record
from engine.ai import Level
from engine.ai.opponent import choose
from engine.coach.clues import Source, clues
from engine.words import LANGUAGES
from game.look import palette
from game.scenes import routes
from game.session.session import Player, Session
from tools.robot import Robot

_WINDOW, _FILM = (1366, 697), (902, 460)
_FRAME = 0.14
_COLOURS = 128
_POINTER = ((0, 0), (0, 26), (7, 20), (12, 30), (16, 28), (12, 19), (20, 19))


class Camera:
    """Keeps a picture of each moment of a robot's play."""

    def __init__(self, robot: Robot) -> None:
        self.frames: list[Image.Image] = []
        self._robot, self._pointer = robot, Vector2(_WINDOW) * 0.93

    def roll(self, seconds: float) -> None:
        """Let time pass."""
        for _ in range(round(seconds / _FRAME)):
            self._robot.wait(_FRAME)
            picture = self._robot.app.display.surface.copy()
            outline = [self._pointer + corner for corner in _POINTER]
            pygame.draw.polygon(picture, palette.TEXT, outline)
            pygame.draw.polygon(picture, palette.INK, outline, 2)
            pixels = pygame.image.tobytes(pygame.transform.smoothscale(picture, _FILM), "RGB")
            self.frames.append(Image.frombytes("RGB", _FILM, pixels))

    def watch(self) -> None:
        """Roll until the person must decide. The AI's thinking is left out."""
        robot = self._robot
        while not getattr(robot.scene, "deciding", True) or robot.scene.busy:
            robot.until(lambda: robot.scene.busy or getattr(robot.scene, "deciding", True), 0.05)
            while robot.scene.busy:
                self.roll(_FRAME)

    def point(self, target: Hashable, seconds: float) -> None:
        """Rest the mouse on a spot or a card."""
        place = self._robot.place(target)
        self._pointer = Vector2(place)
        self._robot.move(place)
        self.roll(seconds)

    def click(self, target: Hashable) -> None:
        """Point, and then click."""
        self.point(target, 0.45)
        self._robot.click(target)
        self.roll(_FRAME)


def film(game: Game, language: str) -> list[Image.Image]:
    """From the night's kill to the day's verdict, with normal deciding for both seats."""
    number = game.public.number
    players = {Seat.ALPHA: Player(level=Level.NORMAL), Seat.INVESTIGATOR: Player()}
    watched = dict.fromkeys(Seat, number)
    with TemporaryDirectory() as folder:
        robot = Robot(Path(folder), _WINDOW, language=language)
        routes.take_seats(
            robot.app, Session(game, players, seed=0, watched=watched, settled=number)
        )
        camera = Camera(robot)
        camera.roll(0.5)
        camera.watch()
        public = robot.view.public
        kills = [index for index, clue in enumerate(clues(public)) if clue.source is Source.KILL]
        for newest in kills[-1:]:
            camera.point(("clue", newest), 2)
        for wolf in public.certain_wolves:
            camera.click(("wolf", wolf))
        camera.roll(1.2)
        for target in robot.clicks(choose(public, Level.NORMAL, 0)):
            camera.click(target)
        camera.watch()
        camera.roll(2)
        robot.close()
    return camera.frames


def save(frames: list[Image.Image], path: Path) -> None:
    """With one palette for all frames, a frame need hold only the pixels that change."""
    samples = frames[:: len(frames) // 8]
    sheet = Image.new("RGB", (_FILM[0], _FILM[1] * len(samples)))
    for row, frame in enumerate(samples):
        sheet.paste(frame, (0, row * _FILM[1]))
    colours = sheet.quantize(_COLOURS, kmeans=1)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 * _FRAME, loop=0)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(prog="python -m tools.film", description=__doc__)
    parser.add_argument("record", type=Path, help="a full record that stops before a night's kill")
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.gif")
    arguments = parser.parse_args()
    game = load_record(arguments.record).game
    if not isinstance(game, Game) or game.table.phase is not Phase.KILL:
        parser.error("the record must name the wolves, and stop before a night's kill")
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    save(film(game, arguments.lang), arguments.output)


if __name__ == "__main__":
    main()
