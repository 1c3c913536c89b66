"""One lesson, played on the real table."""

from pygame import Rect

from engine import Action, Phrase
from game.app import App
from game.lessons import LessonStep, load_lessons
from game.scenes.learn.exercise import ExerciseScene
from game.scenes.routes import Screen
from game.table.narration import describe
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside, draw_note
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class LessonScene(ExerciseScene):
    """Lets the learner play only what the present step asks for."""

    def __init__(self, app: App, index: int) -> None:
        self.index, self.lesson = index, load_lessons()[index]
        super().__init__(app, self.lesson.game, self.lesson.seat)
        self._turn_to(0)

    @property
    def step(self) -> LessonStep:
        """The step in hand."""
        return self.lesson.steps[self._at]

    @property
    def deciding(self) -> bool:
        return bool(self.step.do)

    def _turn_to(self, at: int) -> None:
        self._at, self.panels.tab = at, "lesson"
        self.suggestion = next(iter(self.step.do), None)
        self.app.guard()
        if at == len(self.lesson.steps) - 1:
            self.app.attempt(lambda: self.app.storage.finish_lesson(self.lesson.id))

    def decide(self, action: Action) -> None:
        if action in self.step.do:
            self._finish_step(action)
        else:
            self.cancel()
            self.refusal = Phrase("tutorial.not_that", advice=describe(self.step.do[0]))

    def _finish_step(self, *actions: Action) -> None:
        game = self.game
        for action in (*actions, *self.step.then):
            game = game.play(action)
        self._read = self._at
        self.go_on(game)
        self._turn_to(self._at + 1)

    def restart(self) -> None:
        self.app.stack.swap(LessonScene(self.app, self.index))

    def waiting_bar(self) -> Bar:
        if self._at + 1 < len(self.lesson.steps):
            onward = Button("next", self._finish_step, tone=Tone.SUGGESTED)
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
        # The next step's text would give away what is still being acted out.
        at = self._read if self.busy else self._at
        step = self.lesson.steps[at]

        def draw(page: Page, rect: Rect) -> None:
            language, steps = page.metrics.language, len(self.lesson.steps)
            title = Phrase(
                "tutorial.step", title=self.lesson.title[language], step=at + 1, steps=steps
            )
            draw_note(page, rect, title, Phrase("plain", text=step.text[language]))

        return Aside("lesson", draw, step.covers)
