"""The list of lessons."""

from functools import partial

from pygame import Rect

from engine import Phrase, Seat
from game.app import App
from game.lessons import load_lessons
from game.look import palette
from game.look.metrics import columns
from game.look.text import CENTRE, LEFT, display
from game.scenes import sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.table.board.board import seat_head
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class TutorialScene(Scene):
    """The guided game, over a column for each seat. The first that is not done is picked out."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.refresh()

    def refresh(self) -> None:
        self._done = self.app.storage.progress().lessons

    def draw(self, page: Page) -> None:
        metrics, (_, *lessons) = page.metrics, enumerate(load_lessons())
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "button.tutorial", 1000, 770)
        first = self._button(0, Phrase("tutorial.first_game"))
        page.button(first, metrics.within(body, left=160, right=160, top=4, height=68))
        about = sheets.REMARK._replace(align=CENTRE)
        page.write("tutorial.about", about, metrics.within(body, top=92, height=44))
        halves = columns(metrics.within(body, top=148), len(Seat), metrics.px(36))
        for seat, half in zip((Seat.INVESTIGATOR, Seat.ALPHA), halves, strict=True):
            _draw_heading(page, half, seat)
            own = [(index, lesson) for index, lesson in lessons if lesson.seat is seat]
            for row, (index, lesson) in enumerate(own):
                label = Phrase("plain", text=lesson.title[metrics.language])
                page.button(
                    self._button(index, label), metrics.within(half, top=76 + 66 * row, height=56)
                )
        sheets.footer(page, body, Button("back", self.back))

    def _button(self, index: int, label: Phrase) -> Button:
        done = [lesson.id in self._done for lesson in load_lessons()]
        tone = Tone.GOLD if all(done[:index]) and not done[index] else Tone.PLAIN
        begin = partial(Screen.LESSON.open, self.app, index)
        return Button(("lesson", index), begin, label, tone, ticked=done[index])


def _draw_heading(page: Page, column: Rect, seat: Seat) -> None:
    metrics = page.metrics
    page.surface.blit(seat_head(metrics, seat, 60), column)
    style = display(23, palette.SEAT_TEXT[seat], LEFT)
    page.write(Phrase("tutorial.as", seat=seat), style, metrics.within(column, left=74, height=60))
