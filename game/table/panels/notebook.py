"""The notebook: the 36 pairs of wolves, which are still possible, and the Investigator's marks."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from pygame import Rect, Surface

from engine import Card, Pair, Phrase, PublicGame, pair
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import CENTRE, LEFT, Style, display
from game.session.session import Notes
from game.table.board import signs
from game.table.narration import why_ruled_out
from game.table.panels import marks
from game.table.prospects import Prospect, pair_counts
from game.table.view import View
from game.ui.page import Page
from game.ui.spots import Spot

_SMALL = Style(17, palette.QUIET_ON_PAPER)


class Weighing(NamedTuple):
    """What the player has in mind, for the notebook to show."""

    accused: Card | None = None
    foreseen: tuple[Pair, ...] | None = None
    """The suspects that the Alpha's kill, verdict or answer would leave."""
    prospect: Prospect | None = None


def card_badges(metrics: Metrics, view: View, card: Card, size: int) -> list[Surface]:
    """In how many possible pairs a card stands, and what the Investigator thinks of it."""
    badges = []
    if view.deduction and not view.public.outcome:
        among = pair_counts(view.public)[card]
        if among == len(view.public.suspects):
            badges.append(signs.wolf(size))
        else:
            badges.append(signs.count(metrics, among, size) if among else signs.innocent(size))
    if view.notes and card in view.notes.cards:
        badges.append(marks.picture(view.notes.cards[card], size))
    return badges


@cached(4)
def _blame(public: PublicGame) -> dict[Pair, PublicGame]:
    """Each ruled-out pair, with the position that ruled it out."""
    history = public.history()
    return {wolves: history[number] for wolves, number in public.ruled_out().items()}


@cached(72)
def _pair_tip(one: Card, other: Card, blamed: PublicGame | None) -> Phrase:
    reason = why_ruled_out(blamed, pair(one, other)) if blamed else Phrase("notebook.suppose")
    return Phrase("notebook.pair", one=one, other=other, reason=reason)


