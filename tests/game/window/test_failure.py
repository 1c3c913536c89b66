"""A start that fails is explained, even with no console to print in."""

import pygame
import pytest

from game.main import main
from game.storage import data_folder


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("game.storage.Storage.__init__", OSError("the cause")),
        ("game.display.Display.__init__", pygame.error("the cause")),
        ("game.app.App.__init__", FileNotFoundError("the cause")),
    ],
)
def test_a_dialog_gives_the_cause_and_the_log_in_both_languages(step, error, monkeypatch):
    def fail(*_, **__):
        raise error

    shown = []
    monkeypatch.setattr(step, fail)
    monkeypatch.setattr("sys.stdout", None)
    monkeypatch.setattr("sys.stderr", None)
    monkeypatch.setattr(pygame.display, "message_box", lambda *words: shown.append(words[1]))
    assert main([]) == 1
    (text,) = shown
    log = data_folder() / "errors.log"
    assert "could not start: the cause" in text
    assert "无法启动：the cause" in text
    assert str(log) in text
    assert "Traceback" in log.read_text("utf-8")
