#!/usr/bin/env python3
"""Start Werewolf Village, first installing what it needs into .venv beside this file.

Only the standard library is used here, in syntax that an old Python can read, so that
whatever goes wrong can be explained.
"""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 11)

# The player has not chosen a language yet, so everything is said in both.
TOO_OLD = """\
Werewolf Village needs Python 3.11 or newer, and this is Python {version}.
Install a newer one from python.org, then start play.py again.
狼人村落需要 Python 3.11 或更新的版本，当前版本是 {version}。
请从 python.org 安装新版本，然后重新启动 play.py。"""
CREATING = """\
[1/2] Preparing Werewolf Village. This happens once, and takes about a minute.
      正在准备狼人村落。只需准备一次，大约一分钟。"""
INSTALLING = """\
[2/2] Downloading the libraries that it needs.
      正在下载所需的程序库。"""
CANNOT_WRITE = """\
Werewolf Village cannot write in {folder} ({reason}).
Move the game to a folder of your own, on a disk with 300 MB free, and start it again.
狼人村落无法写入 {folder}（{reason}）。
请把游戏移到你自己的文件夹（磁盘需有 300 MB 空间），然后重新启动。"""
CANNOT_CREATE = """\
Python could not make an environment for the game in {folder}.
On Debian or Ubuntu, run "sudo apt install python3-venv", then start play.py again.
Python 无法在 {folder} 中为游戏创建运行环境。
在 Debian 或 Ubuntu 上，请先运行 "sudo apt install python3-venv"，再重新启动 play.py。"""
CANNOT_INSTALL = """\
The libraries could not be installed. The first start needs the internet and 300 MB of disk.
Check both, then start play.py again: it carries on where it stopped.
程序库安装失败。首次启动需要联网，并需要 300 MB 磁盘空间。
请检查后重新启动 play.py，它会从中断处继续。"""
INCOMPLETE = """\
{name} is missing. Unpack the whole download, and start the play.py inside it.
缺少 {name}。请完整解压下载的文件，再启动其中的 play.py。"""
PRESS_ENTER = "Press Enter to close. 按回车键关闭。"


class SetUpFailed(Exception):
    """The environment could not be made. The message is for the player."""


def prepare(extra: str = "") -> Path:
    """Return a Python that has the game's libraries, and those of one extra of pyproject.toml.

    Once it has them, this reads a few small files and touches no network.
    """
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpFailed(TOO_OLD.format(version=sys.version.split()[0]))
    try:
        wanted = _requirements(extra)
        order = "\n".join([*wanted, CONSTRAINTS.read_text(encoding="utf-8")])
    except FileNotFoundError as error:
        raise SetUpFailed(INCOMPLETE.format(name=error.filename)) from error

    # A receipt is written last, so an interrupted set-up is taken up again.
    receipt = ENVIRONMENT / f"installed-{extra or 'play'}.txt"
    try:
        if not _environment_works():
            _create_environment()
        if not receipt.exists() or receipt.read_bytes() != order.encode():
            _install(wanted)
            receipt.write_bytes(order.encode())
    except OSError as error:
        raise SetUpFailed(CANNOT_WRITE.format(folder=ROOT, reason=error.strerror)) from error
    return PYTHON


def _requirements(extra: str) -> "list[str]":
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"][extra] if extra else [])]


def _environment_works() -> bool:
    """An environment can be half made, or outlive the Python that it was made from."""
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"
    return PYTHON.exists() and subprocess.call([str(PYTHON), "-I", "-c", probe]) == 0


def _create_environment() -> None:
    print(CREATING, file=sys.stderr)
    ENVIRONMENT.mkdir(exist_ok=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]):
        raise SetUpFailed(CANNOT_CREATE.format(folder=ENVIRONMENT))


def _install(wanted: "list[str]") -> None:
    print(INSTALLING, file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--retries=2"]
    pins = ["--only-binary=:all:", "--constraint", CONSTRAINTS.name]
    if subprocess.call([*pip, *pins, *wanted], cwd=ROOT, stdout=sys.stderr):
        raise SetUpFailed(CANNOT_INSTALL)


def _keep_on_screen(message: str) -> None:
    """After a double-click the console closes with us, or there is none."""
    print(f"\n{message}\n", file=sys.stderr)
    if sys.stdin and sys.stdin.isatty():
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            input(PRESS_ENTER)
    elif "CI" not in os.environ:
        # Without Tk or a display, the printed message is all that can be done.
        with contextlib.suppress(Exception):
            from tkinter import Tk, messagebox

            Tk().withdraw()
            messagebox.showerror("Werewolf Village 狼人村落", message)


def main() -> int:
    try:
        python = prepare()
    except SetUpFailed as failure:
        _keep_on_screen(str(failure))
        return 1
    except KeyboardInterrupt:
        return 130

    # Stay in the caller's folder, so that a record named on the command line is found.
    # -P keeps that folder's own files from being imported.
    command = [str(python), "-P", "-m", "game", *sys.argv[1:]]
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name != "nt":
        os.execv(python, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
