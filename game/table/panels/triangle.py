"""The triangle of the 36 pairs: crossed out by hand, or by the notebook."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from pygame import Rect

from engine import Card, Pair, Phrase, PublicGame, pair
from game.look import art, palette
from game.look.cache import cached
from game.look.text import RIGHT, Style
from game.session.session import Mark
from game.table.board import signs
from game.table.narration import why_ruled_out
from game.table.panels import marks
from game.table.panels.marks import Pencil
from game.table.prospects import Prospect, pair_counts
from game.table.view import View
from game.ui.page import Page
from game.ui.spots import Spot

_SMALL = Style(17, palette.QUIET_ON_PAPER)


class Weighing(NamedTuple):
    """What the player has in mind, for the notebook to show."""

    accused: Card | None = None
    foreseen: PublicGame | None = None
    """The position that the Alpha's kill, verdict or answer would leave."""
    prospect: Prospect | None = None


@cached(4)
def blame(public: PublicGame) -> dict[Pair, PublicGame]:
    """Each ruled-out pair, with the position that ruled it out."""
    history = public.history()
    return {wolves: history[number] for wolves, number in public.ruled_out().items()}


def crossed_out(view: View) -> set[Pair]:
    """The pairs that the player has crossed out, or that hold a face marked innocent."""
    cleared = set(marks.marked(marks.marks_in(view), Mark.INNOCENT))
    by_hand = view.notes.pairs if view.notes else {}
    return {
        wolves
        for wolves in combinations(sorted(Card), 2)
        if by_hand.get(wolves) is Mark.INNOCENT or not cleared.isdisjoint(wolves)
    }


def _squares(grid: Rect) -> Iterator[tuple[Pair, Rect]]:
    step = grid.width // len(Card)
    for (column, one), (row, other) in combinations(enumerate(Card), 2):
        yield pair(one, other), Rect(grid.left + column * step, grid.top + row * step, step, step)


def draw_by_hand(page: Page, grid: Rect, view: View, pencil: Pencil | None) -> None:
    """A click crosses a square out or restores it, and a drag does the same to all on its way."""
    out, by_hand = crossed_out(view), view.notes.pairs if view.notes else {}
    for wolves, square in _squares(grid):
        tip = Phrase("notebook.pair", one=wolves[0], other=wolves[1], reason="")
        spot = Spot(("pair", *wolves), square, tip=tip, tip_under=grid)
        if pencil:
            crossed = by_hand.get(wolves) is Mark.INNOCENT
            spot.press = partial(pencil.mark_pair, wolves, None if crossed else Mark.INNOCENT)
            spot.secondary = partial(pencil.cycle_pair, wolves)
            spot.stroke = partial(_stroke, pencil, None if crossed else Mark.INNOCENT)
        state = "out" if wolves in out else "blank"
        tile = signs.tile(page.metrics, square.width - 2, state, ringed=page.spot(spot))
        art.stamp(page.surface, tile, square.center)
        if wolves in by_hand and wolves not in out:
            mark = marks.picture(by_hand[wolves], round(square.width * 0.74))
            art.stamp(page.surface, mark, square.center)
    _draw_heads(page, grid, view, pencil, None)
    corner = page.metrics.within(grid, right=0, width=176, height=100)
    page.write("notebook.by_hand", _SMALL._replace(align=RIGHT, elide=True), corner, 0)


def _stroke(pencil: Pencil, mark: Mark | None) -> Callable[[Hashable], None]:
    def paint(key: Hashable) -> None:
        match key:
            case ("pair", Card() as one, Card() as other):
                pencil.mark_pair((one, other), mark)

    return paint


def draw_deduced(
    page: Page,
    grid: Rect,
    view: View,
    pencil: Pencil | None,
    weighing: Weighing,
    supposed: Pair | None,
    suppose: Callable[[Pair], None],
) -> None:
    """The pairs still possible. A click supposes one to be the wolves."""
    accused, foreseen, prospect = weighing
    for wolves, square in _squares(grid):
        blamed = blame(view.public).get(wolves)
        press, tip = partial(suppose, wolves), _pair_tip(wolves, blamed)
        pointed = page.spot(Spot(("pair", *wolves), square, press, tip, tip_under=grid))
        doomed = foreseen is not None and wolves not in foreseen.suspects
        state = "out" if blamed else "doomed" if doomed else "open"
        tile = signs.tile(
            page.metrics,
            square.width - 2,
            prospect.results.get(wolves, state) if prospect else state,
            tinted=accused in wolves,
            ringed=pointed or wolves == supposed,
        )
        art.stamp(page.surface, tile, square.center)
    _draw_heads(page, grid, view, pencil, supposed)
    _draw_legend(page, page.metrics.within(grid, right=0, width=140, height=24), prospect)


@cached(72)
def _pair_tip(wolves: Pair, blamed: PublicGame | None) -> Phrase:
    reason = why_ruled_out(blamed, wolves) if blamed else Phrase("notebook.suppose")
    return Phrase("notebook.pair", one=wolves[0], other=wolves[1], reason=reason)


def _draw_heads(
    page: Page, grid: Rect, view: View, pencil: Pencil | None, supposed: Pair | None
) -> None:
    step = grid.width // len(Card)
    hovered = page.pointed[1:] if isinstance(page.pointed, tuple) else ()
    badge_size = max(round(step * 0.6), round(18 * page.metrics.density))
    for index, card in enumerate(Card):
        cell = Rect(grid.left + index * step, grid.top + index * step, step, step)
        spot = marks.face_spot(("face", card), cell, card, pencil)
        spot.tip, spot.tip_under = _verdict(view, card) if view.deduction else spot.tip, grid
        page.spot(spot)
        lit = card in hovered or card in (supposed or ())
        size, rim = (round(step * 1.22), palette.GOLD) if lit else (round(step * 1.08), palette.INK)
        centre = cell.move(step // 14, -step // 14).center
        art.stamp(
            page.surface,
            art.head(page.metrics.portrait(card), size, rim, grey=card in view.table.dead),
            centre,
        )
        for order, badge in enumerate(marks.badges(page.metrics, view, card, badge_size)):
            across = cell.right + step * 0.1 if order == 0 else cell.right - step * 0.4
            art.stamp(page.surface, badge, (across, cell.top + step * (0.16 - 0.4 * order)))


def _verdict(view: View, card: Card) -> Phrase:
    total, among = len(view.public.suspects), pair_counts(view.public)[card]
    key = "innocent" if among == 0 else "wolf" if among == total else "suspect"
    return Phrase(f"notebook.{key}", card=card, among=among, total=total)


def _draw_legend(page: Page, first: Rect, prospect: Prospect | None) -> None:
    metrics, size = page.metrics, first.height
    if prospect:
        entries = {
            Phrase(f"legend.{kind}", count=prospect.counts[kind]): signs.tile(metrics, size, kind)
            for kind in prospect.kinds
        }
    else:
        entries = {
            Phrase("legend.open"): signs.tile(metrics, size, "open"),
            Phrase("legend.out"): signs.tile(metrics, size, "out"),
            Phrase("legend.count"): signs.count(metrics, 3, size),
        }
    for row, (words, picture) in enumerate(entries.items()):
        line = first.move(0, round(row * size * 1.15))
        page.surface.blit(picture, line)
        page.write(words, _SMALL, Rect(line.move(size + metrics.px(6), 0)).clip(line))
