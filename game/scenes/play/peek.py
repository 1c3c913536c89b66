"""The button that shows the wolves, at a table that two people share, for as long as it is held."""

import pygame
from pygame import Rect

from engine import Phase, Phrase, Seat
from engine.rules import outlook
from game.app import App
from game.look import palette
from game.look.text import CENTRE, Style, display
from game.scenes import sheets
from game.scenes.play.briefing import draw_wolves
from game.scenes.scene import ScenePart
from game.session import turns
from game.session.choice import Choice
from game.session.runner import Runner
from game.table.prompts import prompt_for
from game.table.view import View
from game.ui.buttons import Button
from game.ui.page import Page

_KEY = "peek"
_DELAY = 0.4
"""Longer than a click, so that a slip of the hand shows nothing."""


class Peek(ScenePart):
    """It lays a sheet over the table, whose own view never has the wolves."""

    def __init__(self, app: App, runner: Runner) -> None:
        self._controls, self._runner = app.controls, runner
        self._held_for = 0.0

    def button(self) -> Button:
        """The button to hold."""
        tip = None if self.showing else Phrase("open_table.peek_tip")
        return Button(_KEY, lambda: None, tip=tip, hotkey=pygame.K_w)

    @property
    def showing(self) -> bool:
        """Whether the wolves are on the screen."""
        return self._controls.holding == _KEY and self._held_for >= _DELAY

    def update(self, seconds: float) -> bool:
        before = self._held_for >= _DELAY
        self._held_for = self._held_for + seconds if self._controls.holding == _KEY else 0.0
        return before != self.showing

    def draw(self, page: Page) -> None:
        if self.showing and (spot := page.spots.get(_KEY)):
            page.on_top.append(lambda: self._draw_sheet(page, spot.rect))

    def _draw_sheet(self, page: Page, button: Rect) -> None:
        metrics, session = page.metrics, self._runner.session
        view = View.of(session, turns.shown(session), Seat.ALPHA)
        if not view.wolves:
            return
        rect = page.centred(560, 470).move_to(midbottom=button.move(0, -metrics.px(8)).midtop)
        rect.clamp_ip(page.rect.inflate(metrics.size(-16, -16)))
        sheets.framed(page, rect)
        pair = Phrase("briefing.pair", one=view.wolves[0], other=view.wolves[1])
        page.write(
            pair,
            display(24, palette.SALMON),
            metrics.within(rect, left=24, right=24, top=20, height=40),
        )
        draw_wolves(
            page,
            metrics.within(rect, left=24, right=24, top=72, height=256),
            view.table.deck,
            view.wolves,
            1,
        )
        if advice := _advice(view):
            style = Style(20, align=CENTRE, stress=palette.YELLOW)
            page.write(advice, style, metrics.within(rect, left=28, right=28, top=338, bottom=20))


def _advice(view: View) -> Phrase | None:
    """What the Alpha needs to know to tell which choices are open."""
    table = view.table
    if table.phase is Phase.DRAFT or not view.wolves:
        return None
    if table.phase in (Phase.VERDICT, Phase.ANSWER):
        return prompt_for(view, Choice()).hint
    reached = outlook.in_reach(table, view.wolves)
    return Phrase("open_table.reached" if reached else "open_table.unreached", cards=reached)
