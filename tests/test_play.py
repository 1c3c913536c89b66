"""The launcher, with pip and venv replaced by a stand-in that notes what it is asked."""

import ast
import importlib.util
import shutil
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import play


def python(version, bits=64):
    """What a probe sees of `sys` in some Python."""
    return SimpleNamespace(
        version_info=(*version, 0), maxsize=2 ** (bits - 1) - 1, version=f"{version} {bits}"
    )


class Commands:
    """Runs each probe for real, against the `sys` of the Python that it is sent to."""

    def __init__(self):
        self.run = []
        self.lines = []
        self.failing = None
        self.pythons = {}

    def __call__(self, command, stderr=None, env=None, **_):
        if "-c" in command:
            return self.probe(" ".join(command[:-3]), command[-1])
        name = command[2] if command[1] == "-m" else "play"
        self.run.append(name)
        self.lines.append(command)
        if name == "venv":
            shutil.rmtree(play.ENVIRONMENT)
            play.ENVIRONMENT.mkdir()
            self.pythons[str(play.PYTHON)] = python(play.sys.version_info[:2])
        if name == self.failing == "pip":
            # As a Python on a Chinese Windows writes into a file.
            said = "Traceback (most recent call last):\nReadTimeoutError: 连接超时\n"
            stderr.write(said.encode((env or {}).get("PYTHONIOENCODING", "cp936")))
        return int(name == self.failing and "--index-url" not in command)

    def probe(self, program, code):
        if program not in self.pythons:
            raise FileNotFoundError(program)
        names = {"sys": self.pythons[program], "importlib": importlib}
        return int(eval(code.partition("sys.exit")[2], names))


class Sys:
    """The launcher's own `sys`, so that changing its Python does not change pytest's."""

    stdin = None
    argv = ("play.py",)

    def __getattr__(self, name):
        return getattr(sys, name)


def run_with(monkeypatch, version, bits=64):
    for name, value in vars(python(version, bits)).items():
        monkeypatch.setattr(play.sys, name, value)


