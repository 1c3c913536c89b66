"""One side of an online game. It writes its own log and checks the friend's, with no network."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from nacl.exceptions import CryptoError
from nacl.public import Box
from nacl.signing import SigningKey, VerifyKey

from engine import Action, Game, Illegal, Phrase, Problem, PublicGame, Seat, Verb
from engine.text import clean_name
from game.remote.commitments import Shares
from game.remote.keys import Room, digest
from game.remote.logs import Logs, Stage
from game.remote.messages import (
    MAX_ACTIONS,
    MAX_PHRASES,
    MAX_REMATCH_CHANGES,
    PROTOCOL,
    Act,
    Claim,
    Dispute,
    Friend,
    Heartbeat,
    Leave,
    Log,
    LogEntry,
    Refuse,
    Remarks,
    Resign,
    SetPhrase,
    Signed,
    sign,
    verify,
    write_letter,
)
from game.remote.replay import Breach
from game.remote.store import MatchFile
from game.remote.terms import NAME_LIMIT, Terms

CLAIM_AFTER = timedelta(days=3)
# Two honest clocks may drift apart, or be put right, while a side waits.
_CLOCK_SLACK = timedelta(hours=2)
_LONG_AGO = 0


def now() -> datetime:
    """This computer's time. It is compared only with times that this computer noted."""
    return datetime.now(UTC)


