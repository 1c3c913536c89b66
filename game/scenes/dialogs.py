"""Small overlays: a message or a question, a menu, and the list of keys."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from engine import Phrase
from game import system
from game.app import App
from game.look import palette
from game.look.text import CENTRE, RIGHT, Style, text_height
from game.scenes import sheets
from game.scenes.scene import Scene
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_TEXT = Style(23, align=CENTRE)
_KEYS = (
    "travel",
    "press",
    "cells",
    "cancel",
    "undo",
    "secret",
    "peek",
    "tools",
    "scroll",
    "step",
    "window",
    "help",
)


def _closing(app: App, button: Button) -> Button:
    """A button that closes its overlay before it acts."""

    def press(act: Callable[[], object]) -> None:
        app.stack.close()
        act()

    return replace(button, press=partial(press, button.press))


def folder_button(folder: Path) -> Button:
    """A button that shows a folder, which may not exist yet, in the system's file manager."""

    def show() -> None:
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
        system.open_path(folder)

    return Button("open_folder", show, tone=Tone.GOLD)


class Dialog(Scene):
    """A message. With `choices` it is a question, and `dismiss` is the way to say no."""

    overlay = True

    def __init__(
        self, app: App, title: str, text: Phrase, *choices: Button, dismiss: str | None = None
    ) -> None:
        super().__init__(app)
        self.title, self.text = title, text
        key = dismiss or ("cancel" if choices else "ok")
        self._buttons = [
            Button(key, self.back, tone=Tone.PLAIN if choices else Tone.GOLD),
            *(_closing(app, choice) for choice in choices),
        ]

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        needed = (
            text_height(metrics, metrics.say(self.text), _TEXT, metrics.px(700)) / metrics.scale
        )
        body = sheets.sheet(page, self.title, 800, min(needed + 230, 860))
        page.write(self.text, _TEXT._replace(elide=True), metrics.within(body, bottom=70))
        sheets.footer(page, body, *self._buttons)
        page.default = page.default or self._buttons[0].key


class MenuScene(Scene):
    """A column of buttons, and the language."""

    overlay = True

    def __init__(self, app: App, buttons: Sequence[Button]) -> None:
        super().__init__(app)
        self._buttons = [Button("resume", self.back, tone=Tone.GOLD)]
        self._buttons += [_closing(app, button) for button in buttons]

    def draw(self, page: Page) -> None:
        metrics, app = page.metrics, self.app
        body = sheets.sheet(page, "button.menu", 480, 190 + 62 * len(self._buttons))
        for row, button in enumerate(self._buttons):
            page.button(button, metrics.within(body, top=62 * row, height=52))
        foot = metrics.within(body, bottom=0, height=48)
        names = sheets.LANGUAGE_NAMES
        page.choice("language", foot, names, app.language, lambda code: app.change(language=code))


class HelpScene(Scene):
    """How to play by keyboard."""

    overlay = True

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        body = sheets.sheet(page, "keys.title", 1000, 200 + 48 * len(_KEYS))
        keys = sheets.LABEL._replace(colour=palette.GOLD, align=RIGHT)
        for row, name in enumerate(_KEYS):
            page.write(
                f"keys.{name}.key", keys, metrics.within(body, width=270, top=48 * row, height=46)
            )
            page.write(
                f"keys.{name}.does",
                Style(22),
                metrics.within(body, left=300, top=48 * row, height=46),
            )
        sheets.footer(page, body, Button("ok", self.back, tone=Tone.GOLD))
