"""Who won, who the wolves were, and what to do next."""

from dataclasses import replace
from random import Random

from engine import Game, Outcome, Phrase, Seat
from engine.rules.table import round_of
from game.app import App
from game.look import palette
from game.look.metrics import columns
from game.look.text import display
from game.scenes import routes, sheets
from game.scenes.play.briefing import draw_wolves
from game.scenes.play.curtains import draw_announcement
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session.session import Player, Session
from game.sound import Ambience
from game.table.view import title
from game.ui.buttons import Button, Tone
from game.ui.page import Page


def scored(session: Session, winner: Seat) -> dict[Seat, Player]:
    """The players, with this game added to the score of their match."""
    return {
        seat: replace(player, wins=player.wins + (seat is winner))
        for seat, player in session.players.items()
    }


def rematch(session: Session, winner: Seat, random: Random) -> Session:
    """A fresh game with the same deck and way of laying it out, and the seats swapped."""
    old = session.game
    game = Game.shuffled(random, old.table.deck, draft=bool(old.public.turned_up()))
    players = {seat.opponent: player for seat, player in scored(session, winner).items()}
    return Session(game, players, deduction=session.deduction)


class ResultScene(Scene):
    """The end of a game."""

    lock = 0.5

    def __init__(self, app: App, session: Session, outcome: Outcome) -> None:
        super().__init__(app)
        self.session, self.outcome, self.deck = session, outcome, session.game.table.deck

    @property
    def ambience(self) -> Ambience:
        return "night" if self.outcome.winner is Seat.ALPHA else "day"

    def draw(self, page: Page) -> None:
        metrics, game, winner = page.metrics, self.session.game, self.outcome.winner
        sheets.scenic(page, self.app, self.ambience)
        heading = Phrase(f"result.{winner}", count=max(1, round_of(game.table.turn)))
        reason = Phrase(f"result.{self.outcome.ending}", loser=winner.opponent)
        room = draw_announcement(
            page, 864, winner, heading, title(self.session.players[winner], winner), reason
        )
        wolves = game.public.suspects[0]
        draw_wolves(page, metrics.within(room, 0, 6, 0, 256), game.table.deck, wolves, 1)
        players = scored(self.session, winner)
        name = display(20, palette.TEXT)._replace(elide=True)
        left, right = columns(metrics.within(room, 0, 274, 0, 56), 2, metrics.px(150))
        for seat, side in zip(Seat, (left, right), strict=True):
            page.write(title(players[seat], seat), name, side)
        score = Phrase("plain", text=" : ".join(str(players[seat].wins) for seat in Seat))
        page.write(score, display(34, palette.GOLD), metrics.within(room, 185, 274, -185, 56))
        again = Button("rematch", self._rematch, tone=Tone.GOLD)
        page.button(again, metrics.within(room, 0, -120, 0, 56))
        others = Button("review", self._review), Button("home", self.back)
        page.buttons(others, metrics.within(room, 0, -52, 0, 0))

    def _rematch(self) -> None:
        routes.take_seats(self.app, rematch(self.session, self.outcome.winner, self.app.random))

    def _review(self) -> None:
        session = self.session
        Screen.REVIEW.open(self.app, session.game, session.players, session.notes)

    def back(self) -> None:
        routes.leave_game(self.app)
