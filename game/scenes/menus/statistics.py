"""The record of solo games."""

from itertools import product

from engine import Phrase, Seat
from engine.ai import Level
from game.app import App
from game.look import palette, shapes
from game.look.metrics import columns
from game.look.text import CENTRE, Style, display
from game.scenes import sheets
from game.scenes.scene import Scene
from game.ui.buttons import Button
from game.ui.page import Page


class StatisticsScene(Scene):
    """Games won and played, by seat and level, with assisted games apart."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._statistics = app.storage.statistics()

    def draw(self, page: Page) -> None:
        metrics = page.metrics
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "statistics.title", 1060, 620)
        kinds = list(product((False, True), Seat))
        halves = columns(metrics.within(body, 180, 0, 0, 36), 2, metrics.px(10))
        for key, half in zip(("statistics.unaided", "statistics.assisted"), halves, strict=True):
            page.write(key, sheets.LABEL._replace(align=CENTRE), half)
        heads = columns(metrics.within(body, 180, 40, 0, 36), len(kinds), metrics.px(10))
        for (_, seat), head in zip(kinds, heads, strict=True):
            page.write(f"name.{seat}", display(19, palette.SEAT_TEXT[seat]), head)
        for index, level in enumerate(Level):
            row = metrics.within(body, 0, 86 + 82 * index, 0, 72)
            page.write(
                f"level.{level}", display(22, palette.GOLD), metrics.within(row, 0, 0, 170, 0)
            )
            for (assisted, seat), head in zip(kinds, heads, strict=True):
                cell = row.move_to(left=head.left, width=head.width)
                page.surface.blit(shapes.box(cell.size, metrics.px(8), "#2c2540"), cell)
                tally = self._statistics.tally(seat, level, assisted=assisted)
                words = Phrase("statistics.tally", won=tally.won, played=tally.played)
                style = Style(22, palette.QUIET, align=CENTRE, stress=palette.YELLOW)
                page.write(words if tally.played else Phrase("plain", text="-"), style, cell)
        sheets.footer(page, body, Button("back", self.back))
