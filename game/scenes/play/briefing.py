"""The Alpha's private look at the wolves."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from pygame import Rect

from engine import Deck, Game, Pair, Phrase
from game.app import App
from game.look import art, palette, shapes
from game.look.metrics import columns
from game.look.text import CENTRE, Style, display
from game.scenes import routes, sheets
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session import curtains
from game.session.session import Session
from game.table.board import cards
from game.table.layout import CARD
from game.table.panels.detail import reach_text
from game.ui.buttons import Button, Tone
from game.ui.page import Page


def draw_wolves(page: Page, rect: Rect, deck: Deck, wolves: Pair, zoom: float) -> list[Rect]:
    """Draw the two wolves side by side, each with its face by day. Returns the halves of `rect`."""
    metrics = page.metrics._replace(scale=page.metrics.scale * zoom)
    halves = columns(rect, 2, 0)
    for wolf, half in zip(wolves, halves, strict=True):
        art.stamp(
            page.surface,
            cards.upright(cards.as_wolf(metrics, wolf), wolf, deck[wolf], cards.Appearance.LIVING),
            half.center,
        )
        edge = art.stamp(
            page.surface, shapes.ring(metrics, metrics.size(*CARD), palette.RED), half.center
        )
        medallion = art.head(metrics.portrait(wolf), metrics.px(64), palette.RED)
        art.stamp(page.surface, medallion, edge.move(metrics.size(-14, 26)).topright)
    return halves


class BriefingScene(Scene):
    """Shown once, before the game. `then` leads on from it, if not to the usual table."""

    lock = 0.5

    def __init__(
        self, app: App, session: Session, then: Callable[[Session], None] | None = None
    ) -> None:
        super().__init__(app)
        self._session, self._then = session, then
        self.private, self.deck = session.hot_seat, session.game.table.deck

    def draw(self, page: Page) -> None:
        metrics, game = page.metrics, cast("Game", self._session.game)
        sheets.scenic(page, self.app)
        body = sheets.sheet(page, "briefing.title", 900, 790)
        pair = Phrase("briefing.pair", one=game.wolves[0], other=game.wolves[1])
        page.write(pair, display(26, palette.SALMON), metrics.within(body, height=44))
        halves = draw_wolves(
            page,
            metrics.within(body, left=30, right=30, top=60, height=340),
            game.table.deck,
            game.wolves,
            1.3,
        )
        for wolf, half in zip(game.wolves, halves, strict=True):
            reach = Phrase("briefing.reach", reach=reach_text(game.table.deck[wolf]))
            words = metrics.within(half.move_to(top=half.bottom), left=16, right=16, height=76)
            page.write(reach, sheets.REMARK._replace(align=CENTRE), words)
        advice = Style(21, align=CENTRE, stress=palette.YELLOW)
        page.write(self._advice(), advice, metrics.within(body, top=486, bottom=64))
        sheets.footer(page, body, Button("ready", self._go_on, tone=Tone.RED), width=300)

    def _advice(self) -> Phrase:
        goal = Phrase("briefing.text", deaths=self._session.game.table.deck.rules.deaths)
        if curtains.viewer(self._session):
            return goal
        shared = "open_table.briefing" if self._session.open_table else "briefing.shared"
        return Phrase(shared, goal=goal)

    def _go_on(self) -> None:
        session = replace(self._session, briefed=True)
        if self._then:
            self._then(session)
        else:
            Screen.PLAY.go(self.app, session, curtains.viewer(session))

    def back(self) -> None:
        routes.leave_game(self.app)
