"""Set up Wine, build the Windows installer, and try it by mouse. See docs/building.md."""

import argparse
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.build import WORK
from tools.build.installer import make_installer
from tools.wine.machine import Machine
from tools.wine.player import guided_game
from tools.wine.screen import Screen, open_screen
from tools.wine.trial import Laptop, Trial

LAPTOPS = {
    100: Laptop(100, (1366, 768), "zh", sound=False),
    150: Laptop(150, (1920, 1080), "en", sound=True),
}
_PROGRAMS = ("wine", "makensis", "Xvfb", "openbox", "xdotool", "localedef", "micromamba")


@contextmanager
def switched_on(machine: Machine, size: tuple[int, int], name: str) -> Iterator[Screen]:
    """Whatever goes wrong is photographed, and no program is left running."""
    pictures = machine.folder / "pictures" / name
    shutil.rmtree(pictures, ignore_errors=True)
    with open_screen(size, pictures, machine.folder) as screen:
        machine.display = screen.display
        try:
            yield screen
        except (SystemExit, Exception):
            screen.photograph("failure")
            raise
        finally:
            machine.shut_down()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.wine", description=__doc__)
    parser.add_argument("--folder", type=Path, default=WORK / "wine", help="for Wine and pictures")
    parser.add_argument("--no-build", action="store_true", help="try the installer that is in dist")
    parser.add_argument(
        "--scales",
        type=int,
        nargs="*",
        choices=list(LAPTOPS),
        default=list(LAPTOPS),
        help="the trials to run, in percent; with none, it only builds",
    )
    arguments = parser.parse_args()
    if missing := [name for name in _PROGRAMS if not shutil.which(name)]:
        parser.error(f"not installed: {', '.join(missing)}")

    machine = Machine(arguments.folder)
    with switched_on(machine, LAPTOPS[100].size, "build"):
        print("Setting up Wine.", flush=True)
        machine.set_up()
        if not arguments.no_build:
            print("Building.", flush=True)
            print(machine.run_python("-m", "tools.build"), end="", flush=True)
            make_installer()
            if arguments.scales:
                print(machine.run_python("-m", "tools.build.silent_trial"), end="", flush=True)
    clicks = guided_game()
    for percent in arguments.scales:
        laptop = LAPTOPS[percent]
        print(f"Trying it on {laptop}.", flush=True)
        with switched_on(machine, laptop.size, str(percent)) as screen:
            Trial(machine, screen, laptop).run(clicks)
        print(f"Its pictures are in {machine.folder / 'pictures' / str(percent)}.")


if __name__ == "__main__":
    main()