class Match:
    """Every change is saved before it takes effect, so nothing unsaved can be sent.

    A method that changes it raises `Problem` if it cannot, and then nothing has changed.
    """

    def __init__(self, file: MatchFile, save: Callable[[MatchFile], None]) -> None:
        """Raises `Problem` if the file's logs cannot be used."""
        self.file = file
        self.room = Room(file.room)
        self.other_version = False
        """Whether the friend's last word came from a release that this one cannot play with."""
        self._save = save
        self._key = _signing_key(file.seed)
        self._shares = Shares(file.seed)
        mine, theirs = verify(file.mine), verify(file.theirs)
        if not mine or not isinstance(mine.body, Log):
            raise Problem("online.other_version_saved")
        self.terms = Terms.of(mine.body.hello)
        self.friend_upgraded = bool(theirs and theirs.same_version)
        """Whether the friend has ever written in this release's version."""
        self._logs = Logs(self.terms, mine.key, mine.body, leaving_resigns=file.protocol > 1)
        self._written = file
        try:
            self._logs = self._logs.merged(theirs, None) if theirs else self._logs
        except Breach:
            raise Problem("online.other_version_saved") from None

    @classmethod
    def begin(
        cls,
        room: Room,
        terms: Terms,
        name: str,
        save: Callable[[MatchFile], None],
        seed: bytes = b"",
        offer: Signed | None = None,
        **details: Any,
    ) -> Match:
        """A match that accepts an offer or, with none, seats the first who fits it."""
        seed = seed or secrets.token_bytes(32)
        log = sign(_signing_key(seed), Log(terms.hello(name, Shares(seed))))
        file = MatchFile(room=room.secret, seed=seed, mine=log.data, protocol=PROTOCOL, **details)
        if offer:  # One save, so that a crash cannot leave a guest without a host.
            unsaved = cls(file, lambda _file: None)
            unsaved.receive([offer])
            file = unsaved.file
        save(file)
        return cls(file, save)

    # What this side knows.

    @property
    def seat(self) -> Seat:
        return self.terms.seat

    @property
    def key(self) -> bytes:
        return self._logs.key

    @property
    def mine(self) -> Log:
        return self._logs.mine

    @property
    def theirs(self) -> Log | None:
        return self._logs.theirs

    @property
    def their_key(self) -> bytes:
        return self._logs.their_key

    @property
    def names(self) -> dict[Seat, str]:
        """The names that were given, the Alpha's first."""
        hellos = [log.hello for log in (self.mine, self.theirs) if log]
        names = ((each.seat, clean_name(each.name, NAME_LIMIT)) for each in hellos)
        return {seat: name for seat, name in sorted(names) if name}

    @property
    def stage(self) -> Stage:
        return self._logs.stage

    @property
    def game(self) -> Game | PublicGame | None:
        """As much as this seat may know. None until the cards are drawn."""
        logs = self._logs
        public = logs.replay.game if logs.replay else None
        return logs.checked or (logs.known(public, self._shares) if public else None)

    @property
    def shown(self) -> Game | PublicGame | None:
        """The game, with as much of a pending action as is sure to happen."""
        logs = self._logs
        begun = logs.replay.begun if logs.replay and not logs.checked else None
        return logs.known(begun, self._shares) if begun else self.game

    @property
    def checked(self) -> Game | None:
        """The whole game, once it has been replayed with the wolves that the Alpha revealed."""
        return self._logs.checked

    @property
    def pending(self) -> Action | None:
        """An action that is not yet in `game`, for want of the other computer's reply."""
        replay = self._logs.replay
        return replay.pending if replay and self.stage is Stage.PLAYING else None

    @property
    def my_turn(self) -> bool:
        replay = self._logs.replay
        return bool(replay and self.stage is Stage.PLAYING and replay.owed(self.seat) is Act)

    @property
    def withdrawn(self) -> bool:
        """Whether this side accepted, and took that back before the host's computer answered."""
        seated = self.theirs and self.theirs.first(Friend) and self._logs.replay
        return bool(self.file.invited and self.mine.first(Leave) and not seated)

    @property
    def winner(self) -> Seat | None:
        """Known too while the wolves are awaited, which may yet show an earlier ending."""
        logs, seat = self._logs, self.seat
        if logs.checked and logs.checked.outcome:
            return logs.checked.outcome.winner
        if self.stage is Stage.CLAIMED:
            return seat
        if self.stage is Stage.ENDING and self.theirs:
            loser = logs.loser({seat: self.mine, seat.opponent: self.theirs})
            return loser and loser.opponent
        return None

    @property
    def delivered(self) -> bool:
        """Whether the friend's computer holds all of this side's entries."""
        return bool(self.theirs) and self.file.delivered >= len(self.mine.entries)

    @property
    def all_heard(self) -> bool:
        """Whether it holds the remarks too."""
        return self.delivered and self.file.remarks_delivered >= self.mine.remarks.count

    @property
    def waited(self) -> timedelta:
        """How long the friend has owed a move, since this side's last was handed over."""
        replay, since = self._logs.replay, self.file.handed_at
        owes = replay and replay.owed(self.seat.opponent) and not replay.owed(self.seat)
        return now() - since if since and owes and self.stage is Stage.PLAYING else timedelta()

    @property
    def rematch_offered(self) -> bool:
        """Whether the friend has asked for a rematch, and this side has yet to."""
        asked = self.theirs and self.theirs.wants_rematch and self.stage is Stage.FINISHED
        return bool(asked and not self.mine.wants_rematch and not self.file.rematch_played)

    @property
    def trouble(self) -> Phrase | None:
        """Why the game cannot go on, if that is no player's choice."""
        if self.stage is Stage.TAKEN:
            return Phrase("online.not_seated")
        if self.stage is Stage.STOPPED and self.file.fault:
            fault, number = self.file.fault
            return Phrase(f"online.fault.{fault}", number=number)
        if self.stage is Stage.STOPPED:
            return Phrase("online.refused")
        return Phrase("online.other_version") if self.other_version else None

    def next_room(self) -> Room:
        """The room for a rematch. Only the two players can work it out, whoever has the code."""
        try:
            theirs = VerifyKey(self.their_key).to_curve25519_public_key()
            shared = Box(self._key.to_curve25519_private_key(), theirs).shared_key()
        except CryptoError:
            raise Problem("online.not_now") from None
        return Room(digest("rematch", shared))

    # What this side does.

    def play(self, action: Action) -> None:
        """Raises `Illegal` too."""
        game = self.game
        if action == Action(Verb.RESIGN, seat=self.seat):
            self._add(Resign(), allowed=self.stage is Stage.PLAYING)
        elif not game or not self.my_turn or action.verb is Verb.RESIGN:
            raise Illegal("online.not_now")
        elif reason := game.objection(action):
            raise Illegal(reason.key, **reason.details)
        elif game.public.number >= MAX_ACTIONS:
            raise Problem("online.too_long", limit=MAX_ACTIONS)
        else:
            self._add(Act(str(action)))

    def resign(self) -> None:
        self.play(Action(Verb.RESIGN, seat=self.seat))

    def leave(self) -> None:
        """Call the game off. Once this side has seen the cards, that is resigning."""
        if self.game:
            self.resign()
        else:
            self._add(Leave(), allowed=not self.stage.over)

    def claim(self) -> None:
        """Take the win from a friend who has owed a move for days."""
        heard = len(self.theirs.entries) if self.theirs else 0
        self._add(Claim(heard), allowed=self.waited >= CLAIM_AFTER)

    def say(self, phrase: SetPhrase) -> None:
        old = self.mine.remarks
        if old.said >= MAX_PHRASES:
            raise Problem("online.too_many_phrases", limit=MAX_PHRASES)
        if not self.theirs:
            raise Problem("online.not_now")
        self._commit(self._logs.remarking(Remarks(old.said + 1, phrase, old.rematch)))

    def want_rematch(self, *, wanted: bool) -> None:
        old = self.mine.remarks
        if wanted == self.mine.wants_rematch:
            return
        if self.stage is not Stage.FINISHED or old.rematch >= MAX_REMATCH_CHANGES:
            raise Problem("online.not_now")
        self._commit(self._logs.remarking(Remarks(old.said, old.phrase, old.rematch + 1)))

    def note(self, **fields: Any) -> None:
        """Change fields of the file. They are saved with the next change, or by `flush`."""
        if any(getattr(self.file, name) != value for name, value in fields.items()):
            self.file = replace(self.file, **fields)

    def note_handed_over(self, *, anew: bool = False) -> None:
        """The friend could now have this side's last move, so the wait for theirs begins."""
        if anew or not self.file.handed_at:
            self.note(handed_at=now())

    def keep(self, **private: Any) -> None:
        """Hold values that are never sent. They are saved with the next change, or by `flush`."""
        self.file = replace(self.file, private={**self.file.private, **private})

    def flush(self) -> None:
        """Save what is held but was not worth a wait for the disk."""
        if self.file is not self._written:
            self._store(self.file)

    # Letters.

    def parts(self) -> list[Signed]:
        """Both logs. The friend's shows what has arrived, and makes good an old backup."""
        theirs = [Signed(self.file.theirs, self.theirs)] if self.theirs else []
        return [sign(self._key, self.mine), *theirs]

    def letter(self) -> bytes:
        return write_letter(self.room, self.parts())

    def heartbeat(self, run: int, number: int, *, here: bool) -> bytes:
        held = (len(self.theirs.entries), self.theirs.remarks.count) if self.theirs else (0, 0)
        return write_letter(self.room, [sign(self._key, Heartbeat(run, number, here, *held))])

    def acknowledged(self, held: int, remarks_held: int) -> None:
        """Note how many of this side's entries and remarks the friend holds."""
        file, mine = self.file, self.mine
        self.note(
            delivered=max(file.delivered, min(held, len(mine.entries))),
            remarks_delivered=max(file.remarks_delivered, min(remarks_held, mine.remarks.count)),
        )
        if self.delivered and self.stage is Stage.PLAYING:
            self.note_handed_over()

    def receive(self, letter: list[Signed]) -> None:
        """Take in what is new in a letter. What is old, or a stranger's, changes nothing."""
        own = next((part.body for part in letter if part.key == self.key), None)
        own, rematch = own if isinstance(own, Log) else None, not self.file.code
        for part in letter:
            if part.key == self.key or isinstance(part.body, Heartbeat):
                continue
            if part.key == self.their_key or not self.theirs:
                # A relay may still hold what the friend wrote before upgrading.
                stale = self.friend_upgraded and part.body is not None
                self.other_version = not part.same_version and not stale
            if part.key == self.their_key or self._logs.would_seat(part, own, rematch=rematch):
                self._take(part, own)
                # Only a letter that the friend began says what the friend holds.
                if own and part is letter[0] and self.mine.extends(own):
                    self.acknowledged(len(own.entries), own.remarks.count)

    def _take(self, part: Signed, own: Log | None) -> None:
        if self.stage is Stage.STOPPED or self.mine.first(Refuse):
            return
        if part.body is None and not part.same_version:
            return
        try:
            logs = self._logs.merged(part, own)
        except Breach as breach:
            # A game that has been checked stands, whatever comes after. A stranger stops none.
            if self.theirs and not self.checked and self._logs.replay:
                self._commit(self._logs.adding(Refuse()), fault=(breach.fault, breach.number))
            return
        taken = logs.theirs == part.body and (logs.theirs is not self.theirs or part.same_version)
        theirs = part.data if taken else self.file.theirs
        if logs is not self._logs or theirs != self.file.theirs:
            # When another copy of this side wrote an entry is not known.
            times = self._times(len(own.entries) if own else 0, _LONG_AGO)
            claim = logs.theirs.first(Claim) if logs.theirs else None
            if claim and not (self.theirs and self.theirs.first(Claim)):
                logs = logs if _is_due(claim, logs, times) else logs.adding(Dispute())
            self._commit(logs, theirs=theirs, times=times)
        self.friend_upgraded |= part.same_version

    def _times(self, count: int, fill: int) -> tuple[int, ...]:
        """When each of this side's entries was written, for at least so many."""
        file = self.file
        unknown = len(self.mine.entries) - len(file.times)
        times = (*file.times, *[int(file.saved_at.timestamp())] * unknown)
        return (*times, *[fill] * (count - len(times)))

    def _add(self, entry: LogEntry, *, allowed: bool = True) -> None:
        if not allowed:
            raise Problem("online.not_now")
        self._commit(self._logs.adding(entry))

    def _commit(self, logs: Logs, **changes: Any) -> None:
        while entry := logs.due(self._shares):
            logs = logs.adding(entry)
        moment, times = now(), changes.pop("times", self._times(0, _LONG_AGO))
        times += (int(moment.timestamp()),) * (len(logs.mine.entries) - len(times))
        if _moves_read(logs) != _moves_read(self._logs):
            changes["handed_at"] = None
        mine = sign(self._key, logs.mine).data
        self._store(replace(self.file, mine=mine, saved_at=moment, times=times, **changes))
        self._logs = logs

    def _store(self, file: MatchFile) -> None:
        self._save(file)
        self.file = self._written = file


def version_notice(file: MatchFile) -> tuple[bytes, bytes]:
    """For a game that this release cannot read: its key, and a letter that shows this version."""
    key = _signing_key(file.seed)
    beat = sign(key, Heartbeat(0, 0, here=False, held=0, remarks_held=0))
    return beat.key, write_letter(Room(file.room), [beat])


def _moves_read(logs: Logs) -> int:
    return sum(logs.replay.read.values()) if logs.replay else 0


def _is_due(claim: Claim, logs: Logs, times: tuple[int, ...]) -> bool:
    """Whether this side owed a move, and by its own clock was silent for long enough."""
    if not logs.replay or logs.mine.first(Resign) or logs.mine.first(Dispute):
        return True
    if not 0 < claim.heard <= len(times) or not logs.owed_after(claim.heard):
        return False
    answered = times[claim.heard] if claim.heard < len(times) else now().timestamp()
    return timedelta(seconds=answered - times[claim.heard - 1]) >= CLAIM_AFTER - _CLOCK_SLACK


def _signing_key(seed: bytes) -> SigningKey:
    return SigningKey(digest("signing", seed))
