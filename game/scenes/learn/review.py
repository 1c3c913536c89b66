"""A game gone through afterwards. An unfinished one is replayed from its public record alone."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random

import pygame

from engine import Action, Card, Game, Phrase, PublicGame, Seat, Verb
from engine.coach import Hint, Remark, Review, Tell, tricks_of
from engine.rules.grid import CELLS
from game.app import App
from game.scenes import routes
from game.scenes.dialogs import Dialog
from game.scenes.parts.tabletop import Selector, Tabletop
from game.scenes.scene import Scene
from game.session import tasks
from game.session.jobs import Job
from game.session.session import Notes, Player, Session
from game.table.board.board import Board, Tag
from game.table.layout import layout_for
from game.table.narration import describe, tell
from game.table.panels.advice import HintNote, RemarkNote, lines, note, tell_note
from game.table.panels.chart import Chart, Course, cost, summary
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside
from game.table.view import View
from game.ui.buttons import Button, Tone
from game.ui.page import Page

_AUTOPLAY_PAUSE = 1.5
_EYES = ("all", "alpha", "investigator")


def practice_game(game: Game, seat: Seat, random: Random) -> Game:
    """The same public game, with whatever this seat should not know drawn afresh."""
    public = game.public
    wolves = game.wolves if seat is Seat.ALPHA else random.choice(public.suspects)
    seen = public.turned_up()
    unseen = [card for card in Card if game.pile and card not in seen]
    return Game(public, wolves, (*seen, *random.sample(unseen, len(unseen))))


def _position_of(stop: Remark | Tell) -> int:
    """A mistake is shown at the moment of choice, and a tell once it is on the table."""
    return stop.number - isinstance(stop, Remark)


class BetterMove(Selector):
    """Tags the cards of the move that a note advises."""

    def __init__(self, advised: Callable[[], Action | None]) -> None:
        self._advised = advised

    def highlight(self, page: Page, board: Board) -> None:
        if action := self._advised():
            for order, card in enumerate(action.cards):
                voter = order and action.verb is Verb.VOTE
                board.poses[card].tag = Tag.VOTER if voter else Tag.SUGGESTED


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
        autoplay: bool = False,
    ) -> None:
        """With `autoplay` it steps forward by itself, until the viewer goes to a position."""
        self._game = game if isinstance(game, Game) else None
        self._positions = game.public.history()
        self._players, self._notes = players, notes
        self._eyes = _EYES[0] if self._game else _EYES[-1]
        self._tricks = (
            {at: trick.phrase for at, trick in tricks_of(self._game).items()} if self._game else {}
        )
        self._suspects = tuple(len(each.suspects) for each in self._positions)
        self.review: Review | None = None
        self.number = 0
        self._hint: Job[Hint] | None = None
        self._note: HintNote | Tell | None = None
        self._enlarged = False
        super().__init__(app)
        self.table = Tabletop(app, self, self._view())
        self.parts, self.table.selector = (self.table,), BetterMove(self._advised)
        self.table.panels.go_to = self.go_to
        self.go_to(0)
        self._pause: float | None = _AUTOPLAY_PAUSE if autoplay else None
        # An AI's moves are weighed only where no person played. A hint can be had for any.
        seats = [seat for seat in Seat if not players[seat].level] or list(Seat)
        reader = players[Seat.INVESTIGATOR].level
        self._job = self.jobs.start(tasks.review, self._game, seats, reader) if self._game else None

    def _view(self) -> View:
        wolves = self._game.wolves if self._game and self._eyes != "investigator" else None
        # Only the last marks are kept, and they would be out of place at an earlier move.
        late = self.number >= len(self._positions) - 2
        notes = self._notes if late and self._eyes != "alpha" else None
        position = self._positions[self.number]
        return View(position, self._players, wolves=wolves, notes=notes)

    def go_to(self, number: int) -> None:
        """Show the position after this many actions, and any remark that is worth making there."""
        self._slide_to(number)
        self._enlarged = False
        if here := [each for each in self._stops() if _position_of(each) == self.number]:
            self._open(here[0])

    def _slide_to(self, number: int) -> None:
        """The chart must stay where it is while it is dragged across, so no note opens."""
        self._close_note()
        self._pause = None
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
        changed = super().update(seconds)
        if self._job and self._job.running and self._job.ready():
            self.review, changed = self._job.answer, True
        if self._hint and self._hint.ready():
            self._open(self._hint.answer)
            self._hint, changed = None, True
        return self._autoplay(seconds) or changed

    def _autoplay(self, seconds: float) -> bool:
        if self._pause is None or self.busy or self._hint:
            return False
        self._pause -= seconds
        if self._pause > 0:
            return False
        self._step(1)
        self._pause = _AUTOPLAY_PAUSE if self.number < len(self._positions) - 1 else None
        return True

    def _remarks(self) -> list[Remark]:
        """Those on the Alpha's moves would show the wolves."""
        remarks = self.review.remarks if self.review else ()
        hidden = Seat.ALPHA if self._eyes == "investigator" else None
        return [remark for remark in remarks if remark.seat is not hidden]

    def _remark_here(self) -> Remark | None:
        return next((each for each in self._remarks() if each.number == self.number + 1), None)

    def _shown(self, review: Review) -> Review:
        tells = () if self._eyes == "investigator" else review.tells
        return replace(review, remarks=tuple(self._remarks()), tells=tells)

    def _stops(self) -> list[Remark | Tell]:
        """The tells and the mistakes, in the order of the game."""
        review = self.review and self._shown(self.review)
        stops: list[Remark | Tell] = [*review.tells, *review.mistakes] if review else []
        return sorted(stops, key=_position_of)

    def _study(self, stop: Remark | Tell) -> None:
        self.go_to(_position_of(stop))
        self._open(stop)

    def _open(self, subject: Hint | Remark | Tell | None) -> None:
        deck, self._enlarged, self._pause = self.table.view.table.deck, False, None
        match subject:
            case Hint():
                self._note = HintNote(subject, deck)
            case Remark():
                self._note = RemarkNote(subject, deck)
            case _:
                self._note = subject

    @property
    def _opened(self) -> HintNote | Remark | Tell | None:
        return self._note.remark if isinstance(self._note, RemarkNote) else self._note

    def _close_note(self) -> None:
        if self._hint:
            self._hint.cancel()
        self._note = self._hint = None

    def _advised(self) -> Action | None:
        shown = self._note
        return shown.hint.action if isinstance(shown, HintNote) and shown.revealed else None

    def _ask_hint(self) -> None:
        if isinstance(self._note, HintNote) and not self._note.revealed:
            self._note.reveal()
            return
        known = self._positions[self.number]
        if self._game and known.table.to_move is Seat.ALPHA:
            self._hint = self.jobs.start(tasks.hint, self._game.rewound(self.number), 0)
        else:
            self._hint = self.jobs.start(tasks.hint, known, 0)

    def _hint_button(self) -> Button:
        mover = self.table.view.table.to_move
        secret = mover is Seat.ALPHA and self._game is None
        return Button(
            "hint",
            self._ask_hint,
            Phrase("button.hint_coming" if self._hint else "button.hint"),
            enabled=not (mover is None or secret or self._hint),
            tip=Phrase("review.needs_wolves") if secret else None,
            hotkey=pygame.K_h,
        )

    def bar(self, page: Page) -> Bar:
        last, remark = len(self._positions) - 1, self._remark_here()
        buttons = (
            *(
                [Button("why", partial(self._open, remark), Phrase("review.why"))]
                if remark and self._opened is not remark
                else []
            ),
            self._hint_button(),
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
        trick = self.table.panels.log.tricks.get(self.number)
        if remark and remark.mistake and (self._opened is remark or not trick):
            played = describe(remark.played, self.table.view.table.deck)
            return Bar(remark.seat, Phrase("review.mistake", advice=played), cost(remark), buttons)
        hint = Phrase("review.place", number=self.number, total=last)
        if trick:
            hint = Phrase("review.trick", trick=trick, number=self.number, total=last)
        elif remark:
            hint = Phrase("review.sound", seat=remark.seat, percent=round(100 * remark.chance))
        events = self.table.view.public.events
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

    def cancel(self) -> bool:
        """Escape and the right button close a note before they do anything else."""
        if self._note is None:
            return super().cancel()
        self._close_note()
        return True

    def _chart(self) -> Chart:
        turns = tuple(position.table.turn for position in self._positions)
        review = self.review and self._shown(self.review)
        course = Course(
            turns,
            self._suspects,
            tuple(self.table.panels.log.tricks),
            review,
            self._positions[0].table.deck,
        )
        thinking = self._job is not None and self._job.running
        waiting = Phrase("review.thinking" if thinking else "review.unjudged")
        return Chart(course, self.number, self._slide_to, waiting)

    def _next_remark(self) -> Button:
        stops = self._stops()
        if isinstance(opened := self._opened, Remark | Tell) and opened in stops:
            later = stops[stops.index(opened) + 1 :]
        else:
            later = [stop for stop in stops if _position_of(stop) >= self.number]
        return Button(
            "next_remark",
            lambda: self._study((later or stops)[0]),
            Phrase("review.next_remark"),
            Tone.GOLD,
            enabled=bool(stops),
            hotkey=pygame.K_n,
        )

    def _resize_chart(self) -> None:
        self._enlarged = not self._enlarged

    def aside(self) -> Aside:
        aside = self._note_aside()
        if self._enlarged:
            return aside
        enlarge = Button("enlarge", self._resize_chart, Phrase("review.enlarge"))
        chart = partial(self._chart().draw_small, buttons=(enlarge, self._next_remark()))
        return aside._replace(over_notebook=chart)

    def _note_aside(self) -> Aside:
        close = Button("close_note", self._close_note, Phrase("note.close"))
        if isinstance(self._note, Tell):
            return tell_note(self._note, self.table.view.table.deck, close)
        if self._note:
            return self._note.aside(close)
        if self.number or self._enlarged or not self._job:
            return Aside(None)
        found = summary(self._shown(self.review)) if self.review else [self._chart().waiting]
        return note(Phrase("review.title"), lines(found))

    def draw(self, page: Page) -> None:
        super().draw(page)
        if self._enlarged:
            for cell in CELLS:
                page.spots.pop(("cell", cell), None)
            close = Button("show_table", self._resize_chart, Phrase("review.show_table"))
            board = layout_for(page.metrics, page.surface.size).board
            # The tags of the top row stand above the board.
            board = board.union(board.move(0, -page.metrics.px(7)))
            self._chart().draw_large(page, board, self._study, close)
