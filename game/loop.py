"""Runs the app in real time: at 60 frames a second when anything moves, and asleep otherwise."""

import pygame

from game.app import App

_LIVELY = 60
_DOZING = 15
_STAYS_LIVELY = 1.0
_ERRORS_IN_A_ROW = 3


def run(app: App) -> None:
    """Step until the player quits. An error is survived, unless the recovery keeps failing."""
    clock = pygame.Clock()
    quiet, seconds, errors = 0.0, 0.0, 0
    while app.running:
        events = pygame.event.get()
        try:
            app.step(events, seconds)
            errors = 0
        except Exception as error:
            errors += 1
            if errors == _ERRORS_IN_A_ROW:
                raise
            app.recover(error)
        quiet = 0.0 if events or app.stage.top.busy else quiet + seconds
        seconds = clock.tick(_LIVELY if quiet < _STAYS_LIVELY else _DOZING) / 1000
