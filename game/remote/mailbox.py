"""Several MQTT brokers used as one, so that it does not matter if some are down."""

import secrets
import threading
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from game.remote.brokers import Broker
from game.remote.messages import MAX_LETTER

KEEPALIVE_SECONDS = 20
LONGEST_RETRY_SECONDS = 8
# In a flood the oldest messages are dropped. A letter that is lost is sent again.
INBOX_SIZE = 512


class Message(NamedTuple):
    topic: str
    payload: bytes
    retained: bool
    """Whether the broker had it in store, so that it may be old."""


class Mailbox:
    """No method blocks. Each broker has a thread, which does nothing but fill the inbox."""

    def __init__(self, brokers: Iterable[Broker]) -> None:
        self._inbox: deque[Message] = deque(maxlen=INBOX_SIZE)
        self._subscribed: deque[str] = deque()
        self._stirred = threading.Event()
        self._rooms: frozenset[str] = frozenset()
        self._clients = {broker: self._connect(broker) for broker in brokers}

    def reached(self) -> list[Broker]:
        """The brokers that are connected now."""
        return [broker for broker, client in self._clients.items() if client.is_connected()]

    def watch(self, room: str) -> None:
        """Receive all that is, or will be, left under a topic."""
        self._rooms |= {room}
        for client in self._connected():
            client.subscribe(f"{room}/+", qos=1)
        self._subscribed.append(room)

    def unwatch(self, room: str) -> None:
        self._rooms -= {room}
        for client in self._connected():
            client.unsubscribe(f"{room}/+")

    def send(self, topic: str, payload: bytes, *, retain: bool) -> None:
        """Publish on the brokers that are connected. Nothing is queued for the others."""
        for client in self._connected():
            client.publish(topic, payload, qos=int(retain), retain=retain)

    def wait(self, seconds: float) -> None:
        """Sleep until something happens, for a caller that has no frames to draw."""
        self._stirred.wait(0 if self._inbox else seconds)
        self._stirred.clear()

    def received(self, limit: int) -> list[Message]:
        return [self._inbox.popleft() for _ in range(min(limit, len(self._inbox)))]

    def reconnected(self) -> set[str]:
        """The rooms newly watched on some broker, which may have lost what it held."""
        return {self._subscribed.popleft() for _ in range(len(self._subscribed))}

    def close(self, seconds: float = 0) -> None:
        """Disconnect, allowing this long for what is still being sent."""
        for client in self._clients.values():
            client.disconnect()
        # Stopping waits for the broker's thread, which may be in the middle of connecting.
        stopping = [
            threading.Thread(target=client.loop_stop, daemon=True)
            for client in self._clients.values()
        ]
        for thread in stopping:
            thread.start()
        for thread in stopping:
            thread.join(seconds / len(stopping))

    def _connected(self) -> list[Client]:
        return [client for client in self._clients.values() if client.is_connected()]

    def _connect(self, broker: Broker) -> Client:
        client = Client(CallbackAPIVersion.VERSION2, client_id=secrets.token_hex(11))
        client.on_connect = lambda client, *_: self._subscribe(client)
        client.on_message = lambda _client, _data, message: self._collect(message)
        client.suppress_exceptions = True  # One would end the thread, and the broker with it.
        client.reconnect_delay_set(1, LONGEST_RETRY_SECONDS)
        client.connect_async(broker.host, broker.port, KEEPALIVE_SECONDS)
        client.loop_start()
        return client

    def _subscribe(self, client: Client) -> None:
        # By the broker's reply, paho has repeated what an earlier connection left unsent.
        # A letter posted any sooner would be overwritten by those older ones.
        client.on_subscribe = lambda client, *_: self._announce(client)
        if rooms := self._rooms:
            client.subscribe([(f"{room}/+", 1) for room in rooms])
        self._stirred.set()

    def _announce(self, client: Client) -> None:
        client.on_subscribe = None
        self._subscribed.extend(self._rooms)
        self._stirred.set()

    def _collect(self, message: MQTTMessage) -> None:
        if len(message.payload) <= MAX_LETTER:
            self._inbox.append(Message(message.topic, bytes(message.payload), message.retain))
            self._stirred.set()
