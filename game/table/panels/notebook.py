"""The notebook: clue cards under the nine faces, or under the triangle of pairs."""

from collections.abc import Callable, Collection, Hashable, Iterator
from enum import StrEnum, auto
from functools import partial

import pygame
from pygame import Rect

from engine import PAIRS, Card, Pair, Phrase, PublicGame
from engine.coach.clues import Clue, learned, pairs_with
from game.look import palette, shapes
from game.look.text import CENTRE, Style
from game.session.session import Notes
from game.table.panels import marks, triangle
from game.table.panels.clue_cards import ClueList, Marked
from game.table.panels.marks import Pencil
from game.table.panels.triangle import Weighing
from game.table.view import View
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

_HEADING = Style(18, palette.QUIET_ON_PAPER, align=CENTRE, stress=palette.DARK_RED)
_FACES_HEIGHT = 150
_LARGEST_SQUARE = 40


class NotebookPage(StrEnum):
    """What stands over the clue cards."""

    CLUES = auto()
    PAIRS = auto()
    """The triangle, to be crossed out by hand."""
    AUTO = auto()
    """The triangle as the rules cross it out, with its counts."""


class Notebook:
    """Holds the open page. `edit` and `write` are None where the notes cannot change."""

    def __init__(
        self, edit: Callable[[Notes], None] | None = None, write: Callable[[], None] | None = None
    ) -> None:
        self.page = NotebookPage.CLUES
        self.supposed: Pair | None = None
        """The pair that the table should show as the wolves."""
        self.edit, self.write = edit, write
        self._clues = ClueList()

    def culprit(self, view: View, pointed: Hashable) -> int | None:
        """The number of the action behind the clue, or the ruled-out pair, that is pointed at."""
        match pointed:
            case ("pair", Card() as one, Card() as other) if view.deduction:
                position = triangle.blame(view.public).get((one, other))
                return position.number if position else None
        clue = ClueList.pointed(view.public, pointed)
        return clue.number if clue else None

    def draw(
        self,
        page: Page,
        rect: Rect,
        view: View,
        weighing: Weighing,
        cards: Collection[Card],
        lit: Collection[Clue],
    ) -> None:
        """Draw it, with these `cards` and the `lit` clues picked out."""
        metrics = page.metrics
        shapes.panel(page.surface, metrics, rect, shapes.PAPER, "#4a2a1c", 4)
        inner = metrics.within(rect, left=10, right=10, top=10, bottom=10)
        page.buttons([*map(self._tab, self._pages(view))], metrics.within(inner, height=38))
        pencil = Pencil(view.notes, self.edit) if view.notes and self.edit else None
        marked = Marked.of(marks.marks_in(view))
        heading = self._heading(view, weighing, marked)
        page.write(heading, _HEADING, metrics.within(inner, top=41, height=28))
        body = metrics.within(inner, top=72)
        if pencil and self.write and not view.shared:
            _draw_note(page, metrics.within(body, bottom=0, height=34), pencil.notes, self.write)
            body = metrics.within(body, bottom=40)
        top = self._draw_top(page, body, view, pencil, weighing, cards).bottom + metrics.px(8)
        window = Rect(body.left, top, body.width + metrics.px(8), body.bottom - top)
        if weighing.foreseen and weighing.foreseen.suspects != view.public.suspects:
            # The Alpha sees the cards that this decision would deal.
            shown = weighing.foreseen
            self._clues.draw(page, window, shown, marked, None, learned(shown))
        else:
            self._clues.draw(page, window, view.public, marked, pencil, lit)

    def rehearse(self, page: Page, rect: Rect, view: View) -> Iterator[None]:
        """Draw a coming view on an unseen page, a part at each step, to fill the caches."""
        yield from self._clues.rehearse(page.metrics, view.public, Marked.of(marks.marks_in(view)))
        yield
        # Another notebook, since the one on show must not scroll to the new clues yet.
        other = Notebook()
        other.turn_to(self.page)
        other.draw(page, rect, view, Weighing(), (), ())

    def _pages(self, view: View) -> list[NotebookPage]:
        return [each for each in NotebookPage if view.notes or each is not NotebookPage.PAIRS]

    def _tab(self, each: NotebookPage) -> Button:
        label, about = (Phrase(f"notebook.{part}.{each}") for part in ("tab", "about"))
        tone, tip = (Tone.GOLD, None) if each is self.page else (Tone.PLAIN, about)
        return Button(("notebook", each), partial(self.turn_to, each), label, tone, tip=tip)

    def turn_to(self, page: NotebookPage) -> None:
        """Open a page."""
        self.page, self.supposed = page, None

    def _suppose(self, wolves: Pair) -> None:
        self.supposed = None if wolves == self.supposed else wolves

    def _heading(self, view: View, weighing: Weighing, marked: Marked) -> Phrase:
        left, foreseen = len(view.public.suspects), weighing.foreseen
        if foreseen and len(foreseen.suspects) == left:
            return Phrase("notebook.no_news")
        if self.page is NotebookPage.AUTO:
            if foreseen:
                return Phrase("notebook.foreseen", now=left, after=len(foreseen.suspects))
            return Phrase("notebook.count", count=left)
        if foreseen or view.notes is None:
            return Phrase("notebook.gives_away" if foreseen else "notebook.proved")
        if not pairs_with(*marked):
            return Phrase("notebook.two_wolves")
        if self.page is NotebookPage.PAIRS:
            return Phrase("notebook.uncrossed", count=len(PAIRS) - len(triangle.crossed_out(view)))
        return Phrase("notebook.mark_them" if self.edit else "notebook.your_marks")

    def _draw_top(
        self,
        page: Page,
        body: Rect,
        view: View,
        pencil: Pencil | None,
        weighing: Weighing,
        lit: Collection[Card],
    ) -> Rect:
        metrics = page.metrics
        if self.page is NotebookPage.CLUES:
            faces = metrics.within(body, height=_FACES_HEIGHT)
            marks.draw_faces(page, faces, view, pencil, lit)
            return faces
        step = min((body.width - metrics.px(14)) // len(Card), metrics.px(_LARGEST_SQUARE))
        grid = Rect((0, 0), (step * len(Card),) * 2)
        grid.midtop = body.centerx - metrics.px(7), body.top + metrics.px(6)
        if self.page is NotebookPage.AUTO:
            triangle.draw_deduced(page, grid, view, pencil, weighing, self.supposed, self._suppose)
        else:
            triangle.draw_by_hand(page, grid, view, pencil)
        return grid


def pointed_cards(public: PublicGame, pointed: Hashable) -> tuple[Card, ...]:
    """The cards that whatever is pointed at in the notebook speaks of."""
    match pointed:
        case ("face" | "innocent" | "wolf", Card() as card):
            return (card,)
        case ("pair", Card() as one, Card() as other):
            return one, other
    clue = ClueList.pointed(public, pointed)
    return clue.cards if clue else ()


def _draw_note(page: Page, place: Rect, notes: Notes, write: Callable[[], None]) -> None:
    metrics, latest = page.metrics, notes.text.rpartition("\n")[2]
    pointed = page.spot(Spot("write", place, write, hotkey=pygame.K_n))
    fill, rim = ("#ffe9a3", palette.INK) if pointed else (palette.TEXT, "#b5a27c")
    page.surface.blit(shapes.box(place.size, metrics.px(7), fill, rim), place)
    style = Style(17, palette.BLUE if latest else palette.QUIET_ON_PAPER, elide=True)
    words = Phrase("plain", text=latest) if latest else "notebook.write"
    page.write(words, style, metrics.within(place, left=10, right=8, top=3, bottom=3))
