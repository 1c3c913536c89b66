"""Finding a friend's invitation, seeing what is proposed, and accepting."""

from collections.abc import Hashable
from concurrent.futures import Future
from functools import partial

from pygame import Rect

from engine import Phrase, Problem
from game.app import App
from game.look import palette
from game.look.text import display
from game.remote.chat import OPENING, Invited, find_messages, read_message
from game.remote.code import LENGTH, read_code, write_code
from game.remote.invitation import Invitation, Offer
from game.remote.keys import Room
from game.remote.pairing import GuestPairing, Listing, listings
from game.scenes import routes, sheets
from game.scenes.online import clipboard
from game.scenes.online.parts import button, draw_line, draw_slip, draw_terms, find_room
from game.scenes.online.service import Online, called, literal
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.ui.buttons import Button, Tone
from game.ui.page import Page
from game.ui.pager import Pager

_LONGEST_TYPED = 200
_LISTED = 3
_LOOKING_SECONDS = 6


class JoinScene(Scene):
    """An invitation is picked from those nearby, pasted, or looked for once a code is whole."""

    def __init__(self, app: App, pasted: str = "") -> None:
        super().__init__(app)
        self._online = Online.of(app)
        self._field, self._typed, self._code = ("code", 0), "", ""
        self._fault: Phrase | None = None
        self._room: Future[Room] | None = None
        self._invited: Invited | None = None
        self._invitation: Invitation | None = None
        self._listings: list[Listing] = []
        self._pairing: GuestPairing | None = None
        self._pager = Pager(_LISTED)
        self._looked = 0.0
        self._shown: object = None
        if pasted:
            self._take(pasted)

    def on_text(self, key: Hashable, text: str) -> None:
        if key == self._field and OPENING in text:
            self._take(clipboard.read())  # The field holds only its start.
        elif key == self._field and text != self._typed:
            self._typed = text
            self._stop_pairing()
            self._read(text, insist=False)

    def _read(self, text: str, *, insist: bool) -> None:
        """Too few digits are no fault while the player is still typing."""
        code, self._fault = "", None
        try:
            code = read_code(text)
        except Problem as problem:
            if insist or sum(map(str.isdecimal, text)) >= LENGTH:
                self._fault = problem.phrase
        if code != self._code or not self._invitation:
            self._look_for(code, self._invited if code == self._code else None)

    def _look_for(self, code: str, invited: Invited | None) -> None:
        self._online.lobby.stop_looking()
        self._code, self._invited, self._invitation, self._looked = code, invited, None, 0.0
        self._room = find_room(code) if code else None

    def _take(self, text: str) -> None:
        """A pasted invitation or, if there is none whole, the code in the text."""
        self._stop_pairing()
        try:
            found, damage = (
                [each for each in find_messages(text) if isinstance(each, Invited)],
                None,
            )
        except Problem as problem:
            found, damage = [], problem.phrase
        if found:
            self._fault = None
            self._look_for(found[-1].code, found[-1])
        else:
            self._read(text, insist=True)
            self._fault = self._fault and (damage or self._fault)
        self._fill(write_code(self._code) if self._code else " ".join(text.split())[:40])

    def _fill(self, text: str) -> None:
        # A field keeps its own text, so other text needs a field with a new key.
        self._field, self._typed = ("code", self._field[1] + 1), text.partition(OPENING)[0]

    def _pair_with(self, listing: Listing) -> None:
        if nearby := self._online.lobby.mailbox.nearby:
            self._fault = None
            self._look_for("", None)
            self._fill("")
            self._pairing = GuestPairing(nearby, listing, self._online.settings.name)

    def _stop_pairing(self) -> None:
        if self._pairing:
            self._pairing.close()
        self._pairing = None

    def _follow_pairing(self, pairing: GuestPairing) -> None:
        pairing.update()
        try:
            if pairing.refused:
                raise Problem("online.nearby.refused")
            if pairing.invitation and not self._code:
                if not isinstance(invited := read_message(pairing.invitation), Invited):
                    raise Problem("online.nearby.refused")
                self._look_for(invited.code, invited)
        except Problem as problem:
            self._fault, self._pairing = problem.phrase, None

    def update(self, seconds: float) -> bool:
        lobby = self._online.lobby
        self._listings = listings(lobby.mailbox.nearby) if lobby.mailbox.nearby else []
        if self._pairing:
            self._follow_pairing(self._pairing)
        if self._room and self._room.done() and not self._online.loading:
            if channel := lobby.with_code(self._code):
                self.app.stack.notify(Phrase("online.join.own_code"))
                Screen.ONLINE_GAME.go(self.app, channel)
                return True
            room, self._room = self._room, None
            try:
                self._invitation = lobby.look_for(self._code, room.result(), self._invited)
            except Problem as problem:
                self._fault = problem.phrase
        self._looked += seconds if self._invitation else 0
        number = self._pairing and self._pairing.number
        before, self._shown = self._shown, (self._offer, self._status(), self._listings, number)
        return before != self._shown

    @property
    def _offer(self) -> Offer | None:
        return self._invitation.offer if self._invitation else None

    def _status(self) -> tuple[Phrase, str]:
        if fault := self._fault or (self._invitation and self._invitation.refusal):
            return fault, palette.SALMON
        if not self._code:
            online = self._online.settings.agreed
            return Phrase("online.join.how" if online else "online.join.by_chat"), palette.QUIET
        if self._looked > _LOOKING_SECONDS:
            reached = self._online.lobby.mailbox.reached()
            if not self._online.settings.agreed:
                return Phrase("online.join.by_chat"), palette.SALMON
            return Phrase("online.not_found" if reached else "online.no_network"), palette.SALMON
        return Phrase("online.join.looking"), palette.QUIET

    def draw(self, page: Page) -> None:
        metrics, offer = page.metrics, self._offer
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "online.button.join", 1000, 660)
        buttons = [Button("back", self.back)]
        room = metrics.within(body, bottom=70)
        if self._pairing:
            self._draw_pairing(page, room, self._pairing)
        else:
            row = sheets.Form(page, body).row("online.join.code")
            submit = partial(self._read, self._typed, insist=True)
            field = metrics.within(row, right=188)
            page.entry(self._field, field, self._typed, _LONGEST_TYPED, submit, focused=True)
            paste = button("paste", lambda: self._take(clipboard.read()))
            page.button(paste, metrics.within(row, right=0, width=180))
        if offer:
            self._draw_offer(page, metrics.within(room, top=160 if self._pairing else 90), offer)
            cards = partial(Screen.RULES.open, self.app, offer.terms.deck)
            accept = partial(self._accept, offer)
            buttons += [button("see_cards", cards), button("accept_game", accept, Tone.GOLD)]
        elif not self._pairing:
            draw_line(
                page, metrics.within(room, left=20, right=20, top=56, height=130), *self._status()
            )
            buttons += self._draw_listings(page, metrics.within(room, top=196))
        sheets.footer(page, body, *buttons, width=260)

    def _draw_listings(self, page: Page, room: Rect) -> list[Button]:
        """Returns the buttons that turn the pages."""
        metrics = page.metrics
        heading = metrics.within(room, height=44)
        page.write("online.nearby.heading", display(24, palette.GOLD), heading)
        for index, listing in enumerate(self._pager.shown(self._listings)):
            label = Phrase("online.join.invites", name=called(listing.name))
            pick = Button(
                ("nearby", listing.id), partial(self._pair_with, listing), label, Tone.GOLD
            )
            page.button(
                pick, metrics.within(room, left=90, right=90, top=56 + 64 * index, height=56)
            )
        if not self._listings:
            key = "none" if self._online.lobby.mailbox.nearby else "off"
            draw_line(
                page,
                metrics.within(room, left=20, right=20, top=50, height=150),
                f"online.nearby.{key}",
            )
        return self._pager.buttons(len(self._listings))

    def _draw_pairing(self, page: Page, room: Rect, pairing: GuestPairing) -> None:
        metrics, name = page.metrics, called(pairing.listing.name)
        key = "check" if self._offer else "guest" if pairing.number else "calling"
        draw_line(
            page,
            metrics.within(room, height=66),
            Phrase(f"online.nearby.{key}", name=name),
            palette.TEXT,
        )
        if pairing.number:
            draw_slip(
                page, metrics.within(room, left=270, right=270, top=72, height=84), pairing.number
            )
        if not self._offer and (self._code or self._fault):
            draw_line(page, metrics.within(room, left=20, right=20, top=170), *self._status())
        elif not self._offer and pairing.number:
            waiting = Phrase("online.nearby.waiting", name=name)
            draw_line(page, metrics.within(room, left=20, right=20, top=170), waiting)

    def _draw_offer(self, page: Page, room: Rect, offer: Offer) -> None:
        metrics, online = page.metrics, self._online
        heading = Phrase("online.join.invites", name=called(offer.name))
        page.write(heading, display(26)._replace(elide=True), metrics.within(room, height=50))
        draw_terms(page, metrics.within(room, top=56, height=140), offer.terms)
        carried = self._invited.relays if self._invited else ()
        if new := [each.host for each in carried if each not in online.brokers]:
            words = Phrase("online.join.relays", relays=literal(", ".join(new)))
            page.write(
                words, sheets.REMARK._replace(elide=True), metrics.within(room, top=204, height=96)
            )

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
        if self._pairing:
            self._stop_pairing()
            self._look_for("", None)
        else:
            Screen.ONLINE.go(self.app)

    def leave(self) -> None:
        super().leave()
        self._stop_pairing()
        self._online.lobby.stop_looking()
