"""Asks for a deck's name."""

from collections.abc import Hashable

from engine import Phrase, Problem
from game.app import App
from game.look import palette
from game.scenes import sheets
from game.scenes.scene import Scene
from game.scenes.workshop.editor import Editor
from game.storage.decks import NAME_LIMIT, name_of
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class RenameScene(Scene):
    """Stays open, with what was typed, for as long as the name cannot be given."""

    overlay = True

    def __init__(self, app: App, editor: Editor) -> None:
        super().__init__(app)
        self._editor = editor
        self._name = name_of(editor.listed.key)
        self._just_opened = True
        self.refusal: Phrase | None = None

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        body = sheets.sheet(page, "workshop.deck_name", 720, 340)
        field = metrics.within(body, top=6, height=50)
        page.entry("deck_name", field, self._name, NAME_LIMIT, self._rename, focused=True)
        if self._just_opened:
            page.entries["deck_name"].line.select_all()
            self._just_opened = False
        if self.refusal:
            style = sheets.REMARK._replace(colour=palette.SALMON, elide=True)
            page.write(self.refusal, style, metrics.within(body, left=4, top=62, bottom=60))
        label, named = Phrase("workshop.tools.rename"), bool(self._name.strip())
        confirm = Button("rename", self._rename, label, Tone.GOLD, enabled=named)
        sheets.footer(page, body, Button("cancel", self.back), confirm)

    def on_text(self, key: Hashable, text: str) -> None:
        if text != self._name:
            self._name, self.refusal = text, None

    def _rename(self) -> None:
        if name := " ".join(self._name.split()):
            try:
                self._editor.rename(name)
            except Problem as problem:
                self.refusal = problem.phrase
            else:
                self.back()
