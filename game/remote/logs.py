"""The two logs of a match as one side holds them, and all that follows from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from engine import Game, Problem, PublicGame, Seat
from game.remote.commitments import Shares
from game.remote.keys import digest
from game.remote.messages import (
    Act,
    Claim,
    Dispute,
    Friend,
    GoesOn,
    Leave,
    Link,
    Log,
    LogEntry,
    Refuse,
    Remarks,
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
    CLAIMED = "claimed"
    """The Investigator has taken the win from a silent Alpha, who has yet to reveal the wolves."""
    LEFT = "left"
    TAKEN = "taken"
    """The seat went to somebody else."""
    STOPPED = "stopped"
    """One side refused the other's log."""

    @property
    def over(self) -> bool:
        return self not in (Stage.INVITING, Stage.STARTING, Stage.PLAYING, Stage.ENDING)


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
    leaving_resigns: bool = True
    """False in a game begun with version 1, in which leaving gave no winner."""

    @cached_property
    def stage(self) -> Stage:
        if self.checked and self.checked.outcome:
            return Stage.FINISHED
        if self.mine.first(Claim):
            return Stage.CLAIMED
        if self._either(Refuse):
            return Stage.STOPPED
        if self.theirs and not self.replay and not self.mine.first(Leave):
            return Stage.TAKEN
        if self.replay and self.replay.game and self.loser(self._by_seat()):
            return Stage.ENDING
        if self._either(Leave):
            return Stage.LEFT
        if not self.replay:
            return Stage.INVITING
        if not self.replay.game:
            return Stage.STARTING
        return Stage.PLAYING

    def loser(self, logs: Mapping[Seat, Log]) -> Seat | None:
        """Who has given up, or kept the other waiting too long. The Alpha's resignation is first.

        Each side goes by its own clock: a claim that it has disputed is the friend's leaving.
        """
        for seat, log in logs.items():
            left = self.leaving_resigns and log.first(Leave) and log.first(Act)
            if left or log.first(Resign):
                return seat
        own, other = self.terms.seat, self.terms.seat.opponent
        if logs[other].first(Claim):
            return other if self.mine.first(Dispute) else own
        return other if logs[own].first(Claim) else None

    def owed_after(self, count: int) -> bool:
        """Whether the game waited for this side alone, after its first so many entries."""
        seat = self.terms.seat
        try:
            replay = self._start().following({**self._by_seat(), seat: self.mine.cut(count)})
        except Breach:
            return False
        return bool(replay.game and replay.owed(seat) and not replay.owed(seat.opponent))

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
            mine = Log(mine.hello, own.entries, mine.remarks)
        if own and mine.remarks.merged(own.remarks) != mine.remarks:
            mine = Log(mine.hello, mine.entries, mine.remarks.merged(own.remarks))
        if theirs and not (theirs.extends(log) or log.extends(theirs)):
            raise Breach(Fault.REWRITTEN)
        if not theirs or log.is_later_than(theirs):
            theirs = log
        if not mine.entries:
            mine = mine.adding(Friend(identity(part.key, log.hello)))
        if mine is self.mine and theirs is self.theirs:
            return self
        return replace(self, mine=mine, their_key=part.key, theirs=theirs)._read()

    def adding(self, entry: LogEntry) -> Logs:
        checked = None if isinstance(entry, Dispute) else self.checked
        return replace(self, mine=self.mine.adding(entry), checked=checked)._read()

    def remarking(self, remarks: Remarks) -> Logs:
        return replace(self, mine=Log(self.mine.hello, self.mine.entries, remarks))

    def due(self, shares: Shares) -> LogEntry | None:
        """What this computer says by itself. Never a decision, however forced it is."""
        replay, seat = self.replay, self.terms.seat
        if not replay or not self.theirs or self._either(Refuse, Reveal):
            return None
        game = replay.game and self.known(replay.game, shares)
        reveal = Reveal(shares.bits, len(self.theirs.entries))
        if self._either(Resign, Leave, Claim):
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

    def _by_seat(self) -> dict[Seat, Log]:
        theirs = self.theirs or self.mine
        return {seat: self.mine if seat is self.terms.seat else theirs for seat in Seat}

    def _start(self) -> Replay:
        both, seat = self._by_seat(), self.terms.seat
        keys = {seat: self.key, seat.opponent: self.their_key}
        players = sorted(identity(keys[each], log.hello) for each, log in both.items())
        chains = {each: (log.hello.chain,) for each, log in both.items()}
        return Replay(digest("game", *players), self.terms.deck, self.terms.draft, chains)

    def _read(self) -> Logs:
        if not self.theirs or not self._may_play(self.theirs):
            return replace(self, replay=None)
        both = self._by_seat()
        if both[Seat.INVESTIGATOR].first(Reveal):
            raise Breach(Fault.UNREADABLE)
        logs = replace(self, replay=(self.replay or self._start()).following(both))
        if not self.checked and (reveal := both[Seat.ALPHA].first(Reveal)):
            return replace(logs, checked=checked_game(self._start(), both, reveal, self.loser))
        return logs
