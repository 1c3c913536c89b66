"""The choice of a card's picture: any of our portraits, or a file."""

from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Surface

from engine import Card, Face, Phrase, Problem
from game.app import App
from game.look import art, palette
from game.look.cache import cached
from game.scenes.file_chooser import FileChooser
from game.scenes.workshop.editor import Editor
from game.storage import pictures
from game.ui.lists import Menu, Option

_OWN, _FROM_FILE = "own", "file"


def picture_menu(app: App, editor: Editor, face: Face) -> Menu:
    """Portraits go by the names of our cards, whatever this deck calls its own."""

    def choose(choice: str) -> None:
        if choice == _FROM_FILE:
            hint, take = (
                Phrase("picture.hint", **pictures.LIMITS),
                partial(take_picture, app, editor),
            )
            suffixes = pictures.SUFFIXES
            app.stack.open(
                FileChooser(app, "picture.title", hint, suffixes, take, "pictures", _preview)
            )
        elif choice != _OWN:
            editor.edit_face(partial(replace, picture="" if choice == editor.card else str(choice)))

    names = {card: Phrase(f"name.{card}").say(app.language) for card in Card}
    options = [
        Option(card, Phrase("plain", text=name), icon=partial(art.head, card))
        for card, name in names.items()
    ]
    if face.own_picture:
        found = app.storage.pictures.find(face.picture)
        label = Phrase("workshop.own_picture" if found else "workshop.picture_elsewhere")
        options.append(Option(_OWN, label, icon=partial(art.head, found or editor.card)))
    icon = partial(art.sign, "folder", colour=palette.GOLD)
    options.append(Option(_FROM_FILE, Phrase("workshop.picture_from_file"), icon=icon))
    return Menu(
        "picture", options, choose, _OWN if face.own_picture else face.picture or editor.card
    )


def take_picture(app: App, editor: Editor, path: Path) -> None:
    """Put the picture in a file on the card being edited. Raises `Problem`."""
    editor.edit_face(partial(replace, picture=app.storage.pictures.add(path)))


@cached(40)
def _preview(path: Path, width: int) -> Surface | None:
    size = width, width * pictures.SIZE[1] // pictures.SIZE[0]
    try:
        return pygame.image.load(BytesIO(pictures.cropped(path, size)))
    except Problem:
        return None
