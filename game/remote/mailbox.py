"""The relays and the local network used as one, so that it does not matter if some are down."""

from collections.abc import Callable, Iterable

from game.remote.brokers import Broker
from game.remote.inbox import Inbox, Message
from game.remote.nearby import Nearby
from game.remote.relay import Relay


class Mailbox:
    """No method but `close` blocks. Every room is on the player's `brokers`, and on its own."""

    def __init__(self, brokers: Iterable[Broker] = (), inbox: Inbox | None = None) -> None:
        self.inbox = inbox or Inbox()
        self.relays: dict[Broker, Relay] = {}
        self.nearby: Nearby | None = None
        self._rooms: dict[str, tuple[Broker, ...]] = {}
        self.use(brokers)

    def use(
        self, brokers: Iterable[Broker], allowed: Callable[[Broker], bool] = lambda _: True
    ) -> None:
        """Carry on through other brokers. None is reached, whoever names it, unless `allowed`."""
        self.brokers, self._allowed = tuple(brokers), allowed
        self._match_relays()

    def use_nearby(self, nearby: Nearby | None) -> None:
        if self.nearby:
            self.nearby.close()
        self.nearby = nearby
        if nearby:
            nearby.watch(self._rooms)

    def relays_of(self, room: str) -> list[Relay]:
        brokers = dict.fromkeys((*self.brokers, *self._rooms.get(room, ())))
        return [self.relays[each] for each in brokers if each in self.relays]

    def reached(self, room: str = "") -> bool:
        """Whether a relay for the room is connected, or a computer nearby that is in it."""
        nearby = self.nearby is not None and self.nearby.reaches(room)
        return nearby or any(relay.ready for relay in self.relays_of(room))

    def watch(self, room: str, brokers: tuple[Broker, ...] = ()) -> None:
        """Receive all that is, or will be, left in a room."""
        self._rooms[room] = tuple(dict.fromkeys((*self._rooms.get(room, ()), *brokers)))
        if any(each not in self.relays for each in brokers):
            self._match_relays()
        for relay in self.relays_of(room):
            relay.watch(room)
        if self.nearby:
            self.nearby.watch(self._rooms)
        self.inbox.note_reconnected({room})

    def unwatch(self, room: str) -> None:
        for relay in self.relays_of(room):
            relay.unwatch(room)
        if self._rooms.pop(room, ()):
            self._match_relays()
        if self.nearby:
            self.nearby.watch(self._rooms)

    def send(self, topic: str, payload: bytes, *, retain: bool) -> None:
        """Send on whatever is connected. Nothing is queued for the rest."""
        message = Message(topic, payload, retain)
        for relay in self.relays_of(message.room):
            relay.send(message)
        if self.nearby:
            self.nearby.send(message)

    def close(self, seconds: float = 0) -> None:
        """Disconnect, allowing this long for what is still being sent."""
        for relay in self.relays.values():
            relay.close()
        if self.nearby:
            self.nearby.close(seconds)
        for relay in self.relays.values():
            relay.join(seconds / len(self.relays))

    def _match_relays(self) -> None:
        carried = (each for brokers in self._rooms.values() for each in brokers)
        wanted = [each for each in (*self.brokers, *carried) if self._allowed(each)]
        for broker in self.relays.keys() - wanted:
            self.relays.pop(broker).close()
        for broker in wanted:
            if broker not in self.relays:
                self.relays[broker] = Relay(broker, self.inbox)
        for broker, relay in self.relays.items():
            for room, brokers in self._rooms.items():
                if (broker in self.brokers or broker in brokers) and room not in relay.rooms:
                    relay.watch(room)
