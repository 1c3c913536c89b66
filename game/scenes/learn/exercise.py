"""The table as lessons and puzzles use it: a set position, a text beside it, and no save."""

from abc import abstractmethod
from functools import partial

import pygame

from engine import Action, Game, Seat
from game.app import App
from game.scenes import routes
from game.scenes.deciding import DecidingScene
from game.session.session import Notes, Player
from game.table.panels.notebook import Notebook
from game.table.view import View
from game.ui.buttons import Button


class ExerciseScene(DecidingScene):
    """One person in one seat. It is always opened over the list that it came from."""

    deduction = True

    def __init__(self, app: App, game: Game, seat: Seat) -> None:
        self.game, self.seat = game, seat
        self._notes = Notes()
        super().__init__(app, self.view_of(game), Notebook(self._edit_notes))

    def view_of(self, game: Game) -> View:
        """The game as the learner may see it."""
        players = dict.fromkeys(Seat, Player())
        if self.seat is Seat.ALPHA:
            return View(game.public, players, wolves=game.wolves)
        return View(game.public, players, self.deduction, notes=self._notes)

    @property
    def deciding(self) -> bool:
        return False

    def decide(self, action: Action) -> None:
        self.go_on(self.game.play(action))

    def go_on(self, game: Game) -> None:
        """Act out the way to a later position."""
        self.game = game
        self.show(self.view_of(game))

    def _edit_notes(self, notes: Notes) -> None:
        self._notes = notes
        self.view = self.view_of(self.game)

    @abstractmethod
    def restart(self) -> None:
        """Begin again."""

    def help_button(self) -> Button:
        """The second of the tools."""
        return Button("keys", partial(routes.toggle_help, self.app))

    def tools(self) -> list[Button]:
        leave = Button("leave", self.app.stack.close, hotkey=pygame.K_m)
        return [Button("restart", self.restart), self.help_button(), self.rules_button(), leave]

    def back(self) -> None:
        if not self.cancel():
            self.app.stack.close()
