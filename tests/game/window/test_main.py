"""The command that starts the game."""

import io
import sys
from pkgutil import resolve_name

import pygame
import pytest
from pygame import Event

from engine import write_record
from game import __version__
from game.app import App
from game.main import main
from game.scenes.routes import Screen
from tests.engine.games import game


@pytest.mark.parametrize(("flag", "text"), [("--version", __version__), ("--help", "--lang")])
def test_it_explains_itself_without_a_window(flag, text, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert text in capsys.readouterr().out


@pytest.mark.parametrize(("code_page", "name"), [("cp1252", "????"), ("cp936", "狼人村落")])
def test_its_help_can_be_piped_in_any_code_page(code_page, name, monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), code_page))
    with pytest.raises(SystemExit, match="0"):
        main(["--help"])
    pipe.seek(0)
    assert f"Werewolf Village {name}" in pipe.read()


def test_a_smoke_test_that_lacks_a_library_fails_with_no_dialog(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "game.smoke", raising=False)
    monkeypatch.setitem(sys.modules, "ssl", None)
    assert main(["--smoke-test"]) == 1
    assert "import of ssl" in capsys.readouterr().err


def test_it_opens_the_record_given_in_the_language_given(tmp_path, monkeypatch):
    path = tmp_path / "game.txt"
    path.write_text(write_record(game("omen chief").public), encoding="utf-8")
    drawn, draw = [], App.draw

    def noting(app):
        drawn.append((type(app.stack.top).__name__, app.language, app.settings.language))
        draw(app)

    monkeypatch.setattr(App, "draw", noting)
    monkeypatch.setattr(pygame.event, "get", lambda: [Event(pygame.QUIT)])
    assert main([str(path), "--lang", "zh"]) == 0
    assert set(drawn) == {("ReviewScene", "zh", None)}


@pytest.mark.parametrize(
    ("locales", "language"),
    [([{"language": "zh"}], "zh"), ([{"language": "de"}], "en"), ([], "en")],
)
def test_the_first_language_is_the_systems(start, monkeypatch, locales, language):
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)
    assert start(language=None).app.language == language


def test_an_error_that_prevents_all_drawing_still_gets_a_dialog_that_names_the_log(monkeypatch):
    shown = []
    monkeypatch.setattr(App, "draw", lambda _: 1 / 0)
    monkeypatch.setattr(pygame.display, "message_box", lambda *words: shown.append(words[1]))
    assert main(["--lang", "en"]) == 1
    assert [text.endswith("errors.log") for text in shown] == [True]


@pytest.mark.parametrize("name", [name for name in vars(Screen) if name.isupper()])
def test_every_screen_that_can_be_named_exists(name):
    assert callable(resolve_name(getattr(Screen, name).build.dotted))
