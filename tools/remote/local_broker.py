"""A real MQTT broker on loopback, which tests can kill, freeze and start again."""

import asyncio
import getpass
import logging
import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
import time
import warnings
from multiprocessing.process import BaseProcess
from pathlib import Path

import psutil

from game.remote.brokers import Broker

LOOPBACK = "127.0.0.1"
START_SECONDS = 60

# amqtt is slow to import, so each of its brokers is forked from a process that has it.
if sys.platform == "linux":
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload(["amqtt.broker", "amqtt.plugins.authentication", __name__])
else:
    _CONTEXT = multiprocessing.get_context("spawn")


def _run_amqtt(address: Broker) -> None:
    import amqtt.broker

    async def serve() -> None:
        listeners = {"default": {"type": "tcp", "bind": str(address)}}
        plugins = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}
        await amqtt.broker.Broker({"listeners": listeners, "plugins": plugins}).start()
        await asyncio.Event().wait()

    # It complains of every client that goes without a word.
    logging.disable()
    warnings.simplefilter("ignore")
    asyncio.run(serve())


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
        self._process: subprocess.Popen[bytes] | BaseProcess | None = None

    def start(self) -> None:
        if self._mosquitto:
            command, quiet = [self._mosquitto, "-c", str(self._configure())], subprocess.DEVNULL
            self._process = subprocess.Popen(command, stdout=quiet, stderr=quiet)
        else:
            self._process = _CONTEXT.Process(target=_run_amqtt, args=(self.address,), daemon=True)
            self._process.start()
        deadline = time.monotonic() + START_SECONDS
        while self._is_running() and time.monotonic() < deadline:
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
        if self._process and self._is_running():
            self._process.kill()
            if isinstance(self._process, BaseProcess):
                self._process.join()
            else:
                self._process.wait()

    def lose_store(self) -> None:
        self.kill()
        (self._folder / "mosquitto.db").unlink(missing_ok=True)

    def freeze(self) -> None:
        """Its connections stay open, and nothing answers."""
        if self._process:
            psutil.Process(self._process.pid).suspend()

    def _is_running(self) -> bool:
        if isinstance(self._process, BaseProcess):
            return self._process.is_alive()
        return self._process is not None and self._process.poll() is None

    def _configure(self) -> Path:
        settings = self._folder / "mosquitto.conf"
        settings.write_text(
            f"listener {self.address.port} {LOOPBACK}\nallow_anonymous true\n"
            f"user {getpass.getuser()}\nset_tcp_nodelay true\n"
            f"persistence true\npersistence_location {self._folder}/\nautosave_interval 1\n",
            encoding="utf-8",
        )
        return settings
