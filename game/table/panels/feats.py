"""A feat as a line: its star, its words, and how it stands."""

from pygame import Rect, Surface

from engine import Phrase
from game.campaign.feats import Feat
from game.look import art, palette, shapes
from game.look.metrics import Metrics
from game.look.text import RIGHT, Style, text_width
from game.ui.page import Page


def star(metrics: Metrics, size: float, *, lit: bool) -> Surface:
    """A feat's sign: a gold disc once it is earned, and until then a dark one."""
    colours = (palette.YELLOW, palette.INK) if lit else (palette.PANEL_LIGHT, "#7d7498")
    return shapes.badge("star", metrics.px(size), *colours)


def draw_feat(
    page: Page, row: Rect, feat: Feat, *, lit: bool, state: Phrase | None = None, size: float = 19
) -> None:
    """Draw it across a row."""
    metrics = page.metrics
    art.stamp(page.surface, star(metrics, 26, lit=lit), (row.left + metrics.px(13), row.centery))
    room = metrics.within(row, left=33)
    if state:
        style = Style(size - 2, palette.YELLOW if lit else palette.QUIET, align=RIGHT)
        page.write(state, style, room)
        room.width -= text_width(metrics, metrics.say(state), style) + metrics.px(8)
    page.write(feat.words, Style(size), room)
