"""The launcher, with pip and venv replaced by a stand-in that notes what it is asked."""

import ast
import shutil
import tomllib
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

import play


class Commands:
    def __init__(self):
        self.run = []
        self.failing = None

    def __call__(self, command, **_):
        name = command[2] if command[1] == "-m" else "probe"
        if name != "probe":
            self.run.append(name)
        if name == "venv":
            shutil.rmtree(play.ENVIRONMENT)
            play.ENVIRONMENT.mkdir()
            play.PYTHON.touch()
        return int(name == self.failing)


@pytest.fixture
def commands(tmp_path, monkeypatch):
    shutil.copy(play.ROOT / "pyproject.toml", tmp_path)
    monkeypatch.setattr(play, "CONSTRAINTS", Path(shutil.copy(play.CONSTRAINTS, tmp_path)))
    monkeypatch.setattr(play, "ROOT", tmp_path)
    monkeypatch.setattr(play, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(play, "PYTHON", tmp_path / ".venv" / "python")
    commands = Commands()
    monkeypatch.setattr(play.subprocess, "call", commands)
    return commands


def test_only_the_first_start_installs_and_it_shows_progress(commands, capsys):
    play.prepare()
    assert "[2/2]" in capsys.readouterr().err
    play.prepare()
    assert commands.run == ["venv", "pip"]
    assert capsys.readouterr().err == ""


def test_new_pins_are_installed_into_the_same_environment(commands):
    play.prepare()
    play.CONSTRAINTS.write_text("numpy==2.0.0")
    play.prepare()
    assert commands.run == ["venv", "pip", "pip"]


def test_a_failed_download_is_tried_again_at_the_next_start(commands):
    commands.failing = "pip"
    with pytest.raises(play.SetUpFailed, match="internet"):
        play.prepare()
    commands.failing = None
    play.prepare()
    assert commands.run == ["venv", "pip", "pip"]


def test_an_environment_that_no_longer_runs_is_made_again(commands):
    play.prepare()
    commands.failing = "probe"
    play.prepare()
    assert commands.run == ["venv", "pip", "venv", "pip"]


def test_a_failure_is_told_in_both_languages_and_waits_for_enter(commands, monkeypatch, capsys):
    commands.failing = "venv"
    prompts = []
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", prompts.append)
    assert play.main() == 1
    said = capsys.readouterr().err
    assert "python3-venv" in said
    assert "运行环境" in said
    assert prompts == [play.PRESS_ENTER]


def test_a_folder_that_cannot_be_written_is_named(commands):
    play.ENVIRONMENT.touch()
    with pytest.raises(play.SetUpFailed, match="cannot write"):
        play.prepare()


def test_play_py_taken_out_of_its_folder_says_what_is_missing(commands):
    (play.ROOT / "pyproject.toml").unlink()
    with pytest.raises(play.SetUpFailed, match=r"pyproject\.toml is missing"):
        play.prepare()


def test_an_old_python_can_read_the_launcher_and_is_told_what_to_do(monkeypatch):
    ast.parse(Path(play.__file__).read_bytes(), feature_version=(3, 7))
    monkeypatch.setattr(play, "OLDEST_PYTHON", (4, 0))
    with pytest.raises(play.SetUpFailed, match="or newer"):
        play.prepare()


def test_every_dependency_is_pinned():
    project = tomllib.loads((play.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = play.CONSTRAINTS.read_text("utf-8").splitlines()

    def names(requirements):
        return {canonicalize_name(line.replace(">", "=").split("=")[0]) for line in requirements}

    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        assert names(group) <= names(pins)
