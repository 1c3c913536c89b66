"""A game in play, seen from one seat. It shows what the runner holds, and passes clicks on."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import pygame

from engine import Action, Event, Phase, Phrase, Seat, Verb
from engine.coach import Hint
from game.app import App
from game.campaign.cases import case_of
from game.scenes import rated, routes
from game.scenes.dialogs import Dialog
from game.scenes.parts.chooser import Chooser
from game.scenes.parts.open_table import OpenTableChooser
from game.scenes.parts.tabletop import Tabletop
from game.scenes.play.case import CasePanel
from game.scenes.play.extras import Extras
from game.scenes.play.menu import open_menu
from game.scenes.play.notes import NotesScene
from game.scenes.play.opening import opening_tip, wants_opening_tip
from game.scenes.play.peek import Peek
from game.scenes.play.remarks import Remarks
from game.scenes.routes import Screen
from game.scenes.scene import Scene
from game.session import curtains, tasks, turns
from game.session.jobs import Job
from game.session.runner import Runner
from game.session.seats import Remote
from game.session.session import Player, Session
from game.table.layout import layout_for
from game.table.narration import ANSWERS, ghost_warning, tell
from game.table.panels.advice import HintNote
from game.table.panels.promptbar import Bar
from game.table.panels.side import Aside
from game.table.view import View
from game.ui.buttons import Button, Tone
from game.ui.page import Page


class PlayScene(Scene):
    """`seat` is whose view it shows: None for the view that two people share."""

    def __init__(
        self,
        app: App,
        session: Session,
        seat: Seat | None,
        remote: Remote | None = None,
        extras: Extras | None = None,
    ) -> None:
        super().__init__(app)
        self.seat = seat
        self.runner = Runner(session, seat, self.jobs, app.keep, remote)
        start = self.runner.last_seen
        if case := case_of(session):
            extras = CasePanel(app, case, self.runner, self._acted_out)
        self._extras = extras or Extras()
        self.table = Tabletop(app, self, View.of(session, start, seat), self._extras.make_room)
        chooser = OpenTableChooser if session.open_table else Chooser
        self.chooser = chooser(self.table, self.runner, self, self._write_notes)
        self._peek = Peek(app, self.runner)
        self.parts = self.table, Remarks(self.table), self.chooser, self._peek, self._extras
        self._news = curtains.news(session) if seat is Seat.INVESTIGATOR else None
        self._hint: Job[Hint] | None = None
        self._note: HintNote | None = None
        self._paused = False
        self._new_alpha = start.table.turn <= 1 and wants_opening_tip(
            session, app.storage.statistics()
        )
        if any(player.level for player in session.players.values()):
            app.worker.warm_up()
        if start.number == 0 and start.table.phase is not Phase.DRAFT:
            self.table.animator.deal()
        self._show()

    @property
    def session(self) -> Session:
        """The game as it stands."""
        return self.runner.session

    @property
    def deciding(self) -> bool:
        """Whether the next decision is the viewer's."""
        return self.runner.viewer_is_due and not turns.ending_turn(self.session)

    def _acted_out(self) -> View:
        return replace(self.table.view, public=self.table.position)

    def _show(self, *, back: bool = False, leaving: bool = False) -> None:
        """Act out what has changed, or cut `back` to it."""
        session, shown = self.session, turns.shown(self.session)
        if self._hint:
            self._hint.cancel()
        self._hint = self._note = None
        self.private = session.hot_seat and self.seat is Seat.ALPHA and not session.game.outcome
        # The next player is the one to see their turn begin.
        view = View.of(session, turns.before_handover(shown) if leaving else shown, self.seat)
        (self.table.cut if back else self.table.show)(view)
        self._light_tray()
        self._tip = opening_tip(view.table) if self._new_alpha and self.deciding else None
        if self._tip:
            self.chooser.suggestion = self._tip.action

    def _light_tray(self) -> None:
        self.table.due = due = self.runner.due
        self.table.thinking = bool(due and self.session.players[due].level) and not self._paused

    def decide(self, action: Action) -> None:
        """Play a legal action."""
        if rated.overtaken(self.app, self.session):
            return
        self.runner.decide(action)
        self._news = None
        if self.runner.replying:
            routes.take_seats(self.app, self.session)
        else:
            self._show()

    def update(self, seconds: float) -> bool:
        changed = super().update(seconds)
        players = self.session.players
        # An AI's pause begins only when the last move has been acted out.
        if not self._paused and self.runner.update(0 if self.busy else seconds):
            self._show()
            self._tell_of_stand_in(players)
            return True
        self._light_tray()
        if self.busy:
            return changed
        if end_screen := self._extras.end_screen():
            self.app.stack.go(end_screen)
        elif outcome := self.session.game.outcome:
            Screen.RESULT.go(self.app, self.session, outcome)
        elif self._ends_by_itself:
            self._end_turn()
            return True
        elif self.runner.changes_hands:
            routes.take_seats(self.app, self.session)
        elif self._hint and self._hint.running and self._hint.ready():
            if hint := self._hint.answer:
                self._note = HintNote(hint, self.table.view.table.deck, partial(self._mark, hint))
            changed = True
        return changed

    def _tell_of_stand_in(self, before: Mapping[Seat, Player]) -> None:
        for seat, player in self.session.players.items():
            if player.level is not before[seat].level:
                old, new = (Phrase(f"level.{each.level}") for each in (before[seat], player))
                routes.tell(self.app, "stand_in.title", Phrase("stand_in.text", old=old, new=new))

    @property
    def _ends_by_itself(self) -> bool:
        """An open table has no screen to hand over, so it waits only if there is a warning."""
        session = self.session
        return bool(session.open_table and turns.ending_turn(session) and not self._end_warning())

    def _end_warning(self) -> Phrase | None:
        """Why the viewer should think before ending the turn."""
        view = self.table.view
        if danger := self.chooser.danger():
            return danger.words
        if self.session.open_table and turns.ghost_waits(self.session):
            return Phrase("open_table.ghost")
        return ghost_warning(view.table, view.wolves)

    def bar(self, page: Page) -> Bar:
        """What the prompt holds."""
        runner, due = self.runner, self.runner.due
        if self.deciding:
            bar = self.chooser.bar(page)
            untouched = not (self.session.choice or bar.warning or page.dragged)
            if self._tip and untouched and not self._hint:
                return replace(bar, hint=self._tip.words)
            return replace(bar, hint=tell(self._news)) if self._news and untouched else bar
        if runner.viewer_is_due:
            warning = self._end_warning()
            told = (tell(each) for each in self._latest_events() if each.kind in ANSWERS)
            answer = next(told, None)
            usual = Phrase("aid.end_turn" if runner.can_undo else "aid.end_final")
            end = Button("end_turn", self._end_turn, tone=Tone.of(due), hotkey=pygame.K_e)
            order = Phrase("prompt.who", seat=due, order=Phrase("order.end_turn"))
            if self.chooser.danger():
                order = Phrase("order.end_anyway")
            if warning and answer:
                warning = Phrase("warning.answered", answer=answer, warning=warning)
            return Bar(due, order, warning or answer or usual, (end,), bool(warning))
        if due is None:
            return Bar(None, Phrase("illegal.over"))
        order = Phrase("order.paused" if self._paused else "order.wait", seat=due)
        if remote := runner.remote:
            return Bar(due, remote.order() or order, remote.status())
        return Bar(due, order, None)

    def _latest_events(self) -> list[Event]:
        public = self.table.view.public
        lifted = public.previous and public.action and public.action.verb is Verb.LIFT
        return [*(public.previous.events if lifted and public.previous else ()), *public.events]

    def _end_turn(self) -> None:
        if rated.overtaken(self.app, self.session):
            return
        self.runner.end_turn()
        self._show(leaving=self.session.hot_seat and not self.session.open_table)

    def _undo(self) -> None:
        self.runner.undo()
        self._show(back=True)

    def _take_back(self, number: int) -> None:
        self.runner.take_back(number)
        self._show(back=True)

    def tools(self) -> list[Button]:
        """The four buttons in the corner."""
        if not self.session.people:
            second = Button("resume" if self._paused else "pause", self._pause, hotkey=pygame.K_p)
        elif self.session.rated:
            why = partial(routes.tell, self.app, "rated.title", Phrase("rated.no_help"))
            second = Button("rated", why, Phrase("rated.label"), Tone.DIM, hotkey=pygame.K_h)
        elif self.session.solo:
            waiting = self._hint is not None and self._hint.running
            label = Phrase("button.hint_coming" if waiting else "button.hint")
            able = self.deciding and not waiting
            second = Button("hint", self._ask_hint, label, enabled=able, hotkey=pygame.K_h)
        elif self.seat is None:
            second = self._peek.button()
        else:
            second = self._extras.tool() or routes.help_button(self.app)
        undo = Button("undo", self._undo, enabled=self.runner.can_undo, hotkey=pygame.K_z)
        menu = Button("menu", self._open_menu, hotkey=pygame.K_m)
        return [undo, second, self.table.rules_button(), menu]

    def _pause(self) -> None:
        self._paused = not self._paused
        self._light_tray()

    def _mark(self, hint: Hint) -> None:
        self.chooser.suggestion = hint.action

    def _ask_hint(self) -> None:
        """The first press brings a nudge, and the second the move."""
        if self._note:
            self._note.reveal()
        elif self._extras.help_costs():
            anyway = Button("hint", self._start_hint, tone=Tone.RED)
            self.app.stack.open(
                Dialog(self.app, "button.hint", Phrase("campaign.hint_costs"), anyway)
            )
        else:
            self._start_hint()

    def _start_hint(self) -> None:
        self.runner.keep(replace(self.session, hinted=True))
        self._hint = self.jobs.start(tasks.hint, self.table.view.game, self.session.seed)

    def aside(self) -> Aside | None:
        """The hint, once it has come."""
        if self._note is None:
            return None
        take = partial(self.chooser.take, self._note.hint.action)
        return self._note.aside(Button("follow_hint", take, tone=Tone.SUGGESTED))

    def _write_notes(self) -> None:
        self.app.stack.open(NotesScene(self.app, self.session.notes, self.chooser.note))

    def leave(self) -> None:
        super().leave()
        if self.session.hot_seat and self.seat and self.app.running:
            # Left on a card or a pair, the pointer would show the next player what was studied.
            self.app.park_pointer(layout_for(self.app.metrics, self.app.size).prompt)

    def back(self) -> None:
        if not self.cancel():
            self._open_menu()

    def _open_menu(self) -> None:
        open_menu(self.app, self.runner, self.decide, self._take_back, self._extras)
