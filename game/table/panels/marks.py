"""The Investigator's private marks on cards and pairs, and the tools that set them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

import pygame
from pygame import Rect, Surface

from engine import Card, Pair, Phrase
from game.look import art, palette, shapes
from game.look.fonts import Face
from game.look.metrics import columns
from game.look.text import Style
from game.session.session import Mark, Notes
from game.ui.page import Page
from game.ui.spots import Spot

_Subject = TypeVar("_Subject", Card, Pair)

_SIGNS = {
    Mark.LIKELY: ("bang", palette.RED),
    Mark.MAYBE: ("query", palette.BLUE),
    Mark.DOUBT: ("times", palette.QUIET_ON_PAPER),
}
_NEXT = dict(zip((None, *Mark), (*Mark, None), strict=True))


def picture(mark: Mark, size: int) -> Surface:
    """A mark, told apart by its sign as well as its colour."""
    sign, fill = _SIGNS[mark]
    return shapes.badge(sign, size, fill, palette.TEXT)


def cycled(notes: Notes, subject: Card | Pair) -> Notes:
    """The notes with the next mark in turn on a card or a pair."""
    return _marked(notes, subject, _NEXT[_mark_of(notes, subject)])


def _mark_of(notes: Notes, subject: Card | Pair) -> Mark | None:
    return notes.cards.get(subject) if isinstance(subject, Card) else notes.pairs.get(subject)


def _marked(notes: Notes, subject: Card | Pair, mark: Mark | None) -> Notes:
    def changed(marks: Mapping[_Subject, Mark], key: _Subject) -> dict[_Subject, Mark]:
        return {each: kept for each, kept in {**marks, key: mark}.items() if kept}

    if isinstance(subject, Card):
        return replace(notes, cards=changed(notes.cards, subject))
    return replace(notes, pairs=changed(notes.pairs, subject))


def draw_tools(
    page: Page,
    foot: Rect,
    notes: Notes,
    picked: Card | Pair | None,
    edit: Callable[[Notes], None],
    write: Callable[[], None] | None,
) -> None:
    """Draw a slip for each mark, which acts on what is picked, and one for the free text."""
    metrics = page.metrics
    places = columns(metrics.within(foot, 0, 12, 0, 38), len(Mark), metrics.px(4))
    for mark, place in zip(Mark, places, strict=True):
        chosen = picked is not None and _mark_of(notes, picked) is mark
        if picked:
            toggle = partial(edit, _marked(notes, picked, None if chosen else mark))
            spot = Spot(("mark", mark), place, toggle)
        else:
            spot = Spot(("mark", mark), place, tip=Phrase("notebook.pick_first"))
        _draw_slip(page, spot, chosen=chosen)
        art.stamp(
            page.surface,
            picture(mark, metrics.px(20)),
            (place.left + metrics.px(15), place.centery),
        )
        ink = palette.INK if picked else palette.QUIET_ON_PAPER
        page.write(f"mark.{mark}", Style(17, ink, Face.BOLD), metrics.within(place, 29, 0, 0, 0))
    if write:
        place, latest = metrics.within(foot, 0, 55, 0, 38), notes.text.rpartition("\n")[2]
        _draw_slip(page, Spot("write", place, write, hotkey=pygame.K_n), chosen=False)
        style = Style(17, palette.BLUE if latest else palette.QUIET_ON_PAPER, elide=True)
        words = Phrase("plain", text=latest) if latest else "notebook.write"
        page.write(words, style, metrics.within(place, 10, 5, -8, -5))


def _draw_slip(page: Page, spot: Spot, *, chosen: bool) -> None:
    lit = (page.spot(spot) and spot.press) or chosen
    fill, rim = ("#ffe9a3", palette.INK) if lit else (palette.TEXT, "#b5a27c")
    line = page.metrics.line(2.5 if chosen else 1)
    page.surface.blit(shapes.box(spot.rect.size, page.metrics.px(7), fill, rim, line), spot.rect)
