"""One side of an online game. It writes its own log and checks the friend's, with no network."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from nacl.exceptions import CryptoError
from nacl.public import Box
from nacl.signing import SigningKey, VerifyKey

from engine import Action, Game, Illegal, Phrase, Problem, PublicGame, Seat, Verb
from game.remote.commitments import Shares
from game.remote.keys import Room, digest
from game.remote.messages import (
    MAX_ACTIONS,
    MAX_PHRASES,
    Act,
    Entry,
    Friend,
    GoesOn,
    Heartbeat,
    Leave,
    Link,
    Log,
    Refuse,
    Rematch,
    Resign,
    Reveal,
    Say,
    SetPhrase,
    Signed,
    identity,
    sign,
    verify,
    write_letter,
)
from game.remote.replay import Breach, Fault, Replay, checked_game
from game.remote.store import MatchFile
from game.remote.terms import Terms, plain_name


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
class _Logs:
    """The two logs, and what follows from them."""

    mine: Log
    theirs: Log | None = None
    their_key: bytes = b""
    replay: Replay | None = None
    checked: Game | None = None

    def either(self, kind: type[Entry]) -> bool:
        return bool(self.mine.first(kind) or (self.theirs and self.theirs.first(kind)))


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
        self._identity = identity(mine.key, mine.body.hello)
        self._logs = _Logs(mine.body)
        if theirs and isinstance(theirs.body, Log):
            try:
                self._logs = self._read(_Logs(mine.body, theirs.body, theirs.key))
            except Breach:
                raise Problem("online.other_version_saved") from None

    @classmethod
    def begin(
        cls,
        room: Room,
        terms: Terms,
        name: str,
        save: Callable[[MatchFile], None],
        **details: Any,
    ) -> Match:
        """A match that gives the other seat to the first who fits it. It is not yet saved."""
        seed = secrets.token_bytes(32)
        log = sign(_signing_key(seed), Log(terms.hello(name, Shares(seed))))
        return cls(MatchFile(room=room.secret, seed=seed, mine=log.data, **details), save)

    # What this side knows.

    @property
    def seat(self) -> Seat:
        return self.terms.seat

    @property
    def key(self) -> bytes:
        return bytes(self._key.verify_key)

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
        return dict(sorted((each.seat, name) for each in hellos if (name := plain_name(each.name))))

    @property
    def stage(self) -> Stage:
        logs = self._logs
        if logs.checked and logs.checked.outcome:
            return Stage.FINISHED
        if logs.either(Refuse):
            return Stage.STOPPED
        if logs.theirs and not logs.replay:
            return Stage.TAKEN
        if logs.either(Leave):
            return Stage.LEFT
        if not logs.replay:
            return Stage.INVITING
        if not logs.replay.game:
            return Stage.STARTING
        return Stage.ENDING if logs.either(Resign) else Stage.PLAYING

    @property
    def game(self) -> Game | PublicGame | None:
        """As much as this seat may know. None until the cards are drawn."""
        return self._logs.checked or self._known(self._logs)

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
    def delivered(self) -> bool:
        """Whether the friend's computer holds all that this side has said."""
        return bool(self.theirs) and self.file.delivered >= len(self.mine.entries)

    @property
    def trouble(self) -> Phrase | None:
        """Why the game cannot go on, if that is no player's choice."""
        if self.stage is Stage.TAKEN:
            return Phrase("online.taken")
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
        """Give the game up with no winner, or withdraw an invitation."""
        self._add(Leave(), allowed=not self.stage.over)

    def say(self, phrase: SetPhrase) -> None:
        if len(self.mine.phrases()) >= MAX_PHRASES:
            raise Problem("online.too_many_phrases", limit=MAX_PHRASES)
        self._add(Say(phrase), allowed=self.theirs is not None)

    def ask_for_rematch(self) -> None:
        if not self.mine.first(Rematch):
            self._add(Rematch(), allowed=self.stage is Stage.FINISHED)

    def keep(self, **private: Any) -> None:
        """Save the match, with values that are never sent."""
        self._store(replace(self.file, private={**self.file.private, **private}))

    # Letters.

    def letter(self) -> bytes:
        """Both logs. The friend's shows what has arrived, and makes good an old backup."""
        held = filter(None, (self.file.mine, self.file.theirs))
        return write_letter(self.room, (Signed(data, None) for data in held))

    def heartbeat(self, stamp: int, *, here: bool) -> bytes:
        held = len(self.theirs.entries) if self.theirs else 0
        return write_letter(self.room, [sign(self._key, Heartbeat(stamp, here, held))])

    def acknowledged(self, held: int) -> None:
        """Note how many of this side's entries the friend holds."""
        if (held := min(held, len(self.mine.entries))) > self.file.delivered:
            self._store(replace(self.file, delivered=held))

    def receive(self, letter: list[Signed]) -> None:
        """Take in what is new in a letter. What is old, or a stranger's, changes nothing."""
        own = next((part.body for part in letter if part.key == self.key), None)
        own = own if isinstance(own, Log) else None
        for part in letter:
            if part.key == self.key or isinstance(part.body, Heartbeat):
                continue
            if part.key == self.their_key or not self.theirs:
                self.other_version = not part.same_version
            if part.key == self.their_key or (not self.theirs and self._fits(part, own)):
                # Only a letter that the friend began says what the friend holds.
                self._take(part, own, len(own.entries) if own and part is letter[0] else 0)

    def _fits(self, part: Signed, own: Log | None) -> bool:
        """Whether a log asks for the other seat of this very game."""
        log = part.body
        if not isinstance(log, Log):
            return False
        if chosen := own and own.first(Friend):
            return chosen.identity == identity(part.key, log.hello)
        if self.mine.entries or log.first(Friend) not in (None, Friend(self._identity)):
            return False
        try:
            return not log.first(Leave) and Terms.of(log.hello) == self.terms.swapped()
        except Problem:
            return False

    def _take(self, part: Signed, own: Log | None, held: int) -> None:
        if self.stage is Stage.STOPPED or not part.same_version:
            return
        file = replace(self.file, delivered=max(self.file.delivered, held))
        try:
            logs = self._merged(part, own)
            if logs.theirs is not self.theirs:
                file = replace(file, theirs=part.data)
            if logs != self._logs or file != self.file:
                self._commit(logs, file)
        except Breach as breach:
            # A game that has been checked stands, whatever comes after. A stranger stops none.
            if self.theirs and not self.checked and self.stage is not Stage.TAKEN:
                refused = replace(self._logs, mine=self.mine.adding(Refuse()))
                self._write(refused, replace(self.file, fault=(breach.fault, breach.number)))

    def _merged(self, part: Signed, own: Log | None) -> _Logs:
        """The longer copy of each log. Raises `Breach` if two copies disagree."""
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
        return replace(self._logs, mine=mine, theirs=theirs, their_key=part.key)

    # Changing the logs.

    def _add(self, entry: Entry, *, allowed: bool = True) -> None:
        if not allowed:
            raise Problem("online.not_now")
        self._commit(replace(self._logs, mine=self.mine.adding(entry)), self.file)

    def _commit(self, logs: _Logs, file: MatchFile) -> None:
        logs = self._read(logs)
        while entry := next(iter(self._due(logs)), None):
            logs = self._read(replace(logs, mine=logs.mine.adding(entry)))
        self._write(logs, file)

    def _write(self, logs: _Logs, file: MatchFile) -> None:
        if logs.mine != self.mine or logs.theirs != self.theirs:
            file = replace(file, mine=sign(self._key, logs.mine).data, saved_at=datetime.now(UTC))
        self._store(file)
        self._logs = logs

    def _store(self, file: MatchFile) -> None:
        self._save(file)
        self.file = file

    def _read(self, logs: _Logs) -> _Logs:
        """Bring what follows from the logs up to date. Raises `Breach`."""
        mine, theirs = logs.mine, logs.theirs
        if not theirs:
            return logs
        if theirs.first(Friend) not in (None, Friend(self._identity)):
            return replace(logs, replay=None)
        both = dict(sorted({self.seat: mine, self.seat.opponent: theirs}.items()))
        if both[Seat.INVESTIGATOR].first(Reveal):
            raise Breach(Fault.UNREADABLE)
        identities = sorted([self._identity, identity(logs.their_key, theirs.hello)])
        chains = {seat: (log.hello.chain,) for seat, log in both.items()}
        start = Replay(digest("game", *identities), self.terms.deck, self.terms.draft, chains)
        logs = replace(logs, replay=(logs.replay or start).following(both))
        if not logs.checked and (reveal := both[Seat.ALPHA].first(Reveal)):
            return replace(logs, checked=checked_game(start, both, reveal))
        return logs

    def _due(self, logs: _Logs) -> Iterable[Entry]:
        """What this computer says by itself. Never a decision, however forced it is."""
        replay, theirs = logs.replay, logs.theirs
        if not replay or not theirs or logs.either(Refuse) or logs.either(Reveal):
            return
        game, owed = self._known(logs), replay.owed(self.seat)
        if logs.either(Resign) or logs.either(Leave):
            if isinstance(game, Game):
                yield Reveal(self._shares.bits, len(theirs.entries))
        elif owed is Link:
            yield Link(self._shares.chain[len(replay.chains[self.seat])])
        elif owed is GoesOn and isinstance(game, Game) and replay.pending:
            ended = game.play(replay.pending).outcome
            yield Reveal(self._shares.bits, len(theirs.entries)) if ended else GoesOn()

    def _known(self, logs: _Logs) -> Game | PublicGame | None:
        replay = logs.replay
        if not replay or not replay.game or self.seat is Seat.INVESTIGATOR:
            return replay.game if replay else None
        return Game(replay.game, replay.wolves(self._shares.bits), replay.game.turned_up())


def _signing_key(seed: bytes) -> SigningKey:
    return SigningKey(digest("signing", seed))
