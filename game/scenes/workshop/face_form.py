"""The controls for one card: all that is printed on it."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from pygame import Rect

from engine import Card, Deck, Face, Phrase
from engine.formats.deckfile import COLOURS, NAME_LIMIT, SHORT_LIMIT
from engine.rules.abilities import wording
from engine.text import clean_name
from game.app import App
from game.look.text import RIGHT
from game.scenes import sheets
from game.scenes.workshop import ability_form, reach_form
from game.scenes.workshop.editor import Editor
from game.scenes.workshop.picture_form import picture_menu
from game.ui.page import Page
from game.ui.scrolling import Scroll

_LABEL_WIDTH = 104


class _TextField:
    """A text of the face. An entry keeps its own, so one that was not typed needs a new entry."""

    def __init__(self, name: str, limit: int, put: Callable[[Face, str], Face]) -> None:
        self._limit, self._put = limit, put
        self._key = name, 0
        self._shown: tuple[Card, str] | None = None

    def draw(self, page: Page, rect: Rect, card: Card, text: str, default: str) -> None:
        """While it is empty, it shows faintly what the card says instead."""
        if (card, text) != self._shown:
            self._shown, self._key = (card, text), (self._key[0], self._key[1] + 1)
        page.entry(self._key, rect, text, self._limit, None)
        if not (text or page.entries[self._key].focused):
            faint = sheets.REMARK._replace(elide=True)
            page.write(
                Phrase("plain", text=default),
                faint,
                page.metrics.within(rect, left=12, right=6, top=2, bottom=2),
            )

    def on_text(self, key: Hashable, typed: str, editor: Editor) -> None:
        text = clean_name(typed, self._limit)
        # Until the next frame, the entry is still that of the card chosen before.
        if key != self._key or not self._shown or self._shown[0] is not editor.card:
            return
        if text != self._shown[1]:
            self._shown = editor.card, text
            editor.edit_face(lambda face: self._put(face, text), gesture=key)


class FaceForm:
    """Edits the editor's card."""

    def __init__(self, app: App, editor: Editor) -> None:
        self._app, self._editor = app, editor
        self._name = _TextField(
            "card_name", NAME_LIMIT, lambda face, text: replace(face, name=text)
        )
        self._short = _TextField("short", SHORT_LIMIT, lambda face, text: replace(face, short=text))
        self._scroll = Scroll()

    def on_text(self, key: Hashable, text: str) -> None:
        for field in self._name, self._short:
            field.on_text(key, text, self._editor)

    def draw(self, page: Page, room: Rect, deck: Deck) -> None:
        metrics, editor = page.metrics, self._editor
        card, face = editor.card, deck[editor.card]

        def labelled(label: str, top: float, height: float = 44) -> Rect:
            page.write(
                label,
                sheets.LABEL,
                metrics.within(room, width=_LABEL_WIDTH - 4, top=top, height=44),
            )
            return metrics.within(room, left=_LABEL_WIDTH, top=top, height=height)

        def halves(row: Rect, second_label: str) -> tuple[Rect, Rect]:
            style = sheets.LABEL._replace(align=RIGHT)
            page.write(second_label, style, metrics.within(row, left=316, width=112))
            return metrics.within(row, width=312), metrics.within(row, left=440)

        name, picture = halves(labelled("workshop.name", 0), "workshop.picture")
        self._name.draw(page, name, card, face.name, Phrase(f"name.{card}").say(metrics.language))
        page.drop_down(picture_menu(self._app, editor, face), picture)
        colours, short = halves(labelled("workshop.colour", 52), "workshop.short")
        self._draw_colours(page, colours, face)
        built = metrics.say(wording.short_line(face.ability))
        self._short.draw(page, short, card, face.short, built)
        reach = labelled("workshop.reach", 108, reach_form.HEIGHT)
        reach_form.draw_reach_form(page, reach, deck, editor)
        top = 108 + reach_form.HEIGHT + 10
        row = labelled("workshop.ability", top)
        ready_made, remark = metrics.within(row, width=312), metrics.within(row, left=326)
        page.drop_down(ability_form.ready_made_menu(metrics, deck, editor), ready_made)
        page.write("workshop.compose", sheets.REMARK, remark)
        rest = metrics.within(room, top=top + 52)
        below = ability_form.draw_sentence(page, rest, face.ability, editor)
        text = Rect(rest.left, below, rest.width, rest.bottom - below)
        ability_form.draw_full_text(page, text, face.ability, card, self._scroll)

    def _draw_colours(self, page: Page, row: Rect, face: Face) -> None:
        def choose(word: str) -> None:
            self._editor.edit_face(partial(replace, colours=COLOURS[word]))

        chosen = next(word for word, colours in COLOURS.items() if colours == face.colours)
        labels: dict[Hashable, Phrase] = {w: Phrase(f"workshop.colours.{w}") for w in COLOURS}
        page.choice("colour", row, labels, chosen, choose)
