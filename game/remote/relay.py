"""One MQTT broker, kept connected by a thread of its own."""

import secrets
import ssl
import threading
import time
from enum import StrEnum

import truststore
from paho.mqtt.client import Client, MQTTMessage, WebsocketConnectionError
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from game.remote.brokers import Broker
from game.remote.confinement import confined, is_loopback
from game.remote.inbox import Inbox, Message

KEEPALIVE_SECONDS = 30
PROBE_SECONDS = 10
FIRST_RETRY_SECONDS = 0.5
STEADY_SECONDS = 10
# A broker drops stored letters if it is asked for too many at once.
_ROOMS_AT_ONCE = 16


class RelayState(StrEnum):
    CONNECTING = "connecting"
    READY = "ready"
    UNREACHABLE = "unreachable"
    UNTRUSTED = "untrusted"
    """Its certificate does not pass."""
    LOCKED = "locked"
    """It refuses the account, or wants one."""
    UNUSABLE = "unusable"
    """It answers, and does not pass our letters on."""


def retry_seconds(state: RelayState, failures: int) -> float:
    """A network that is down may be back at any moment. A broker's refusal will last."""
    first, longest = (1, 30) if state is RelayState.UNREACHABLE else (8, 900)
    return min(FIRST_RETRY_SECONDS * first * 2.0 ** min(failures, 20), longest)


class Relay:
    """No method blocks. It is ready only once a trial message has come back through it."""

    def __init__(self, broker: Broker, inbox: Inbox) -> None:
        self.broker = broker
        self.state = RelayState.CONNECTING
        self._inbox = inbox
        self._lock = threading.RLock()
        self.rooms: set[str] = set()
        self._connection: _Connection | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        if confined() and not is_loopback(broker.host):
            self.state = RelayState.UNREACHABLE
        else:
            self._thread.start()

    @property
    def ready(self) -> bool:
        return self.state is RelayState.READY

    def watch(self, room: str) -> None:
        """Receive all that is, or will be, left in a room. If it is watched, fetch it again."""
        with self._lock:
            self.rooms.add(room)
            if self._connection:
                self._connection.subscribe({room})

    def unwatch(self, room: str) -> None:
        with self._lock:
            self.rooms.discard(room)
            if self._connection:
                self._connection.unsubscribe(room)

    def send(self, message: Message) -> None:
        """Publish if connected. Nothing is queued for later."""
        if connection := self._connection:
            connection.publish(message)

    def close(self) -> None:
        self._closed.set()
        if connection := self._connection:
            connection.ended.set()

    def join(self, seconds: float) -> None:
        """Wait for what is still being sent after `close`."""
        if self.ready:
            self._thread.join(seconds)

    def _run(self) -> None:
        failures = 0
        while not self._closed.is_set():
            connection, began = _Connection(self.broker, self._inbox), time.monotonic()
            if connection.open():
                with self._lock:
                    self._connection, self.state = connection, RelayState.READY
                    connection.subscribe(self.rooms)
                if not self._closed.is_set():
                    connection.ended.wait()
                failures *= time.monotonic() - began < STEADY_SECONDS
            self._connection = None
            connection.close()
            self.state = connection.failure
            self._closed.wait(retry_seconds(self.state, failures))
            failures += 1


