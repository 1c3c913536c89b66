"""One puzzle: name the wolves, or win by force."""

from dataclasses import replace
from functools import partial, reduce
from itertools import pairwise

import pygame

from engine import Action, Card, Game, Phrase, Seat, pair
from engine.coach import Ruling, Task
from engine.coach.chains import chain
from engine.coach.results import Escape
from game.app import App
from game.scenes import routes
from game.scenes.learn.assignments import Assignment
from game.scenes.learn.exercise import exercise_tools, set_position, view_of
from game.scenes.parts.chooser import Chooser
from game.scenes.parts.tabletop import Selector, Tabletop
from game.scenes.scene import Scene
from game.session import tasks
from game.session.jobs import Job
from game.session.session import Mark, Notes
from game.sound import SoundEffect
from game.table.board.board import Board, Tag
from game.table.narration import describe, why_ruled_out
from game.table.panels.advice import ChainNote, note
from game.table.panels.marks import marked
from game.table.panels.notebook import Notebook, NotebookPage
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot


def puzzle_scene(app: App, assignment: Assignment) -> Scene:
    """The scene for a puzzle of either kind."""
    naming = assignment.puzzle.kind is Task.NAME_THE_WOLVES
    return (NamingScene if naming else ForcingScene)(app, assignment)


class Attempt:
    """What the two kinds share: the task's text, and the way on."""

    def __init__(self, app: App, assignment: Assignment) -> None:
        self.app, self.assignment, self.puzzle = app, assignment, assignment.puzzle
        self.solved = False
        self._praise: Phrase | None = None
        self._chain: ChainNote | None = None
        self.text = self.task()

    def task(self, remark: Phrase | None = None) -> Phrase:
        """The goal, and a remark or else how to go about it."""
        how = Phrase(f"puzzles.how.{self.puzzle.kind}")
        return Phrase("advice.because", advice=self.puzzle.goal, reason=remark or how)

    def solve(self) -> None:
        """Note the success."""
        self.solved = True
        # The Alpha knows the wolves, so no clue leads to that answer.
        if self.puzzle.seat is Seat.INVESTIGATOR and (links := chain(self.puzzle.game.public)):
            self._chain = ChainNote(links)
        self.app.attempt(lambda: self.assignment.credit(self.app.storage))
        self._praise = self.assignment.praise(self.app.storage)

    def restart(self) -> None:
        """Begin again."""
        self.app.stack.swap(puzzle_scene(self.app, self.assignment))

    def solved_bar(self) -> Bar:
        """The prompt once it is solved."""
        app, following = self.app, self.assignment.following
        onward = Button("done", app.stack.close, tone=Tone.GOLD)
        if following:
            onward = Button(
                "next_puzzle", lambda: app.stack.swap(puzzle_scene(app, following)), tone=Tone.GOLD
            )
        steps = self._chain.buttons() if self._chain else ()
        return Bar(self.puzzle.seat, Phrase("puzzles.solved"), self._praise, (*steps, onward))

    def aside(self) -> Aside:
        """The task, and once it is solved the clues behind it."""
        return self._chain.aside() if self._chain else note(self.assignment.title, self.text)


