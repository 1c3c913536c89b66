"""Choosing a deck: a row for any form, and the list that it opens."""

from collections.abc import Callable, Hashable
from functools import partial

from pygame import Rect

from engine import Card, Deck, Phrase
from engine.rules.flaws import flaws
from game.app import App
from game.look import art, palette, shapes
from game.look.text import CENTRE
from game.scenes import sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.storage.decks import ListedDeck
from game.table.board.cards import draw_band, range_plate
from game.ui.buttons import Button
from game.ui.page import Page
from game.ui.pager import Pager

_ROWS = 5
_ROW = 108
_LONGEST_LABEL = 24


class DeckField:
    """A form's row for the deck. The choice is a setting, so every form shares it.

    Call `refresh` from the scene's own.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self.refresh()

    def refresh(self) -> None:
        self._chosen = self._app.settings.deck
        self._listed = self._app.storage.decks.get(self._chosen)

    def deck(self) -> Deck:
        """The deck as its file is now. Raises `Problem` if that needs mending."""
        self.refresh()
        return self._listed.deck()

    def draw(self, form: sheets.Form) -> bool:
        """Returns whether it has put a warning under its row."""
        app, page = self._app, form.page
        if self._chosen != app.settings.deck:
            self.refresh()
        row = form.row("form.deck")
        page.button(deck_button(app, self._listed), page.metrics.within(row, right=268))
        workshop = Button("workshop", partial(Screen.WORKSHOP.open, app, over_form=True))
        page.button(workshop, page.metrics.within(row, right=0, width=260))
        if warning := warning_of(self._listed):
            line = page.metrics.within(row, left=6, top=48, height=28)
            page.write(warning, sheets.REMARK._replace(colour=palette.SALMON), line)
            form.remark(Phrase("plain", text=""))
        return warning is not None


def deck_button(
    app: App,
    listed: ListedDeck,
    choose: Callable[[str], object] | None = None,
    key: str = "deck",
) -> Button:
    """Shows a deck's name, and opens the list. Unless `choose` is given, the choice is kept."""
    name = listed.title.say(app.language)[:_LONGEST_LABEL]
    choose = choose or (lambda chosen: app.change(deck=chosen))
    return Button(
        key,
        lambda: app.stack.open(PickerScene(app, listed.key, choose)),
        Phrase("decks.button", name=name),
    )


def warning_of(listed: ListedDeck) -> Phrase | None:
    """The worst that can be said of a deck, in one line."""
    if not isinstance(listed.content, Deck):
        return Phrase("decks.warning", headline=Phrase("decks.damaged"))
    found = flaws(listed.content)
    return Phrase("decks.warning", headline=found[0].headline) if found else None


class PickerScene(Scene):
    """Every deck, a page at a time. Picking a deleted one brings it back."""

    overlay = True

    def __init__(self, app: App, chosen: str, choose: Callable[[str], object]) -> None:
        super().__init__(app)
        self._chosen, self._choose, self._decks = chosen, choose, app.storage.decks
        self._keys: dict[str, list[str]] = {}
        self.refresh()

    def refresh(self) -> None:
        """Turn to the chosen deck, or to one that has just been dropped on the window."""
        keys = self._decks.keys()
        added = [key for key in keys if key not in self._keys.get("decks", keys)]
        self._keys = {"decks": keys, "deleted": self._decks.deleted_keys()}
        self._chosen = added[0] if added else self._chosen
        at = keys.index(self._chosen) if self._chosen in keys else 0
        self._show("decks", at)

    def _show(self, tab: str, at: int = 0) -> None:
        self._tab, self._pager = tab, Pager(_ROWS, self._read_page)
        self._pager.turn_to(at)

    def _read_page(self) -> None:
        get = self._decks.get if self._tab == "decks" else self._decks.get_deleted
        self._rows = [get(key) for key in self._pager.shown(self._keys[self._tab])]

    def draw(self, page: Page) -> None:
        metrics, count = page.metrics, len(self._keys[self._tab])
        tabbed = bool(self._keys["deleted"])
        top, rows = 60 * tabbed, min(_ROWS, max(map(len, self._keys.values())))
        body = sheets.sheet(page, "decks.title", 1240, 226 + top + _ROW * rows)
        for index, listed in enumerate(self._rows):
            self._draw_row(
                page, metrics.within(body, top=top + _ROW * index, height=_ROW - 8), listed
            )
        if tabbed:
            tabs: dict[Hashable, Phrase] = {
                tab: Phrase(f"decks.tabs.{tab}", count=len(keys))
                for tab, keys in self._keys.items()
            }
            page.choice("tab", metrics.within(body, height=46), tabs, self._tab, self._show)
        hint = sheets.REMARK._replace(align=CENTRE)
        page.write(f"decks.hints.{self._tab}", hint, metrics.within(body, bottom=62, height=36))
        sheets.footer(page, body, *self._pager.buttons(count), Button("cancel", self.back))
        page.default = next(
            key for key in (("deck", self._chosen), *page.spots) if key in page.spots
        )

    def _draw_row(self, page: Page, row: Rect, listed: ListedDeck) -> None:
        chosen = self._tab == "decks" and listed.key == self._chosen
        button = Button(("deck", listed.key), partial(self._pick, listed.key), selected=chosen)
        page.tile(button, row, lambda room, _ink: self._draw_deck(page, room, listed, chosen))

    def _draw_deck(self, page: Page, row: Rect, listed: ListedDeck, chosen: bool) -> None:
        metrics = page.metrics
        if chosen:
            tick = shapes.badge("tick", metrics.px(30), palette.GOLD, palette.INK)
            page.surface.blit(tick, metrics.within(row, left=12, width=30, top=35, height=30))
        words = metrics.within(row, left=54, right=560, top=6, bottom=4)
        title = sheets.LABEL._replace(size=25, elide=True)
        page.write(listed.title, title, metrics.within(words, height=38))
        warning = warning_of(listed)
        style = sheets.REMARK._replace(colour=palette.SALMON) if warning else sheets.REMARK
        page.write(warning or _about(listed), style, metrics.within(words, top=38), 0.2)
        if isinstance(listed.content, Deck):
            with page.measured(self.app.metrics_for(listed.content)):
                _draw_strip(page, metrics.within(row, right=0, width=548, top=6), listed.content)

    def _pick(self, key: str) -> None:
        self.back()
        if self._tab == "decks":
            self._choose(key)
        else:
            self.app.attempt(lambda: self._choose(self._decks.restore(key)))
        self.app.stack.top.refresh()


def _about(listed: ListedDeck) -> Phrase:
    if listed.ours:
        return Phrase(f"decks.{listed.key}")
    nearest, count = listed.nearest()
    cards = Phrase("decks.differs" if count else "decks.same", count=count, deck=nearest.title)
    return Phrase("decks.with_rules", cards=cards) if listed.deck().rules.departures else cards


def _draw_strip(page: Page, room: Rect, deck: Deck) -> None:
    """The nine cards in small: a head and a reach, on the card's colour."""
    metrics, surface = page.metrics, page.surface
    for index, card in enumerate(Card):
        place = metrics.within(room, left=60 * index, width=56, height=88)
        draw_band(surface, place, deck[card])
        head = art.head(metrics.portrait(card), metrics.px(38))
        art.stamp(surface, head, metrics.within(place, top=6, height=38).center)
        plate = range_plate(deck[card].reach, metrics.px(40))
        art.stamp(surface, plate, metrics.within(place, top=46, height=40).center)
