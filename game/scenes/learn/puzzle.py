"""One puzzle: name the wolves, or win by force."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from engine import Action, Card, Game, Phrase, pair
from engine.coach import Ruling, Task, load_puzzles
from game.app import App
from game.scenes.learn.exercise import ExerciseScene
from game.sound import Effect
from game.table.board.scenery import Scenery, Tag
from game.table.layout import Layout
from game.table.narration import describe, why_ruled_out
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside, draw_note
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot


def puzzle_scene(app: App, index: int) -> PuzzleScene:
    """The scene for a puzzle of either kind."""
    naming = load_puzzles()[index].kind is Task.NAME_THE_WOLVES
    return (NamingScene if naming else ForcingScene)(app, index)


class PuzzleScene(ExerciseScene):
    """What the two kinds share: the task's text, and the way on."""

    def __init__(self, app: App, index: int) -> None:
        self.index, self.puzzle = index, load_puzzles()[index]
        super().__init__(app, self.puzzle.game, self.puzzle.seat)
        self.solved = False
        self.remark = Phrase(f"puzzles.how.{self.puzzle.kind}")
        self.panels.tab = "puzzle"

    def solve(self) -> None:
        """Note the success."""
        self.solved = True
        self.app.attempt(lambda: self.app.storage.solve_puzzle(self.puzzle.id))

    def restart(self) -> None:
        self.app.stack.swap(puzzle_scene(self.app, self.index))

    def solved_bar(self) -> Bar:
        """The prompt once it is solved."""
        app, following = self.app, self.index + 1
        onward = Button("done", app.stack.close, tone=Tone.GOLD)
        if following < len(load_puzzles()):
            onward = Button(
                "next_puzzle", lambda: app.stack.swap(puzzle_scene(app, following)), tone=Tone.GOLD
            )
        return Bar(self.seat, Phrase("puzzles.solved"), buttons=(onward,))

    def aside(self) -> Aside:
        def draw(page: Page, rect: Rect) -> None:
            grade = Phrase(f"puzzles.grade{self.puzzle.grade}")
            title = Phrase("puzzles.title", number=self.index + 1, grade=grade)
            draw_note(
                page,
                rect,
                title,
                Phrase("advice.because", advice=self.puzzle.goal, reason=self.remark),
            )

        return Aside("puzzle", draw)


class NamingScene(PuzzleScene):
    """The notebook would give the answer away, so it deduces nothing until that is found."""

    deduction = False
    _named: tuple[Card, ...] = ()
    _mistake: Phrase | None = None

    def cell_spot(self, layout: Layout, cell: int) -> Spot:
        spot, card = super().cell_spot(layout, cell), self.view.table.board[cell]
        return spot if self.solved or not card else replace(spot, press=partial(self._name, card))

    def _name(self, card: Card) -> None:
        others = tuple(each for each in self._named if each is not card)
        self._named = others if card in self._named else (*others[-1:], card)
        self._mistake = None

    def _accuse(self) -> None:
        public, named = self.game.public, pair(*self._named)
        if named in public.suspects:
            self.deduction = True
            self.view = replace(self.view_of(self.game), wolves=named)
            self.app.play(Effect.INVESTIGATOR_WINS)
            self.solve()
        else:
            self._mistake = why_ruled_out(public.history()[public.ruled_out()[named]], named)
            self.remark = Phrase(
                "notebook.pair", one=named[0], other=named[1], reason=self._mistake
            )
            self.app.play(Effect.FAILED)
        self._named = ()

    def highlight(self, page: Page, scenery: Scenery) -> None:
        for card, pose in scenery.poses.items():
            pose.selectable = not self.solved
            pose.tag = Tag.ACCUSED if card in self._named else None

    def waiting_bar(self) -> Bar:
        if self.solved:
            return self.solved_bar()
        accuse = Button("accuse", self._accuse, tone=Tone.GOLD, enabled=len(self._named) == 2)
        hint = self._mistake or Phrase("puzzles.dead_too")
        return Bar(self.seat, Phrase("puzzles.name_two"), hint, (accuse,), bool(self._mistake))


class ForcingScene(PuzzleScene):
    """After each decision the prover says whether the win is still forced, and plays the reply."""

    _failed = False
    _answer: Action | None = None

    def __init__(self, app: App, index: int) -> None:
        super().__init__(app, index)
        self._submit(self.game)

    @property
    def deciding(self) -> bool:
        return not (self.thought or self._failed) and self.game.table.to_move is self.seat

    def decide(self, action: Action) -> None:
        # Nothing is acted out yet: with stand-in wolves, the action may have won by luck.
        self._submit(self.game.play(action))

    def _submit(self, game: Game) -> None:
        self._answer = None
        self.think("engine.coach.solving:rule", game, puzzle_id=self.puzzle.id)

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds)
        thought = self.finished_thought()
        if thought is None:
            return changed
        if thought.hopeless:
            self.app.stack.close()
            return True
        ruling: Ruling = thought.answer
        self.go_on(ruling.game)
        self.remark = Phrase(f"puzzles.how.{self.puzzle.kind}")
        self._failed = not ruling.forced
        if ruling.solved:
            self.solve()
        elif ruling.game.table.to_move is self.seat:
            self._answer = ruling.action
        elif ruling.forced and ruling.action:
            self._submit(ruling.game.play(ruling.action))
        return True

    def help_button(self) -> Button:
        return Button("show_me", self._show_answer, enabled=self.deciding, hotkey=pygame.K_h)

    def _show_answer(self) -> None:
        if self._answer:
            self.suggestion, self.remark = self._answer, describe(self._answer)
            self.panels.tab = "puzzle"

    def waiting_bar(self) -> Bar:
        if self.solved:
            return self.solved_bar()
        if self._failed:
            again = Button("try_again", self.restart, tone=Tone.GOLD)
            return Bar(
                self.seat, Phrase("puzzles.failed"), Phrase("puzzles.escape"), (again,), True
            )
        return Bar(self.seat, Phrase("puzzles.checking"))
