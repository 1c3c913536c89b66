"""Draws the real table scene, at rest, at the end of a record. It needs no display."""

import argparse
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from engine import Game, Problem, Record, Seat, Unreadable, load_record
from engine.words import LANGUAGES
from game.app import App
from game.display import SMALLEST, Display
from game.scenes.play.play import PlayScene
from game.session.session import Player, Session
from game.sound import Speaker
from game.storage import Storage

LARGEST = (7680, 4320)


def shoot(record: Record, seat: Seat, language: str, size: tuple[int, int]) -> pygame.Surface:
    """The table as the person in this seat sees it."""
    game = record.game
    if not isinstance(game, Game):
        if seat is Seat.ALPHA:
            raise Unreadable("record.not_full")
        # The Investigator's picture is the same whoever the wolves are.
        game = Game(game, game.suspects[0])
    number = game.public.number
    players = {each: Player(record.names.get(each, "")) for each in Seat}
    watched = dict.fromkeys(Seat, number)
    session = Session(game, players, briefed=True, watched=watched, settled=number)
    with TemporaryDirectory() as folder:
        app = App(Storage(Path(folder)), Display(size), Speaker(0, 0), language)
        scene = PlayScene(app, session, seat)
        scene.skip()
        app.stack.go(scene)
        picture = pygame.Surface(size)
        app.stack.draw(picture, app.metrics)
        app.display.window.destroy()
    return picture


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    if width.isdecimal() and height.isdecimal():
        size = int(width), int(height)
        if all(
            low <= side <= high for low, side, high in zip(SMALLEST, size, LARGEST, strict=True)
        ):
            return size
    limits = "{}x{} to {}x{}".format(*SMALLEST, *LARGEST)
    raise argparse.ArgumentTypeError(f"write a size such as 1600x900, from {limits}")


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.shot", description=__doc__)
    parser.add_argument("record", type=Path)
    parser.add_argument("--seat", type=Seat, choices=list(Seat), default=Seat.INVESTIGATOR)
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    parser.add_argument("--size", type=_size, default=(1600, 900), metavar="WxH")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png")
    arguments = parser.parse_args(argv)
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    try:
        picture = shoot(
            load_record(arguments.record), arguments.seat, arguments.lang, arguments.size
        )
    except Problem as problem:
        print(f"{arguments.record}: {problem}", file=sys.stderr)
        return 2
    try:
        pygame.image.save(picture, arguments.output)
    except (pygame.error, OSError) as error:
        print(f"{arguments.output}: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
