"""Tells the player of an error that ends the program. A windowed build has no console."""

import sys
from contextlib import suppress

import pygame

from engine import Phrase
from engine.words import LANGUAGES
from game.storage import data_folder
from game.storage.errorlog import log_error


def show(title: str, text: str) -> None:
    """Use the system's dialog, since our own cannot be drawn."""
    print(text, file=sys.stderr)
    with suppress(pygame.error):
        pygame.display.message_box(title, text, "error")


def explain_failed_start(error: Exception, language: str | None) -> None:
    """Log why the game did not start and say so, in both languages unless one was asked for."""
    log = log_error(data_folder(), error)
    where = Phrase("error.log", path=str(log)) if log else Phrase("error.no_log")
    text = Phrase("error.no_start", cause=str(error) or type(error).__name__, log=where)
    languages = [language] if language else LANGUAGES
    title = " ".join(map(Phrase("error.title").say, languages))
    show(title, "\n\n".join(map(text.say, languages)))
