"""The ways by which a deck comes into the workshop, and leaves it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from engine import Phrase, Problem
from game import system
from game.app import App
from game.scenes import routes
from game.scenes.dialogs import Dialog, folder_button
from game.scenes.file_chooser import FileChooser
from game.scenes.workshop.print_sheet import print_sheet
from game.storage.decks import SUFFIXES, ListedDeck
from game.ui.buttons import Button, Tone
from game.ui.lists import Menu, Option


def import_menu(app: App) -> Menu:
    """From a file or from the clipboard."""
    folder = folder_button(app.storage.decks.folder).press
    file, paste = partial(_choose_file, app), partial(_paste, app)
    return _menu("import", {"file": file, "paste": paste, "folder": folder})


def share_menu(app: App, listed: ListedDeck) -> Menu:
    """As text, as a file or on paper."""
    ways = {"copy": _copy, "file": _save_file, "print": _save_sheet}
    return _menu("share", {name: partial(way, app, listed) for name, way in ways.items()})


def _menu(key: str, ways: dict[str, Callable[[], object]]) -> Menu:
    options = [Option(name, Phrase(f"workshop.{key}.{name}")) for name in ways]
    return Menu(key, options, lambda name: ways[name](), label=Phrase(f"workshop.{key}.title"))


def export(app: App, text: str, write: Callable[[], Path], *, viewable: bool = False) -> None:
    """Write a file, and say where it is or why there is none. `text` takes its `path`."""
    try:
        path = write()
    except Problem as problem:
        routes.tell(app, "button.export", problem.phrase)
        return
    buttons = [folder_button(path.parent)]
    if viewable:
        view = partial(system.open_path, path)
        opener = Button("open_file", view, Phrase("workshop.open_file"), Tone.GOLD)
        buttons = [replace(buttons[0], tone=Tone.PLAIN), opener]
    app.stack.open(
        Dialog(app, "button.export", Phrase(text, path=str(path)), *buttons, dismiss="ok")
    )


def _choose_file(app: App) -> None:
    def take(path: Path) -> None:
        routes.adopt_deck(app, app.storage.decks.import_file(path))

    hint = Phrase("workshop.import.hint")
    app.stack.open(FileChooser(app, "workshop.import.heading", hint, SUFFIXES, take, "downloads"))


def _paste(app: App) -> None:
    try:
        unnamed = Phrase("workshop.new_name").say(app.language)
        routes.adopt_deck(app, app.storage.decks.import_message(pygame.scrap.get_text(), unnamed))
    except (pygame.error, UnicodeError):
        routes.tell(app, "workshop.import.heading", Phrase("workshop.no_clipboard"))
    except Problem as problem:
        routes.tell(app, "workshop.import.heading", problem.phrase)


def _copy(app: App, listed: ListedDeck) -> None:
    name = listed.title.say(app.language)
    try:
        code = app.storage.decks.code(listed.key, name)
        pygame.scrap.put_text(
            Phrase("workshop.share.message", name=name, code=code).say(app.language)
        )
        said = Phrase("workshop.share.copied")
    except pygame.error:
        said = Phrase("workshop.no_clipboard")
    except Problem as problem:
        said = problem.phrase
    app.stack.notify(said)


def _save_file(app: App, listed: ListedDeck) -> None:
    write = partial(app.storage.decks.export, listed.key, listed.title.say(app.language))
    export(app, "workshop.share.saved", write)


def _save_sheet(app: App, listed: ListedDeck) -> None:
    def write() -> Path:
        name = listed.title.say(app.language)
        deck = listed.deck()
        return app.storage.decks.export_file(
            name, ".pdf", print_sheet(app.metrics_for(deck), deck, name)
        )

    export(app, "workshop.share.sheet_saved", write, viewable=True)
