"""Looking for the game that a code leads to."""

from dataclasses import dataclass

from engine import Phrase, Problem
from engine.text import clean_name
from game.remote.keys import Room
from game.remote.messages import Friend, Leave, Log, Signed
from game.remote.terms import NAME_LIMIT, Terms


@dataclass(frozen=True)
class Offer:
    """What the host proposes. `terms` are those of the seat that is free."""

    name: str
    terms: Terms
    signed: Signed


class Invitation:
    """What has been found in a room so far. Looking sends nothing."""

    def __init__(self, code: str, room: Room) -> None:
        self.code = code
        self.room = room
        self.offer: Offer | None = None
        self.refusal: Phrase | None = None
        """Why there is no seat to take."""

    def receive(self, letter: list[Signed]) -> None:
        for part in letter:
            if not part.same_version:
                self._refuse("online.other_version")
            elif isinstance(part.body, Log):
                self._consider(part, part.body)

    def _consider(self, part: Signed, log: Log) -> None:
        if log.first(Friend):
            self._refuse("online.taken")
        elif log.first(Leave):
            self._refuse("online.withdrawn")
        elif not log.entries and not self.offer and not self.refusal:
            try:
                name = clean_name(log.hello.name, NAME_LIMIT)
                self.offer = Offer(name, Terms.of(log.hello).swapped(), part)
            except Problem:
                self._refuse("online.other_version")

    def _refuse(self, key: str) -> None:
        # One broker may still hold the open offer that another shows to be taken.
        self.offer, self.refusal = None, self.refusal or Phrase(key)