class NamePicker(Selector):
    """Holds the two cards that were clicked last."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.named: tuple[Card, ...] = ()
        self.mistake: Phrase | None = None

    def cell_spot(self, spot: Spot, cell: int) -> Spot:
        card = None if self._attempt.solved else self._attempt.puzzle.game.table.board[cell]
        return replace(spot, press=partial(self._name, card)) if card else spot

    def _name(self, card: Card) -> None:
        others = tuple(each for each in self.named if each is not card)
        self.named = others if card in self.named else (*others[-1:], card)
        self.mistake = None

    def highlight(self, page: Page, board: Board) -> None:
        for card, pose in board.poses.items():
            pose.selectable = not self._attempt.solved
            pose.tag = Tag.ACCUSED if card in self.named else None


class NamingScene(Scene):
    """The solver marks the faces. The notebook opens on its clues, whatever the settings say."""

    def __init__(self, app: App, assignment: Assignment) -> None:
        super().__init__(app)
        self.attempt = Attempt(app, assignment)
        self.seat, self.aside = self.attempt.puzzle.seat, self.attempt.aside
        self.runner = set_position(self.attempt.puzzle.game, self.seat, self.jobs)
        self.table = Tabletop(app, self, view_of(self.runner))
        self.table.selector = self._picker = NamePicker(self.attempt)
        self.table.panels.notebook = Notebook(self._note)
        self.parts = (self.table,)

    def _note(self, notes: Notes) -> None:
        self.runner.note(notes)
        self.table.view = replace(self.table.view, notes=notes)
        if len(wolves := marked(notes.cards, Mark.WOLF)) == 2:
            self._picker.named = wolves

    def _accuse(self) -> None:
        public, picker, named = self.table.view.public, self._picker, pair(*self._picker.named)
        if named in public.suspects:
            self.table.view = replace(self.table.view, wolves=named)
            self.app.play(SoundEffect.INVESTIGATOR_WINS)
            self.attempt.solve()
        else:
            picker.mistake = why_ruled_out(public.history()[public.ruled_out()[named]], named)
            self.attempt.text = self.attempt.task(
                Phrase("puzzles.not_these", one=named[0], other=named[1], reason=picker.mistake)
            )
            self.app.play(SoundEffect.FAILED)
        picker.named = ()

    def tools(self) -> list[Button]:
        keys = routes.help_button(self.app)
        return exercise_tools(self.app, self.table, self.attempt.restart, keys)

    def bar(self, page: Page) -> Bar:
        if self.attempt.solved:
            return self.attempt.solved_bar()
        named, mistake = self._picker.named, self._picker.mistake
        accuse = Button("accuse", self._accuse, tone=Tone.GOLD, enabled=len(named) == 2)
        hint = mistake or Phrase("puzzles.dead_too")
        return Bar(self.seat, Phrase("puzzles.name_two"), hint, (accuse,), bool(mistake))


class ForcingScene(Scene):
    """After each decision the prover says whether the win is still forced, and plays the reply.

    A wrong move is not stopped: the opponent answers it, and then it can be taken back.
    """

    def __init__(self, app: App, assignment: Assignment) -> None:
        super().__init__(app)
        self.attempt = Attempt(app, assignment)
        self.game, self.seat = self.attempt.puzzle.game, self.attempt.puzzle.seat
        self.runner = set_position(self.game, self.seat, self.jobs)
        self.table = Tabletop(app, self, view_of(self.runner))
        self.chooser = Chooser(self.table, self.runner, self)
        self.parts = self.table, self.chooser
        # The automatic notebook, which a setting may have opened, would mark the wolves.
        self.table.panels.notebook.turn_to(NotebookPage.CLUES)
        self._escape: Escape | None = None
        self._sound = Ruling(True, self.game, None)
        """The solver's last choice at which the win was still there."""
        self._submit(self.game)

    @property
    def deciding(self) -> bool:
        return not (self._ruling.running or self._escape) and self.game.table.to_move is self.seat

    def decide(self, action: Action) -> None:
        # Nothing is acted out yet: with stand-in wolves, the action may have won by luck.
        self._submit(self.game.play(action))

    def _submit(self, game: Game) -> None:
        self._ruling: Job[Ruling] = self.jobs.start(tasks.rule, game, self.attempt.puzzle.id)

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds)
        if not (self._ruling.running and self._ruling.ready()):
            return changed
        if ruling := self._ruling.answer:
            self._follow(ruling)
        else:
            self.app.stack.close()
        return True

    def _follow(self, ruling: Ruling) -> None:
        self._take_up(ruling)
        view = view_of(self.runner)
        supposed = ruling.escape and ruling.escape.wolves
        self.table.show(replace(view, wolves=supposed) if supposed else view)
        if ruling.escape:
            return
        if ruling.solved:
            self.attempt.solve()
        elif ruling.action and self.game.table.to_move is not self.seat:
            self.decide(ruling.action)
        elif len(view.legal) == 1:
            self.decide(view.legal[0])
        elif ruling.forced:
            self._sound = ruling

    def _take_up(self, ruling: Ruling) -> None:
        self.game, self._escape = ruling.game, ruling.escape
        self.runner.set_game(self.game)
        self.attempt.text = self.attempt.task()

    def _take_back(self) -> None:
        self._take_up(self._sound)
        self.table.cut(view_of(self.runner))

    def tools(self) -> list[Button]:
        able = not (self._ruling.running or self.attempt.solved)
        show = Button("show_me", self._show_answer, enabled=able, hotkey=pygame.K_h)
        return exercise_tools(self.app, self.table, self.attempt.restart, show)

    def _show_answer(self) -> None:
        self._take_back()
        if action := self._sound.action:
            self.chooser.suggestion = action
            self.attempt.text = self.attempt.task(describe(action, self.game.table.deck))

    def _since_slip(self) -> list[tuple[Seat | None, Action]]:
        """Who has played what, from the move that lost the win."""
        history = self.game.public.history()[self._sound.game.public.number :]
        return [(was.table.to_move, now.action) for was, now in pairwise(history) if now.action]

    def aside(self) -> Aside:
        if self._escape is None or self.busy:
            return self.attempt.aside()
        text, opponent = self._escape.reason, self.seat.opponent
        if replies := [
            describe(action, self.game.table.deck)
            for seat, action in self._since_slip()
            if seat is opponent
        ]:
            told = reduce(lambda a, b: Phrase("escape.and_then", first=a, then=b), replies)
            text = Phrase("escape.replies", seat=opponent, replies=told, reason=text)
        title = Phrase("escape.title")
        return note(title, text)

    def bar(self, page: Page) -> Bar:
        if self.deciding:
            return self.chooser.bar(page)
        if self.attempt.solved:
            return self.attempt.solved_bar()
        if self._escape:
            again = Button("try_again", self._take_back, tone=Tone.GOLD)
            slip = Phrase(
                "puzzles.slip", advice=describe(self._since_slip()[0][1], self.game.table.deck)
            )
            return Bar(self.seat, Phrase("puzzles.failed"), slip, (again,), warning=True)
        begun = self._sound.action is not None
        return Bar(self.seat, Phrase("puzzles.checking" if begun else "puzzles.preparing"))
