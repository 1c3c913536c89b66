"""Make this system's bundle in dist/, and an archive of it. Needs `pip install ".[build]"`."""

import argparse
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path

from game import __version__
from tools.build import DIST, NAME, OLDEST_MACOS, ROOT, TITLES, WORK, check_size
from tools.build.installer import find_makensis, make_installer
from tools.build.licences import bundled_packages, gather_licences
from tools.build.pictures import draw_icon, draw_windows_icon
from tools.build.smoke import awkward_folder, smoke_test

HERE = Path(__file__).resolve().parent
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, "linux")
PROGRAM = {
    "linux": NAME,
    "macos": f"{NAME}.app/Contents/MacOS/{NAME}",
    "windows": f"{NAME}.exe",
}[SYSTEM]
LARGEST_ARCHIVE_MB = 70


def needs_newer_macos(wheel: str) -> bool:
    """Whether a package's WHEEL file shuts out a Mac that the bundle is meant for."""
    return min(map(int, re.findall(r"-macosx_(\d+)_", wheel)), default=0) > OLDEST_MACOS


def bundle() -> Path:
    for name in bundled_packages():
        if needs_newer_macos(distribution(name).read_text("WHEEL") or ""):
            raise SystemExit(
                f"This {name} will not run on macOS {OLDEST_MACOS}: see docs/building.md."
            )
    WORK.mkdir(exist_ok=True)
    draw_icon(WORK / "icon.png", 1024)
    draw_windows_icon(WORK / "icon.ico")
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
    if SYSTEM == "macos":
        (folder / "Applications").symlink_to("/Applications")  # To drag the app onto.
    return folder


def pack(folder: Path) -> Path:
    """A zip for Windows, a disk image for macOS, and for Linux a tar, which keeps permissions."""
    name = DIST / f"{NAME}-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    if SYSTEM == "macos":
        image = Path(f"{name}.dmg")
        contents = ["-srcfolder", str(folder), "-volname", TITLES["en"], "-fs", "HFS+"]
        _hdiutil("create", *contents, "-format", "ULMO", "-ov", image)
        return image
    form = "zip" if SYSTEM == "windows" else "xztar"
    return Path(shutil.make_archive(str(name), form, folder.parent, folder.name))


@contextmanager
def unpacked(archive: Path, scratch: Path) -> Iterator[Path]:
    """The bundle's folder, as a player gets it out of the archive."""
    folder = scratch / NAME
    if SYSTEM != "macos":
        shutil.unpack_archive(archive, scratch)
        yield folder
        return
    _hdiutil("attach", archive, "-readonly", "-nobrowse", "-mountpoint", folder)
    try:
        yield folder
    finally:
        _hdiutil("detach", folder, "-force")


def _hdiutil(*arguments: str | Path) -> None:
    subprocess.run(["hdiutil", *arguments], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build", description=__doc__)
    parser.add_argument("--smoke-test", action="store_true", help="then unpack it and run it")
    parser.add_argument("--installer", action="store_true", help="on Windows, an installer too")
    arguments = parser.parse_args()
    if arguments.installer:
        if SYSTEM != "windows":
            parser.error("--installer is for Windows. On Linux, use python -m tools.wine.")
        find_makensis()

    archive = pack(bundle())
    check_size(archive, LARGEST_ARCHIVE_MB)
    if arguments.installer:
        make_installer()
    if arguments.smoke_test:
        with awkward_folder() as scratch, unpacked(archive, Path(scratch)) as folder:
            smoke_test(folder / PROGRAM, Path(scratch))
        print("The unpacked program passed its smoke test.")


if __name__ == "__main__":
    main()
