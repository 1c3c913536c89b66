"""The setting that lists the brokers, which players know as relays."""

from collections.abc import Callable, Hashable

from engine import Phrase, Problem
from game.app import App
from game.look import palette
from game.look.text import TOP, Style
from game.remote.brokers import read_brokers
from game.scenes import sheets
from game.scenes.online.parts import button, draw_line
from game.scenes.online.service import Online
from game.scenes.scene import Scene
from game.storage.online_settings import OnlineSettings
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_LONGEST_LIST = 400


class RelaysScene(Scene):
    """Changing the list connects to nothing, unless the player is online already."""

    overlay = True

    def __init__(self, app: App, then: Callable[[], None] | None = None) -> None:
        super().__init__(app)
        self._online, self._then = Online.of(app), then
        self._text = self._online.settings.brokers
        self._field = "relays", 0
        self._fault: Phrase | None = None

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        body = sheets.sheet(page, "button.relays", 1100, 520)
        page.write("online.brokers.about", Style(22), metrics.within(body, 0, 0, 0, 170), TOP)
        field = metrics.within(body, 0, 180, 0, 50)
        page.entry(self._field, field, self._text, _LONGEST_LIST, self._save)
        if self._fault:
            draw_line(page, metrics.within(body, 0, 238, 0, 90), self._fault, palette.SALMON)
        buttons = button("clear", lambda: self._fill("")), button("usual_relays", self._restore)
        done = Button("done", self._save, tone=Tone.GOLD)
        sheets.footer(page, body, Button("cancel", self.back), *buttons, done)

    def on_text(self, key: Hashable, text: str) -> None:
        if key == self._field and text != self._text:
            self._text, self._fault = text, None

    def _restore(self) -> None:
        self._fill(OnlineSettings().brokers)

    def _fill(self, text: str) -> None:
        # A field keeps its own text, so other text needs a field with a new key.
        self._text, self._field, self._fault = text, ("relays", self._field[1] + 1), None

    def _save(self) -> None:
        try:
            brokers = read_brokers(self._text)
        except Problem as problem:
            self._fault = problem.phrase
            return
        self._online.change(brokers=", ".join(map(str, brokers)))
        self.back()

    def back(self) -> None:
        self.app.stack.close()
        if self._then:
            self._then()
