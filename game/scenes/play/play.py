"""A game in play, seen from one seat. A person and an AI take their turns here alike."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

import pygame

from engine import Action, Event, Game, Happening, Phase, Phrase, PublicGame, Seat, Verb
from engine.ai import Level
from engine.coach import Hint
from game.app import App
from game.scenes import routes
from game.scenes.deciding import DecidingScene
from game.scenes.dialogs import Dialog, MenuScene
from game.scenes.play.notes import NotesScene
from game.scenes.routes import Screen
from game.session import turns
from game.session.session import Notes, Session
from game.table.choosing import Choice, ClickResult
from game.table.layout import layout_for
from game.table.narration import describe, ghost_warning, tell
from game.table.panels.notebook import Notebook
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside, draw_note
from game.table.view import View
from game.ui.buttons import Button, Tone

AI_PAUSE = 0.6
"""An AI never moves sooner than this, so a forced move looks like any other."""


class PlayScene(DecidingScene):
    """`seat` is whose view it shows: None for the view that two people share in a draft."""

    def __init__(self, app: App, session: Session, seat: Seat | None) -> None:
        self.session, self.seat = session, seat
        self.hot_seat = len(session.people) == len(Seat)
        shown = turns.shown(session)
        # The Alpha is here only for a verdict or an answer in the Investigator's turn.
        self._errand = self.hot_seat and seat is Seat.ALPHA and turns.awaits_reply(session)
        watched = shown.number if self._errand else session.watched[seat or Seat.INVESTIGATOR]
        start = shown if watched >= session.game.public.number else shown.history()[watched]
        notebook = Notebook(self._edit_notes, self._write_notes)
        super().__init__(app, View.of(session, start, seat), notebook)
        self._hint: Hint | None = None
        self._waited, self._paused = 0.0, False
        if not self.hot_seat:
            app.worker.warm_up()
        if start.number == 0 and start.table.phase is not Phase.DRAFT:
            self.animator.deal()
        self._go_on(session)
        if session.picks and self.deciding:
            self.choice = Choice(Verb.VOTE, session.picks)

    @property
    def deciding(self) -> bool:
        return self._in_charge() is not None and not turns.ending_turn(self.session)

    def _in_charge(self) -> Seat | None:
        """The seat that is due, if the person looking at this screen sits in it."""
        due = self.due()
        here = routes.viewer(self.session) is self.seat
        return due if here and due in self.session.people else None

    def due(self) -> Seat | None:
        return turns.seat_due(self.session)

    @property
    def awaiting_ai(self) -> bool:
        return self.due() not in (None, *self.session.people) and not self._paused

    def _go_on(self, session: Session, *, back: bool = False, leaving: bool = False) -> None:
        """Take up a changed game: save it, and act out what has changed."""
        self.stop_thinking()
        self._hint, self._waited = None, 0.0
        self.private = self.hot_seat and self.seat is Seat.ALPHA and not session.game.outcome
        if not self._errand:
            session = turns.caught_up(session, *([self.seat] if self.seat else Seat))
        self._keep(session)
        shown = turns.shown(session)
        if leaving:
            # The next player is the one to see their turn begin.
            shown = turns.before_handover(shown)
        (self.cut if back else self.show)(View.of(session, shown, self.seat))

    def _keep(self, session: Session, *, wait: bool = True) -> None:
        self.session = session
        # A game that is only watched would push a person's own out of "Continue".
        if session.people or session.game.outcome:
            self.app.keep(session, wait=wait)

    def decide(self, action: Action) -> None:
        session = turns.decide(self.session, action)
        if self._errand:
            self._keep(session)
            Screen.RETURN.go(self.app, session)
        else:
            self._go_on(session)

    def take(self, step: ClickResult, source: Hashable = None) -> None:
        super().take(step, source)
        picks = self.choice.picks if self.choice.verb is Verb.VOTE else ()
        if isinstance(step, Choice) and picks != self.session.picks:
            self._keep(replace(self.session, picks=picks))

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds)
        session, due = self.session, self.due()
        if due and (level := session.players[due].level):
            return self._let_ai_move(level, seconds) or changed
        if self.busy:
            return changed
        if session.game.outcome:
            Screen.RESULT.go(self.app, session, session.game.outcome)
        elif routes.viewer(session) is not self.seat:
            routes.take_seats(self.app, session)
        elif thought := self.finished_thought():
            self._hint, changed = thought.answer, True
            self.suggestion = self._hint.action if self._hint else None
            self.panels.tab = "hint"
        return changed

    def _known_to_mover(self) -> Game | PublicGame:
        game = self.session.game
        return View.of(self.session, game.public, game.table.to_move).game

    def _let_ai_move(self, level: Level, seconds: float) -> bool:
        seed = self.session.seed
        if self.thought is None:
            self.think("engine.ai.opponent:choose", self._known_to_mover(), level=level, seed=seed)
        self._waited = 0.0 if self.busy or self._paused else self._waited + seconds
        if self._waited < AI_PAUSE or not (thought := self.finished_thought()):
            return False
        if thought.hopeless:
            # No process will run here, so think in this one, at a level that is quick.
            from engine.ai.opponent import choose

            thought.answer = choose(self._known_to_mover(), Level.NORMAL, seed)
        self.decide(thought.answer)
        return True

    def waiting_bar(self) -> Bar:
        due = self.due()
        if self._in_charge():
            warning = ghost_warning(self.view.table, self.view.wolves)
            answers = (Happening.SAID_YES, Happening.SAID_NO)
            told = [tell(each) for each in self._latest_events() if each.kind in answers]
            can_undo = turns.can_undo(self.session, due)
            hint = warning or next(
                iter(told), Phrase("aid.end_turn" if can_undo else "aid.end_final")
            )
            end = Button("end_turn", self._end_turn, tone=Tone.of(due), hotkey=pygame.K_e)
            order = Phrase("prompt.who", seat=due, order=Phrase("order.end_turn"))
            return Bar(due, order, hint, (end,), bool(warning))
        if due is None:
            return Bar(None, Phrase("illegal.over"))
        return Bar(due, Phrase("order.paused" if self._paused else "order.wait", seat=due))

    def _latest_events(self) -> list[Event]:
        public = self.view.public
        lifted = public.previous and public.action and public.action.verb is Verb.LIFT
        return [*(public.previous.events if lifted and public.previous else ()), *public.events]

    def _end_turn(self) -> None:
        self._go_on(turns.end_turn(self.session), leaving=self.hot_seat)

    def tools(self) -> list[Button]:
        session = self.session
        undo = Button(
            "undo",
            lambda: self._go_on(turns.undo(self.session), back=True),
            enabled=bool(session.people) and turns.can_undo(session, self.seat or self.due()),
            hotkey=pygame.K_z,
        )
        if not session.people:
            second = Button("resume" if self._paused else "pause", self._pause, hotkey=pygame.K_p)
        elif not self.hot_seat:
            waiting = self.deciding and self.thought is not None
            label = Phrase("button.hint_coming" if waiting else "button.hint")
            able = self.deciding and not waiting
            second = Button("hint", self._ask_hint, label, enabled=able, hotkey=pygame.K_h)
        elif self.seat is None:
            second = Button("peek", self._peek, tip=Phrase("tip.peek"))
        else:
            second = Button("keys", partial(routes.toggle_help, self.app))
        return [
            undo,
            second,
            self.rules_button(),
            Button("menu", self._open_menu, hotkey=pygame.K_m),
        ]

    def _pause(self) -> None:
        self._paused = not self._paused

    def _peek(self) -> None:
        routes.take_seats(self.app, replace(self.session, briefed=False))

    def _ask_hint(self) -> None:
        self._keep(replace(self.session, hinted=True))
        self.think("engine.coach.hints:hint", self.view.game, seed=self.session.seed)

    def aside(self) -> Aside | None:
        if self._hint is None:
            return None
        action = self._hint.action
        text = Phrase("advice.because", advice=describe(action), reason=self._hint.reason)
        follow = Button("follow_hint", partial(self.take, action), tone=Tone.SUGGESTED)
        return Aside(
            "hint", lambda page, rect: draw_note(page, rect, Phrase("button.hint"), text, follow)
        )

    def _edit_notes(self, notes: Notes) -> None:
        self._keep(replace(self.session, notes=notes), wait=False)
        self.view = replace(self.view, notes=notes)

    def _write_notes(self) -> None:
        self.app.stack.open(NotesScene(self.app, self.session.notes, self._edit_notes))

    def leave(self) -> None:
        super().leave()
        if self.hot_seat and self.seat and self.app.running:
            # Left on a card or a pair, the pointer would show the next player what was studied.
            self.app.park_pointer(layout_for(self.app.metrics, self.app.size).prompt)

    def back(self) -> None:
        if not self.cancel():
            self._open_menu()

    def _open_menu(self) -> None:
        app, session = self.app, self.session
        buttons = [Screen.SETTINGS.button(app), Button("keys", partial(routes.toggle_help, app))]
        seat = self.seat or self.due()
        if seat in session.people and seat and not session.game.outcome:
            number = None if self.hot_seat else turns.last_own_turn(session, seat)
            if number is not None:
                back = partial(self._go_on, turns.take_back(session, number), back=True)
                buttons.append(self._asking("take_back", Phrase("ask.take_back"), back))
            resign = partial(self.decide, Action(Verb.RESIGN, seat=seat))
            buttons.append(self._asking("resign", Phrase("ask.resign", seat=seat), resign))
        key = "save_and_leave" if session.people else "home"
        leave = Button(key, partial(routes.leave_game, app))
        app.stack.open(MenuScene(app, [*buttons, leave]))

    def _asking(self, key: str, question: Phrase, act: Callable[[], None]) -> Button:
        dialog = Dialog(self.app, f"button.{key}", question, Button(key, act, tone=Tone.RED))
        return Button(key, partial(self.app.stack.open, dialog))
