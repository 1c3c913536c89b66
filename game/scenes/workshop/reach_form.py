"""The controls for a card's reach: a grid to paint on, and the named shapes."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from pygame import Rect

from engine import Card, Deck, Phrase
from engine.rules.grid import ADJACENT, NAMED_REACHES, OFFSETS, Reach
from game.look import art, palette, shapes
from game.look.metrics import columns
from game.look.text import CENTRE, TOP, Style
from game.scenes import sheets
from game.scenes.workshop.editor import Editor
from game.table.board.cards import range_plate
from game.table.panels.detail import reach_text
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

_CELL = 39
HEIGHT = 5 * _CELL
_RIM = "#4d4466"
_SHAPES = {"empty": Reach(), "adjacent": ADJACENT, **NAMED_REACHES}


def draw_reach_form(page: Page, room: Rect, deck: Deck, editor: Editor) -> None:
    metrics, face = page.metrics, deck[editor.card]
    _draw_grid(page, room, face.reach, editor)
    beside = metrics.within(room, left=HEIGHT + 10, bottom=3)
    places = columns(metrics.within(beside, height=86), len(_SHAPES), metrics.px(4))
    for (name, reach), rect in zip(_SHAPES.items(), places, strict=True):
        choose = partial(editor.edit_face, partial(replace, reach=reach))
        tone = Tone.GOLD if reach == face.reach else Tone.PLAIN
        page.tile(
            Button(("shape", name), choose, tone=tone), rect, partial(_draw_shape, page, name)
        )
    words = reach_text(face, Phrase("workshop.drawn", count=len(face.reach)))
    page.write(words, Style(20), metrics.within(beside, top=90, height=56), TOP)
    page.write(
        "workshop.paint", sheets.REMARK, metrics.within(beside, right=240, bottom=0, height=44)
    )
    others_differ = any(deck[card].reach != face.reach for card in Card)
    label = Phrase("workshop.reach_for_all")
    to_all = Button("reach_for_all", editor.give_reach_to_all, label, enabled=others_differ)
    page.button(to_all, metrics.within(beside, right=0, width=232, bottom=0, height=42))


def _draw_grid(page: Page, room: Rect, reach: Reach, editor: Editor) -> None:
    metrics, surface = page.metrics, page.surface

    def place(x: int, y: int) -> Rect:
        return metrics.within(
            room, left=_CELL * (x + 2), width=_CELL - 3, top=_CELL * (y + 2), height=_CELL - 3
        )

    head = art.head(metrics.portrait(editor.card), metrics.px(_CELL - 2), palette.PAPER)
    art.stamp(surface, head, place(0, 0).center)
    for offset in sorted(OFFSETS, key=lambda each: each[::-1]):
        cell, key = place(*offset), ("reach", *offset)
        stroke = partial(_begin_stroke, editor, adding=offset not in reach)
        press = partial(lambda begin, key: begin()(key), stroke, key)
        rim = palette.TEXT if page.spot(Spot(key, cell, press, stroke=stroke)) else _RIM
        surface.blit(shapes.box(cell.size, metrics.px(7), palette.PANEL_LIGHT, rim), cell)
        size, colour = (24, palette.REACH) if offset in reach else (7, "#6c6480")
        dot = shapes.box(metrics.size(size, size), metrics.px(size), colour)
        art.stamp(surface, dot, cell.center)


def _begin_stroke(editor: Editor, *, adding: bool) -> Callable[[Hashable], None]:
    """A stroke that begins on an empty cell only adds cells, and any other only takes them away."""
    gesture, painted = object(), set()

    def paint(key: Hashable) -> None:
        if isinstance(key, tuple) and key not in painted:
            painted.add(key)
            cell = {key[1:]}
            editor.edit_face(
                lambda face: replace(
                    face, reach=face.reach | cell if adding else face.reach - cell
                ),
                gesture,
            )

    return paint


def _draw_shape(page: Page, name: str, rect: Rect, ink: str) -> None:
    metrics = page.metrics
    plate = range_plate(_SHAPES[name], metrics.px(52))
    art.stamp(page.surface, plate, metrics.within(rect, top=5, height=52).center)
    style = sheets.LABEL._replace(size=19, align=CENTRE, colour=ink)
    page.write(
        f"workshop.shapes.{name}", style, metrics.within(rect, left=2, right=2, top=58, bottom=1)
    )
