"""The desktops that we cannot run here, by what their source says that they send."""

import os
from types import SimpleNamespace

import pygame
import pytest

from game import system
from game.scenes.dialogs import folder_button
from game.storage import data_folder


@pytest.mark.parametrize(
    ("locales", "language"),
    [
        # On macOS, SDL takes only the last hyphen for the start of the country.
        ("zh-Hans_CN", "zh"),
        ("zh-Hant_TW en_US", "zh"),
        ("zh_Hans", "zh"),
        ("yue-Hant_HK", "zh"),
        ("en_CN zh-Hans_CN", "en"),
        ("zh_CN en_US", "zh"),
        ("ja_JP zh_CN en_US", "zh"),
        ("de_DE", "en"),
        ("zha", "en"),
        ("", "en"),
    ],
)
def test_the_language_is_the_first_of_ours_that_the_system_lists(monkeypatch, locales, language):
    parts = [locale.partition("_") for locale in locales.split()]
    sent = [{"language": code, "country": country or None} for code, _, country in parts]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: sent)
    assert system.system_language() == language


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr(os, "startfile", lambda path: calls.append(["shell", path]), raising=False)
    monkeypatch.setattr("subprocess.Popen", lambda command, env: calls.append(command))
    return calls


@pytest.mark.parametrize(
    ("platform", "opener"), [("win32", "shell"), ("darwin", "open"), ("linux", "xdg-open")]
)
def test_a_folder_is_opened_by_its_plain_path(opened, monkeypatch, tmp_path, platform, opener):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))
    folder = tmp_path / "小明 100% #1"
    folder_button(folder).press()
    assert opened == [[opener, folder]]


def test_a_desktop_with_no_file_manager_does_not_end_the_game(monkeypatch, tmp_path):
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setenv("PATH", str(tmp_path))
    assert system.open_path(tmp_path) is None


def test_the_file_manager_does_not_get_the_bundles_libraries(monkeypatch, tmp_path):
    paths = []
    monkeypatch.setattr("subprocess.Popen", lambda _, env: paths.append(env["LD_LIBRARY_PATH"]))
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform="linux", frozen=True))
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle/_internal:/own")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/own")
    system.open_path(tmp_path)
    assert paths == ["/own"]


def test_the_data_folder_is_named_where_the_stores_python_really_puts_it(monkeypatch, tmp_path):
    asked, real = tmp_path / "Local" / "WerewolfVillage", tmp_path / "LocalCache"
    monkeypatch.delenv("WEREWOLF_VILLAGE_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: asked)
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "realpath", lambda path: real if asked.exists() else path)
        assert data_folder() == real
