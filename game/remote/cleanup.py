"""Takes a deleted game's letters off the relays, also if those are reached only days later."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from engine import Problem
from game.remote import match as matches
from game.remote.brokers import read_brokers, write_brokers
from game.remote.channel import slot
from game.remote.inbox import Message
from game.remote.mailbox import Mailbox
from game.remote.match import Match
from game.remote.messages import Claim, Leave, Refuse, Resign, Reveal
from game.remote.store import Leftovers, Store

GIVES_UP_AFTER = timedelta(days=30)
_LAST_WORDS = Resign, Leave, Claim, Refuse, Reveal


class Cleanup:
    def __init__(self, store: Store, mailbox: Mailbox) -> None:
        self._store, self._mailbox = store, mailbox
        self._waiting = store.leftovers()

    def add(self, match: Match, *, shared: bool) -> None:
        """Erase a game's letters. If the room is `shared`, another game needs the friend's."""
        room, theirs = match.room, match.theirs
        keys = [match.their_key] if theirs and match.game and not shared else []
        # A last word that the friend lacks stays, until the friend deletes the game too.
        ended = theirs and any(isinstance(entry, _LAST_WORDS) for entry in theirs.entries)
        if match.delivered or ended or not match.game:
            keys.append(match.key)
        rooms = [room.topic, *([room.topic_in_version_1] if match.file.protocol == 1 else [])]
        topics = tuple(slot(each, key) for each in rooms for key in keys)
        relays = write_brokers(each.broker for each in self._mailbox.relays_of(room.topic))
        if topics and relays:
            self._keep(match.file.id, Leftovers(topics, relays, matches.now()))
            self.tend()

    def spare(self, match: Match) -> None:
        """A rematch that is asked for again has the topic of the one that was called off."""
        for game_id, leftovers in list(self._waiting.items()):
            if slot(match.room.topic, match.key) in leftovers.topics:
                self._keep(game_id, None)

    def tend(self) -> None:
        """Erase on the relays that are connected anyway. None is reached only for this."""
        ready = {broker: each for broker, each in self._mailbox.relays.items() if each.ready}
        for game_id, leftovers in list(self._waiting.items()) if ready else ():
            brokers = []
            with suppress(Problem):
                brokers = list(read_brokers(leftovers.relays))
            for broker in ready.keys() & brokers:
                for topic in leftovers.topics:
                    ready[broker].send(Message(topic, b"", retained=True))
            rest = [each for each in brokers if each not in ready]
            if not rest or matches.now() - leftovers.since > GIVES_UP_AFTER:
                self._keep(game_id, None)
            elif rest != brokers:
                self._keep(game_id, replace(leftovers, relays=write_brokers(rest)))

    def _keep(self, game_id: str, leftovers: Leftovers | None) -> None:
        self._store.keep_leftovers(game_id, leftovers)
        if leftovers:
            self._waiting[game_id] = leftovers
        else:
            del self._waiting[game_id]