@pytest.fixture
def typed(commands, monkeypatch):
    """Gives the launcher a console, at which these lines are typed."""
    lines = []
    monkeypatch.setattr(play.sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", lambda: lines.pop(0))
    return lines


@pytest.fixture
def commands(tmp_path, monkeypatch):
    shutil.copy(play.ROOT / "pyproject.toml", tmp_path)
    monkeypatch.setattr(play, "CONSTRAINTS", Path(shutil.copy(play.CONSTRAINTS, tmp_path)))
    monkeypatch.setattr(play, "ROOT", tmp_path)
    monkeypatch.setattr(play, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(play, "PYTHON", tmp_path / ".venv" / "python")
    monkeypatch.setattr(play, "WINDOWS", True)
    monkeypatch.setattr(play, "sys", Sys())
    monkeypatch.setattr(play, "os", SimpleNamespace(environ={"CI": "1"}))
    run_with(monkeypatch, (3, 13))
    commands = Commands()
    monkeypatch.setattr(play.subprocess, "call", commands)
    return commands


def test_only_the_first_start_installs_and_it_shows_progress(commands, capsys):
    play.prepare()
    assert "[2/2]" in capsys.readouterr().err
    play.prepare()
    assert commands.run == ["venv", "pip"]
    assert capsys.readouterr().err == ""


def test_the_libraries_are_compiled_unless_the_caller_says_not(commands):
    play.prepare()
    play.prepare("dev", compiled=False)
    assert ["--no-compile" in line for line in commands.lines[1:]] == [False, True]


def test_new_pins_are_installed_into_the_same_environment(commands):
    play.prepare()
    play.CONSTRAINTS.write_text("numpy==2.0.0")
    play.prepare()
    assert commands.run == ["venv", "pip", "pip"]


def test_a_failed_download_is_tried_again_at_the_next_start(commands):
    commands.failing = "pip"
    with pytest.raises(play.SetUpFailed, match=r"(?s)internet.*镜像.*ReadTimeoutError"):
        play.prepare()
    commands.failing = None
    play.prepare()
    assert commands.run == ["venv", "pip", "pip"]


def test_an_environment_that_no_longer_runs_is_made_again(commands):
    play.prepare()
    commands.pythons.clear()
    play.prepare()
    assert commands.run == ["venv", "pip", "venv", "pip"]


@pytest.mark.parametrize("maker", [python((3, 16)), python((3, 13), 32), python((3, 10))])
def test_an_environment_made_by_an_unusable_python_is_not_kept(commands, maker):
    play.prepare()
    commands.pythons[str(play.PYTHON)] = maker
    play.prepare()
    assert commands.run == ["venv", "pip", "venv", "pip"]


def test_another_python_replaces_a_failed_environment_but_not_a_good_one(commands, monkeypatch):
    commands.failing = "pip"
    with pytest.raises(play.SetUpFailed):
        play.prepare()
    commands.failing = None
    for version in [(3, 14), (3, 15)]:
        run_with(monkeypatch, version)
        play.prepare()
    assert commands.run == ["venv", "pip", "venv", "pip"]


@pytest.mark.parametrize(("version", "bits"), [((3, 9), 64), ((3, 16), 64), ((3, 13), 32)])
def test_an_unusable_python_is_named_and_makes_nothing(
    commands, monkeypatch, capsys, version, bits
):
    run_with(monkeypatch, version, bits)
    assert play.main() == 1
    said = capsys.readouterr().err
    assert f"this is {bits}-bit 3.{version[1]}." in said
    assert "安装 64 位的 Python 3.15" in said
    assert not play.ENVIRONMENT.exists()


def test_an_unusable_python_hands_over_to_one_installed_beside_it(commands, monkeypatch):
    run_with(monkeypatch, (3, 16))
    play.sys.argv = ["play.py", "--lang", "zh"]
    commands.pythons = {"py -3.15": python((3, 15), 32), "py -3.14": python((3, 14))}
    assert play.main() == 0
    assert commands.lines == [["py", "-3.14", str(play.ROOT / "play.py"), "--lang", "zh"]]


@pytest.mark.parametrize(
    "pasted",
    [
        "https://mirror.example/pypi/simple",
        "pip install -i https://mirror.example/pypi/simple some-package",
        "地址：“https://mirror.example/pypi/simple”。",
    ],
)
def test_a_failed_download_asks_for_a_mirror_and_uses_it(commands, typed, capsys, pasted):
    commands.failing = "pip"
    typed += ["清华", pasted]
    play.prepare()
    last = commands.lines[-1]
    assert last[last.index("--index-url") + 1] == "https://mirror.example/pypi/simple"
    said = capsys.readouterr().err
    assert "PyPI 镜像" in said
    assert "Traceback" not in said


def test_what_pip_says_in_chinese_is_passed_on(commands, capsys):
    commands.failing = "pip"
    assert play.main() == 1
    assert "ReadTimeoutError: 连接超时" in capsys.readouterr().err


def test_a_failure_is_told_in_both_languages_and_waits_for_enter(commands, typed, capsys):
    commands.failing = "venv"
    typed.append("")
    assert play.main() == 1
    said = capsys.readouterr().err
    assert "python3-venv" in said
    assert "运行环境" in said
    assert typed == []


@pytest.mark.parametrize(("failing", "left"), [("game", []), (None, [""])])
def test_the_console_stays_open_only_if_the_game_fails(commands, typed, failing, left):
    commands.failing = failing
    typed.append("")
    assert play.main() == bool(failing)
    assert typed == left


def test_the_game_gets_no_argument_that_macos_could_take_for_a_file(commands):
    play.main()
    assert commands.lines[-1] == [str(play.PYTHON), "-m", "game"]
    assert play.os.environ["PYTHONSAFEPATH"]


def test_a_folder_that_cannot_be_written_is_named(commands):
    play.ENVIRONMENT.touch()
    with pytest.raises(play.SetUpFailed, match="cannot write"):
        play.prepare()


def test_play_py_taken_out_of_its_folder_says_what_is_missing(commands):
    (play.ROOT / "pyproject.toml").unlink()
    with pytest.raises(play.SetUpFailed, match=r"pyproject\.toml is missing"):
        play.prepare()


def test_an_old_python_can_read_the_launcher_and_windows_will_not_open_its_store():
    source = Path(play.__file__).read_bytes()
    ast.parse(source, feature_version=(3, 7))
    # py.exe looks on PATH, where the Store's stub lies, only for a first line with "env".
    assert source.splitlines()[0] == b"#!/usr/bin/python3"


@pytest.mark.parametrize("minor", range(play.OLDEST_PYTHON[1], play.NEWEST_PYTHON[1] + 1))
def test_every_dependency_has_one_pin_for_each_python(minor):
    project = tomllib.loads((play.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = [line.partition("#")[0] for line in play.CONSTRAINTS.read_text("utf-8").splitlines()]
    pinned = [
        canonicalize_name(pin.name)
        for pin in map(Requirement, filter(None, lines))
        if not pin.marker or pin.marker.evaluate({"python_version": f"3.{minor}"})
    ]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for line in group:
            assert pinned.count(canonicalize_name(Requirement(line).name)) == 1, line
