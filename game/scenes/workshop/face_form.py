"""The controls for one card: its name, colour, reach and reading."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import Rect

from engine import Card, Deck, Face, Phrase
from engine.formats.deckfile import COLOURS, NAME_LIMIT, face_words
from engine.rules.abilities.ready_made import READINGS
from engine.rules.abilities.wording import full_text, ready_made_name
from engine.rules.grid import NAMED_REACHES, OFFSETS, Reach
from game.look import art, palette, shapes
from game.look.metrics import columns
from game.look.text import TOP, Style, write
from game.scenes import sheets
from game.table.board.cards import range_plate
from game.table.panels.detail import reach_text
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.spots import Spot

HEIGHT = 560

_LABEL_WIDTH = 128
_CELL = 46
_READINGS_IN_A_ROW = 4


def draw_face_form(
    page: Page, room: Rect, deck: Deck, card: Card, name_key: Hashable, change: Callable[..., None]
) -> None:
    """`change` gets the fields of the face that the player has set. A name comes by `on_text`."""
    metrics, face = page.metrics, deck[card]

    def row(label: str, top: float, height: float) -> Rect:
        page.write(label, sheets.LABEL, metrics.within(room, 0, top, _LABEL_WIDTH - 6, 46))
        return metrics.within(room, _LABEL_WIDTH, top, 0, height)

    field, hint = columns(row("workshop.name", 0, 46), 2, metrics.px(14))
    page.entry(name_key, field, face.name, NAME_LIMIT, None)
    page.write(Phrase("workshop.own_name", card=card), sheets.REMARK, hint)
    page.choice(
        "colour",
        row("workshop.colour", 58, 46),
        {word: Phrase(f"workshop.colours.{word}") for word in COLOURS},
        face_words(card, face)["colour"],
        lambda word: change(colours=COLOURS[word]),
    )
    _draw_reach(page, row("workshop.reach", 120, 5 * _CELL), card, face, change)
    _draw_readings(page, row("workshop.reading", 366, HEIGHT - 366), deck, card, change)


def _draw_reach(
    page: Page, room: Rect, card: Card, face: Face, change: Callable[..., None]
) -> None:
    metrics, surface = page.metrics, page.surface

    def place(x: int, y: int) -> Rect:
        return metrics.within(room, _CELL * (x + 2), _CELL * (y + 2), _CELL - 4, _CELL - 4)

    art.stamp(surface, art.head(card, metrics.px(_CELL - 2), palette.PAPER), place(0, 0).center)
    for offset in sorted(OFFSETS, key=lambda each: each[::-1]):
        cell = place(*offset)
        toggle = partial(change, reach=face.reach ^ {offset})
        pointed = page.spot(Spot(("reach", *offset), cell, toggle))
        rim = palette.TEXT if pointed else "#4d4466"
        surface.blit(shapes.box(cell.size, metrics.px(7), palette.PANEL_LIGHT, rim), cell)
        size, colour = (28, palette.REACH) if offset in face.reach else (8, "#6c6480")
        dot = shapes.box(metrics.size(size, size), metrics.px(size), colour)
        art.stamp(surface, dot, cell.center)
    beside = metrics.within(room, 5 * _CELL + 14, 0, 0, 0)
    places = columns(metrics.within(beside, 0, 0, 0, 104), len(NAMED_REACHES), metrics.px(5))
    for (name, reach), rect in zip(NAMED_REACHES.items(), places, strict=True):
        _draw_shape(page, rect, name, reach, reach == face.reach, partial(change, reach=reach))
    words = reach_text(face, Phrase("workshop.drawn", count=len(face.reach)))
    page.write(words, Style(20), metrics.within(beside, 0, 114, 0, 54), TOP)
    page.write("workshop.click_cells", sheets.REMARK, metrics.within(beside, 0, 172, 0, 54), TOP)


def _draw_shape(
    page: Page, rect: Rect, name: str, reach: Reach, chosen: bool, choose: Callable[[], None]
) -> None:
    metrics = page.metrics
    pointed = page.spot(Spot(("shape", name), rect, choose))
    fill = Tone.GOLD.value[:2] if chosen else palette.PANEL_LIGHT
    rim = palette.TEXT if pointed else "#4d4466"
    page.surface.blit(shapes.box(rect.size, metrics.px(8), fill, rim), rect)
    middle = metrics.within(rect, 0, 8, 0, 60).center
    art.stamp(page.surface, range_plate(reach, metrics.px(60)), middle)
    style = sheets.LABEL._replace(
        size=19, align=0.5, colour=palette.INK if chosen else palette.TEXT
    )
    page.write(f"workshop.shapes.{name}", style, metrics.within(rect, 2, 70, -2, -3))


def _draw_readings(
    page: Page, room: Rect, deck: Deck, card: Card, change: Callable[..., None]
) -> None:
    metrics, chosen = page.metrics, deck.abilities[card]
    buttons = [
        Button(
            ("reading", reading),
            partial(change, ability=ability),
            Phrase("plain", text=_in_this_deck(page, deck, ready_made_name(f"{card}.{reading}"))),
            Tone.GOLD if ability == chosen else Tone.PLAIN,
            ticked=ability == chosen,
        )
        for reading, ability in READINGS[card].items()
    ]
    rows = [buttons] if len(buttons) <= _READINGS_IN_A_ROW else [buttons[:-2], buttons[-2:]]
    if len(buttons) == 1:
        page.write("workshop.one_reading", sheets.REMARK, metrics.within(room, 0, 0, 0, 46))
    else:
        for index, row in enumerate(rows):
            page.buttons(row, metrics.within(room, 0, 50 * index, 0, 44))
    top = 50 * len(rows)
    text = _in_this_deck(page, deck, full_text(chosen, card))
    box = metrics.within(room, 0, top + 4, 0, 0)
    write(page.surface, metrics, text, Style(21, elide=bool(deck.names)), box, TOP)


def _in_this_deck(page: Page, deck: Deck, words: Phrase) -> str:
    return words.say(page.metrics.language, deck.names)
