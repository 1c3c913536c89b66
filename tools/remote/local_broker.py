"""A real MQTT broker on loopback, which tests can kill, freeze and start again."""

import getpass
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil

from game.remote.brokers import Broker

LOOPBACK = "127.0.0.1"
START_SECONDS = 60

_AMQTT = """
import asyncio, sys
from amqtt.broker import Broker

async def serve():
    listeners = {"default": {"type": "tcp", "bind": sys.argv[1]}}
    plugins = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}
    await Broker({"listeners": listeners, "plugins": plugins}).start()
    await asyncio.Event().wait()

asyncio.run(serve())
"""


def find_mosquitto() -> str | None:
    # Debian installs it where only root's path looks.
    return shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")


class LocalBroker:
    """Mosquitto if it is installed, or else amqtt. `WEREWOLF_VILLAGE_BROKER=amqtt` picks that."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        with socket.create_server((LOOPBACK, 0)) as probe:
            self.address = Broker(LOOPBACK, probe.getsockname()[1])
        amqtt = os.environ.get("WEREWOLF_VILLAGE_BROKER") == "amqtt"
        self._mosquitto = None if amqtt else find_mosquitto()
        self.name = "Mosquitto" if self._mosquitto else "amqtt"
        self._folder = folder
        self._process: psutil.Popen | None = None

    def start(self) -> None:
        quiet = subprocess.DEVNULL
        self._process = psutil.Popen(self._command(), stdout=quiet, stderr=quiet)
        deadline = time.monotonic() + START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(self.address).close()
            except OSError:
                time.sleep(0.02)
            else:
                return
        self.kill()
        raise RuntimeError(f"{self.name} did not start on {self.address}")

    def kill(self) -> None:
        """Mosquitto keeps what it stored up to a second ago. amqtt keeps nothing."""
        if self._process and self._process.poll() is None:
            self._process.kill()
            self._process.wait()

    def lose_store(self) -> None:
        self.kill()
        (self._folder / "mosquitto.db").unlink(missing_ok=True)

    def freeze(self) -> None:
        """Its connections stay open, and nothing answers."""
        if self._process:
            self._process.suspend()

    def _command(self) -> list[str]:
        if not self._mosquitto:
            return [sys.executable, "-c", _AMQTT, f"{LOOPBACK}:{self.address.port}"]
        settings = self._folder / "mosquitto.conf"
        settings.write_text(
            f"listener {self.address.port} {LOOPBACK}\nallow_anonymous true\n"
            f"user {getpass.getuser()}\nset_tcp_nodelay true\n"
            f"persistence true\npersistence_location {self._folder}/\nautosave_interval 1\n",
            encoding="utf-8",
        )
        return [self._mosquitto, "-c", str(settings)]
