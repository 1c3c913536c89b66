"""Who won, who the wolves were, and what to do next."""

from dataclasses import replace
from functools import partial
from random import Random

from pygame import Rect

from engine import Game, Outcome, Phrase, Seat
from engine.rules.table import round_of
from game.app import App
from game.look import palette
from game.look.metrics import Metrics, columns
from game.look.text import CENTRE, Style, display
from game.scenes import rated, routes, sheets
from game.scenes.play.briefing import draw_wolves
from game.scenes.play.curtains import TALLEST, draw_announcement
from game.scenes.play.ending import last_deed, why_it_won
from game.scenes.play.epilogue import Epilogue
from game.scenes.routes import Screen
from game.scenes.scene import Scene, ScenePart, unseen_page
from game.scenes.statistics.standing import standing
from game.session.session import Player, Session
from game.sound import Ambience
from game.table.characters import Character
from game.table.view import title
from game.ui.buttons import Button, Tone
from game.ui.page import Page


def scored(session: Session, winner: Seat) -> dict[Seat, Player]:
    """The players, with this game added to the score of their match."""
    return {
        seat: replace(player, wins=player.wins + (seat is winner))
        for seat, player in session.players.items()
    }


def rematch(session: Session, winner: Seat, random: Random, *, swap: bool = True) -> Session:
    """A fresh game with the same players, deck and way of playing."""
    old = session.game
    game = Game.shuffled(random, old.table.deck, draft=bool(old.public.turned_up()))
    before = scored(session, winner)
    players = {seat: before[seat.opponent if swap else seat] for seat in Seat}
    return Session(
        game,
        players,
        rated=session.rated,
        deduction=session.deduction,
        open_table=session.open_table,
    )


def headline(session: Session, winner: Seat) -> Phrase:
    """It speaks to the winner, if that is somebody at this screen."""
    player = session.players[winner]
    name = Character(winner, player.level).name if player.level else title(player, winner)
    if winner not in session.people:
        return Phrase("headline.other", name=name)
    return Phrase("headline.you_by_name", name=name) if session.hot_seat else Phrase("headline.you")


class Sequel(ScenePart):
    """The foot of the end screen: what can be done next."""

    def draw_in(self, page: Page, room: Rect) -> None:
        """Draw it, with room for a line above two rows of buttons."""

    def back(self) -> None:
        """The Escape key."""


class Rematches(Sequel):
    """After a game at this computer: the score, and another game in either seat."""

    def __init__(self, app: App, session: Session, winner: Seat) -> None:
        self._app, self._session, self._winner = app, session, winner
        self.standing = standing(app.storage.statistics(), session)

    def draw_in(self, page: Page, room: Rect) -> None:
        metrics, session = page.metrics, self._session
        self._draw_score(page, metrics.within(room, height=36 if self.standing else 64))
        if self.standing:
            style = Style(19, palette.QUIET, align=CENTRE, elide=True)
            page.write(self.standing, style, metrics.within(room, top=38, height=26))
        page.buttons(self._buttons(), metrics.within(room, bottom=62, height=56))
        review = partial(
            Screen.REVIEW.open, self._app, session.game, session.players, session.notes
        )
        others = Button("review", review), Button("home", self.back)
        page.buttons(others, metrics.within(room, bottom=0, height=52))

    def _draw_score(self, page: Page, row: Rect) -> None:
        metrics, players = page.metrics, scored(self._session, self._winner)
        name = display(20, palette.TEXT)._replace(elide=True)
        for seat, side in zip(Seat, columns(row, 2, metrics.px(150)), strict=True):
            page.write(title(players[seat], seat), name, side)
        score = Phrase("plain", text=" : ".join(str(players[seat].wins) for seat in Seat))
        size = 26 if self.standing else 34
        page.write(score, display(size, palette.GOLD), metrics.within(row, left=185, right=185))

    def _buttons(self) -> list[Button]:
        swapped, same = "swapped", "same"
        if self._session.solo:
            (seat,) = self._session.people
            swapped, same = seat.opponent, seat
        return [
            Button(key, partial(self._play, swap=swap), Phrase(f"rematch.{label}"), Tone.GOLD)
            for key, label, swap in (("rematch", swapped, True), ("same_seats", same, False))
        ]

    def _play(self, *, swap: bool) -> None:
        again = rematch(self._session, self._winner, self._app.random, swap=swap)
        rated.begin(self._app, again)

    def back(self) -> None:
        routes.leave_game(self._app)


class ResultScene(Scene):
    """The end of a game."""

    lock = 0.5

    def __init__(
        self, app: App, session: Session, outcome: Outcome, sequel: Sequel | None = None
    ) -> None:
        super().__init__(app)
        self.session, self.outcome, self.deck = session, outcome, session.game.table.deck
        self._sequel = sequel or Rematches(app, session, outcome.winner)
        self._epilogue = Epilogue(app, session, outcome.winner)
        self.parts = self._sequel, self._epilogue

    @property
    def ambience(self) -> Ambience:
        return "night" if self.outcome.winner is Seat.ALPHA else "day"

    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None:
        super().preload(metrics, size)
        self.draw(unseen_page(self.app, metrics, size))

    def draw(self, page: Page) -> None:
        metrics, game, winner = page.metrics, self.session.game, self.outcome.winner
        sheets.scenic(page, self.app, self.ambience)
        heading = Phrase(f"result.{winner}", count=max(1, round_of(game.table.turn)))
        words = heading, headline(self.session, winner), last_deed(game.public, self.outcome)
        room = draw_announcement(
            page, TALLEST, winner, words, head=124, level=self.session.players[winner].level
        )
        why = Style(21, align=CENTRE, stress=palette.SEAT_TEXT[winner])
        page.write(why_it_won(game.public, self.outcome), why, metrics.within(room, height=56))
        wolves = game.public.suspects[0]
        draw_wolves(
            page,
            metrics.within(room, left=10, right=10, top=62, height=240),
            game.table.deck,
            wolves,
            1,
        )
        self._sequel.draw_in(page, metrics.within(room, top=310))
        self._epilogue.draw_beside(page, room.right + metrics.px(40))

    def back(self) -> None:
        self._sequel.back()
