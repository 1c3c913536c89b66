"""A Windows of our own in one folder: a Wine prefix, and a Python to build with."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

import psutil

from game.look.fonts import CHINESE, Lettering
from game.remote.confinement import VARIABLE as LOOPBACK
from tools.build import ROOT

USER = "玩家 小明"
LOCALES = {"en": "en_US", "zh": "zh_CN"}

# Python 3.12 asks Windows for the processor in a way that Wine 8 does not know.
_PYTHON = "3.11"
# PyInstaller needs these on Windows alone, so a pip that runs on Linux skips them.
_WINDOWS_ONLY = ("pefile", "pywin32-ctypes")
# Switched off: the offers to fetch .NET and a browser, Linux menu entries, and the debugger.
_DISABLED = ("mscoree", "mshtml", "winemenubuilder.exe", "winedbg.exe")
_CHINESE_FACES = ("SimSun", "宋体", "Microsoft YaHei", "Microsoft YaHei UI")


def windows_path(path: Path) -> str:
    """A Linux path as a Windows program must be given it."""
    return "Z:" + str(path).replace("/", "\\")


class Machine:
    """All that it makes stays in its folder, and is made only if it is missing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.prefix, self._python = self.folder / "prefix", self.folder / "python"
        self.profile = self.prefix / "drive_c" / "users" / USER
        self.python = self._python / "python.exe"
        self.language = "en"
        self.display = ""

    def set_up(self) -> None:
        """Needs a display."""
        (self.folder / "locales").mkdir(parents=True, exist_ok=True)
        for locale in LOCALES.values():
            if not (compiled := self.folder / "locales" / f"{locale}.UTF-8").exists():
                subprocess.run(["localedef", "-f", "UTF-8", "-i", locale, compiled], check=True)
        if not self.python.exists():
            self._fetch_python()
        self._install_packages()
        if not (ready := self.prefix / "ready").exists():
            self._make_prefix()
            ready.touch()

    def _fetch_python(self) -> None:
        cache = self.folder / "micromamba"
        where = ["--root-prefix", str(cache), "--prefix", str(self._python)]
        what = ["--channel", "conda-forge", "--platform", "win-64", f"python={_PYTHON}"]
        subprocess.run(["micromamba", "create", "--yes", "--quiet", *where, *what], check=True)
        # Wine would take lib/ for Lib/. It holds only pip, laid out for Linux.
        for needless in (cache, self._python / "lib"):
            shutil.rmtree(needless)
        shutil.copyfile(self._python / "LICENSE_PYTHON.txt", self._python / "LICENSE.txt")

    def _install_packages(self) -> None:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        wanted = [*project["dependencies"], "pyinstaller", *_WINDOWS_ONLY]
        pins = ROOT / "constraints.txt"
        target, order = self._python / "Lib" / "site-packages", repr((wanted, pins.read_bytes()))
        receipt = target / "installed.txt"
        if receipt.exists() and receipt.read_text() == order:
            return
        shutil.rmtree(target, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        foreign = ["--platform=win_amd64", f"--python-version={_PYTHON}", "--only-binary=:all:"]
        where = [f"--target={target}", f"--constraint={pins}"]
        subprocess.run([*pip, *foreign, *where, *wanted], check=True)
        receipt.write_text(order)

    def _make_prefix(self) -> None:
        self.run("winecfg", "-v", "win10")
        windows = self.prefix / "drive_c" / "windows"
        # Wine's own C runtime lacks functions that numpy calls.
        shutil.copyfile(self._python / "ucrtbase.dll", windows / "system32" / "ucrtbase.dll")
        # Both Wine and the window manager look here.
        (fonts := self.folder / ".fonts").mkdir(exist_ok=True)
        shutil.copy(CHINESE[Lettering.TEXT], fonts)
        for face in _CHINESE_FACES:
            self.set_value(r"HKCU\Software\Wine\Fonts\Replacements", face, "Noto Sans SC")
        for link in filter(Path.is_symlink, self.profile.iterdir()):
            link.unlink()  # Desktop and its like lead out of the prefix.
            link.mkdir()
        self.shut_down()

    def environment(self) -> dict[str, str]:
        """Nothing of the caller's gets in but the search path, so no run can go online."""
        return {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "USER": USER,
            "DISPLAY": self.display,
            "LOCPATH": str(self.folder / "locales"),
            "LANG": f"{LOCALES[self.language]}.UTF-8",
            # Wine writes a shortcut's target in the code page, which must hold the user's name.
            "LC_CTYPE": f"{LOCALES['zh']}.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"{','.join(_DISABLED)}=;ucrtbase=n,b",
            LOOPBACK: "1",
        }

    def start(
        self, *command: str | Path, variables: Mapping[str, str] | None = None
    ) -> subprocess.Popen[bytes]:
        """Start a Windows program, with no console."""
        nowhere = subprocess.DEVNULL
        return subprocess.Popen(
            ["wine", *command],
            env=self.environment() | dict(variables or {}),
            cwd=ROOT,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
        )

    def run(
        self, *command: str | Path, variables: Mapping[str, str] | None = None, check: bool = True
    ) -> str:
        """Run a Windows program to its end, and return what it printed."""
        done = subprocess.run(
            ["wine", *command],
            env=self.environment() | dict(variables or {}),
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        # With no sound card, ALSA complains at length.
        output = re.sub("ALSA lib .*\n", "", done.stdout.decode(errors="replace"))
        if check and done.returncode:
            raise SystemExit(f"{output}\n{command[0]} ended with status {done.returncode}.")
        return output

    def run_python(self, *arguments: str) -> str:
        """conda keeps OpenSSL and other libraries in a folder that must be on the search path."""
        libraries = windows_path(self._python / "Library" / "bin")
        return self.run(self.python, "-X", "utf8", *arguments, variables={"WINEPATH": libraries})

    def set_value(self, key: str, name: str, value: str | int) -> None:
        """Write to the registry."""
        kind = "REG_DWORD" if isinstance(value, int) else "REG_SZ"
        self.run("reg", "add", key, "/v", name, "/t", kind, "/d", str(value), "/f")

    def registry(self, key: str) -> str:
        """The values of a key, as text, or nothing if there is no such key."""
        return self.run("reg", "query", key, check=False).partition("HKEY_")[2]

    def imitate(self, language: str, percent: int) -> None:
        """Restart with a language, and a scale for the screen."""
        self.set_value(r"HKCU\Control Panel\Desktop", "LogPixels", 96 * percent // 100)
        self.shut_down()
        self.language = language

    def on_drive_c(self, path: Path) -> str:
        """The name that Windows has for something in the prefix."""
        return str(PureWindowsPath("C:/", path.relative_to(self.prefix / "drive_c")))

    def is_running(self, program: str) -> bool:
        """Whether a program of that name runs in this prefix."""
        for process in psutil.process_iter(["cmdline", "environ"]):
            command, variables = process.info["cmdline"], process.info["environ"] or {}
            if variables.get("WINEPREFIX") == str(self.prefix) and program in "".join(command):
                return True
        return False

    def shut_down(self) -> None:
        """End every program in this prefix, and no other."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment(), check=False)
