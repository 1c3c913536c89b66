"""Gather the licence texts of what a bundle carries."""

import re
import shutil
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

# PyInstaller is here for its boot loader, which becomes part of the program.
BUNDLED = (
    "filelock",
    "fontpkg-alegreya-sans",
    "fontpkg-cinzel",
    "msgspec",
    "numpy",
    "platformdirs",
    "pygame-ce",
    "pygame_gui",
    "pyinstaller",
    "python-i18n",
)
_LICENCE = re.compile(r"(.*licen[cs]e|copying|lgpl)(\.txt|\.md)?", re.IGNORECASE)


def copy_licences(name: str, folder: Path) -> None:
    """Copy an installed package's licence texts, with its own account of itself."""
    package = distribution(name)
    texts = [file for file in package.files or () if _LICENCE.fullmatch(file.name)]
    if not texts:
        raise SystemExit(f"{name} has no licence text to ship.")
    for text in texts:
        # Flat names keep the paths short enough for Windows.
        copy = folder / name / "-".join(text.parts[1:][-2:])
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text.locate(), copy)
    sources = package.metadata.get_all("Project-URL") or package.metadata.get_all("Home-page") or []
    about = "\n".join([f"{name} {package.version}", *sources, ""])
    (folder / name / "ABOUT.txt").write_text(about, encoding="utf-8")


def gather_licences(folder: Path) -> None:
    for name in BUNDLED:
        copy_licences(name, folder)
    shutil.copy(Path(__file__).with_name("native-libraries.txt"), folder)
    # Python keeps its own beside the standard library, or on Windows beside python.exe.
    places = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    found = [place / "LICENSE.txt" for place in places if (place / "LICENSE.txt").exists()]
    if not found:
        raise SystemExit("This Python has no LICENSE.txt to ship.")
    shutil.copyfile(found[0], folder / "Python.txt")
