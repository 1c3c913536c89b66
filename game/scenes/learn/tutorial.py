"""The list of lessons."""

from functools import partial

from engine import Phrase
from game.app import App
from game.lessons import load_lessons
from game.look.text import CENTRE
from game.scenes import sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.table.board.board import seat_head
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class TutorialScene(Scene):
    """Any lesson can be taken at any time. The first that is not done is picked out."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.refresh()

    def refresh(self) -> None:
        self._done = self.app.storage.progress().lessons

    def draw(self, page: Page) -> None:
        metrics, lessons = page.metrics, load_lessons()
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "button.tutorial", 760, 250 + 68 * len(lessons))
        page.write(
            "tutorial.about",
            sheets.REMARK._replace(align=CENTRE),
            metrics.within(body, 0, 0, 0, 44),
        )
        due = next((lesson for lesson in lessons if lesson.id not in self._done), None)
        for index, lesson in enumerate(lessons):
            row = metrics.within(body, 0, 56 + 68 * index, 0, 56)
            page.surface.blit(seat_head(metrics, lesson.seat, 56), row)
            label = Phrase(
                "tutorial.lesson", number=index + 1, title=lesson.title[metrics.language]
            )
            tone = Tone.GOLD if lesson is due else Tone.PLAIN
            begin = partial(self._begin, index)
            button = Button(("lesson", index), begin, label, tone, ticked=lesson.id in self._done)
            page.button(button, metrics.within(row, 70, 0, 0, 0))
        sheets.footer(page, body, Button("back", self.back))

    def _begin(self, index: int) -> None:
        Screen.LESSON.open(self.app, index)
