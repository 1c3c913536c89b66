"""Typing a friend's code, seeing what is proposed, and accepting."""

from collections.abc import Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

import pygame
from pygame import Rect

from engine import Phrase, Problem
from game.app import App
from game.look import palette
from game.look.text import display
from game.remote.code import LENGTH, read_code, write_code
from game.remote.invitation import Invitation, Offer
from game.remote.keys import Room
from game.scenes import routes, sheets
from game.scenes.online.parts import button, draw_line, draw_terms, find_room
from game.scenes.online.service import CONNECTING_SECONDS, Online, called
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_LONGEST_TYPED = 200


class JoinScene(Scene):
    """It begins to look as soon as the field holds a whole code, and keeps looking."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._online = Online.of(app)
        self._field, self._typed, self._code = ("code", 0), "", ""
        self._fault: Phrase | None = None
        self._room: Future[Room] | None = None
        self._invitation: Invitation | None = None
        self._looked = 0.0
        self._shown: object = None

    def on_text(self, key: Hashable, text: str) -> None:
        if key == self._field and text != self._typed:
            self._typed = text
            self._read(insist=False)

    def _read(self, *, insist: bool) -> None:
        """Too few digits are no fault while the player is still typing."""
        code, self._fault = "", None
        try:
            code = read_code(self._typed)
        except Problem as problem:
            if insist or sum(map(str.isdecimal, self._typed)) >= LENGTH:
                self._fault = problem.phrase
        if code != self._code:
            self._online.lobby.stop_looking()
            self._code, self._invitation, self._looked = code, None, 0.0
            self._room = find_room(code) if code else None

    def _paste(self) -> None:
        with suppress(pygame.error, UnicodeError):  # Another program may hold the clipboard.
            self._typed = " ".join(pygame.scrap.get_text().split())[:_LONGEST_TYPED]
        self._read(insist=True)
        # A field keeps its own text, so other text needs a field with a new key.
        self._field = "code", self._field[1] + 1
        self._typed = write_code(self._code) if self._code else self._typed

    def update(self, seconds: float) -> bool:
        lobby = self._online.lobby
        if self._room and self._room.done():
            known = (each for each in lobby.channels.values() if each.match.file.code == self._code)
            if channel := next(known, None):
                self.app.stack.notify(Phrase("online.join.own_code"))
                Screen.ONLINE_GAME.go(self.app, channel)
                return True
            self._invitation, self._room = lobby.look_for(self._code, self._room.result()), None
        self._looked += seconds if self._invitation and lobby.mailbox.reached() else 0
        before, self._shown = self._shown, (self._offer, self._status())
        return before != self._shown

    @property
    def _offer(self) -> Offer | None:
        return self._invitation.offer if self._invitation else None

    def _status(self) -> tuple[Phrase, str]:
        if fault := self._fault or (self._invitation and self._invitation.refusal):
            return fault, palette.SALMON
        if not self._code:
            return Phrase("online.join.how"), palette.QUIET
        if self._online.offline:
            return Phrase("online.no_network"), palette.SALMON
        if self._looked > CONNECTING_SECONDS:
            return Phrase("online.not_found"), palette.SALMON
        return Phrase("online.join.looking"), palette.QUIET

    def draw(self, page: Page) -> None:
        metrics, offer = page.metrics, self._offer
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "online.button.join", 1000, 520)
        row = sheets.Form(page, body).row("online.join.code")
        field, submit = metrics.within(row, 0, 0, -188, 0), partial(self._read, insist=True)
        page.entry(self._field, field, self._typed, _LONGEST_TYPED, submit, focused=True)
        page.button(button("paste", self._paste), metrics.within(row, -180, 0, 0, 0))
        room = metrics.within(body, 0, 70, 0, -80)
        buttons = [Button("back", self.back)]
        if offer:
            self._draw_offer(page, room, offer)
            cards = partial(Screen.RULES.open, self.app, offer.terms.deck)
            accept = partial(self._accept, offer)
            buttons += [button("see_cards", cards), button("accept_game", accept, Tone.GOLD)]
        else:
            draw_line(page, room.inflate(metrics.px(-80), 0), *self._status())
        sheets.footer(page, body, *buttons, width=260)

    def _draw_offer(self, page: Page, room: Rect, offer: Offer) -> None:
        name = called(offer.name, offer.terms.seat.opponent)
        heading = display(26)._replace(elide=True)
        place = page.metrics.within(room, 0, 6, 0, 56)
        page.write(Phrase("online.join.invites", name=name), heading, place)
        draw_terms(page, page.metrics.within(room, 0, 76, 0, 140), offer.terms)

    def _accept(self, offer: Offer) -> None:
        online = self._online
        if self._invitation and self._invitation.offer is offer:
            try:
                channel = online.lobby.accept(self._invitation, offer, online.settings.name)
            except Problem as problem:
                routes.tell(self.app, "online.cannot_begin", problem.phrase)
            else:
                Screen.ONLINE_GAME.go(self.app, channel)

    def back(self) -> None:
        Screen.ONLINE.go(self.app)

    def leave(self) -> None:
        super().leave()
        self._online.lobby.stop_looking()
