"""A real MQTT broker on loopback, which tests can kill, freeze and start again."""

import asyncio
import getpass
import logging
import multiprocessing
import os
import shutil
import socket
import ssl
import subprocess
import sys
import time
import warnings
from dataclasses import replace
from multiprocessing.process import BaseProcess
from pathlib import Path

import nacl.pwhash
import psutil

from game.remote.brokers import Broker

LOOPBACK = "127.0.0.1"
START_SECONDS = 60
_KEY, _PASSWORDS = "server.pem", "passwords"
_AUTH = "amqtt.plugins.authentication"

# amqtt is slow to import, so each of its brokers is forked from a process that has it.
if sys.platform == "linux":
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload(["amqtt.broker", _AUTH, __name__])
else:
    _CONTEXT = multiprocessing.get_context("spawn")


def _run_amqtt(address: Broker, folder: Path) -> None:
    import amqtt.broker

    async def serve() -> None:
        kind, bind = "ws" if address.websocket else "tcp", f"{address.host}:{address.port}"
        listener: dict[str, object] = {"type": kind, "bind": bind}
        if address.tls:
            listener |= {"ssl": True, "certfile": str(folder / _KEY), "keyfile": str(folder / _KEY)}
        listeners = {"default": listener}
        plugins: dict[str, object] = {f"{_AUTH}.AnonymousAuthPlugin": {"allow_anonymous": True}}
        if address.user:
            hashed = nacl.pwhash.argon2id.str(address.password.encode(), 1, 8192).decode()
            (folder / _PASSWORDS).write_text(f"{address.user}:{hashed}\n", encoding="utf-8")
            plugins = {f"{_AUTH}.FileAuthPlugin": {"password_file": str(folder / _PASSWORDS)}}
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

    def __init__(self, folder: Path, like: Broker | None = None, namespace: str = "") -> None:
        """It has the scheme and the account of `like`. With TLS, clients must trust `authority`."""
        folder.mkdir(parents=True, exist_ok=True)
        with socket.create_server((LOOPBACK, 0)) as probe:
            self.address = replace(like or Broker(LOOPBACK), port=probe.getsockname()[1])
        self._inside = ["ip", "netns", "exec", namespace] if namespace else []
        self.authority = folder / "authority.pem"
        if self.address.tls:
            import trustme  # Slow to import, and most brokers need no certificate.

            issuer = trustme.CA()
            issuer.cert_pem.write_to_path(str(self.authority))
            certificate = issuer.issue_cert(self.address.host)
            certificate.private_key_and_cert_chain_pem.write_to_path(str(folder / _KEY))
        amqtt = os.environ.get("WEREWOLF_VILLAGE_BROKER") == "amqtt"
        self._mosquitto = None if amqtt else find_mosquitto()
        self.name = "Mosquitto" if self._mosquitto else "amqtt"
        self._folder = folder
        self._process: subprocess.Popen[bytes] | BaseProcess | None = None

    def trusting_context(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.authority)

    def start(self) -> None:
        if self._mosquitto:
            command, quiet = (
                [*self._inside, self._mosquitto, "-c", str(self._configure())],
                subprocess.DEVNULL,
            )
            self._process = subprocess.Popen(command, stdout=quiet, stderr=quiet)
        elif self._inside:
            raise RuntimeError("Only Mosquitto can run in a network namespace.")
        else:
            arguments = self.address, self._folder
            self._process = _CONTEXT.Process(target=_run_amqtt, args=arguments, daemon=True)
            self._process.start()
        if self._inside:
            return  # Nothing outside its namespace can see whether it has started.
        deadline = time.monotonic() + START_SECONDS
        while self._is_running() and time.monotonic() < deadline:
            try:
                socket.create_connection((self.address.host, self.address.port)).close()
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
        address, folder = self.address, self._folder
        lines = [f"user {getpass.getuser()}", "set_tcp_nodelay true", "persistence true"]
        lines += [f"persistence_location {folder}/", "autosave_interval 1"]
        if address.websocket:
            # Mosquitto 2.0 does not start with a WebSocket listener alone.
            lines += [f"listener 0 {folder / 'socket'}"]
        lines += [f"listener {address.port} {address.host}"]
        lines += ["protocol websockets", "socket_domain ipv4"] * address.websocket
        lines += [f"certfile {folder / _KEY}", f"keyfile {folder / _KEY}"] * address.tls
        if address.user:
            account = [str(folder / _PASSWORDS), address.user, address.password]
            subprocess.run(["mosquitto_passwd", "-c", "-b", *account], check=True)
        lines += [
            f"password_file {folder / _PASSWORDS}" if address.user else "allow_anonymous true"
        ]
        (folder / "mosquitto.conf").write_text("\n".join([*lines, ""]), encoding="utf-8")
        return folder / "mosquitto.conf"
