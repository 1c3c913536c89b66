"""Run a bundled program as it would run on a player's computer."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from game.remote.confinement import VARIABLE as LOOPBACK


def awkward_folder() -> TemporaryDirectory[str]:
    """A scratch folder with Chinese and spaces in its name."""
    return TemporaryDirectory(prefix="我的 游戏 ", ignore_cleanup_errors=True)


def without_python(environment: Mapping[str, str]) -> dict[str, str]:
    """A player's environment: all that the system sets, and nothing that leads to our Python."""
    ours = ("PYTHON", "VIRTUAL_ENV", "CONDA", "LD_", "DYLD_", "WINEPATH")
    kept = {name: value for name, value in environment.items() if not name.upper().startswith(ours)}
    windows = environment.get("SYSTEMROOT")
    return kept | {"PATH": rf"{windows}\System32;{windows}" if windows else "/usr/bin:/bin"}


def isolated(scratch: Path) -> dict[str, str]:
    """The same, off the network and with the game's data in a scratch folder."""
    own = {"WEREWOLF_VILLAGE_HOME": str(scratch / "data"), LOOPBACK: "1"}
    return without_python(os.environ) | own


def smoke_test(program: Path, scratch: Path) -> None:
    """Have two AIs play a game in the program."""
    command = [str(program), "--smoke-test"]
    subprocess.run(command, cwd=scratch, env=isolated(scratch), check=True, timeout=300)
