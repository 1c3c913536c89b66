"""Two real windows, each in a network namespace of its own, find each other and play by mouse.

It needs root, iproute2, Xvfb and xdotool, and Mosquitto for `--all-ways`. The namespaces are
joined only to each other, so nothing reaches this computer's network.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from engine import read_record
from game.remote.brokers import Broker
from game.remote.confinement import VARIABLE
from tools.remote.local_broker import LocalBroker
from tools.remote.window import PREFIX, SIDES, SharedFolder

# From the range that is set aside for tests of networks.
_RELAY = Broker("198.18.9.1", scheme="mqtts", user="ann", password="pass, word")
_STUCK_SECONDS = 900
_ACTIONS_A_WAY = 6


def _space(name: str) -> str:
    return f"{PREFIX}{os.getpid()}-{name}"


def _ip(name: str, command: str) -> None:
    subprocess.run(["ip", "-n", _space(name), *command.split()], check=True)


def _cable(one: str, other: str, subnet: int) -> None:
    """Each end is named after the namespace that it leads to."""
    _ip(one, f"link add {other} type veth peer name {one} netns {_space(other)}")
    for number, (name, end) in enumerate(((one, other), (other, one)), start=1):
        _ip(name, f"address add 198.18.{subnet}.{number}/24 dev {end}")
        _ip(name, f"link set {end} up")


@contextmanager
def _namespaces() -> Iterator[None]:
    """The players share a cable, and each has one to the relay. Neither has any other route."""
    with ExitStack() as stack:
        for name in (*SIDES, "relay"):
            subprocess.run(["ip", "netns", "add", _space(name)], check=True)
            stack.callback(subprocess.run, ["ip", "netns", "delete", _space(name)], check=True)
            _ip(name, "link set lo up")
        _cable(*SIDES, subnet=0)
        _ip("relay", f"address add {_RELAY.host}/32 dev lo")
        for subnet, name in enumerate(SIDES, start=1):
            _cable("relay", name, subnet)
            _ip(name, f"route add {_RELAY.host} via 198.18.{subnet}.1")
        yield


def _start(stack: ExitStack, command: list[str], **options: Any) -> subprocess.Popen[str]:
    process = subprocess.Popen(command, text=True, **options)
    stack.callback(process.wait)
    stack.callback(process.terminate if command[0] == "Xvfb" else process.kill)
    return process


def _open_window(stack: ExitStack, side: str, folder: Path, trusted: Path) -> subprocess.Popen[str]:
    """Each has a screen, and so a mouse and a clipboard, of its own."""
    screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x768x24"]
    server = _start(stack, screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    number = server.stdout.readline().strip() if server.stdout else ""
    environment = {name: value for name, value in os.environ.items() if name != VARIABLE} | {
        "DISPLAY": f":{number}",
        "SDL_VIDEODRIVER": "x11",
        "SDL_AUDIODRIVER": "dummy",
        "SDL_FRAMEBUFFER_ACCELERATION": "0",
        "SSL_CERT_FILE": str(trusted),
    }
    command = [sys.executable, "-m", "tools.remote.window", side, str(folder)]
    return _start(stack, ["ip", "netns", "exec", _space(side), *command], env=environment)


def _run(folder: Path, *, all_ways: bool) -> str:
    """Returns the record that both windows ended with."""
    shared = SharedFolder(folder)
    broker = LocalBroker(folder / "broker", _RELAY, namespace=_space("relay"))
    shared.write("relay", broker.address.url if all_ways else "")
    shared.write("limit", str(_ACTIONS_A_WAY) if all_ways else "")
    with _namespaces(), ExitStack() as stack:
        stack.callback(broker.kill)
        windows = [_open_window(stack, side, folder, broker.authority) for side in SIDES]

        def until_both(name: str, holds: Callable[[str], object]) -> None:
            deadline = time.monotonic() + _STUCK_SECONDS
            while not all(holds(shared.read(f"{side}.{name}")) for side in SIDES):
                if time.monotonic() > deadline or any(each.poll() for each in windows):
                    raise SystemExit(
                        f"A window is stuck or has failed. Its pictures are in {folder}."
                    )
                time.sleep(0.5)

        if all_ways:
            until_both("number", str(_ACTIONS_A_WAY).__eq__)
            print(f"{_ACTIONS_A_WAY} actions on the network. Its cable is now cut.", flush=True)
            _ip(SIDES[0], f"link set {SIDES[1]} down")
            broker.start()
            shared.write("limit", str(2 * _ACTIONS_A_WAY))
            until_both("number", str(2 * _ACTIONS_A_WAY).__eq__)
            print(f"{_ACTIONS_A_WAY} actions through the relay. It is now killed.", flush=True)
            broker.kill()
            shared.write("chat", "open")
            shared.write("limit", "")
        until_both("record", bool)
    records = {shared.read(f"{side}.record") for side in SIDES}
    if len(records) > 1:
        raise SystemExit("The two records differ.")
    if all_ways:
        print(
            "Messages of",
            *(len(each.read_text("utf-8")) for each in shared.messages()),
            "characters.",
        )
    return records.pop()


def main(command_line: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.remote.namespaces", description=__doc__)
    parser.add_argument(
        "--all-ways", action="store_true", help="go on through a relay, and end by message"
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the pictures")
    options = parser.parse_args(command_line)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch, "run")).resolve()
        folder.mkdir()
        game = read_record(_run(folder, all_ways=options.all_ways)).game
    print(f"Both windows have the same record of {game.public.number} actions: {game.outcome}")
    return 0 if game.outcome else 1


if __name__ == "__main__":
    sys.exit(main())
