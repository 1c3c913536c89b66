"""The table as lessons and puzzles use it: one person, a set position, and no save."""

from collections.abc import Callable

import pygame

from engine import Game, Seat
from game.app import App
from game.scenes.parts.tabletop import Tabletop
from game.session.jobs import Jobs
from game.session.runner import Runner
from game.session.session import Player, Session
from game.table.view import View
from game.ui.buttons import Button


def set_position(game: Game, seat: Seat, jobs: Jobs) -> Runner:
    """A runner that keeps the learner's choice and notes. The scene itself moves the game on."""
    session = Session(game, dict.fromkeys(Seat, Player()))
    return Runner(session, seat, jobs, lambda _session, _wait: None)


def view_of(runner: Runner) -> View:
    """The game as the learner may see it."""
    return View.of(runner.session, runner.session.game.public, runner.seat)


def exercise_tools(
    app: App, table: Tabletop, restart: Callable[[], None], second: Button
) -> list[Button]:
    """The buttons in the corner. An exercise is always opened over the list that it came from."""
    leave = Button("leave", app.stack.close, hotkey=pygame.K_m)
    return [Button("restart", restart), second, table.rules_button(), leave]
