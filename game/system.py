"""What the game asks of the desktop: the player's language and folders, and to open a file."""

import os
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from string import ascii_uppercase

import platformdirs
import pygame

# Mandarin and Cantonese have codes of their own.
_SPOKEN = {"en": "en", "zh": "zh", "cmn": "zh", "yue": "zh"}


def system_language() -> str:
    """Whichever of Chinese and English the system lists first, and else English."""
    # macOS leaves the script on the language, as in zh-Hans.
    codes = (each["language"].partition("-")[0] for each in pygame.system.get_pref_locales())
    return next((_SPOKEN[code] for code in codes if code in _SPOKEN), "en")


def usual_folders() -> dict[str, Path]:
    """Where people keep their files, as far as this computer has such folders."""
    folders = {
        "downloads": platformdirs.user_downloads_path(),
        "desktop": platformdirs.user_desktop_path(),
        "documents": platformdirs.user_documents_path(),
        "pictures": platformdirs.user_pictures_path(),
        "home": Path.home(),
    }
    return {name: folder for name, folder in folders.items() if is_folder(folder)}


def drives() -> list[Path]:
    """Windows's drives. They are not touched, since one on a network may take long to answer."""
    present = 0
    if sys.platform == "win32":
        from ctypes import windll

        present = windll.kernel32.GetLogicalDrives()
    return [Path(f"{name}:/") for bit, name in enumerate(ascii_uppercase) if present >> bit & 1]


def is_folder(path: Path | os.DirEntry[str]) -> bool:
    """False too for whatever may not be looked at."""
    with suppress(OSError):
        return path.is_dir()
    return False


def list_folder(folder: Path, limit: int) -> dict[str, bool]:
    """At most `limit` names in a folder, and whether each is a folder. Raises `OSError`."""
    with os.scandir(folder) as entries:
        return {entry.name: is_folder(entry) for entry in islice(entries, limit)}


def open_path(path: Path) -> None:
    """Show a folder or a file in the program for it, if any. The caller shows the path as well."""
    import subprocess  # Slow to import, and not needed for the first frame.

    # A path and not a URL, since Windows does not decode the escapes in one.
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, path], env=_outside_the_bundle())


def _outside_the_bundle() -> dict[str, str]:
    """PyInstaller points the loader at our libraries, which are wrong for other programs."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment
