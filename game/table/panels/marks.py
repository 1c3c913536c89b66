"""The Investigator's marks on faces and pairs, and the grid of faces on which they are set."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from pygame import Rect, Surface

from engine import Card, Pair, Phrase
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.metrics import Metrics, columns
from game.session.session import Mark, Notes
from game.table.board import signs
from game.table.prospects import pair_counts
from game.table.view import View
from game.ui.page import Page
from game.ui.spots import Spot

_Subject = TypeVar("_Subject", Card, Pair)

RIMS = {Mark.INNOCENT: signs.INNOCENT, Mark.WOLF: palette.RED, Mark.MAYBE: palette.BLUE}
_SIGNS = {Mark.INNOCENT: "tick", Mark.WOLF: "paw", Mark.MAYBE: "query"}
_NEXT = dict(zip((None, *_SIGNS), (*_SIGNS, None), strict=True))


@cached(24)
def picture(mark: Mark, size: int, *, unset: bool = False) -> Surface:
    """A mark, told apart by its sign as well as its colour. An `unset` one waits for a click."""
    if not unset:
        return shapes.badge(_SIGNS[mark], size, RIMS[mark], palette.TEXT)
    disc = shapes.new_box((size, size), size, signs.TILE, signs.TILE_RIM)
    art.stamp(disc, art.sign(_SIGNS[mark], round(size * 0.56), "#b3a283"), disc.get_rect().center)
    return disc


def marks_in(view: View) -> Mapping[Card, Mark]:
    """The player's marks, and what is proved if the notebook deduces or nobody here marks."""
    marks = dict(view.notes.cards) if view.notes else {}
    if view.deduction or view.notes is None:
        marks |= dict.fromkeys(view.public.certain_innocents, Mark.INNOCENT)
        marks |= dict.fromkeys(view.public.certain_wolves, Mark.WOLF)
    return marks


def marked(marks: Mapping[Card, Mark], mark: Mark) -> tuple[Card, ...]:
    """The cards that bear one mark."""
    return tuple(card for card in Card if marks.get(card) is mark)


def badges(metrics: Metrics, view: View, card: Card, size: int) -> list[Surface]:
    """A card's mark or, while the notebook deduces, in how many possible pairs it stands."""
    if view.public.outcome or not (view.deduction or view.notes):
        return []
    counts, mark = pair_counts(view.public), marks_in(view).get(card)
    shown = [picture(mark, size)] if mark else []
    open_counts = set(counts.values()) - {len(view.public.suspects)}
    # Equal numbers, such as nine eights, say nothing.
    if view.deduction and counts[card] in open_counts and len(open_counts) > 1:
        shown.append(signs.count(metrics, counts[card], size))
    return shown


@dataclass
class Pencil:
    """Changes the marks. `keep` gets the new notes."""

    notes: Notes
    keep: Callable[[Notes], None]

    def toggle(self, card: Card, mark: Mark) -> None:
        """Put a mark on a face, or take it off again."""
        self._mark(card, None if self.notes.cards.get(card) is mark else mark)

    def cycle(self, card: Card) -> None:
        """Put the next mark in turn on a face."""
        self._mark(card, _NEXT[self.notes.cards.get(card)])

    def mark_pair(self, wolves: Pair, mark: Mark | None) -> None:
        """Mark a square of the triangle. `INNOCENT` crosses it out."""
        self.notes = replace(self.notes, pairs=_changed(self.notes.pairs, wolves, mark))
        self.keep(self.notes)

    def cycle_pair(self, wolves: Pair) -> None:
        """Put the next mark in turn on a square."""
        self.mark_pair(wolves, _NEXT[self.notes.pairs.get(wolves)])

    def _mark(self, card: Card, mark: Mark | None) -> None:
        self.notes = replace(self.notes, cards=_changed(self.notes.cards, card, mark))
        self.keep(self.notes)


def _changed(
    marks: Mapping[_Subject, Mark], key: _Subject, mark: Mark | None
) -> dict[_Subject, Mark]:
    return {each: kept for each, kept in {**marks, key: mark}.items() if kept}


def face_spot(key: tuple[object, ...], rect: Rect, card: Card, pencil: Pencil | None) -> Spot:
    """A face that the left button marks innocent, and then a wolf; the right, a wolf at once."""
    if pencil is None:
        return Spot(key, rect, tip=Phrase("plain", text=card))
    wolf = partial(pencil.toggle, card, Mark.WOLF)
    return Spot(key, rect, partial(pencil.cycle, card), Phrase("plain", text=card), secondary=wolf)


def draw_faces(
    page: Page, rect: Rect, view: View, pencil: Pencil | None, lit: Collection[Card]
) -> None:
    """Draw the nine faces as the cards lie, each between its two marks."""
    metrics, marks, table = page.metrics, marks_in(view), view.table
    height, small = rect.height // 3, metrics.px(32)
    for cell, card in enumerate(table.board):
        if card is None:
            continue
        row = Rect(rect.left, rect.top + cell // 3 * height, rect.width, height)
        middle, mark = columns(row, 3, 0)[cell % 3].center, marks.get(card)
        place = Rect(0, 0, height - 2, height - 2).move_to(center=middle)
        rim = RIMS[mark] if mark else palette.INK
        if card in lit:
            glow = shapes.box((place.width + 2 * small, height), height, palette.FOCUS)
            art.stamp(page.surface, glow, middle)
        art.stamp(
            page.surface,
            art.head(metrics.portrait(card), place.width, rim, grey=card in table.dead),
            middle,
        )
        page.spot(face_spot(("face", card), place, card, pencil))
        if mark and (mark is Mark.MAYBE or not pencil):
            corner = place.right - small // 5, place.bottom - small // 2
            art.stamp(page.surface, picture(mark, metrics.px(26)), corner)
        for name, each, side in ("innocent", Mark.INNOCENT, -1), ("wolf", Mark.WOLF, 1):
            if pencil:
                box = Rect(0, 0, small, height).move_to(center=middle)
                box.x += side * (place.width + small) // 2
                tip = Phrase(f"notebook.mark_{name}", card=card)
                pointed = page.spot(
                    Spot((name, card), box, partial(pencil.toggle, card, each), tip)
                )
                size = small if pointed else small - metrics.px(3)
                art.stamp(page.surface, picture(each, size, unset=mark is not each), box.center)
