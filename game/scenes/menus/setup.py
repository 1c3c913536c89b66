"""The form that starts a game."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any

from pygame import Rect

from engine import Deck, Game, Phrase, Problem, Seat
from engine.ai import Level
from game.app import App
from game.look import palette, shapes
from game.look.metrics import columns
from game.look.text import LEFT, TOP, display
from game.scenes import rated, routes, sheets
from game.scenes.scene import Scene
from game.scenes.workshop.picker import DeckField
from game.session.session import NAME_LIMIT, Player, Session
from game.storage.statistics import measured_name
from game.table.board.board import seat_head
from game.table.characters import Character
from game.ui.buttons import Button, Tone
from game.ui.page import Page

LEVELS: dict[Hashable, Phrase] = {level: Phrase(f"level.{level}") for level in Level}
SEATS: dict[Hashable, Phrase] = {seat: Phrase(f"name.{seat}") for seat in Seat}


@dataclass(frozen=True)
class Plan:
    """What the form holds."""

    names: tuple[str, str]
    """Of two people: the Alpha's, then the Investigator's."""
    level: Level
    alpha_level: Level = Level.HARD
    mode: str = "solo"
    seat: Seat | None = Seat.INVESTIGATOR
    """None for a random one."""
    draft: bool = False
    open_table: bool = True
    solo_name: str = ""
    rated: bool = False

    def level_in(self, seat: Seat) -> Level | None:
        """The AI that will, or by the draw may, sit there."""
        if self.mode == "watch" and seat is Seat.ALPHA:
            return self.alpha_level
        taken = self.mode == "two" or (self.mode == "solo" and seat is self.seat)
        return None if taken else self.level

    def session(self, random: Random, deck: Deck | None = None) -> Session:
        """Shuffle, and seat the players."""
        if self.mode == "solo":
            seat = self.seat or random.choice(list(Seat))
            players = {
                seat: Player(self.solo_name.strip()),
                seat.opponent: Player(level=self.level),
            }
        elif self.mode == "watch":
            ais = Player(level=self.alpha_level), Player(level=self.level)
            players = dict(zip(Seat, ais, strict=True))
        else:
            players = {
                seat: Player(name.strip()) for seat, name in zip(Seat, self.names, strict=True)
            }
        game = Game.shuffled(random, deck, draft=self.draft)
        open_table = self.open_table and self.mode == "two"
        is_rated = self.rated and self.mode == "solo" and measured_name(game.table.deck) is not None
        return Session(game, players, rated=is_rated, open_table=open_table)


def _labels(name: str, *values: Hashable) -> dict[Hashable, Phrase]:
    return {value: Phrase(f"setup.{name}.{str(value).lower()}") for value in values}


class SetupScene(Scene):
    """Who plays, and with which cards."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        last = app.settings
        self.plan = Plan(last.names, last.level, solo_name=last.own_name, rated=last.rated)
        self._keeps_a_game = bool(app.storage.list_saves().unfinished)
        self._swaps = 0
        self._deck = DeckField(app)
        self.refresh()

    def refresh(self) -> None:
        self._deck.refresh()
        deck = self.app.storage.decks.get(self.app.settings.deck).content
        self._can_be_rated = isinstance(deck, Deck) and measured_name(deck) is not None

    def draw(self, page: Page) -> None:
        metrics, plan = page.metrics, self.plan
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "button.setup", 1080, 860)
        for seat, rect in zip(
            Seat, columns(metrics.within(body, height=116), 2, metrics.px(16)), strict=True
        ):
            _introduce(page, rect, seat, plan.level_in(seat))
        form = sheets.Form(page, metrics.within(body, top=134), pitch=56)
        form.choice("mode", _labels("mode", "solo", "two", "watch"), plan.mode, self._set)
        self._draw_players(form)
        form = sheets.Form(page, metrics.within(body, top=494), pitch=56)
        form.choice("draft", _labels("draft", False, True), plan.draft, self._set)
        form.remark(f"setup.about_draft.{str(plan.draft).lower()}")
        if not self._deck.draw(form) and self._keeps_a_game:
            form.remark("setup.kept")
        start = Button("start", self._start, tone=Tone.GOLD)
        sheets.footer(page, body, Button("back", self.back), start)

    def _draw_players(self, form: sheets.Form) -> None:
        plan = self.plan
        if plan.mode == "solo":
            form.choice("seat", SEATS | {None: Phrase("setup.random")}, plan.seat, self._set)
            form.choice("level", LEVELS, plan.level, self._set)
            form.remark(f"setup.about_level.{plan.level}")
            self._draw_rated(form)
            form.page.entry("solo_name", form.row("form.name"), plan.solo_name, NAME_LIMIT, None)
        elif plan.mode == "watch":
            form.choice("alpha_level", LEVELS, plan.alpha_level, self._set)
            row = form.row("name.investigator")
            form.page.choice("level", row, LEVELS, plan.level, lambda level: self._set(level=level))
        else:
            self._draw_two_people(form)

    def _draw_rated(self, form: sheets.Form) -> None:
        able = self._can_be_rated
        chosen = self.plan.rated and able
        buttons = [
            Button(
                ("rated", value),
                partial(self._set, rated=value),
                Phrase("rated.rated" if value else "rated.casual"),
                Tone.GOLD if value is chosen else Tone.PLAIN,
                enabled=able or not value,
                ticked=value is chosen,
            )
            for value in (False, True)
        ]
        form.page.buttons(buttons, form.row("rated.form"))
        about = "no_help" if chosen else "about_casual" if able else "own_deck"
        form.remark(f"rated.{about}", lines=2)

    def _draw_two_people(self, form: sheets.Form) -> None:
        page, chosen = form.page, self.plan.open_table
        form.choice("open_table", _labels("open_table", True, False), chosen, self._set)
        form.remark(f"setup.about_open_table.{str(chosen).lower()}", lines=2)
        rows = [form.row(f"form.name_{seat}") for seat in Seat]
        for index, row in enumerate(rows):
            self._draw_name(page, page.metrics.within(row, right=220), index)
        beside = page.metrics.within(rows[0].union(rows[1]), right=0, width=204, top=28, height=46)
        page.button(Button("swap_seats", self._swap), beside)

    def _draw_name(self, page: Page, rect: Rect, index: int) -> None:
        page.entry(("name", index, self._swaps), rect, self.plan.names[index], NAME_LIMIT, None)

    def on_text(self, key: Hashable, text: str) -> None:
        match key:
            case "solo_name":
                self._set(solo_name=text)
            case ("name", index, self._swaps):
                first, second = self.plan.names
                self._set(names=(first, text) if index else (text, second))

    def _set(self, **fields: Any) -> None:
        self.plan = replace(self.plan, **fields)

    def _swap(self) -> None:
        # A field keeps its own text, so swapped names need fields with new keys.
        self._swaps += 1
        self._set(names=self.plan.names[::-1])

    def _start(self) -> None:
        app, plan = self.app, self.plan
        try:
            session = plan.session(app.random, self._deck.deck())
        except Problem as problem:
            routes.tell(app, "error.file", problem.phrase)
            return
        app.change(names=plan.names, level=plan.level, solo_name=plan.solo_name, rated=plan.rated)
        rated.begin(app, session)


def _introduce(page: Page, rect: Rect, seat: Seat, level: Level | None) -> None:
    metrics, name, top = page.metrics, Phrase(f"name.{seat}"), 40
    page.surface.blit(shapes.box(rect.size, metrics.px(10), palette.PANEL_LIGHT), rect)
    page.surface.blit(
        seat_head(metrics, seat, 100, level),
        metrics.within(rect, left=8, width=100, top=8, height=100),
    )
    if level:
        character, top = Character(seat, level), 60
        name = Phrase("character.seated", seat=seat, name=character.name)
        about = sheets.REMARK._replace(colour=palette.TEXT)
        page.write(
            character.about, about, metrics.within(rect, left=118, right=6, top=34, height=26)
        )
    style = display(23, palette.SEAT_TEXT[seat], LEFT)
    page.write(name, style, metrics.within(rect, left=118, right=8, top=4, height=32))
    room = metrics.within(rect, left=118, right=6, top=top)
    page.write(f"setup.about_seat.{seat}", sheets.REMARK, room, TOP)
