"""One side of an online game. It writes its own log and checks the friend's, with no network."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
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
    Act,
    Heartbeat,
    Leave,
    Log,
    LogEntry,
    Refuse,
    Rematch,
    Resign,
    Say,
    SetPhrase,
    Signed,
    sign,
    verify,
    write_letter,
)
from game.remote.replay import Breach
from game.remote.store import MatchFile
from game.remote.terms import NAME_LIMIT, Terms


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
        self._logs = Logs(self.terms, mine.key, mine.body)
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
        **details: Any,
    ) -> Match:
        """A match that gives the other seat to the first who fits it."""
        seed = secrets.token_bytes(32)
        log = sign(_signing_key(seed), Log(terms.hello(name, Shares(seed))))
        file = MatchFile(room=room.secret, seed=seed, mine=log.data, **details)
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
    def delivered(self) -> bool:
        """Whether the friend's computer holds all that this side has said."""
        return bool(self.theirs) and self.file.delivered >= len(self.mine.entries)

    @property
    def rematch_offered(self) -> bool:
        """Whether the friend has asked for a rematch, and this side has yet to."""
        return bool(self.theirs and self.theirs.first(Rematch) and not self.mine.first(Rematch))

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
        """Hold values that are never sent. They are saved with the next change, or by `flush`."""
        self.file = replace(self.file, private={**self.file.private, **private})

    def flush(self) -> None:
        """Save what is held but was not worth a wait for the disk."""
        if self.file is not self._written:
            self._store(self.file)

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
            self.file = replace(self.file, delivered=held)

    def receive(self, letter: list[Signed]) -> None:
        """Take in what is new in a letter. What is old, or a stranger's, changes nothing."""
        own = next((part.body for part in letter if part.key == self.key), None)
        own, rematch = own if isinstance(own, Log) else None, not self.file.code
        for part in letter:
            if part.key == self.key or isinstance(part.body, Heartbeat):
                continue
            if part.key == self.their_key or not self.theirs:
                self.other_version = not part.same_version
            if part.key == self.their_key or self._logs.would_seat(part, own, rematch=rematch):
                self._take(part, own)
                # Only a letter that the friend began says what the friend holds.
                if own and part is letter[0]:
                    self.acknowledged(len(own.entries))

    def _take(self, part: Signed, own: Log | None) -> None:
        if self.stage is Stage.STOPPED or not part.same_version:
            return
        try:
            logs = self._logs.merged(part, own)
        except Breach as breach:
            # A game that has been checked stands, whatever comes after. A stranger stops none.
            if self.theirs and not self.checked and self.stage is not Stage.TAKEN:
                self._commit(self._logs.adding(Refuse()), fault=(breach.fault, breach.number))
        else:
            if logs is not self._logs:
                theirs = self.file.theirs if logs.theirs is self.theirs else part.data
                self._commit(logs, theirs=theirs)

    def _add(self, entry: LogEntry, *, allowed: bool = True) -> None:
        if not allowed:
            raise Problem("online.not_now")
        self._commit(self._logs.adding(entry))

    def _commit(self, logs: Logs, **changes: Any) -> None:
        while entry := logs.due(self._shares):
            logs = logs.adding(entry)
        mine = sign(self._key, logs.mine).data
        self._store(replace(self.file, mine=mine, saved_at=datetime.now(UTC), **changes))
        self._logs = logs

    def _store(self, file: MatchFile) -> None:
        self._save(file)
        self.file = self._written = file


def _signing_key(seed: bytes) -> SigningKey:
    return SigningKey(digest("signing", seed))
