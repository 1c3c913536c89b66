"""The two logs of a match as one side holds them, and all that follows from them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from engine import Game, Problem, PublicGame, Seat
from game.remote.commitments import Shares
from game.remote.keys import digest
from game.remote.messages import (
    Friend,
    GoesOn,
    Leave,
    Link,
    Log,
    LogEntry,
    Refuse,
    Resign,
    Reveal,
    Signed,
    identity,
)
from game.remote.replay import Breach, Fault, Replay, checked_game
from game.remote.terms import Terms


class Stage(StrEnum):
    """Where a match stands."""

    INVITING = "inviting"
    STARTING = "starting"
    """The invitation is accepted, and the host's computer has yet to answer."""
    PLAYING = "playing"
    ENDING = "ending"
    """Somebody has resigned, and the Alpha's computer has yet to reveal the wolves."""
    FINISHED = "finished"
    LEFT = "left"
    TAKEN = "taken"
    """The seat went to somebody else."""
    STOPPED = "stopped"
    """One side refused the other's log."""

    @property
    def over(self) -> bool:
        return self in (Stage.FINISHED, Stage.LEFT, Stage.TAKEN, Stage.STOPPED)


@dataclass(frozen=True)
class Logs:
    """An immutable value. A method that returns a new one has checked it, or raises `Breach`."""

    terms: Terms
    key: bytes
    mine: Log
    their_key: bytes = b""
    theirs: Log | None = None
    replay: Replay | None = None
    checked: Game | None = None

    @property
    def stage(self) -> Stage:
        if self.checked and self.checked.outcome:
            return Stage.FINISHED
        if self._either(Refuse):
            return Stage.STOPPED
        if self.theirs and not self.replay:
            return Stage.TAKEN
        if self._either(Leave):
            return Stage.LEFT
        if not self.replay:
            return Stage.INVITING
        if not self.replay.game:
            return Stage.STARTING
        return Stage.ENDING if self._either(Resign) else Stage.PLAYING

    def known(self, public: PublicGame, shares: Shares) -> Game | PublicGame:
        """A position of this game, with the wolves if this side is the Alpha."""
        if not self.replay or self.terms.seat is Seat.INVESTIGATOR:
            return public
        return Game(public, self.replay.wolves(shares.bits), public.turned_up())

    def would_seat(self, part: Signed, own: Log | None, *, rematch: bool) -> bool:
        """Whether a log asks for the free seat of this very game. `own` came in the same letter.

        One that has been withdrawn leaves the seat free, unless nobody else could take it.
        """
        log = part.body
        if self.theirs or not isinstance(log, Log):
            return False
        if chosen := own and own.first(Friend):
            return chosen.identity == identity(part.key, log.hello)
        if self.mine.entries or (log.first(Leave) and not rematch) or not self._may_play(log):
            return False
        try:
            return Terms.of(log.hello) == self.terms.swapped()
        except Problem:
            return False

    def merged(self, part: Signed, own: Log | None) -> Logs:
        """With the longer copy of each log."""
        mine, theirs, log = self.mine, self.theirs, part.body
        if not isinstance(log, Log):
            raise Breach(Fault.UNREADABLE)
        if own and not mine.extends(own):
            if not own.extends(mine):
                raise Breach(Fault.COPIED)
            mine = own
        if not theirs or not theirs.extends(log):
            if theirs and not log.extends(theirs):
                raise Breach(Fault.REWRITTEN)
            theirs = log
        if not mine.entries:
            mine = mine.adding(Friend(identity(part.key, log.hello)))
        if mine is self.mine and theirs is self.theirs:
            return self
        return replace(self, mine=mine, their_key=part.key, theirs=theirs)._read()

    def adding(self, entry: LogEntry) -> Logs:
        return replace(self, mine=self.mine.adding(entry))._read()

    def due(self, shares: Shares) -> LogEntry | None:
        """What this computer says by itself. Never a decision, however forced it is."""
        replay, seat = self.replay, self.terms.seat
        if not replay or not self.theirs or self._either(Refuse, Reveal):
            return None
        game = replay.game and self.known(replay.game, shares)
        reveal = Reveal(shares.bits, len(self.theirs.entries))
        if self._either(Resign, Leave):
            return reveal if isinstance(game, Game) else None
        if replay.owed(seat) is Link:
            return Link(shares.chain[len(replay.chains[seat])])
        if replay.owed(seat) is GoesOn and isinstance(game, Game) and replay.pending:
            return reveal if game.play(replay.pending).outcome else GoesOn()
        return None

    def _either(self, *kinds: type[LogEntry]) -> bool:
        return any(log.first(kind) for log in (self.mine, self.theirs) if log for kind in kinds)

    def _may_play(self, log: Log) -> bool:
        """Whether the other log has chosen this side, or has yet to choose."""
        return log.first(Friend) in (None, Friend(identity(self.key, self.mine.hello)))

    def _read(self) -> Logs:
        mine, theirs, terms = self.mine, self.theirs, self.terms
        if not theirs or not self._may_play(theirs):
            return replace(self, replay=None)
        both = {seat: mine if seat is terms.seat else theirs for seat in Seat}
        if both[Seat.INVESTIGATOR].first(Reveal):
            raise Breach(Fault.UNREADABLE)
        players = sorted([identity(self.key, mine.hello), identity(self.their_key, theirs.hello)])
        chains = {seat: (log.hello.chain,) for seat, log in both.items()}
        start = Replay(digest("game", *players), terms.deck, terms.draft, chains)
        logs = replace(self, replay=(self.replay or start).following(both))
        if not self.checked and (reveal := both[Seat.ALPHA].first(Reveal)):
            return replace(logs, checked=checked_game(start, both, reveal))
        return logs
