"""The form that proposes a game to a friend."""

from collections.abc import Hashable
from typing import Any

from engine import Phrase, Problem, Seat
from game.app import App
from game.remote.code import new_code
from game.remote.terms import Terms
from game.scenes import routes, sheets
from game.scenes.online.parts import button, find_room
from game.scenes.online.service import Online
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.scenes.workshop.picker import DeckField
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class InviteScene(Scene):
    """The code is made while the player chooses, so that they need not wait for it."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._plan: dict[str, Any] = {"seat": Seat.INVESTIGATOR, "draft": False}
        self._deck = DeckField(app)
        self._code = new_code()
        self._room = find_room(self._code)

    def refresh(self) -> None:
        self._deck.refresh()

    def draw(self, page: Page) -> None:
        plan = self._plan
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "online.button.invite", 1080, 520)
        form = sheets.Form(page, body, pitch=68)
        seats: dict[Hashable, Phrase] = {seat: Phrase(f"name.{seat}") for seat in Seat}
        form.choice("seat", seats, plan["seat"], plan.update)
        form.remark(f"setup.about_seat.{plan['seat']}")
        layouts: dict[Hashable, Phrase] = {
            draft: Phrase(f"setup.draft.{str(draft).lower()}") for draft in (False, True)
        }
        form.choice("draft", layouts, plan["draft"], plan.update)
        form.remark(f"setup.about_draft.{str(plan['draft']).lower()}")
        self._deck.draw(form)
        get_code = button("get_code", self._invite, Tone.GOLD)
        sheets.footer(page, body, Button("back", self.back), get_code, width=280)

    def _invite(self) -> None:
        online = Online.of(self.app)
        try:
            terms = Terms(deck=self._deck.deck(), **self._plan)
            room = self._room.result()
            channel = online.lobby.host(self._code, room, terms, online.settings.name)
        except Problem as problem:
            if self._room.exception():
                self._room = find_room(self._code)
            routes.tell(self.app, "online.cannot_begin", problem.phrase)
        else:
            Screen.ONLINE_GAME.go(self.app, channel)

    def back(self) -> None:
        Screen.ONLINE.go(self.app)
