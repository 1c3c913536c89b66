"""One lesson, played on the real table."""

import pygame
from pygame import Rect

from engine import Action, Card, Game, Pair, Phrase, pair
from game.app import App
from game.lessons import Answer, LessonStep, load_lessons
from game.lessons.conditions import Pick, Trial, figures
from game.lessons.script import Text, play_out, worded
from game.scenes.learn.exercise import exercise_tools, set_position, view_of
from game.scenes.parts.chooser import Chooser
from game.scenes.parts.tabletop import Tabletop
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.table.narration import describe
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside, draw_note
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class LessonScene(Scene):
    """One position of a lesson. Any legal choice is played, and the lesson says what it did."""

    def __init__(self, app: App, index: int, at: int = 0) -> None:
        super().__init__(app)
        self.index, self.lesson, self._at = index, load_lessons()[index], at
        assert self.step.game, "a scene starts at a step with a position"
        self.seat = self.step.seat or self.lesson.seat
        self.runner = set_position(self.step.game, self.seat, self.jobs)
        self.table = Tabletop(app, self, view_of(self.runner))
        self.chooser = Chooser(self.table, self.runner, self)
        self.parts = self.table, self.chooser
        self._turn_to(at, self.step.game)
        self._read = self._words

    @property
    def step(self) -> LessonStep:
        """The step in hand."""
        return self.lesson.steps[self._at]

    @property
    def deciding(self) -> bool:
        return self._unsolved and self.answer is None and not self.step.find

    @property
    def _unsolved(self) -> bool:
        return bool(self.step.answers) and (self.answer is None or self.answer.again)

    def _turn_to(self, at: int, game: Game) -> None:
        self._at, self.game = at, game
        self._start = game
        self.answer: Answer | None = None
        """What the learner's choice got, while that is being read."""
        self._picked: Card | Pair | None = None
        self._say(self.step.text, figures(game))
        if at == len(self.lesson.steps) - 1:
            self.app.attempt(lambda: self.app.storage.finish_lesson(self.lesson.id))

    def _say(self, text: Text, quoted: dict[str, object]) -> None:
        self._words = self._at, text, quoted
        self.app.guard()

    def _act_out(self, game: Game) -> None:
        self._read, self.game = self._words, game
        self.runner.set_game(game)
        self.table.show(view_of(self.runner))

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds)
        picked = self.table.panels.notebook.supposed
        if self._unsolved and self.step.find and picked and picked != self._picked:
            self._picked = picked
            self.decide(Pick((picked,) if isinstance(picked, Card) else picked))
            return True
        return changed

    def decide(self, action: Action | Pick) -> None:
        trial = Trial(self.game, action)
        self.answer = self.step.answer(trial)
        if isinstance(action, Action):
            self._act_out(play_out(trial.after, self.answer.then))
        if self.answer.say:
            self._say(self.answer.say, figures(self.game) | trial.figures())
        else:
            self._go_on()

    def _try_again(self) -> None:
        self._turn_to(self._at, self._start)
        self.runner.set_game(self.game)
        self.table.cut(view_of(self.runner))
        self.table.panels.notebook.supposed = None

    def _go_on(self) -> None:
        at = self._at + 1
        if self.lesson.steps[at].game:
            self.app.stack.swap(LessonScene(self.app, self.index, at))
            return
        self._act_out(play_out(self.game, self.step.then))
        self._turn_to(at, self.game)

    def _show_me(self) -> None:
        self._try_again()
        choice = self.step.solution(self.game)
        if isinstance(choice, Action):
            self.chooser.suggestion = choice
        else:
            cards = choice.cards
            self.table.panels.notebook.supposed = pair(*cards) if cards[1:] else None

    def restart(self) -> None:
        self.app.stack.swap(LessonScene(self.app, self.index))

    def tools(self) -> list[Button]:
        show = Button("show_me", self._show_me, enabled=self._unsolved, hotkey=pygame.K_h)
        return exercise_tools(self.app, self.table, self.restart, show)

    def bar(self, page: Page) -> Bar:
        if self.deciding:
            return self.chooser.bar(page)
        if self._unsolved and self.step.find:
            order = worded(self.step.find, page.metrics.language, figures(self.game))
            return Bar(self.seat, order)
        if self.answer and self.answer.again:
            again = Button("try_again", self._try_again, tone=Tone.SUGGESTED)
            return Bar(self.seat, Phrase("tutorial.again"), buttons=(again,))
        if self._at + 1 < len(self.lesson.steps):
            onward = Button("next", self._go_on, tone=Tone.SUGGESTED)
            return Bar(self.seat, Phrase("tutorial.read"), buttons=(onward,))
        last = self.index + 1 == len(load_lessons())
        onward = Button("first_game" if last else "next_lesson", self._go_further, tone=Tone.GOLD)
        return Bar(
            self.seat, Phrase("tutorial.all_done" if last else "tutorial.done"), buttons=(onward,)
        )

    def _go_further(self) -> None:
        app, following = self.app, self.index + 1
        more = following < len(load_lessons())
        app.stack.swap(LessonScene(app, following) if more else Screen.SETUP.build(app))

    def aside(self) -> Aside:
        # The new words would give away what is still being acted out.
        at, text, quoted = self._read if self.busy else self._words

        def draw(page: Page, rect: Rect) -> Rect:
            language, steps = page.metrics.language, len(self.lesson.steps)
            title = Phrase(
                "tutorial.step", title=self.lesson.title[language], step=at + 1, steps=steps
            )
            words = worded(text, language, quoted)
            if self.chooser.suggestion:
                words = describe(self.chooser.suggestion, self.game.table.deck)
            return draw_note(page, rect, title, words)

        return Aside(draw)
