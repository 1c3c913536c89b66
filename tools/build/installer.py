"""Wrap the Windows bundle in an installer. NSIS runs on Windows and on Linux alike."""

import os
import shutil
import subprocess
from pathlib import Path

from game import __version__
from tools.build import DIST, NAME, WORK, check_size
from tools.build.pictures import draw_side_picture, draw_windows_icon

SETUP = DIST / f"{NAME}-setup.exe"
UNINSTALLER = "Uninstall.exe"
REGISTRY_KEY = rf"Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"
LARGEST_MB = 55


def find_makensis() -> str:
    """NSIS's own installer does not put it on the search path."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SystemExit("The installer is built with NSIS 3, which is not installed.")


def make_installer(bundle: Path = DIST / NAME, setup: Path = SETUP, work: Path = WORK) -> None:
    work.mkdir(exist_ok=True)
    draw_windows_icon(work / "icon.ico")
    draw_side_picture(work / "side.bmp")
    defines = {
        "NAME": NAME,
        "VERSION": __version__,
        "BUNDLE": bundle,
        "PICTURES": work,
        "SETUP": setup,
        "UNINSTALLER": UNINSTALLER,
        "KEY": REGISTRY_KEY,
    }
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8", *(f"-D{k}={v}" for k, v in defines.items())]
    script = Path(__file__).with_name("installer.nsi")
    subprocess.run([find_makensis(), *options, script], check=True)
    check_size(setup, LARGEST_MB)
