"""The notebook: the 36 pairs of wolves, which are still possible, and the Investigator's marks."""

from collections.abc import Callable, Hashable
from functools import partial
from itertools import combinations

from pygame import Rect, Surface

from engine import Card, Pair, Phrase, PublicGame, pair
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import CENTRE, LEFT, Style, display
from game.session.session import Notes
from game.table.narration import why_ruled_out
from game.table.panels import marks
from game.table.view import View
from game.ui.page import Page
from game.ui.spots import Spot

_SMALL = Style(17, palette.QUIET_ON_PAPER)


def card_badges(view: View, card: Card, size: int) -> list[Surface]:
    """What is known of a card, and what the Investigator thinks of it."""
    badges = []
    if view.deduction and not view.public.outcome:
        if card in view.public.certain_innocents:
            badges.append(_certainty("innocent", size))
        elif card in view.public.certain_wolves:
            badges.append(_certainty("wolf", size))
    if view.notes and card in view.notes.cards:
        badges.append(marks.picture(view.notes.cards[card], size))
    return badges


def _certainty(kind: str, size: int) -> Surface:
    sign, fill = ("paw", palette.RED) if kind == "wolf" else ("tick", "#2f9e5f")
    return shapes.badge(sign, size, fill, palette.TEXT)


@cached(4)
def _blame(public: PublicGame) -> dict[Pair, PublicGame]:
    """Each ruled-out pair, with the position that ruled it out."""
    history = public.history()
    return {wolves: history[number] for wolves, number in public.ruled_out().items()}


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

    def draw(
        self,
        page: Page,
        rect: Rect,
        view: View,
        accused: Card | None = None,
        foreseen: tuple[Pair, ...] | None = None,
    ) -> None:
        """Draw it. `foreseen` is the suspects that a contemplated action would leave."""
        metrics = page.metrics
        shapes.panel(page.surface, metrics, rect, shapes.PAPER, "#4a2a1c", 4)
        inner = metrics.within(rect, 11, 8, -11, -9)
        page.write(
            "panel.notebook", display(22, palette.INK, LEFT), metrics.within(inner, 6, 2, 0, 30)
        )
        left = len(view.public.suspects)
        if not view.deduction:
            count = Phrase("notebook.off")
        elif foreseen is None:
            count = Phrase("notebook.count", count=left)
        else:
            count = Phrase("notebook.foreseen", now=left, after=len(foreseen))
        page.write(
            count, _SMALL._replace(stress=palette.DARK_RED), metrics.within(inner, 6, 31, 0, 25)
        )
        # On a wide page the foot moves up, into the empty corner above the triangle.
        wide = rect.width > rect.height * 0.9
        body = metrics.within(inner, 0, 64, 0, 0 if wide else -96)
        step = min(body.width - metrics.px(6), body.height) // len(Card)
        self._draw_grid(page, Rect(body.topleft, (step * len(Card),) * 2), view, accused, foreseen)
        if view.deduction:
            _draw_legend(page, metrics.within(body, -138, 112 if wide else 2, 0, 25))
        foot = (
            metrics.within(inner, -330, 56, -2, 96)
            if wide
            else metrics.within(inner, 2, -96, -2, 0)
        )
        self._draw_foot(page, foot, view)

    def _draw_grid(
        self,
        page: Page,
        grid: Rect,
        view: View,
        accused: Card | None,
        foreseen: tuple[Pair, ...] | None,
    ) -> None:
        step, self._grid = grid.width // len(Card), grid
        hovered = page.pointed[1:] if isinstance(page.pointed, tuple) else ()
        for (column, one), (row, other) in combinations(enumerate(Card), 2):
            wolves = pair(one, other)
            cell = Rect(grid.left + column * step, grid.top + row * step, step, step)
            blamed = _blame(view.public).get(wolves) if view.deduction else None
            reason = why_ruled_out(blamed, wolves) if blamed else Phrase("notebook.suppose")
            tip = Phrase("notebook.pair", one=one, other=other, reason=reason)
            pointed = self._spot(page, ("pair", *wolves), cell, wolves, tip, view)
            doomed = view.deduction and foreseen is not None and wolves not in foreseen
            state = (
                "out" if blamed else "doomed" if doomed else "open" if view.deduction else "blank"
            )
            ringed = pointed or wolves == self.picked
            tile = _tile(page.metrics, step - 2, state, tinted=accused in wolves, ringed=ringed)
            art.stamp(page.surface, tile, cell.center)
            if view.notes and wolves in view.notes.pairs:
                art.stamp(
                    page.surface,
                    marks.picture(view.notes.pairs[wolves], round(step * 0.74)),
                    cell.center,
                )
        for index, card in enumerate(Card):
            cell = Rect(grid.left + index * step, grid.top + index * step, step, step)
            self._spot(page, ("suspect", card), cell, card, _verdict(view, card), view)
            lit = card in hovered or card is self.picked or card in (self.supposed or ())
            size, rim = (
                (round(step * 1.22), palette.RED) if lit else (round(step * 1.08), palette.INK)
            )
            centre = cell.move(step // 14, -step // 14).center
            art.stamp(page.surface, art.head(card, size, rim, grey=card in view.table.dead), centre)
            for order, badge in enumerate(card_badges(view, card, round(step * 0.6))):
                art.stamp(
                    page.surface,
                    badge,
                    (cell.right + step * (0.2 + 0.6 * order), cell.top + step * 0.1),
                )

    def _spot(
        self, page: Page, key: Hashable, cell: Rect, subject: Card | Pair, tip: Phrase, view: View
    ) -> bool:
        cycle = None
        if view.notes and self._edit:
            cycle = partial(self._edit, marks.cycled(view.notes, subject))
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
    among = sum(card in wolves for wolves in view.public.suspects)
    key = "innocent" if among == 0 else "wolf" if among == total else "suspect"
    return Phrase(f"notebook.{key}", card=card, among=among, total=total)


def _draw_legend(page: Page, first: Rect) -> None:
    metrics, size = page.metrics, first.height
    entries = {
        "open": _tile(metrics, size, "open", tinted=False, ringed=False),
        "out": _tile(metrics, size, "out", tinted=False, ringed=False),
        "innocent": _certainty("innocent", size),
        "wolf": _certainty("wolf", size),
    }
    for row, (name, picture) in enumerate(entries.items()):
        line = first.move(0, round(row * size * 1.14))
        page.surface.blit(picture, line)
        page.write(f"legend.{name}", _SMALL, Rect(line.move(size + metrics.px(6), 0)).clip(line))


@cached(24)
def _tile(metrics: Metrics, size: int, state: str, *, tinted: bool, ringed: bool) -> Surface:
    fill = palette.PAPER_DARK if state == "out" else "#ffe27d" if tinted else "#fffbf0"
    rim = palette.RED if ringed else None if state == "out" else "#8d7a5c"
    tile = shapes.box((size, size), size // 6, fill, rim, metrics.line(3 if ringed else 1)).copy()
    middle = size / 2, size / 2
    if state == "out":
        art.stamp(tile, art.sign("slash", round(size * 0.7), "#9c8a63"), middle)
    elif state != "blank":
        ink = "#b9ab90" if state == "doomed" else "#2a2038"
        art.stamp(tile, art.sign("paw", round(size * 0.62), ink), middle)
    if state == "doomed":
        art.stamp(tile, art.sign("times", round(size * 0.9), palette.RED), middle)
    return tile