class Notebook:
    """Holds what has been picked. `edit` and `write` are None where notes cannot change."""

    def __init__(
        self, edit: Callable[[Notes], None] | None = None, write: Callable[[], None] | None = None
    ) -> None:
        self.picked: Card | Pair | None = None
        self._edit, self._write = edit, write
        self._grid = Rect()

    @property
    def supposed(self) -> Pair | None:
        """The pair that the table should show as the wolves."""
        return self.picked if isinstance(self.picked, tuple) else None

    @staticmethod
    def culprit(view: View, pointed: Hashable) -> int | None:
        """The number of the action that ruled out the pair pointed at."""
        match pointed:
            case ("pair", Card() as one, Card() as other) if view.deduction:
                position = _blame(view.public).get((one, other))
                return position.number if position else None
        return None

    def draw(self, page: Page, rect: Rect, view: View, weighing: Weighing | None = None) -> None:
        """Draw it."""
        weighing = weighing or Weighing()
        metrics = page.metrics
        shapes.panel(page.surface, metrics, rect, shapes.PAPER, "#4a2a1c", 4)
        inner = metrics.within(rect, 11, 8, -11, -9)
        page.write(
            "panel.notebook", display(22, palette.INK, LEFT), metrics.within(inner, 6, 2, 0, 30)
        )
        left = len(view.public.suspects)
        if not view.deduction:
            count = Phrase("notebook.off")
        elif weighing.foreseen is None:
            count = Phrase("notebook.count", count=left)
        elif len(weighing.foreseen) == left:
            count = Phrase("notebook.no_news")
        else:
            count = Phrase("notebook.foreseen", now=left, after=len(weighing.foreseen))
        page.write(
            count, _SMALL._replace(stress=palette.DARK_RED), metrics.within(inner, 6, 31, 0, 25)
        )
        # On a wide page the foot moves up, into the empty corner above the triangle.
        wide = rect.width > rect.height * 0.9
        body = metrics.within(inner, 0, 64, 0, 0 if wide else -96)
        step = min(body.width - metrics.px(14), body.height) // len(Card)
        self._draw_grid(page, Rect(body.topleft, (step * len(Card),) * 2), view, weighing)
        if view.deduction:
            first = (
                metrics.within(body, -190, 100, 0, 28)
                if wide
                else metrics.within(body, -134, 0, 0, 23)
            )
            _draw_legend(page, first, weighing.prospect)
        foot = (
            metrics.within(inner, -330, 56, -2, 96)
            if wide
            else metrics.within(inner, 2, -96, -2, 0)
        )
        self._draw_foot(page, foot, view)

    def _draw_grid(self, page: Page, grid: Rect, view: View, weighing: Weighing) -> None:
        accused, foreseen, prospect = weighing
        step, self._grid = grid.width // len(Card), grid
        hovered = page.pointed[1:] if isinstance(page.pointed, tuple) else ()
        for (column, one), (row, other) in combinations(enumerate(Card), 2):
            wolves = pair(one, other)
            cell = Rect(grid.left + column * step, grid.top + row * step, step, step)
            blamed = _blame(view.public).get(wolves) if view.deduction else None
            tip = _pair_tip(one, other, blamed)
            pointed = self._spot(page, ("pair", *wolves), cell, wolves, tip, view)
            doomed = view.deduction and foreseen is not None and wolves not in foreseen
            state = (
                "out" if blamed else "doomed" if doomed else "open" if view.deduction else "blank"
            )
            state = prospect.results.get(wolves, state) if prospect else state
            ringed = pointed or wolves == self.picked
            tile = signs.tile(
                page.metrics, step - 2, state, tinted=accused in wolves, ringed=ringed
            )
            art.stamp(page.surface, tile, cell.center)
            if view.notes and wolves in view.notes.pairs:
                art.stamp(
                    page.surface,
                    marks.picture(view.notes.pairs[wolves], round(step * 0.74)),
                    cell.center,
                )
        badge_size = max(round(step * 0.6), round(18 * page.metrics.density))
        for index, card in enumerate(Card):
            cell = Rect(grid.left + index * step, grid.top + index * step, step, step)
            self._spot(page, ("suspect", card), cell, card, _verdict(view, card), view)
            lit = card in hovered or card is self.picked or card in (self.supposed or ())
            size, rim = (
                (round(step * 1.22), palette.GOLD) if lit else (round(step * 1.08), palette.INK)
            )
            centre = cell.move(step // 14, -step // 14).center
            art.stamp(page.surface, art.head(card, size, rim, grey=card in view.table.dead), centre)
            for order, badge in enumerate(card_badges(page.metrics, view, card, badge_size)):
                art.stamp(
                    page.surface,
                    badge,
                    (cell.right + step * 0.16 + badge_size * order, cell.top + step * 0.16),
                )

    def _spot(
        self, page: Page, key: Hashable, cell: Rect, subject: Card | Pair, tip: Phrase, view: View
    ) -> bool:
        notes, edit = view.notes, self._edit
        cycle = (lambda: edit(marks.cycled(notes, subject))) if notes and edit else None
        return page.spot(
            Spot(
                key, cell, partial(self._pick, subject), tip, secondary=cycle, tip_under=self._grid
            )
        )

    def _pick(self, subject: Card | Pair) -> None:
        self.picked = None if subject == self.picked else subject

    def _draw_foot(self, page: Page, foot: Rect, view: View) -> None:
        if view.notes and self._edit:
            marks.draw_tools(page, foot, view.notes, self.picked, self._edit, self._write)
        else:
            key = (
                "notebook.for_alpha"
                if self._edit and view.wolves and view.deduction
                else "notebook.how"
            )
            page.write(key, _SMALL._replace(align=CENTRE), page.metrics.within(foot, 4, 10, -4, 0))


def _verdict(view: View, card: Card) -> Phrase:
    if not view.deduction:
        return Phrase("plain", text=card)
    total = len(view.public.suspects)
    among = pair_counts(view.public)[card]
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
            Phrase("legend.innocent"): signs.innocent(size),
            Phrase("legend.wolf"): signs.wolf(size),
        }
    for row, (words, picture) in enumerate(entries.items()):
        line = first.move(0, round(row * size * 1.1))
        page.surface.blit(picture, line)
        page.write(words, _SMALL, Rect(line.move(size + metrics.px(6), 0)).clip(line))
