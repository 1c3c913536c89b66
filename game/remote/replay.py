"""The game that two logs describe, with every entry checked. Both sides compute the same."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from engine import (
    Action,
    Card,
    Deck,
    Game,
    Illegal,
    Pair,
    Problem,
    PublicGame,
    Seat,
    Verb,
    read_action,
)
from engine.rules.effects import carry_out
from engine.rules.secret import first_ending
from game.remote.commitments import LINKS, commitment, draw_cards, draw_wolves
from game.remote.messages import (
    MAX_ACTIONS,
    Act,
    Claim,
    Friend,
    GoesOn,
    Leave,
    Link,
    Log,
    Move,
    Refuse,
    Resign,
    Reveal,
)


class Fault(StrEnum):
    """Why a game was stopped."""

    ANSWER = "answer"
    VERDICT = "verdict"
    KILL = "kill"
    GOES_ON = "goes_on"
    ENDED = "ended"
    WOLVES = "wolves"
    CARD = "card"
    REWRITTEN = "rewritten"
    """A restored backup that plays other moves looks just the same."""
    OUT_OF_TURN = "out_of_turn"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"
    COPIED = "copied"
    """Not the friend's doing: this side's own game went on from another copy of its file."""


class Breach(Exception):
    """A log breaks the rules or a commitment. `number` counts actions from 1."""

    def __init__(self, fault: Fault, number: int = 0) -> None:
        super().__init__(fault, number)
        self.fault = fault
        self.number = number


Loser = Callable[[Mapping[Seat, Log]], Seat | None]
"""Says who has lost a game that the rules have not ended."""

_LIES = {
    Verb.YES: Fault.ANSWER,
    Verb.NO: Fault.ANSWER,
    Verb.FAIL: Fault.VERDICT,
    Verb.KILL: Fault.KILL,
}


@dataclass(frozen=True)
class Replay:
    """How far the logs have been read, and what they have shown. It holds no secret."""

    game_id: bytes
    deck: Deck
    draft: bool
    chains: Mapping[Seat, tuple[bytes, ...]]
    """Each side's commitment, and then the links that it has shown."""
    read: Mapping[Seat, int] = field(default_factory=lambda: dict.fromkeys(Seat, 0))
    """How many of each side's moves have been read."""
    game: PublicGame | None = None
    pending: Action | None = None
    """An action that is made, but waits for the next card or for the Alpha's word."""

    def owed(self, seat: Seat) -> type[Move] | None:
        """What the game is waiting for from a seat."""
        if self.game is None or (self.pending and self.pending.verb is Verb.PLACE):
            return Link if len(self.chains[seat]) <= self._link_due else None
        if self.pending:
            return GoesOn if seat is Seat.ALPHA else None
        return Act if seat is self.game.table.to_move else None

    def following(self, logs: Mapping[Seat, Log]) -> Replay:
        """Read on to the end of logs that extend those read so far. Raises `Breach`."""
        moves = {seat: _moves(log) for seat, log in logs.items()}
        replay = self
        while unread := [seat for seat in Seat if replay.read[seat] < len(moves[seat])]:
            # An honest side writes only what is owed, so no move is ever left over.
            seat = next((seat for seat in unread if replay.owed(seat)), unread[0])
            replay = replay._after(seat, moves[seat][replay.read[seat]])
        return replay

    @cached_property
    def begun(self) -> PublicGame | None:
        """The position after the pending action, up to the first death that might end the game."""
        game, action = self.game, self.pending
        if not game or not action:
            return None
        events = carry_out(game.table, action).events
        endings = filter(None, (first_ending(events, wolves) for wolves in game.suspects))
        sure = tuple(events[: min((at for at, _ in endings), default=len(events)) + 1])
        return PublicGame(sure[-1].table, game.suspects, game, action, sure, game.number + 1)

    def wolves(self, bits: bytes) -> Pair:
        """The wolves that the Alpha's bits give, once the game has begun."""
        return draw_wolves(self.game_id, bits, self.chains[Seat.INVESTIGATOR][1])

    @property
    def _link_due(self) -> int:
        return self.game.number + 2 if self.game else 1

    def _after(self, seat: Seat, move: Move) -> Replay:
        replay = replace(self, read={**self.read, seat: self.read[seat] + 1})
        game, owed = self.game, self.owed(seat)
        if owed is type(move):
            match move:
                case Link(link):
                    return replay._linked(seat, link)
                case Act(text) if game:
                    return replay._acted(game, text)
                case GoesOn() if game and self.pending:
                    return replay._gone_on(game, self.pending)
        raise Breach(Fault.OUT_OF_TURN, game.number + 1 if game else 1)

    def _linked(self, seat: Seat, link: bytes) -> Replay:
        if commitment(link) != self.chains[seat][-1]:
            raise Breach(Fault.CARD)
        replay = replace(self, chains={**self.chains, seat: (*self.chains[seat], link)})
        if replay.owed(seat.opponent):
            return replay
        cards = draw_cards(self.game_id, [replay.chains[seat][-1] for seat in Seat])
        if self.game and self.pending:
            drawn = next(card for card in cards if card not in self.game.turned_up())
            return replay._gone_on(self.game, self.pending, drawn)
        if self.draft:
            return replace(replay, game=PublicGame.drafted(self.deck, cards[0]))
        return replace(replay, game=PublicGame.dealt(self.deck, cards))

    def _acted(self, game: PublicGame, text: str) -> Replay:
        try:
            action = read_action(text)
        except Problem:
            raise Breach(Fault.ILLEGAL, game.number + 1) from None
        if action.verb is Verb.RESIGN or game.number >= MAX_ACTIONS:
            raise Breach(Fault.ILLEGAL, game.number + 1)
        if reason := game.objection(action):
            lie = _LIES.get(action.verb) if reason.key == "illegal.no_pair" else None
            raise Breach(lie or Fault.ILLEGAL, game.number + 1)
        if action.verb is Verb.PLACE:
            if self._link_due <= LINKS:
                return replace(self, pending=action)
            last = next((card for card in Card if card not in game.turned_up()), None)
            return self._gone_on(game, action, last)
        # Whether to wait for the Alpha's word must follow from what is public.
        story = carry_out(game.table, action)
        if any(first_ending(story.events, wolves) for wolves in game.suspects):
            return replace(self, pending=action)
        return replace(self, game=game.continued(action, story))

    def _gone_on(self, game: PublicGame, action: Action, drawn: Card | None = None) -> Replay:
        try:
            return replace(self, game=game.play(action, drawn), pending=None)
        except Illegal:
            raise Breach(Fault.GOES_ON, game.number + 1) from None