class _Connection:
    """One try. A client of its own repeats no stale letter from the try before."""

    def __init__(self, broker: Broker, inbox: Inbox) -> None:
        self.failure = RelayState.UNREACHABLE
        """What it means if the connection ends now."""
        self.ended = threading.Event()
        self._broker, self._inbox = broker, inbox
        self._probe = f"{secrets.token_hex(16)}/{secrets.token_hex(8)}"
        self._answered = threading.Event()
        self._lock = threading.RLock()
        self._wanted: set[str] = set()
        self._queued: set[str] = set()
        self._asked: set[str] = set()
        self._subscribed: set[str] = set()
        self._unproved: set[str] = set()
        self._client = Client(
            CallbackAPIVersion.VERSION2,
            client_id=secrets.token_hex(11),
            transport="websockets" if broker.websocket else "tcp",
            reconnect_on_failure=False,
        )

    def open(self) -> bool:
        """Connect, and see whether the broker forwards a retained message."""
        broker, client = self._broker, self._client
        client.suppress_exceptions = True  # One would end paho's thread without a word.
        client.on_connect = lambda _client, _data, _flags, code, _: self._on_connect(code)
        client.on_subscribe = lambda _client, _data, _id, codes, _: self._on_subscribe(codes)
        client.on_message = lambda _client, _data, message: self._on_message(message)
        client.on_disconnect = lambda *_: self._end()
        client.ws_set_options(broker.path or "/mqtt")
        if broker.user:
            client.username_pw_set(broker.user, broker.password)
        try:
            if broker.tls:
                client.tls_set_context(truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
            client.connect(broker.host, broker.port, KEEPALIVE_SECONDS)
        except ssl.SSLCertVerificationError:
            self.failure = RelayState.UNTRUSTED
        except WebsocketConnectionError:
            self.failure = RelayState.UNUSABLE
        except (OSError, ValueError):
            self.failure = RelayState.UNREACHABLE
        else:
            client.loop_start()
            return self._answered.wait(PROBE_SECONDS) and not self.ended.is_set()
        return False

    def close(self) -> None:
        self._client.disconnect()
        self._client.loop_stop()

    def subscribe(self, rooms: set[str]) -> None:
        with self._lock:
            self._wanted |= rooms
            self._queued |= rooms
            while self._queued and not self._asked:
                count = min(len(self._queued), _ROOMS_AT_ONCE)
                self._asked = {self._queued.pop() for _ in range(count)}
                self._client.subscribe([(f"{room}/+", 0) for room in self._asked])

    def unsubscribe(self, room: str) -> None:
        with self._lock:
            for rooms in (self._wanted, self._queued, self._subscribed):
                rooms.discard(room)
            self._client.unsubscribe(f"{room}/+")

    def publish(self, message: Message) -> None:
        # A letter waits for the subscription, so that what the broker held is seen first.
        if message.payload and message.room not in self._subscribed:
            return
        if message.retained and message.payload:
            self._unproved.add(message.topic)
        self._client.publish(
            message.topic, message.payload, qos=int(message.retained), retain=message.retained
        )

    def _end(self) -> None:
        self.ended.set()
        self._answered.set()

    def _on_connect(self, code: ReasonCode) -> None:
        if not code.is_failure:
            self.failure = RelayState.UNUSABLE
            self._client.subscribe(self._probe)
        elif str(code) in ("Bad user name or password", "Not authorized"):
            self.failure = RelayState.LOCKED

    def _on_subscribe(self, codes: list[ReasonCode]) -> None:
        if any(code.is_failure for code in codes):
            self.failure = RelayState.UNUSABLE
            self._end()
        elif not self._answered.is_set():
            self._client.publish(self._probe, b"?", retain=True)
        else:
            with self._lock:
                new = (self._asked & self._wanted) - self._subscribed
                self._subscribed |= new
                self._asked = set()
                self.subscribe(set())
            self._inbox.note_reconnected(new)

    def _on_message(self, received: MQTTMessage) -> None:
        message = Message(received.topic, bytes(received.payload), bool(received.retain))
        if message.topic == self._probe and not self._answered.is_set():
            self._client.publish(self._probe, b"", retain=True)
            self.failure = RelayState.UNREACHABLE
            self._answered.set()
        elif message.room in self._wanted:
            self._inbox.put(message)
            # An echo shows only that it was forwarded. Subscribing again fetches what is stored.
            if message.topic in self._unproved and not message.retained:
                self._unproved.discard(message.topic)
                self.subscribe({message.room})
