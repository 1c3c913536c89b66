"""The screen before a game begins: the code to give, or whom the game is waiting for."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import Rect

from engine import Phrase
from game.app import App
from game.look import palette, shapes
from game.look.fonts import Lettering
from game.look.text import CENTRE, Style
from game.remote.channel import Channel
from game.remote.code import write_code
from game.remote.logs import Stage
from game.scenes import sheets
from game.scenes.dialogs import Dialog
from game.scenes.online.parts import GOOD, button, draw_line, draw_network, draw_terms
from game.scenes.online.service import Online, friend_of
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class WaitingScene(Scene):
    """The player may go back at any time. The invitation stands until it is withdrawn."""

    def __init__(self, app: App, channel: Channel) -> None:
        super().__init__(app)
        self._online, self._channel, self._match = Online.of(app), channel, channel.match
        self._copied = False

    def update(self, seconds: float) -> bool:
        self._online.on_show = self._match
        if self._match.stage not in (Stage.INVITING, Stage.STARTING):
            Screen.ONLINE_GAME.go(self.app, self._channel)
        return False

    def draw(self, page: Page) -> None:
        metrics, match = page.metrics, self._match
        giving = bool(match.file.code and not match.file.invited and not match.theirs)
        topic = "code" if giving else "answer" if match.theirs else "rematch"
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, f"online.waiting.{topic}_title", 1000, 680 if giving else 550)
        about = Phrase(f"online.waiting.{topic}", name=friend_of(match))
        page.write(about, Style(23, align=CENTRE), metrics.within(body, 20, 0, -20, 110))
        if giving:
            self._draw_code(page, metrics.within(body, 0, 120, 0, 104))
        draw_terms(page, metrics.within(body, 0, -304, 0, 140), match.terms)
        line = metrics.within(body, 0, -154, 0, 90)
        if match.trouble:
            draw_line(page, line, match.trouble, palette.SALMON)
        elif self._channel.posted and not self._online.offline:
            draw_line(page, line, "online.waiting.posted", GOOD)
        else:
            draw_network(page, line, self._online)
        confirm = button("withdraw_game", self._withdraw, Tone.RED)
        ask = Dialog(
            self.app, "online.button.withdraw_game", Phrase("online.ask.withdraw"), confirm
        )
        withdraw = button("withdraw_game", partial(self.app.stack.open, ask))
        sheets.footer(page, body, Button("back", self.back), withdraw, width=260)

    def _draw_code(self, page: Page, rect: Rect) -> None:
        metrics = page.metrics
        slip = metrics.within(rect, 0, 0, -236, 0)
        page.surface.blit(shapes.box(slip.size, metrics.px(10), shapes.PAPER), slip)
        code = Phrase("plain", text=write_code(self._match.file.code))
        page.write(code, Style(62, palette.INK, Lettering.DISPLAY, CENTRE), slip)
        label = Phrase("online.button.copied" if self._copied else "online.button.copy")
        copy = Button("copy", self._copy, label, Tone.GOLD, ticked=self._copied)
        page.button(copy, metrics.within(rect, -220, 22, 0, 60))

    def _copy(self) -> None:
        with suppress(pygame.error):  # Another program may hold the clipboard.
            pygame.scrap.put_text(write_code(self._match.file.code))
            self._copied = True

    def _withdraw(self) -> None:
        if self._match.stage.over or self._online.attempt(self._match.leave):
            self.back()

    def back(self) -> None:
        Screen.ONLINE.go(self.app)

    def leave(self) -> None:
        super().leave()
        self._online.on_show = None
