#!/usr/bin/python3
# Not "env python3": on Windows, py.exe follows that to the Microsoft Store.
"""Start Werewolf Village, first installing what it needs into .venv beside this file.

Only the standard library is used here, in syntax that an old Python can read, so that
whatever goes wrong can be explained.
"""

import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if WINDOWS else "bin/python")
CONSTRAINTS = ROOT / "constraints.txt"
# The pinned libraries are built for these, and only in 64 bits.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
BAD_ARGUMENTS = 2

# The player has not chosen a language yet, so everything is said in both.
WRONG_PYTHON = """\
Werewolf Village needs a 64-bit Python from {oldest} to {newest}, and this is {bits}-bit {version}.
Install 64-bit Python {newest} from python.org, then start play.py again. You can keep this one.
狼人村落需要 64 位的 Python {oldest} 至 {newest}，而当前是 {bits} 位的 {version}。
请从 python.org 安装 64 位的 Python {newest}，然后重新启动 play.py。现有版本无需卸载。"""
CREATING = """\
[1/2] Preparing Werewolf Village. This happens once, and takes about a minute.
      正在准备狼人村落。只需准备一次，大约一分钟。"""
INSTALLING = """\
[2/2] Downloading the libraries that it needs. If that is too slow, press Ctrl+C to use a mirror.
      正在下载所需的程序库。如果太慢，可以按 Ctrl+C 改用国内镜像。"""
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
If the download is slow or blocked, put the address of a PyPI mirror in PIP_INDEX_URL.
程序库安装失败。首次启动需要联网，并需要 300 MB 磁盘空间。
请检查后重新启动 play.py，它会从中断处继续。
如果下载很慢或连不上，可以把环境变量 PIP_INDEX_URL 设为国内 PyPI 镜像的地址。

{reason}
{log}"""
ASK_FOR_MIRROR = """
The download did not finish. To try a PyPI mirror near you, paste its address and press Enter.
To stop, just press Enter.
下载没有完成。在中国大陆，改用国内镜像通常就能解决：
  1. 在浏览器中搜索“清华 PyPI 镜像”或“阿里云 PyPI 镜像”；
  2. 复制页面上以 https 开头、以 simple 结尾的地址；
  3. 粘贴到这里，按回车键。
不想重试的话，直接按回车键。"""
NOT_AN_ADDRESS = "That is not an address. 这不是网址，请重新粘贴。"
STOPPED = """\
Werewolf Village stopped with an error. Your games are kept.
狼人村落因出错而退出。你的对局都还在。"""
INCOMPLETE = """\
{name} is missing. Unpack the whole download, and start the play.py inside it.
缺少 {name}。请完整解压下载的文件，再启动其中的 play.py。"""
PRESS_ENTER = "Press Enter to close. 按回车键关闭。"


class SetUpFailed(Exception):
    """The environment could not be made. The message is for the player."""


def prepare(extra: str = "", *, compiled: bool = True) -> Path:
    """Return a Python that has the game's libraries, and those of one extra of pyproject.toml.

    Once it has them, this reads a few small files and touches no network. If they are not to be
    `compiled`, Python compiles each module when it is first imported, and most never are.
    """
    if not _is_usable():
        raise SetUpFailed(
            WRONG_PYTHON.format(
                oldest="{}.{}".format(*OLDEST_PYTHON),
                newest="{}.{}".format(*NEWEST_PYTHON),
                bits=sys.maxsize.bit_length() + 1,
                version="{}.{}".format(*sys.version_info),
            )
        )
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
            _install(wanted if compiled else ["--no-compile", *wanted])
            receipt.write_bytes(order.encode())
    except OSError as error:
        raise SetUpFailed(CANNOT_WRITE.format(folder=ROOT, reason=error.strerror)) from error
    return PYTHON


def _requirements(extra: str) -> "list[str]":
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *(project["optional-dependencies"][extra] if extra else [])]


def _is_usable() -> bool:
    return OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON and sys.maxsize > 2**32


def _passes(python: "list[str]", test: str = "True") -> bool:
    """Whether another Python runs, is usable, and finds an expression true."""
    usable = f"{OLDEST_PYTHON} <= sys.version_info[:2] <= {NEWEST_PYTHON} and sys.maxsize > 2**32"
    probe = f"import importlib.util, sys; sys.exit(not ({usable} and {test}))"
    hidden = subprocess.DEVNULL
    try:
        status = subprocess.call([*python, "-I", "-c", probe], stdout=hidden, stderr=hidden)
    except OSError:
        return False
    return status == 0


def _usable_python() -> "list[str] | None":
    """A double-click starts the system's first Python, even once the right one is installed."""
    for minor in range(NEWEST_PYTHON[1], OLDEST_PYTHON[1] - 1, -1):
        python = ["py", f"-3.{minor}"] if WINDOWS else [f"python3.{minor}"]
        if _passes(python):
            return python
    return None


