"""What the workshop's tests share."""

import pygame

from engine import load_deck
from engine.formats.deckfile import shipped_text
from engine.formats.deckwriter import write_deck
from game.look import text
from game.look.cache import forget_all

CLASSIC = shipped_text("classic")


def own_files(robot):
    return {path.name: load_deck(path) for path in robot.app.storage.decks.files()}


def deck_file(folder, name, deck):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(write_deck(deck, CLASSIC), encoding="utf-8")
    return folder / name


def drop(robot, path):
    robot.send(pygame.Event(pygame.DROPFILE, file=str(path)))


def click_field(robot, name):
    robot.click(next(key for key in robot.app.controls.page.entries if key[0] == name))


def said(robot, monkeypatch):
    """All the text of a frame."""
    seen, fit = [], text._fit
    with monkeypatch.context() as patch:
        patch.setattr(text, "_fit", lambda *args: seen.append(args[1]) or fit(*args))
        forget_all()
        robot.app.draw()
    return "\n".join(seen)


def edited(robot):
    return robot.scene.editor.listed.deck()
