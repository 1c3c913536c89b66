"""Looking for the game that a code leads to."""

from dataclasses import dataclass

from engine import Phrase, Problem
from engine.text import clean_name
from game.remote.brokers import Broker
from game.remote.keys import Room
from game.remote.messages import Friend, Leave, Log, Signed
from game.remote.terms import NAME_LIMIT, Terms

_MAX_WRITERS = 32


@dataclass(frozen=True)
class Offer:
    """What the host proposes. `terms` are those of the seat that is free."""

    name: str
    terms: Terms
    signed: Signed


class Invitation:
    """What has been found in a room so far. Looking sends no letter."""

    def __init__(self, code: str, room: Room, relays: tuple[Broker, ...] = ()) -> None:
        self.code = code
        self.room = room
        self.relays = relays
        """The host's, which are not reached before the invitation is accepted."""
        self.offer: Offer | None = None
        self.refusal: Phrase | None = None
        """Why there is no seat to take."""
        self._latest: dict[bytes, Signed] = {}
        self._host = b""

    def receive(self, letter: list[Signed]) -> None:
        # One relay may still hold what another shows to be out of date.
        for part in letter:
            old = self._latest.get(part.key)
            is_log = isinstance(part.body, Log) or not part.same_version
            if is_log and _rank(part) > _rank(old) and (old or len(self._latest) < _MAX_WRITERS):
                self._latest[part.key] = part
            if isinstance(part.body, Log) and not part.body.entries:
                self._host = self._host or part.key
        self._consider()

    def _consider(self) -> None:
        offer, reasons = None, set()
        for key, part in self._latest.items():
            log = part.body
            if not part.same_version or not isinstance(log, Log):
                reasons.add("online.other_version")
            elif log.first(Friend):
                # A guest who withdrew before the host's computer answered holds no seat.
                if key == self._host or not log.first(Leave):
                    reasons.add("online.taken")
            elif log.first(Leave):
                reasons.add("online.withdrawn")
            elif not offer:
                try:
                    offer = (
                        self.offer
                        if self.offer and self.offer.signed is part
                        else _offer(part, log)
                    )
                except Problem:
                    reasons.add("online.other_version")
        self.offer = None if reasons else offer
        self.refusal = Phrase(max(reasons)) if reasons else None


def _offer(part: Signed, log: Log) -> Offer:
    return Offer(clean_name(log.hello.name, NAME_LIMIT), Terms.of(log.hello).swapped(), part)


def _rank(part: Signed | None) -> tuple[int, int]:
    if not part:
        return -1, 0
    return part.same_version, len(part.body.entries) if isinstance(part.body, Log) else 0