def _environment_works() -> bool:
    """An environment can be half made, or outlive the Python that it was made from."""
    test = "importlib.util.find_spec('pip')"
    if not any(ENVIRONMENT.glob("installed-*.txt")):
        # Nothing was ever installed, and the Python that made it may be the reason.
        test += f" and sys.version == {sys.version!r}"
    return _passes([str(PYTHON)], test)


def _create_environment() -> None:
    print(CREATING, file=sys.stderr)
    ENVIRONMENT.mkdir(exist_ok=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]):
        raise SetUpFailed(CANNOT_CREATE.format(folder=ENVIRONMENT))


def _install(wanted: "list[str]") -> None:
    print(INSTALLING, file=sys.stderr)
    log = ENVIRONMENT / "install.log"
    index: list[str] = []
    while not _pip([*index, *wanted], log):
        mirror = _ask_for_mirror()
        if not mirror:
            lines = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
            raise SetUpFailed(CANNOT_INSTALL.format(reason="".join(lines[-1:]), log=log))
        index = ["--index-url", mirror]


def _pip(arguments: "list[str]", log: Path) -> bool:
    """Show pip's progress, and keep its tracebacks for the log."""
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--timeout=60"]
    pins = ["--only-binary=:all:", "--constraint", CONSTRAINTS.name]
    # Into a file, pip would write in the system's code page.
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    with log.open("wb") as errors, contextlib.suppress(KeyboardInterrupt):
        command = [*pip, *pins, *arguments]
        return not subprocess.call(
            command, cwd=ROOT, env=environment, stdout=sys.__stderr__, stderr=errors
        )
    return False


def _ask_for_mirror() -> str:
    answer = _ask(ASK_FOR_MIRROR)
    while answer:
        # A mirror's page shows its address inside a whole command.
        address = re.search(r"https?://[\w.:/%@~-]+", answer, re.ASCII)
        if address:
            return address.group()
        answer = _ask(NOT_AN_ADDRESS)
    return ""


def _has_console() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _ask(question: str) -> str:
    if _has_console():
        print(question, file=sys.stderr)
        with contextlib.suppress(EOFError, KeyboardInterrupt):
            return input().strip()
    return ""


def _keep_on_screen(message: str) -> None:
    """After a double-click the console closes with us, or there is none."""
    print(f"\n{message}\n", file=sys.stderr)
    if _has_console():
        _ask(PRESS_ENTER)
    elif "CI" not in os.environ:
        # Without Tk or a display, the printed message is all that can be done.
        with contextlib.suppress(Exception):
            from tkinter import Tk, messagebox

            Tk().withdraw()
            messagebox.showerror("Werewolf Village 狼人村落", message)


def _hand_over(command: "list[str]") -> int:
    if not WINDOWS:
        os.execvp(command[0], command)
    return subprocess.call(command)


def main() -> int:
    other = None if _is_usable() else _usable_python()
    if other:
        return _hand_over([*other, str(ROOT / "play.py"), *sys.argv[1:]])
    try:
        python = prepare()
    except SetUpFailed as failure:
        _keep_on_screen(str(failure))
        return 1
    except KeyboardInterrupt:
        return 130

    # Stay in the caller's folder, so that a record named on the command line is found, but
    # import nothing from it. The flag -P would do that too, but macOS may take it for a file.
    os.environ.update(PYTHONPATH=str(ROOT), PYTHONSAFEPATH="1")
    status = _hand_over([str(python), "-m", "game", *sys.argv[1:]])
    # Only Windows gets here. With no console to keep open, the game's own dialog has told it.
    if status not in (0, BAD_ARGUMENTS) and _has_console():
        _keep_on_screen(STOPPED)
    return status


if __name__ == "__main__":
    sys.exit(main())
