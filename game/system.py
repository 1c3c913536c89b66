"""What the game asks of the desktop: the player's language, and to show a folder."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import pygame

# Mandarin and Cantonese have codes of their own.
_SPOKEN = {"en": "en", "zh": "zh", "cmn": "zh", "yue": "zh"}


def system_language() -> str:
    """Whichever of Chinese and English the system lists first, and else English."""
    # macOS leaves the script on the language, as in zh-Hans.
    codes = (each["language"].partition("-")[0] for each in pygame.system.get_pref_locales())
    return next((_SPOKEN[code] for code in codes if code in _SPOKEN), "en")


def open_folder(folder: Path) -> None:
    """Show a folder in the file manager, if there is one. The caller shows its path as well."""
    import subprocess  # Slow to import, and not needed for the first frame.

    # A path and not a URL, since Windows does not decode the escapes in one.
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, folder], env=_outside_the_bundle())


def _outside_the_bundle() -> dict[str, str]:
    """PyInstaller points the loader at our libraries, which are wrong for other programs."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    return environment
