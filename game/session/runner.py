"""Runs a game in progress: asks the seats, plays their answers, and saves."""

from collections.abc import Callable
from dataclasses import replace

from engine import Action, Game, PublicGame, Seat
from game.session import curtains, turns
from game.session.choice import Choice
from game.session.jobs import Jobs
from game.session.seats import Computer, Occupant, Person, Remote
from game.session.session import Notes, Session


class Runner:
    """The one holder of the session, for as long as the screen shows one seat's view.

    `seat` is whose: None for the view that two people share. `save` gets each new session, and
    whether it must wait for the disk.
    """

    def __init__(
        self,
        session: Session,
        seat: Seat | None,
        jobs: Jobs,
        save: Callable[[Session, bool], None],
        remote: Remote | None = None,
    ) -> None:
        if remote:
            session = replace(session, settled=session.game.public.number)
        self.session, self.seat, self.remote, self._save = session, seat, remote, save
        self._person = Person()
        self._occupants: dict[Seat, Occupant] = dict.fromkeys(session.people, self._person)
        for each, player in session.players.items():
            if player.level:
                self._occupants[each] = Computer(player.level, session.seed, jobs)
            elif remote and each is session.elsewhere:
                self._occupants[each] = remote
        self.replying = session.hot_seat and seat is Seat.ALPHA and turns.awaits_reply(session)
        """Whether the Alpha is here only for a verdict or an answer in the Investigator's turn."""
        self.last_seen = (
            turns.shown(session) if self.replying else curtains.last_seen(session, seat)
        )
        """The position that the viewer had got to before sitting down."""
        self._go_on(session, session.choice)

    @property
    def due(self) -> Seat | None:
        """Who the game is waiting for."""
        return self.session.elsewhere if self._sent else turns.seat_due(self.session)

    @property
    def _sent(self) -> bool:
        return self.remote is not None and self.remote.waiting

    @property
    def changes_hands(self) -> bool:
        """Whether the screen must now show another view."""
        return curtains.viewer(self.session) is not self.seat

    @property
    def viewer_is_due(self) -> bool:
        """Whether the game waits for the person who is looking at it."""
        return self.due in self.session.people and not self.changes_hands

    @property
    def can_undo(self) -> bool:
        """Whether the viewer can take back their last decision."""
        able = bool(self.session.people) and not self._sent
        seats = [self.seat] if self.seat else Seat
        return able and any(turns.can_undo(self.session, seat) for seat in seats)

    def update(self, seconds: float) -> bool:
        """Ask each seat, and play the first answer. Returns whether there was one."""
        due = self.due
        for seat, occupant in self._occupants.items():
            answer = occupant.ask(self.session.known_to(seat), seat is due, seconds)
            if answer and isinstance(occupant, Computer):
                self.session = self.session.with_level(seat, occupant.level)
            if isinstance(answer, Action):
                self._play(answer)
            elif answer:
                self.set_game(answer)
            if answer:
                return True
        return False

    def decide(self, action: Action) -> None:
        """Pass on a click of the person here. Raises `Illegal`."""
        self._person.clicked = action
        self.update(0)

    def _play(self, action: Action) -> None:
        if turns.is_held_back(self.session, action):
            self._go_on(replace(self.session, held=action))
        elif self.remote:
            self._send(self.remote, action)
        else:
            self._go_on(turns.play(self.session, action))

    def _send(self, remote: Remote, action: Action) -> None:
        remote.tell(action)
        self.choose(None)
        self.update(0)

    def end_turn(self) -> None:
        """Make the turn final."""
        if self.remote and self.session.held:
            self._send(self.remote, self.session.held)
        else:
            self._go_on(turns.end_turn(self.session))

    def undo(self) -> None:
        """Take back the last decision."""
        self._go_on(turns.undo(self.session))

    def take_back(self, number: int) -> None:
        """Go back to the position after this many actions, as a practice game."""
        self._go_on(turns.take_back(self.session, number))

    def set_game(self, game: Game | PublicGame) -> None:
        """Take up a game that was settled somewhere else."""
        self._go_on(replace(self.session, game=game, held=None, settled=game.public.number))

    def choose(self, choice: Choice | None) -> None:
        """Hold a half-made choice. Only a vote's is worth saving."""
        before, self.session = self.session, replace(self.session, choice=choice)
        if self.session.picks != before.picks:
            self.keep(self.session)

    def note(self, notes: Notes) -> None:
        """Change the Investigator's notes. Typing must not wait for the disk."""
        self.keep(replace(self.session, notes=notes), wait=False)

    def keep(self, session: Session, *, wait: bool = True) -> None:
        """Take up a session in which the game stands as it did."""
        self.session = session
        if self.remote:
            self.remote.keep(session)
        # A game that is only watched would push a person's own out of "Continue".
        elif session.people or session.game.outcome:
            self._save(session, wait)

    def _go_on(self, session: Session, choice: Choice | None = None) -> None:
        for occupant in self._occupants.values():
            occupant.reset()
        session = turns.caught_up(session, *([self.seat] if self.seat else Seat))
        self.keep(replace(session, choice=choice))
