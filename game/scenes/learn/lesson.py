"""One lesson, played on the real table."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from engine import Action, Card, Game, Phrase, Seat, standard_deck
from engine.ai import Level
from game.app import App
from game.lessons import Feedback, LessonStep, load_lessons
from game.lessons.conditions import Pick, Try, figures, newest_clue
from game.lessons.script import Text, play_out, worded
from game.scenes import routes
from game.scenes.learn.exercise import exercise_tools, set_position, view_of
from game.scenes.parts.chooser import Chooser
from game.scenes.parts.tabletop import Tabletop
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session.runner import Runner
from game.session.session import Mark, Player, Session
from game.table.panels.notebook import NotebookPage
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside, draw_note
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

_MISSES_BEFORE_SHOWING = 2
_TEXT_SIZE = 26


class _Passage(NamedTuple):
    """What the lesson's panel says."""

    at: int
    text: Text
    figures: dict[str, object]
    nudge: Phrase | None = None


class LessonScene(Scene):
    """One position of a lesson. Any legal choice is played, and the lesson says what it did."""

    def __init__(self, app: App, index: int, at: int = 0) -> None:
        super().__init__(app)
        self.index, self.lesson, self._at = index, load_lessons()[index], at
        self.game, self.seat = self.step.position(), self.step.seat or self.lesson.seat
        self.runner = set_position(self.game, self.seat, self.jobs)
        self.table = Tabletop(app, self, view_of(self.runner))
        self.chooser = _LessonChooser(self.table, self.runner, self)
        self.parts = self.table, self.chooser
        self.table.panels.notebook.turn_to(NotebookPage.CLUES)
        self.marks: dict[Card, Mark] = {}
        """Those that the lesson has asked for, or made."""
        self._turn_to(at)
        self._read = self._passage

    @property
    def step(self) -> LessonStep:
        """The step in hand."""
        return self.lesson.steps[self._at]

    @property
    def deciding(self) -> bool:
        return self._unsolved and self.feedback is None and not self.step.pick

    @property
    def picking(self) -> str | None:
        """What the learner is to click, if the choice is not an action."""
        return self.step.pick if self._unsolved else None

    @property
    def _unsolved(self) -> bool:
        return bool(self.step.feedback) and (self.feedback is None or self.feedback.again)

    def _turn_to(self, at: int, misses: int = 0) -> None:
        self._at, self._start, self._misses = at, self.game, misses
        self.feedback: Feedback | None = None
        """What the learner's choice got, while that is being read."""
        self._say(self.step.text, figures(self.game))
        self.marks |= self.step.marks
        if self.step.marks or self.step.pick == "mark":
            self.table.panels.notebook.turn_to(NotebookPage.CLUES)
            self._restore_marks()
        if self.step.guided or misses >= _MISSES_BEFORE_SHOWING:
            self._suggest()
        if at == len(self.lesson.steps) - 1:
            self.app.attempt(lambda: self.app.storage.finish_lesson(self.lesson.id))

    def _say(self, text: Text, quoted: dict[str, object], nudge: Phrase | None = None) -> None:
        self._passage = _Passage(self._at, text, quoted, nudge)
        self.app.guard()

    def _act_out(self, game: Game) -> None:
        self._read, self.game = self._passage, game
        self.runner.set_game(game)
        self.table.show(view_of(self.runner))

    def _restore_marks(self) -> None:
        """Take off any other mark, so that the clues respond as the text says."""
        self.chooser.note(replace(self.runner.session.notes, cards=dict(self.marks)))

    def update(self, seconds: float) -> bool:
        changed, marks = super().update(seconds), self.runner.session.notes.cards
        if self.picking != "mark" or marks == self.marks:
            return changed
        for card, mark in marks.items() - self.marks.items():
            if mark is not Mark.MAYBE:
                self.decide(Pick(card, mark))
                return True
        self._restore_marks()
        return True

    def decide(self, action: Action | Pick) -> None:
        tried = Try(self.game, action)
        self.feedback = feedback = self.step.feedback_on(tried)
        if isinstance(action, Pick) and action.mark:
            self.marks |= {} if feedback.again else {action.card: action.mark}
            self._restore_marks()
        self._act_out(play_out(tried.after, feedback.then))
        if feedback.say:
            nudge = self.step.nudge(tried) if feedback.again else None
            self._say(feedback.say, figures(self.game) | tried.figures(), nudge)
        else:
            self._go_on()

    def _try_again(self) -> None:
        self.game = self._start
        self.runner.set_game(self.game)
        self.table.cut(view_of(self.runner))
        self._turn_to(self._at, self._misses + 1)

    def _go_on(self) -> None:
        at = self._at + 1
        if self.lesson.steps[at].record:
            self.app.stack.swap(LessonScene(self.app, self.index, at))
            return
        if self.step.then:
            self._act_out(play_out(self.game, self.step.then))
        self._turn_to(at)

    def _suggest(self) -> None:
        right = self.step.solutions(self.game)[0]
        self.chooser.suggestion = right if isinstance(right, Action) else None

    def _show_me(self) -> None:
        if self.step.pick:
            self.decide(self.step.solutions(self.game)[0])
        else:
            self._try_again()
            self._suggest()

    def restart(self) -> None:
        self.app.stack.swap(LessonScene(self.app, self.index))

    def tools(self) -> list[Button]:
        show = Button("show_me", self._show_me, enabled=self._unsolved, hotkey=pygame.K_h)
        return exercise_tools(self.app, self.table, self.restart, show)

    def bar(self, page: Page) -> Bar:
        words = self.step.order
        order = Phrase("plain", text=words[page.metrics.language]) if words else None
        if self.deciding:
            bar = self.chooser.bar(page)
            return replace(bar, order=order) if order and not self.chooser.choice.picks else bar
        if self.picking and order:
            return Bar(self.seat, order)
        if self._unsolved:
            again = Button("try_again", self._try_again, tone=Tone.SUGGESTED)
            return Bar(self.seat, Phrase("tutorial.again"), buttons=(again,))
        if self._at + 1 < len(self.lesson.steps):
            onward = Button("next", self._go_on, tone=Tone.SUGGESTED)
            return Bar(self.seat, Phrase("tutorial.read"), buttons=(onward,))
        return self._last_bar()

    def _last_bar(self) -> Bar:
        app, following = self.app, self.index + 1
        if following == len(load_lessons()):
            play = Button("play_a_game", lambda: app.stack.swap(Screen.SETUP.build(app)))
            return Bar(self.seat, Phrase("tutorial.all_done"), buttons=(_gold(play),))
        onward = Button("next_lesson", lambda: app.stack.swap(LessonScene(app, following)))
        if self.index:
            return Bar(self.seat, Phrase("tutorial.done"), buttons=(_gold(onward),))
        play = Button("real_game", partial(_first_real_game, app))
        return Bar(self.seat, Phrase("tutorial.ready"), buttons=(onward, _gold(play)))

    def aside(self) -> Aside:
        # The new words would give away what is still being acted out.
        passage = self._read if self.busy else self._passage
        step = self.lesson.steps[passage.at]

        def draw(page: Page, room: Rect) -> Rect:
            language, steps = page.metrics.language, len(self.lesson.steps)
            name = self.lesson.title[language]
            title = Phrase("tutorial.step", title=name, step=passage.at + 1, steps=steps)
            words = worded(passage.text, language, passage.figures)
            if passage.nudge:
                words += "\n\n" + page.metrics.say(passage.nudge)
            return draw_note(page, room, title, Phrase("plain", text=words), size=_TEXT_SIZE)

        clue = newest_clue(self._start) if step.light_clue and not self.busy else None
        return Aside(draw, step.light, (clue,) if clue else ())


class _LessonChooser(Chooser):
    """Also takes the click on a card that a step asks for."""

    def __init__(self, table: Tabletop, runner: Runner, lesson: LessonScene) -> None:
        super().__init__(table, runner, lesson)
        self._lesson = lesson

    def cell_spot(self, spot: Spot, cell: int) -> Spot:
        card = self.view.table.board[cell]
        if card and self._lesson.picking == "card":
            return replace(spot, press=partial(self._lesson.decide, Pick(card)))
        return super().cell_spot(spot, cell)


def _gold(button: Button) -> Button:
    return replace(button, tone=Tone.GOLD)


def _first_real_game(app: App) -> None:
    """In the seat and on the deck that the guided game taught, against the easiest AI."""
    players = {Seat.ALPHA: Player(level=Level.EASY), Seat.INVESTIGATOR: Player()}
    routes.take_seats(app, Session(Game.shuffled(app.random, standard_deck()), players))
