"""The screen before a game begins: the invitation to give, or whom the game is waiting for."""

import time
from functools import partial

from pygame import Rect

from engine import Phrase
from game.app import App
from game.look import palette
from game.look.text import CENTRE, Style
from game.remote.channel import Channel, Delivery
from game.remote.chat import as_text, write_invitation
from game.remote.code import write_code
from game.remote.logs import Stage
from game.remote.pairing import HostPairing
from game.scenes import sheets
from game.scenes.dialogs import Dialog
from game.scenes.online import clipboard
from game.scenes.online.parts import GOOD, button, draw_line, draw_network, draw_slip, draw_terms
from game.scenes.online.service import Online, called, friend_of
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_ABOUT = Style(22, align=CENTRE)


class WaitingScene(Scene):
    """The invitation stands until it is withdrawn, and is listed nearby while this is open."""

    def __init__(self, app: App, channel: Channel) -> None:
        super().__init__(app)
        self._online, self._channel, self._match = Online.of(app), channel, channel.match
        match, nearby = channel.match, self._online.lobby.mailbox.nearby
        self._giving = bool(match.file.code and not match.file.invited and not match.theirs)
        self._relays = self._online.brokers if self._online.settings.agreed else ()
        self._invitation = write_invitation(match, self._relays)
        self._copied, self._by_chat = False, not self._online.settings.agreed
        self._pairing: HostPairing | None = None
        if nearby and self._giving:
            self._pairing = HostPairing(nearby, match.mine.hello.name, self._invitation)

    def update(self, seconds: float) -> bool:
        self._online.watching(self._match)
        if self._match.stage not in (Stage.INVITING, Stage.STARTING):
            Screen.ONLINE_GAME.go(self.app, self._channel)
        elif pairing := self._pairing:
            before = pairing.guest
            pairing.update(time.monotonic())
            if pairing.guest and not before:
                self.app.guard()
                self._online.call_player()
            return pairing.guest != before
        return False

    def draw(self, page: Page) -> None:
        sheets.scenic(page, self.app)
        if self._pairing and self._pairing.guest:
            self._draw_guest(page, self._pairing, *self._pairing.guest)
            return
        metrics, match = page.metrics, self._match
        topic = "code" if self._giving else "answer" if match.theirs else "rematch"
        height = 790 if self._giving else 640
        body = sheets.sheet(page, f"online.waiting.{topic}_title", 1060, height)
        if self._giving:
            self._draw_invitation(page, body)
        else:
            words = "answer_by_chat" if self._by_chat and match.theirs else topic
            about = Phrase(f"online.waiting.{words}", name=friend_of(match))
            page.write(about, _ABOUT, metrics.within(body, left=20, right=20, height=130))
            copy = clipboard.copy_button(self.app, self._channel, f"copy_{topic}")
            page.button(copy, metrics.within(body, left=300, right=300, top=138, height=54))
        draw_terms(page, metrics.within(body, bottom=164, height=140), match.terms)
        line = metrics.within(body, bottom=64, height=90)
        if match.trouble:
            draw_line(page, line, match.trouble, palette.SALMON)
        elif self._channel.delivery is Delivery.POSTED and self._channel.connected:
            draw_line(page, line, "online.waiting.posted", GOOD)
        else:
            draw_network(page, line, self._online, self._channel.rooms[0])
        confirm = button("withdraw_game", self._withdraw, Tone.RED)
        question = Phrase("online.ask.withdraw" if self._giving else "online.ask.call_off")
        ask = Dialog(self.app, "online.button.withdraw_game", question, confirm)
        withdraw = button("withdraw_game", partial(self.app.stack.open, ask))
        paste = clipboard.paste_button(self.app, self._channel, "paste_answer")
        sheets.footer(page, body, Button("back", self.back), paste, withdraw, width=280)

    def _draw_invitation(self, page: Page, body: Rect) -> None:
        metrics = page.metrics
        about = "code_nearby" if self._pairing else "code_by_chat" if self._by_chat else "code"
        room = metrics.within(body, left=10, right=10, height=140)
        page.write(f"online.waiting.{about}", _ABOUT, room)
        label = Phrase("online.button.copied" if self._copied else "online.button.copy")
        copy = Button("copy", self._copy, label, Tone.GOLD, ticked=self._copied)
        place = metrics.within(body, right=0, width=300, top=172, height=60)
        if self._by_chat:
            # With no network, the code would lead nowhere.
            place.centerx = body.centerx
        else:
            slip = metrics.within(body, right=316, top=150, height=104)
            draw_slip(page, slip, write_code(self._match.file.code))
        page.button(copy, place)
        secret = any(each.password for each in self._relays)
        warning = "online.waiting.password" if secret else "online.waiting.private"
        draw_line(page, metrics.within(body, top=262, height=90), warning)

    def _draw_guest(self, page: Page, pairing: HostPairing, name: str, number: str) -> None:
        metrics = page.metrics
        body = sheets.sheet(page, "online.nearby.title", 900, 470)
        question = Phrase("online.nearby.host", name=called(name))
        page.write(
            question,
            _ABOUT._replace(elide=True),
            metrics.within(body, left=10, right=10, height=130),
        )
        draw_slip(page, metrics.within(body, left=200, right=200, top=146, height=104), number)
        answers = button("differs", pairing.turn_away), button("same", pairing.admit, Tone.GOLD)
        sheets.footer(page, body, *answers, width=300)

    def _copy(self) -> None:
        words = Phrase("online.message.before_invitation", code=write_code(self._match.file.code))
        self._copied = clipboard.write(self.app, words, as_text(self._invitation))

    def _withdraw(self) -> None:
        lobby, match = self._online.lobby, self._match
        if match.game or match.stage.over:
            return  # It began while the question was open, and the next frame shows it.
        if self._online.attempt(lambda: lobby.call_off(match)):
            self.back()

    def back(self) -> None:
        Screen.ONLINE.go(self.app)

    def leave(self) -> None:
        super().leave()
        if self._pairing:
            self._pairing.close()
