"""The friend's seat at the table, and what this side keeps of a session."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

import msgspec

from engine import Action, Card, Game, Phrase, Problem, PublicGame, Seat, Verb, pair, read_action
from game.remote.channel import Channel, Delivery
from game.remote.logs import Stage
from game.remote.match import Match
from game.scenes.online.service import Online, friend_of
from game.session.seats import Answer, Remote
from game.session.session import Mark, Notes, Player, Session

_LONG_WAIT = timedelta(hours=12)


@dataclass(frozen=True)
class _Kept:
    """The part of a session that the logs do not hold."""

    briefed: bool = False
    watched: int = 0
    cards: dict[Card, Mark] = field(default_factory=dict)
    pairs: list[tuple[Card, Card, Mark]] = field(default_factory=list)
    text: str = ""
    held: str = ""
    """The turn's last decision, not yet sent. It follows the first `watched` actions."""


def session_of(match: Match, game: Game | PublicGame) -> Session:
    """The session in which this side plays a match."""
    kept, held, number = _Kept(), None, game.public.number
    with suppress(msgspec.ValidationError, Problem):
        kept = msgspec.convert(match.file.private.get("session", {}), _Kept)
        if kept.held and match.my_turn and kept.watched == number:
            held = read_action(kept.held)
    pairs = {pair(one, other): mark for one, other, mark in kept.pairs}
    return Session(
        game,
        {seat: Player(match.names.get(seat, "")) for seat in Seat},
        id=match.file.id,
        notes=Notes(kept.cards, pairs, kept.text),
        briefed=kept.briefed,
        watched=dict.fromkeys(Seat, max(0, min(kept.watched, number))),
        settled=number,
        held=held if held and not game.objection(held) else None,
        elsewhere=match.seat.opponent,
    )


class RemoteFriend(Remote):
    """Answers with the game as the two logs have it."""

    def __init__(self, online: Online, channel: Channel) -> None:
        self._online, self._channel, self._match = online, channel, channel.match
        self.held_back = False
        """Whether the turn's last decision waits for "End turn", unsent."""

    def ask(self, game: Game | PublicGame, due: bool, seconds: float) -> Answer:
        agreed = self._match.shown
        return agreed if agreed and agreed.public is not game.public else None

    def tell(self, action: Action) -> None:
        self._online.attempt(lambda: self._match.play(action))

    @property
    def waiting(self) -> bool:
        match = self._match
        return match.pending is not None or match.stage not in (Stage.PLAYING, Stage.FINISHED)

    def keep(self, session: Session) -> None:
        notes, self.held_back = session.notes, session.held is not None
        kept = _Kept(
            briefed=session.briefed,
            watched=session.watched[self._match.seat],
            cards=dict(notes.cards),
            pairs=[(*wolves, mark) for wolves, mark in notes.pairs.items()],
            text=notes.text,
            held=str(session.held or ""),
        )
        self._match.keep(session=msgspec.to_builtins(kept))

    def order(self) -> Phrase | None:
        return Phrase("online.send_move") if self._channel.delivery is Delivery.UNSENT else None

    def status(self) -> Phrase:
        match = self._match
        return match.trouble or Phrase(f"online.wait.{self._awaited()}", name=friend_of(match))

    def _awaited(self) -> str:
        match, channel = self._match, self._channel
        if channel.delivery is Delivery.UNSENT:
            relays = self._online.lobby.mailbox.relays_of(channel.rooms[0])
            return "relay_failed" if relays and not match.file.by_message else "copy"
        if channel.may_claim:
            return "claim"
        if channel.delivery is Delivery.COPIED or match.file.by_message:
            return "paste"
        if not channel.connected:
            return "no_network"
        if match.waited > _LONG_WAIT and not channel.friend_here:
            return "long"
        if match.stage is Stage.ENDING:
            return "reveal"
        if match.pending:
            return "card" if match.pending.verb is Verb.PLACE else "word"
        return "here" if channel.friend_here else "away"
