"""One lesson, played on the real table."""

from pygame import Rect

from engine import Action, Phrase
from game.app import App
from game.lessons import LessonStep, load_lessons
from game.scenes import routes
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
    """Lets the learner play only what the present step asks for."""

    def __init__(self, app: App, index: int) -> None:
        self.index, self.lesson = index, load_lessons()[index]
        super().__init__(app)
        self.seat = self.lesson.seat
        self.runner = set_position(self.lesson.game, self.seat, self.jobs)
        self.table = Tabletop(app, self, view_of(self.runner))
        self.chooser = Chooser(self.table, self.runner, self)
        self.parts = self.table, self.chooser
        self._turn_to(0)

    @property
    def step(self) -> LessonStep:
        """The step in hand."""
        return self.lesson.steps[self._at]

    @property
    def deciding(self) -> bool:
        return bool(self.step.do)

    def _turn_to(self, at: int) -> None:
        self._at, self.table.panels.tab = at, "lesson"
        self.chooser.suggestion = next(iter(self.step.do), None)
        self.app.guard()
        if at == len(self.lesson.steps) - 1:
            self.app.attempt(lambda: self.app.storage.finish_lesson(self.lesson.id))

    def decide(self, action: Action) -> None:
        if action in self.step.do:
            self._finish_step(action)
        else:
            self.cancel()
            self.chooser.refusal = Phrase("tutorial.not_that", advice=describe(self.step.do[0]))

    def _finish_step(self, *actions: Action) -> None:
        game = self.runner.session.game
        for action in (*actions, *self.step.then):
            game = game.play(action)
        self._read = self._at
        self.runner.set_game(game)
        self.table.show(view_of(self.runner))
        self._turn_to(self._at + 1)

    def restart(self) -> None:
        self.app.stack.swap(LessonScene(self.app, self.index))

    def tools(self) -> list[Button]:
        return exercise_tools(self.app, self.table, self.restart, routes.help_button(self.app))

    def bar(self, page: Page) -> Bar:
        if self.deciding:
            return self.chooser.bar(page)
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
