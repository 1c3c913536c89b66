"""Make this system's bundle in dist/, and an archive of it. Needs `pip install ".[build]"`."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pygame

from game import __version__
from tools.build import NAME
from tools.build.licences import gather_licences

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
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


def bundle() -> Path:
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
        shutil.copy(HERE / "werewolf-village.desktop", folder)
        shutil.copy(HERE / "add-to-menu.sh", folder)
    gather_licences(folder / "licences")
    return folder


def pack(folder: Path) -> Path:
    """Zip for Windows; elsewhere tar, which keeps links and the permission to run."""
    name = DIST / f"{NAME}-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    form = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(name), form, folder.parent, folder.name))


def smoke_test(archive: Path) -> None:
    """Unpack the archive under an awkward name, and let the program play a game there."""
    with tempfile.TemporaryDirectory(prefix="我的 游戏 ", ignore_cleanup_errors=True) as scratch:
        shutil.unpack_archive(archive, scratch)
        kept = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT", "SDL_VIDEODRIVER")
        environment = {name: os.environ[name] for name in kept if name in os.environ}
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
