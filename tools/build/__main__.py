"""Make this system's bundle in dist/, and an archive of it. Needs `pip install ".[build]"`."""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

import pygame

from game import __version__
from tools.build import NAME, OLDEST_MACOS, ROOT
from tools.build.licences import bundled_packages, gather_licences

HERE = Path(__file__).resolve().parent
DIST = ROOT / "dist"
WORK = ROOT / "build"
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, "linux")
PROGRAM = {
    "linux": NAME,
    "macos": f"{NAME}.app/Contents/MacOS/{NAME}",
    "windows": f"{NAME}.exe",
}[SYSTEM]
LARGEST_ARCHIVE_MB = 70


def draw_icon(path: Path, size: int) -> None:
    path.parent.mkdir(exist_ok=True)
    icon = pygame.image.load_sized_svg(ROOT / "assets" / "art" / "icon.svg", (size, size))
    pygame.image.save(icon, path)


def needs_newer_macos(wheel: str) -> bool:
    """Whether a package's WHEEL file shuts out a Mac that the bundle is meant for."""
    return min(map(int, re.findall(r"-macosx_(\d+)_", wheel)), default=0) > OLDEST_MACOS


def bundle() -> Path:
    for name in bundled_packages():
        if needs_newer_macos(distribution(name).read_text("WHEEL") or ""):
            raise SystemExit(
                f"This {name} will not run on macOS {OLDEST_MACOS}: see docs/building.md."
            )
    draw_icon(WORK / "icon.png", 1024)
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    subprocess.run([*command, str(HERE / "bundle.spec")], cwd=ROOT, check=True)

    folder = DIST / NAME
    if SYSTEM == "macos":
        # The app holds a copy of everything. The licences go beside it, to keep its signature.
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(DIST / f"{NAME}.app", folder)
    elif SYSTEM == "linux":
        draw_icon(folder / "werewolf-village.png", 256)
        shutil.copy(HERE / "add-to-menu.sh", folder)
    gather_licences(folder)
    return folder


def pack(folder: Path) -> Path:
    """Zip for Windows; elsewhere tar, which keeps links and the permission to run."""
    name = DIST / f"{NAME}-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    form = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(name), form, folder.parent, folder.name))


def without_python(environment: Mapping[str, str]) -> dict[str, str]:
    """A player's environment: all that the system sets, and nothing that leads to our Python."""
    ours = ("PYTHON", "VIRTUAL_ENV", "CONDA", "LD_", "DYLD_")
    kept = {name: value for name, value in environment.items() if not name.upper().startswith(ours)}
    windows = environment.get("SYSTEMROOT")
    return kept | {"PATH": rf"{windows}\System32;{windows}" if windows else "/usr/bin:/bin"}


def smoke_test(archive: Path) -> None:
    """Unpack the archive under an awkward name, and let the program play a game there."""
    with tempfile.TemporaryDirectory(prefix="我的 游戏 ", ignore_cleanup_errors=True) as scratch:
        shutil.unpack_archive(archive, scratch)
        environment = without_python(os.environ)
        environment["WEREWOLF_VILLAGE_HOME"] = str(Path(scratch, "data"))
        command = [str(Path(scratch, NAME, PROGRAM)), "--smoke-test"]
        subprocess.run(command, cwd=scratch, env=environment, check=True, timeout=300)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build", description=__doc__)
    parser.add_argument("--smoke-test", action="store_true", help="then unpack it and run it")
    arguments = parser.parse_args()

    archive = pack(bundle())
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive.relative_to(ROOT)}: {megabytes:.1f} MB")
    if megabytes > LARGEST_ARCHIVE_MB:
        raise SystemExit(f"The archive is over {LARGEST_ARCHIVE_MB} MB.")
    if arguments.smoke_test:
        smoke_test(archive)
        print("The unpacked program passed its smoke test.")


if __name__ == "__main__":
    main()
