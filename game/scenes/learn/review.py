"""A game gone through afterwards. An unfinished one is replayed from its public record alone."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

import pygame

from engine import Card, Game, Phrase, PublicGame, Seat
from engine.coach import Review, Swing, marks
from game.app import App
from game.scenes import routes
from game.scenes.dialogs import Dialog
from game.scenes.parts.tabletop import Selector, Tabletop
from game.scenes.scene import Scene
from game.session import tasks
from game.session.session import Notes, Player, Session
from game.table.board.board import Board, Tag
from game.table.narration import describe, tell
from game.table.panels.chart import Course, draw_chart, swing_at
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside
from game.table.view import View
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_EYES = ("all", "alpha", "investigator")


def practice_game(game: Game, seat: Seat, random: Random) -> Game:
    """The same public game, with whatever this seat should not know drawn afresh."""
    public = game.public
    wolves = game.wolves if seat is Seat.ALPHA else random.choice(public.suspects)
    seen = public.turned_up()
    unseen = [card for card in Card if game.pile and card not in seen]
    return Game(public, wolves, (*seen, *random.sample(unseen, len(unseen))))


class BetterMove(Selector):
    """Tags the cards of the move that would have been better."""

    def __init__(self, swing: Callable[[], Swing | None]) -> None:
        self._swing = swing

    def highlight(self, page: Page, board: Board) -> None:
        for card in swing.better.cards if (swing := self._swing()) else ():
            board.poses[card].tag = Tag.SUGGESTED


class ReviewScene(Scene):
    """Steps or scrubs through the positions of a game."""

    clicks_through = True

    def __init__(
        self,
        app: App,
        game: Game | PublicGame,
        players: Mapping[Seat, Player],
        notes: Notes | None = None,
        *,
        deduction: bool = True,
    ) -> None:
        self._game = game if isinstance(game, Game) else None
        self._positions = game.public.history()
        self._players, self._notes, self._deduction = players, notes, deduction
        self._eyes = _EYES[0] if self._game else _EYES[-1]
        self._tricks = (
            {at: trick.phrase for at, trick in marks(self._game).items()} if self._game else {}
        )
        self._suspects = tuple(len(each.suspects) if deduction else 0 for each in self._positions)
        self.review: Review | None = None
        self.number = 0
        super().__init__(app)
        self.table = Tabletop(app, self, self._view())
        self.parts, self.table.selector = (self.table,), BetterMove(self._swing_here)
        self.table.panels.go_to, self.table.panels.tab = self.go_to, "chart"
        self.go_to(0)
        self._job = self.jobs.start(tasks.review, self._game) if self._game else None

    def _view(self) -> View:
        wolves = self._game.wolves if self._game and self._eyes != "investigator" else None
        notes = self._notes if self._eyes != "alpha" else None
        position = self._positions[self.number]
        return View(position, self._players, self._deduction, wolves, notes)

    def go_to(self, number: int) -> None:
        """Show the position after this many actions."""
        self.number = max(0, min(number, len(self._positions) - 1))
        self.table.panels.log.tricks = self._tricks if self._eyes != "investigator" else {}
        self.table.cut(self._view())

    def _step(self, by: int) -> None:
        """A step forward is acted out."""
        before = self.table.view
        self.go_to(self.number + by)
        if by == 1 and self.table.view.public is not before.public:
            self.table.animator.cut_to(before.public)
            self.table.show(self.table.view)

    def update(self, seconds: float) -> bool:
        before = self.review
        if self._job and self._job.ready():
            self.review = self._job.answer
        return super().update(seconds) or self.review is not before

    def _swing_here(self) -> Swing | None:
        return swing_at(self.review, self.number)

    def bar(self, page: Page) -> Bar:
        last = len(self._positions) - 1
        buttons = (
            Button(
                "earlier",
                partial(self._step, -1),
                Phrase("button.earlier"),
                enabled=self.number > 0,
                hotkey=pygame.K_COMMA,
            ),
            Button(
                "later",
                partial(self._step, 1),
                Phrase("button.later"),
                Tone.GOLD,
                self.number < last,
                hotkey=pygame.K_PERIOD,
            ),
        )
        if (swing := self._swing_here()) and (played := self._positions[swing.number].action):
            order = Phrase("review.better", advice=describe(swing.better))
            hint = Phrase(
                "review.played",
                seat=swing.seat,
                advice=describe(played),
                loss=round(100 * swing.loss),
            )
            return Bar(swing.seat, order, hint, buttons)
        events = self.table.view.public.events
        trick = self.table.panels.log.tricks.get(self.number)
        place = Phrase("review.place", number=self.number, total=last)
        hint = Phrase("review.trick", place=place, trick=trick) if trick else place
        order = tell(events[0]) if events else Phrase("review.start")
        return Bar(events[0].seat if events else None, order, hint, buttons, bool(trick))

    def tools(self) -> list[Button]:
        label = Phrase(f"review.eyes.{self._eyes}")
        playable = self._game is not None and self.table.view.public.outcome is None
        return [
            Button("play_on", self._offer_practice, enabled=playable),
            self.table.rules_button(),
            Button(
                "eyes",
                self._next_eyes,
                label,
                enabled=bool(self._game),
                tip=Phrase("review.about_eyes"),
                hotkey=pygame.K_v,
            ),
            Button("leave", self._leave, hotkey=pygame.K_m),
        ]

    def _next_eyes(self) -> None:
        self._eyes = _EYES[(_EYES.index(self._eyes) + 1) % len(_EYES)]
        self.go_to(self.number)

    def _offer_practice(self) -> None:
        seats = (
            Button(f"as_{seat}", partial(self._practise, seat), tone=Tone.of(seat)) for seat in Seat
        )
        text = Phrase("ask.play_on", level=Phrase(f"level.{self.app.settings.level}"))
        self.app.stack.open(Dialog(self.app, "button.play_on", text, *seats))

    def _practise(self, seat: Seat) -> None:
        if self._game:
            game = practice_game(self._game.rewound(self.number), seat, self.app.random)
            players = {seat: Player(), seat.opponent: Player(level=self.app.settings.level)}
            watched = dict.fromkeys(Seat, self.number)
            session = Session(
                game, players, practice=True, briefed=True, watched=watched, settled=self.number
            )
            routes.take_seats(self.app, session)

    def back(self) -> None:
        if not self.cancel():
            self._leave()

    def _leave(self) -> None:
        if len(self.app.stack.scenes) > 1:
            self.app.stack.close()
        else:
            routes.home(self.app)

    def aside(self) -> Aside:
        course = Course(self._suspects, tuple(self.table.panels.log.tricks), self.review)
        waiting = "thinking" if self.jobs.running else "unjudged"
        return Aside(
            "chart",
            lambda page, rect: draw_chart(page, rect, course, self.number, self.go_to, waiting),
        )
