"""The scores between people who have played each other at this screen."""

from collections.abc import Sequence

from pygame import Rect

from engine import Phrase, Seat
from game.look import palette, shapes
from game.look.metrics import columns
from game.look.text import CENTRE, LEFT, RIGHT, Style, display
from game.scenes import sheets
from game.session.session import Player
from game.storage.rivals import Rivalry
from game.table.view import title
from game.ui.page import Page

ROWS = 5
_SIDES = (palette.GOLD, palette.GHOST)


def draw_rivalries(page: Page, room: Rect, rivalries: Sequence[Rivalry]) -> None:
    """A row for each two people."""
    metrics = page.metrics
    if not rivalries:
        words = sheets.REMARK._replace(size=24, align=CENTRE)
        page.write("rivals.none", words, metrics.within(room, left=200, right=200))
    for index, rivalry in enumerate(rivalries):
        row = metrics.within(room, top=139 * index, height=129)
        page.surface.blit(shapes.box(row.size, metrics.px(10), palette.PANEL_LIGHT), row)
        _draw_rivalry(page, metrics.within(row, left=24, right=24, top=8, bottom=6), rivalry)


def score(rivalry: Rivalry) -> Phrase:
    """Two people's names and wins, in a line."""
    one, other = rivalry.names
    wins = {"wins": rivalry.wins(one), "losses": rivalry.wins(other)}
    return Phrase("rivals.score", one=_name(one), other=_name(other), **wins)


def _name(name: str) -> Phrase:
    return title(Player(name), Seat.ALPHA)


def _draw_rivalry(page: Page, row: Rect, rivalry: Rivalry) -> None:
    metrics, wins = page.metrics, [rivalry.wins(name) for name in rivalry.names]
    numbers = Phrase("plain", text=" : ".join(map(str, wins)))
    page.write(numbers, display(40), metrics.within(row, left=460, right=460, height=60))
    sides = columns(metrics.within(row, top=2), 2, metrics.px(260))
    for name, side, colour, align in zip(rivalry.names, sides, _SIDES, (LEFT, RIGHT), strict=True):
        style = display(28, colour, align)._replace(elide=True)
        page.write(_name(name), style, metrics.within(side, height=54))
        by_seat = Phrase("rivals.by_seat", **{seat: rivalry.wins(name, seat) for seat in Seat})
        style = Style(19, palette.QUIET, align=align, stress=palette.TEXT)
        page.write(by_seat, style, metrics.within(side, bottom=0, height=34))
    last = Phrase("rivals.last", day=f"{rivalry.last_met.astimezone():%Y-%m-%d}")
    page.write(
        last,
        Style(19, palette.QUIET, align=CENTRE),
        metrics.within(row, left=440, right=440, bottom=0, height=34),
    )

    bar = metrics.within(row, top=64, height=10)
    share = round(bar.width * wins[0] / sum(wins))
    page.surface.fill(_SIDES[1], bar)
    page.surface.fill(_SIDES[0], bar.move_to(width=share))
