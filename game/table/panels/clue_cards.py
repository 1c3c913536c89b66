"""The clue cards: a statement over a few faces, which answer to the player's marks."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from engine import Card, Phrase, PublicGame
from engine.coach.clues import Clue, Inference, clues, superseded
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import CENTRE, RIGHT, Style, text_height, typeset, write
from game.session.session import Mark
from game.table.board import signs
from game.table.narration import when
from game.table.panels import marks
from game.table.panels.marks import Pencil
from game.ui.page import Page
from game.ui.scrolling import Scroll
from game.ui.spots import Spot

_WORDS = Style(19, palette.INK)
_WHEN = Style(17, palette.QUIET_ON_PAPER, align=RIGHT)
_FACE, _PAD, _GAP, _VERDICT, _CORNER = 46, 9, 6, 26, 84
_IN_VIEW = 5


class Marked(NamedTuple):
    """The faces that the player takes for wolves, and for innocent."""

    wolves: tuple[Card, ...] = ()
    innocents: tuple[Card, ...] = ()

    @classmethod
    def of(cls, on_cards: Mapping[Card, Mark]) -> "Marked":
        return cls(marks.marked(on_cards, Mark.WOLF), marks.marked(on_cards, Mark.INNOCENT))


@cached(4)
def dealt(public: PublicGame) -> tuple[list[Clue], set[Clue]]:
    """Every clue, the oldest first, and those that another has made needless."""
    found = clues(public)
    return found, superseded(found)


@cached(64)
def _inference(clue: Clue, marked: Marked) -> Inference:
    return clue.given(*marked)


def _height(metrics: Metrics, clue: Clue, width: int) -> int:
    """The marks never change it, so no card moves under the mouse."""
    words = text_height(metrics, metrics.say(clue.words), _WORDS, width - metrics.px(2 * _PAD))
    return words + metrics.px(_FACE + 2 * _PAD)


def _face_places(metrics: Metrics, clue: Clue, card: Rect) -> dict[Card, Rect]:
    """The group, and then the subject a little apart, as in the statement."""
    row = metrics.within(card, left=_PAD, right=_CORNER, bottom=_PAD - 2, height=_FACE)
    apart = metrics.px(14) if clue.subject and clue.group else 0
    pitch = min(row.height + metrics.px(3), (row.width - apart) // len(clue.cards))
    size = min(row.height, pitch)
    faces = sorted(clue.cards, key=lambda face: face is clue.subject)
    return {
        face: Rect(0, 0, size, size).move_to(
            midleft=(row.left + index * pitch + apart * (face is clue.subject), row.centery)
        )
        for index, face in enumerate(faces)
    }


@cached(12)
def picture(
    metrics: Metrics,
    clue: Clue,
    width: int,
    marked: Marked = Marked(),  # noqa: B008
    *,
    needless: bool = False,
    lit: bool = False,
) -> Surface:
    """One clue card. It is grey if `needless`, or if the marks leave it nothing to say."""
    inference = _inference(clue, marked)
    spent = (needless or inference.satisfied) and not inference.contradicted
    fill = "#ffd9cf" if inference.contradicted else "#dcd3bd" if spent else signs.TILE
    rim = palette.RED if inference.contradicted else palette.FOCUS if lit else signs.TILE_RIM
    line = metrics.line(3.5 if lit or inference.contradicted else 1.2)
    size = width, _height(metrics, clue, width)
    card = shapes.new_box(size, metrics.px(9), fill, rim, line)
    style = _WORDS._replace(colour=palette.QUIET_ON_PAPER) if spent else _WORDS
    room = metrics.within(
        card.get_rect(), left=_PAD, right=_PAD, top=_PAD - 4, bottom=_FACE + _PAD - 2
    )
    write(card, metrics, metrics.say(clue.words), style, room)
    places = _face_places(metrics, clue, card.get_rect())
    for face, place in places.items():
        _draw_face(card, metrics, place, face, marked, inference, spent=spent)
    if clue.subject and clue.group:
        edge = places[clue.subject].move(-metrics.px(9), 0)
        card.fill(signs.TILE_RIM, (edge.left, edge.top, metrics.line(1), edge.height))
    if verdict := None if spent else _verdict(metrics, inference):
        card.blit(verdict, verdict.get_rect(bottomright=(width - line, size[1] - line)))
    else:
        corner = metrics.within(
            card.get_rect(), right=_PAD, width=_CORNER - _PAD, bottom=4, height=_VERDICT
        )
        write(card, metrics._replace(large_text=False), metrics.say(when(clue.turn)), _WHEN, corner)
    return card


def _draw_face(
    card: Surface,
    metrics: Metrics,
    place: Rect,
    face: Card,
    marked: Marked,
    inference: Inference,
    *,
    spent: bool,
) -> None:
    struck = face in marked.innocents
    wolf, cleared = face in (*marked.wolves, *inference.wolves), face in inference.innocents
    rim = palette.RED if wolf else signs.INNOCENT if cleared else palette.INK
    if (face in inference.wolves or cleared) and not spent:
        glow = round(place.width * 1.14)
        art.stamp(card, shapes.box((glow, glow), glow, rim), place.center)
    head = art.head(metrics.portrait(face), place.width, rim, grey=struck or (spent and not wolf))
    art.stamp(card, art.faded(head, 0.45) if struck else head, place.center)
    if struck:
        art.stamp(card, art.sign("slash", place.width, palette.INK), place.center)
    elif face in marked.wolves:
        paw = marks.picture(Mark.WOLF, place.width // 2)
        card.blit(paw, paw.get_rect(bottomright=place.bottomright))


def _verdict(metrics: Metrics, inference: Inference) -> Surface | None:
    if inference.contradicted:
        key, fill = "contradiction", palette.RED
    elif inference.wolves:
        key, fill = "so_wolf", palette.RED
    elif inference.innocents:
        key, fill = "so_innocent", signs.INNOCENT
    else:
        return None
    plain = metrics._replace(large_text=False)
    words = typeset(plain, metrics.say(f"notebook.{key}"), Style(17, palette.TEXT, Lettering.BOLD))
    size = words.width + metrics.px(14), max(words.height, metrics.px(_VERDICT))
    tag = shapes.new_box(size, metrics.px(7), fill)
    art.stamp(tag, words, tag.get_rect().center)
    return tag


class ClueList:
    """The cards dealt so far: the newest on top, and the needless ones last."""

    def __init__(self) -> None:
        self._scroll = Scroll()
        self._count = self._width = 0
        self._revealed: Collection[Clue] = ()

    @staticmethod
    def pointed(public: PublicGame, key: object) -> Clue | None:
        """The clue whose card, or one of whose faces, has this key."""
        match key:
            case ("clue", int(index), *_) if index < len(found := dealt(public)[0]):
                return found[index]
        return None

    def rehearse(self, metrics: Metrics, public: PublicGame, marked: Marked) -> Iterator[None]:
        """Draw the top cards of a coming position into their cache, one at each step."""
        found, needless = dealt(public)
        for index in _from_the_top(public)[:_IN_VIEW] if self._width else ():
            yield
            clue = found[index]
            picture(metrics, clue, self._width, marked, needless=clue in needless, lit=False)

    def draw(
        self,
        page: Page,
        window: Rect,
        public: PublicGame,
        marked: Marked,
        pencil: Pencil | None,
        lit: Collection[Clue],
    ) -> None:
        """Draw them, with the `lit` ones picked out and brought into view."""
        metrics, (found, needless) = page.metrics, dealt(public)
        self._width = width = window.width - metrics.px(14)
        if not found:
            style = Style(19, palette.QUIET_ON_PAPER, align=CENTRE, elide=True)
            page.write("notebook.no_clues", style, metrics.within(window, left=12, right=12), 0.15)
            return
        places, top, gap = {}, 0, metrics.px(_GAP)
        for index in _from_the_top(public):
            places[index] = Rect(window.left, top, width, _height(metrics, found[index], width))
            top = places[index].bottom + gap
        self._scroll.fit(window, top - gap, metrics)
        if len(found) != self._count:
            self._scroll.offset = 0
        for index, place in places.items() if lit != self._revealed else ():
            if found[index] in lit:
                self._scroll.reveal(place.top, place.bottom)
        self._count, self._revealed = len(found), lit
        pointed = self.pointed(public, page.pointed)
        with page.scrolled(self._scroll, window, top - gap) as start:
            for index, unscrolled in places.items():
                clue, place = found[index], unscrolled.move(0, start)
                if place.colliderect(window):
                    state = {"needless": clue in needless, "lit": clue in lit or clue is pointed}
                    page.surface.blit(picture(metrics, clue, width, marked, **state), place)
                    page.spot(Spot(("clue", index), place.clip(window)))
                    for spot in _face_spots(metrics, index, clue, place, marked, pencil):
                        if window.contains(spot.rect):
                            page.spot(spot)


def _from_the_top(public: PublicGame) -> list[int]:
    found, needless = dealt(public)
    return sorted(range(len(found)), key=lambda at: (found[at] in needless, -found[at].number))


def _face_spots(
    metrics: Metrics, index: int, clue: Clue, card: Rect, marked: Marked, pencil: Pencil | None
) -> list[Spot]:
    spots = []
    for face, place in _face_places(metrics, clue, card).items():
        spot = marks.face_spot(("clue", index, face), place, face, pencil)
        if pencil and face in _inference(clue, marked).wolves:
            tip = Phrase("notebook.mark_wolf", card=face)
            spot = replace(spot, press=partial(pencil.toggle, face, Mark.WOLF), tip=tip)
        spots.append(spot)
    return spots


@cached(2)
def hand(metrics: Metrics, learned: tuple[Clue, ...], width: int) -> Surface:
    """New clues, one under the other, as they are shown over the board before they are dealt."""
    cards = [picture(metrics, clue, width, lit=True) for clue in learned]
    gap = metrics.px(_GAP)
    stack = Surface((width, sum(card.height + gap for card in cards) - gap), pygame.SRCALPHA)
    top = 0
    for card in cards:
        top = stack.blit(card, (0, top)).bottom + gap
    return shapes.shadowed(stack, metrics.px(10))
