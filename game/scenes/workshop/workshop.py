"""The workshop: the nine cards of a deck, and the means to change them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from engine import Card, Deck, Phrase, Problem
from engine.rules.departures import summary
from engine.rules.flaws import flaws
from engine.rules.grid import cells_in_reach
from game.app import App
from game.look import art, palette, shapes
from game.look.text import CENTRE, LEFT, TOP, Style, display, text_height
from game.scenes import routes, sheets
from game.scenes.dialogs import folder_button
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.scenes.workshop import sharing
from game.scenes.workshop.editor import Editor
from game.scenes.workshop.face_form import FaceForm
from game.scenes.workshop.house_rules import HouseRulesScene
from game.scenes.workshop.picker import deck_button
from game.scenes.workshop.picture_form import take_picture
from game.scenes.workshop.playtest.run import Results
from game.scenes.workshop.playtest.scene import PlaytestScene
from game.scenes.workshop.rename import RenameScene
from game.storage import pictures
from game.table.board import cards
from game.table.layout import CARD
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.scrolling import Scroll
from game.ui.spots import Spot

_GAP = 12
_SIDE = 3 * (CARD[0] + _GAP) + 12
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
        self._form = FaceForm(app, self.editor)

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
        self._form.on_text(key, text)

    def on_drop(self, path: Path) -> bool:
        """A picture goes on the card being edited."""
        if path.suffix.lower() not in (*pictures.SUFFIXES, ".heic"):
            return False
        try:
            take_picture(self.app, self.editor, path)
        except Problem as problem:
            routes.tell(self.app, "picture.title", problem.phrase)
        return True

    def draw(self, page: Page) -> None:
        metrics, editor = page.metrics, self.editor
        page.surface.blit(art.backdrop("night", page.surface.size))
        sheet = page.centred(min(1570, page.rect.width / metrics.scale - 12), 876)
        sheets.framed(page, sheet)
        self._draw_tools(page, metrics.within(sheet, left=32, right=32, top=24, height=50))
        shapes.rule(
            page.surface, metrics, metrics.within(sheet, left=32, right=32, top=82, height=10)
        )
        body = metrics.within(sheet, left=32, right=32, top=106, bottom=28)
        side = metrics.within(body, left=_SIDE)
        if isinstance(deck := editor.listed.content, Deck):
            with page.measured(self.app.metrics_for(deck)):
                self._draw_cards(page, body, deck)
                self._form.draw(page, metrics.within(side, bottom=150), deck)
                self._draw_warnings(page, metrics.within(side, bottom=60, height=82), deck)
        else:
            self._draw_damage(page, body, deck)
        self._draw_footer(page, metrics.within(side, bottom=0, height=52))
        page.default = ("card", editor.card) if isinstance(deck, Deck) else "back"

    def _draw_tools(self, page: Page, row: Rect) -> None:
        metrics, editor = page.metrics, self.editor
        own, sound = not editor.listed.ours, isinstance(editor.listed.content, Deck)
        title = display(32, palette.GOLD, LEFT)
        page.write("workshop.title", title, metrics.within(row, left=4, width=220))
        page.button(deck_button(self.app, editor.listed), metrics.within(row, left=232, width=440))
        locked = None if own else Phrase("workshop.ours")
        tools = (
            _tool("new", editor.new),
            _tool("copy", editor.copy, enabled=sound),
            _tool("rename", self._open_rename, enabled=own, tip=locked),
            _tool("delete", editor.delete, enabled=own, tip=locked),
            page.menu_button(sharing.import_menu(self.app)),
            replace(page.menu_button(sharing.share_menu(self.app, editor.listed)), enabled=sound),
        )
        page.buttons(tools, metrics.within(row, left=_SIDE, top=2, bottom=2))

    def _draw_cards(self, page: Page, room: Rect, deck: Deck) -> None:
        metrics, chosen = page.metrics, self.editor.card
        aiming = isinstance(page.pointed, tuple) and page.pointed[0] in ("reach", "shape")
        reached = cells_in_reach(deck[chosen].reach, list(Card).index(chosen)) if aiming else ()
        for cell, card in enumerate(Card):
            x, y = cell % 3 * (CARD[0] + _GAP), cell // 3 * (CARD[1] + _GAP)
            rect, face = (
                metrics.within(room, left=x, width=CARD[0], top=y, height=CARD[1]),
                deck[card],
            )
            # With only its own name and portrait, a card's picture outlasts a change to another.
            named = metrics._replace(
                names=tuple(each for each in metrics.names if each[0] is card),
                portraits=tuple(each for each in metrics.portraits if each[0] is card),
            )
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
                art.stamp(
                    page.surface, tag, metrics.within(rect, right=56, top=136, height=28).center
                )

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
        window = metrics.within(room, left=16, right=4, top=8, bottom=8)
        if not lines:
            calm = Phrase("workshop.ours" if editor.listed.ours else "workshop.saved")
            style = _WARNING if editor.news else sheets.REMARK
            page.write(editor.news or summary(deck) or calm, style._replace(align=CENTRE), window)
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
        said = page.write(
            text, style, metrics.within(body, left=260, right=260, top=160, height=300), TOP
        )
        place = metrics.rect(0, 0, 260, 52).move_to(midtop=(body.centerx, said.bottom))
        page.button(folder_button(self.app.storage.decks.folder), place.move(0, metrics.px(30)))

    def _draw_footer(self, page: Page, row: Rect) -> None:
        editor = self.editor
        sound = isinstance(editor.listed.content, Deck)
        can_undo = bool(editor.history or editor.deleted)
        buttons = [
            Button("back", self.back, Phrase("button.done" if self._over_form else "button.back")),
            Button("undo", editor.undo, enabled=can_undo, hotkey=pygame.K_z),
            Button(
                "house_rules", self._open_house_rules, Phrase("house_rules.title"), enabled=sound
            ),
        ]
        if not self._over_form:
            buttons.append(Button("play", self._play, Phrase("workshop.play"), enabled=sound))
        page.buttons(buttons, page.metrics.within(row, right=238))
        test = Button("test", self._test, Phrase("workshop.test"), Tone.GOLD, enabled=sound)
        page.button(test, page.metrics.within(row, right=0, width=230))

    def _open_rename(self) -> None:
        self.app.stack.open(RenameScene(self.app, self.editor))

    def _open_house_rules(self) -> None:
        self.app.stack.open(HouseRulesScene(self.app, self.editor))

    def _test(self) -> None:
        self.app.stack.open(PlaytestScene(self.app, self.editor.listed, self._results))

    def _play(self) -> None:
        self.app.stack.swap(Screen.SETUP.build(self.app))


def _tool(
    name: str, press: Callable[[], object], *, enabled: bool = True, tip: Phrase | None = None
) -> Button:
    return Button(("tool", name), press, Phrase(f"workshop.tools.{name}"), enabled=enabled, tip=tip)
