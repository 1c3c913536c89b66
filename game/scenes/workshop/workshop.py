"""The workshop: the nine cards of a deck, and the means to change them."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame
from pygame import Rect

from engine import Card, Deck, Phrase, Problem
from engine.formats.deckfile import read_name
from engine.rules.flaws import flaws
from engine.rules.grid import cells_in_reach
from game.app import App
from game.look import art, palette, shapes
from game.look.text import CENTRE, LEFT, TOP, Style, display, text_height
from game.scenes import routes, sheets
from game.scenes.dialogs import Dialog, folder_button
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.scenes.workshop import face_form
from game.scenes.workshop.editor import Editor
from game.scenes.workshop.picker import deck_button
from game.scenes.workshop.rename import RenameScene
from game.scenes.workshop.trial import Results
from game.scenes.workshop.trial_scene import TrialScene
from game.table.board import cards
from game.table.layout import CARD
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.scrolling import Scroll
from game.ui.spots import Spot

_GAP = 14
_KEYPAD = "789456123"
_LOOKS_AT_FILE_EVERY = 1.0
_WARNING = Style(20, palette.TEXT, stress=palette.SALMON)


class WorkshopScene(Scene):
    """With `over_form`, a form beneath is waiting for the deck."""

    def __init__(self, app: App, *, over_form: bool = False) -> None:
        super().__init__(app)
        self.editor = Editor(app)
        self._over_form = over_form
        self._results: Results = {}
        self._scroll = Scroll()
        self._since_look = 0.0
        self._field = 0
        self._typed: tuple[Card, str] | None = None

    def refresh(self) -> None:
        self.editor.reload()

    def update(self, seconds: float) -> bool:
        self._since_look += seconds
        if self._since_look < _LOOKS_AT_FILE_EVERY:
            return False
        self._since_look = 0.0
        saved = self.editor.unsaved is not None and not self.app.storage.decks.unwritten
        if saved:
            self.editor.unsaved = None
        return self.editor.reload() or saved

    def leave(self) -> None:
        super().leave()
        self.editor.save()

    def on_text(self, key: Hashable, text: str) -> None:
        card = self.editor.card
        # Until the next frame, the field is still that of the card chosen before.
        if key != ("card_name", self._field) or not self._typed or self._typed[0] is not card:
            return
        if (name := read_name(card, text)) != self._typed[1]:
            self._typed = card, name
            self.editor.change(name=name)

    def _name_key(self, deck: Deck) -> Hashable:
        """A field keeps its own text, so a name that was not typed there needs a new field."""
        shown = self.editor.card, deck[self.editor.card].name
        if shown != self._typed:
            self._typed, self._field = shown, self._field + 1
        return "card_name", self._field

    def draw(self, page: Page) -> None:
        metrics, editor = page.metrics, self.editor
        page.surface.blit(art.backdrop("night", page.surface.size))
        sheet = page.centred(1500, 876)
        sheets.framed(page, sheet)
        self._draw_tools(page, metrics.within(sheet, 32, 24, -32, 50))
        shapes.rule(page.surface, metrics, metrics.within(sheet, 32, 82, -32, 10))
        body = metrics.within(sheet, 32, 106, -32, -28)
        side = metrics.within(body, 3 * (CARD[0] + _GAP) + 18, 0, 0, 0)
        if isinstance(deck := editor.listed.content, Deck):
            self._draw_cards(page, body, deck)
            key = self._name_key(deck)
            face_form.draw_face_form(page, side, deck, editor.card, key, editor.change)
            self._draw_warnings(page, metrics.within(side, 0, face_form.HEIGHT + 4, 0, -62), deck)
        else:
            self._draw_damage(page, body, deck)
        self._draw_footer(page, metrics.within(side, 0, -52, 0, 0))
        page.default = ("card", editor.card) if isinstance(deck, Deck) else "back"

    def _draw_tools(self, page: Page, row: Rect) -> None:
        metrics, editor = page.metrics, self.editor
        own, sound = not editor.listed.ours, isinstance(editor.listed.content, Deck)
        title = display(32, palette.GOLD, LEFT)
        page.write("workshop.title", title, metrics.within(row, 4, 0, 220, 0))
        page.button(deck_button(self.app, editor.listed), metrics.within(row, 232, 0, 444, 0))
        locked = None if own else Phrase("workshop.ours")
        tools = (
            _tool("new", editor.new),
            _tool("copy", editor.copy, enabled=sound),
            _tool("rename", self._open_rename, enabled=own, tip=locked),
            _tool("delete", editor.delete, enabled=own, tip=locked),
            _tool("export", self._export, enabled=sound),
            _tool("import", self._explain_import),
        )
        page.buttons(tools, metrics.within(row, 3 * (CARD[0] + _GAP) + 18, 2, 0, -2))

    def _draw_cards(self, page: Page, room: Rect, deck: Deck) -> None:
        metrics, chosen = page.metrics, self.editor.card
        aiming = isinstance(page.pointed, tuple) and page.pointed[0] in ("reach", "shape")
        reached = cells_in_reach(deck[chosen].reach, list(Card).index(chosen)) if aiming else ()
        for cell, card in enumerate(Card):
            x, y = cell % 3 * (CARD[0] + _GAP), cell // 3 * (CARD[1] + _GAP)
            rect, face = metrics.within(room, x, y, *CARD), deck[card]
            # With only its own name, the other cards' pictures outlast each letter typed.
            named = metrics._replace(names=((card, face.name),) if face.name else ())
            picture = cards.upright(named, card, face, cards.Appearance.LIVING)
            art.stamp(page.surface, picture, rect.center)
            choose = partial(setattr, self.editor, "card", card)
            pointed = page.spot(Spot(("card", card), rect, choose, hotkey=ord(_KEYPAD[cell])))
            if card is chosen or pointed:
                colour = palette.GOLD if card is chosen else palette.TEXT
                ring = shapes.ring(metrics, rect.size, colour, dashed=card is not chosen)
                art.stamp(page.surface, ring, rect.center)
            if cell in reached:
                tag = shapes.pill(metrics, metrics.say("tag.in_reach"), palette.REACH, palette.INK)
                art.stamp(page.surface, tag, metrics.within(rect, 0, 136, -56, 28).center)

    def _draw_warnings(self, page: Page, room: Rect, deck: Deck) -> None:
        metrics, editor = page.metrics, self.editor
        lines = [
            Phrase("workshop.warning", headline=flaw.headline, reason=flaw.reason)
            for flaw in flaws(deck)
        ]
        if editor.unsaved:
            lines.insert(0, Phrase("workshop.unsaved", cause=editor.unsaved))
        rim = palette.SALMON if lines else palette.GOLD if editor.news else "#4d4466"
        page.surface.blit(shapes.box(room.size, metrics.px(10), palette.INK, rim), room)
        window = metrics.within(room, 16, 8, -4, -8)
        if not lines:
            calm = "workshop.ours" if editor.listed.ours else "workshop.saved"
            style = _WARNING if editor.news else sheets.REMARK
            page.write(editor.news or calm, style._replace(align=CENTRE), window)
            return
        said = filter(None, [editor.news, *lines])
        text = "\n".join(line.say(metrics.language, deck.names) for line in said)
        width = window.width - metrics.px(20)
        height = max(text_height(metrics, text, _WARNING, width), window.height)
        with page.scrolled(self._scroll, window, height) as top:
            page.write(Phrase("plain", text=text), _WARNING, Rect(window.left, top, width, height))

    def _draw_damage(self, page: Page, body: Rect, cause: Phrase) -> None:
        metrics = page.metrics
        text = Phrase("workshop.damaged", name=self.editor.listed.title, cause=cause)
        style = Style(24, align=CENTRE, elide=True)
        said = page.write(text, style, metrics.within(body, 260, 160, -260, 300), TOP)
        place = metrics.rect(0, 0, 260, 52).move_to(midtop=(body.centerx, said.bottom))
        page.button(folder_button(self.app.storage.decks.folder), place.move(0, metrics.px(30)))

    def _draw_footer(self, page: Page, row: Rect) -> None:
        editor = self.editor
        sound = isinstance(editor.listed.content, Deck)
        undo = Phrase("workshop.undelete" if editor.deleted else "button.undo")
        can_undo = bool(editor.history or editor.deleted)
        buttons = [
            Button("back", self.back, Phrase("button.done" if self._over_form else "button.back")),
            Button("undo", editor.undo, undo, enabled=can_undo, hotkey=pygame.K_z),
        ]
        if not self._over_form:
            buttons.append(Button("play", self._play, Phrase("workshop.play"), enabled=sound))
        page.buttons(buttons, page.metrics.within(row, 0, 0, -238, 0))
        test = Button("test", self._test, Phrase("workshop.test"), Tone.GOLD, enabled=sound)
        page.button(test, page.metrics.within(row, -230, 0, 0, 0))

    def _open_rename(self) -> None:
        self.app.stack.open(RenameScene(self.app, self.editor))

    def _export(self) -> None:
        app, listed = self.app, self.editor.listed
        try:
            path = app.storage.decks.export(listed.key, listed.title.say(app.language))
        except Problem as problem:
            routes.tell(app, "button.export", problem.phrase)
            return
        text = Phrase("workshop.exported", path=str(path))
        app.stack.open(Dialog(app, "button.export", text, folder_button(path.parent), dismiss="ok"))

    def _explain_import(self) -> None:
        app, text = self.app, Phrase("workshop.how_to_import")
        show = folder_button(app.storage.decks.folder)
        app.stack.open(Dialog(app, "workshop.tools.import", text, show, dismiss="ok"))

    def _test(self) -> None:
        self.app.stack.open(TrialScene(self.app, self.editor.listed, self._results))

    def _play(self) -> None:
        self.app.stack.swap(Screen.SETUP.build(self.app))


def _tool(
    name: str, press: Callable[[], object], *, enabled: bool = True, tip: Phrase | None = None
) -> Button:
    return Button(("tool", name), press, Phrase(f"workshop.tools.{name}"), enabled=enabled, tip=tip)
