"""`--smoke-test`: proves that a build has its art, fonts, sounds, libraries and AI."""

import ssl
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pygame
import tomlkit
import truststore
from nacl.signing import SigningKey
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from engine import Game, Seat
from engine.ai import Level
from engine.formats.reading import decode
from game.app import App
from game.display import Display
from game.loop import Loop
from game.remote import discovery
from game.scenes import routes
from game.scenes.play.result import ResultScene
from game.session.session import Player, Session
from game.sound import Speaker
from game.storage import Storage

_TIME_LIMIT = 240


def _libraries_work() -> bool:
    """Use what online play, deck files and records need, and a game between two AIs does not."""
    Client(CallbackAPIVersion.VERSION2).tls_set_context(
        truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )
    # Discovery is loaded and never started, since a smoke test must send nothing.
    discovery.describe("smoke", ["127.0.0.1"], 1).dns_pointer()
    text = tomlkit.dumps({"name": "狼人村落"})
    key = SigningKey.generate()
    return decode(key.verify_key.verify(key.sign(text.encode("gbk"))), 1024) == text


def smoke_test(language: str | None) -> int:
    """Let two AIs play in the window. Returns 0 if they finish with no complaint."""
    if not _libraries_work():
        return 1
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