def _moves(log: Log) -> list[Move]:
    """A log's moves. They must come after its choice of a friend, and before it gives up."""
    moves: list[Move] = []
    playing = False
    for index, entry in enumerate(log.entries):
        if isinstance(entry, Friend) and index == 0:
            playing = True
        elif isinstance(entry, Resign | Leave | Claim | Refuse | Reveal):
            playing = False
        elif isinstance(entry, Move) and playing:
            moves.append(entry)
        elif isinstance(entry, Move | Friend):
            raise Breach(Fault.UNREADABLE)
    return moves


def checked_game(
    start: Replay, logs: Mapping[Seat, Log], reveal: Reveal, loser: Loser
) -> Game | None:
    """The whole game, played again with the true wolves. Raises `Breach`.

    It has no outcome if it was called off, and is None if that was before the cards were drawn.
    """
    alpha, investigator = logs[Seat.ALPHA], logs[Seat.INVESTIGATOR]
    if commitment(reveal.bits) != alpha.hello.bits:
        raise Breach(Fault.WOLVES)
    if reveal.heard > len(investigator.entries):
        raise Breach(Fault.UNREADABLE)
    # The Alpha's log is cut too, so that nothing added to it later can change the result.
    logs = {
        Seat.ALPHA: alpha.cut(alpha.entries.index(reveal)),
        Seat.INVESTIGATOR: investigator.cut(reveal.heard),
    }
    replay = start.following(logs)
    if replay.game is None:
        return None
    history = replay.game.history()
    game = Game(history[0], replay.wolves(reveal.bits), replay.game.turned_up())
    for action in replay.game.actions():
        game = _truly_played(game, action)
        if game.outcome:
            raise Breach(Fault.GOES_ON, game.public.number)
    if replay.pending and replay.pending.verb is not Verb.PLACE:
        game = _truly_played(game, replay.pending)
    if game.outcome:
        return game
    if seat := loser(logs):
        return game.play(Action(Verb.RESIGN, seat=seat))
    if any(log.first(Leave) for log in logs.values()):
        return game
    raise Breach(Fault.ENDED, game.public.number)


def _truly_played(game: Game, action: Action) -> Game:
    try:
        return game.play(action)
    except Illegal:
        raise Breach(_LIES.get(action.verb, Fault.ILLEGAL), game.public.number + 1) from None
