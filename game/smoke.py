"""`--smoke-test`: proves that a build has its art, fonts, sounds, weights and AI process."""

import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame

from engine import Game, Seat
from engine.ai import Level
from game.app import App
from game.display import Display
from game.loop import Loop
from game.scenes import routes
from game.scenes.play.result import ResultScene
from game.session.session import Player, Session
from game.sound import Speaker
from game.storage import Storage

_TIME_LIMIT = 240


def smoke_test(language: str | None) -> int:
    """Let two AIs play in the window. Returns 0 if they finish with no complaint."""
    with TemporaryDirectory() as folder:
        app = App(Storage(Path(folder)), Display((1280, 720)), Speaker(), language)
        players = {
            Seat.ALPHA: Player(level=Level.HARD),
            Seat.INVESTIGATOR: Player(level=Level.NORMAL),
        }
        loop = Loop(app)
        deadline = time.monotonic() + _TIME_LIMIT
        try:
            routes.take_seats(app, Session(Game.shuffled(Random(1)), players, seed=1))
            while not app.stack.notice and time.monotonic() < deadline:
                loop.step(pygame.event.get(), 0.25)
                if isinstance(app.stack.top, ResultScene):
                    return 0
                time.sleep(0.005)
            return 1
        finally:
            app.close()
