"""On Windows: install silently, play, upgrade over the running game, and uninstall."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from game.spot_log import VARIABLE as SPOT_LOG
from tools.build import NAME
from tools.build.installer import REGISTRY_KEY, SETUP, UNINSTALLER
from tools.build.smoke import awkward_folder, isolated, smoke_test

_PATIENCE = 180


def _registered() -> bool:
    query = ["reg", "query", rf"HKCU\{REGISTRY_KEY}"]
    return subprocess.run(query, capture_output=True, check=False).returncode == 0


def _install(folder: Path) -> None:
    # NSIS wants the folder last and unquoted, spaces and all.
    subprocess.run(f'"{SETUP}" /S /D={folder}', check=True, timeout=2 * _PATIENCE)


def _expect(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE
    while not holds():
        if time.monotonic() > deadline:
            raise SystemExit(f"FAILED: {what}")
        time.sleep(0.5)
    print(f"  ok: {what}", flush=True)


def try_installer(scratch: Path) -> None:
    (theirs := scratch / "licences" / "driving.txt").parent.mkdir()
    theirs.touch()
    _install(scratch)
    folder, moved, log = scratch / NAME, scratch / "另一处", scratch / "spots.jsonl"
    program = folder / f"{NAME}.exe"
    _expect(program.exists, "in a folder with other things in it, it makes a folder of its own")
    smoke_test(program, scratch)
    print("  ok: the installed program passes its smoke test")

    game = subprocess.Popen([program], env=isolated(scratch) | {SPOT_LOG: str(log)})
    try:
        _expect(log.exists, "the game opens")
        _install(moved)
        _expect(lambda: game.poll() == 0, "installing again has the running game quit properly")
        _expect(lambda: not folder.exists(), "installing elsewhere removes the first copy")
    finally:
        game.kill()

    subprocess.run([moved / UNINSTALLER, "/S"], check=True)  # It returns before it is done.
    _expect(lambda: not (moved.exists() or _registered()), "it uninstalls")
    kept = theirs, scratch / "data" / "settings.json"
    _expect(lambda: all(map(Path.exists, kept)), "the player's files are kept")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build.silent_trial", description=__doc__)
    parser.parse_args()
    if sys.platform != "win32":
        parser.error("this is for Windows. On Linux, use python -m tools.wine.")
    if _registered():
        raise SystemExit("The game is installed, and a trial would take away its shortcuts.")
    with awkward_folder() as scratch:
        try_installer(Path(scratch))


if __name__ == "__main__":
    main()
