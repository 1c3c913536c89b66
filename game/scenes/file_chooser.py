"""Asks for a file on this computer."""

import re
from collections.abc import Callable, Collection, Hashable
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from engine import Phrase, Problem
from game import system
from game.app import App
from game.look import art, palette
from game.look.text import CENTRE
from game.scenes import sheets
from game.scenes.scene import Scene
from game.ui.buttons import Button, Tone
from game.ui.lists import Menu, Option
from game.ui.page import Page

MAX_ENTRIES = 20_000

_LONGEST_PATH = 1000
_FOLDER_ICON = partial(art.sign, "folder", colour=palette.GOLD)
_FILE_ICON = partial(art.sign, "file", colour=palette.QUIET)


class FileChooser(Scene):
    """Stays open, and shows why, for as long as `take` raises `Problem` for the file chosen."""

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        hint: Phrase,
        suffixes: Collection[str],
        take: Callable[[Path], object],
        start: str,
        preview: Callable[[Path, int], Surface | None] | None = None,
    ) -> None:
        """`start` is one of `system.usual_folders`, for the first time that it is opened.

        `preview` draws the file that is pointed at, as wide as it is told, if it can.
        """
        super().__init__(app)
        self._title, self._hint, self._suffixes, self._take = title, hint, suffixes, take
        self._preview = preview
        self._places = system.usual_folders()
        self._options: list[Option] = []
        self._visit = 0
        self.refusal: Phrase | None = None
        self.folder = app.last_folders.get(title) or self._places.get(start) or Path.home()
        self._typed = str(self.folder)
        self._go(self.folder)

    def _go(self, folder: Path) -> None:
        try:
            entries = system.list_folder(folder, MAX_ENTRIES)
        except OSError as error:
            self.refusal = Phrase("file_chooser.closed", cause=error.strerror)
            return
        rows = sorted(
            (not is_folder, _in_counting_order(name), name)
            for name, is_folder in entries.items()
            if not name.startswith((".", "$"))
        )
        self._options = [
            Option(
                folder / name, Phrase("plain", text=name), icon=_FILE_ICON if file else _FOLDER_ICON
            )
            for file, _, name in rows
            if not file or name.lower().endswith(tuple(self._suffixes))
        ]
        self.folder, self._typed, self._visit = folder, str(folder), self._visit + 1
        cut_short = len(entries) == MAX_ENTRIES
        self.refusal = (
            Phrase("file_chooser.crowded", limit=f"{MAX_ENTRIES:,}") if cut_short else None
        )

    def _open(self, path: Path) -> None:
        # A double click must not also open whatever comes to lie under the mouse.
        self.app.guard()
        if system.is_folder(path):
            self._go(path)
            return
        try:
            self._take(path)
        except Problem as problem:
            self.refusal = Phrase("file_chooser.refused", name=path.name, cause=problem.phrase)
        else:
            self.app.last_folders[self._title] = path.parent
            self.back()

    def _open_typed(self) -> None:
        # Windows puts quotes round a path that is copied.
        self._open(self.folder / self._typed.strip(' "'))

    def on_text(self, key: Hashable, text: str) -> None:
        if key == ("path", self._visit):
            self._typed = text

    def on_drop(self, path: Path) -> bool:
        self._open(path)
        return True

    def draw(self, page: Page) -> None:
        metrics, parent = page.metrics, self.folder.parent
        body = sheets.sheet(page, self._title, 1180, 800)
        up = Button(
            "up",
            partial(self._go, parent),
            Phrase("file_chooser.up"),
            enabled=parent != self.folder,
        )
        page.button(up, metrics.within(body, width=210, height=46))
        field = metrics.within(body, left=226, height=46)
        page.entry(("path", self._visit), field, self._typed, _LONGEST_PATH, self._open_typed)
        self._draw_places(page, metrics.within(body, width=210, top=60, bottom=70))
        window = metrics.within(body, left=226, top=58, bottom=134)
        page.list_box(Menu("file", self._options, self._open), window)
        if self._preview and isinstance(page.pointed, tuple) and page.pointed[0] == "file":
            corner = metrics.within(body, width=210, bottom=70, height=180)
            if picture := self._preview(page.pointed[1], corner.width):
                page.surface.blit(picture, corner)
        if not self._options:
            page.on_top.append(partial(_say_empty, page, window))
        colour = palette.SALMON if self.refusal else palette.QUIET
        style = sheets.REMARK._replace(colour=colour, elide=bool(self.refusal))
        page.write(
            self.refusal or self._hint, style, metrics.within(body, left=230, bottom=58, height=70)
        )
        sheets.footer(page, body, Button("cancel", self.back))
        page.default = ("file", self._options[0].value) if self._options else "up"

    def _draw_places(self, page: Page, room: Rect) -> None:
        def place(name: str, label: Phrase, path: Path, rect: Rect) -> None:
            tone = Tone.GOLD if path == self.folder else Tone.PLAIN
            page.button(Button(("place", name), partial(self._go, path), label, tone), rect)

        for row, (name, path) in enumerate(self._places.items()):
            rect = page.metrics.within(room, top=52 * row, height=44)
            place(name, Phrase(f"file_chooser.places.{name}"), path, rect)
        for at, path in enumerate(system.drives()):
            rect = page.metrics.within(
                room, left=72 * (at % 3), width=66, top=262 + 42 * (at // 3), height=38
            )
            place(path.drive, Phrase("plain", text=path.drive), path, rect)


def _in_counting_order(name: str) -> str:
    """So that 2 comes before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())


def _say_empty(page: Page, window: Rect) -> None:
    page.write("file_chooser.empty", sheets.REMARK._replace(align=CENTRE), window)
