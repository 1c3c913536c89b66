"""Just enough of an MQTT broker on loopback to fail in the ways that public ones do."""

import socket
import threading
from contextlib import suppress

from game.remote.brokers import Broker

CONNECT, PUBLISH, SUBSCRIBE = 1, 3, 8


class FaultyBroker:
    """It never stores. It may also be `denying` topics, `dropping` all, or `refusing` to retain."""

    def __init__(self, fault=""):
        self.fault, self.connections, self.topics = fault, 0, []
        self._server = socket.create_server(("127.0.0.1", 0))
        self.address = Broker(*self._server.getsockname())
        self._subscribers = {}
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with suppress(OSError):
            self._server.shutdown(socket.SHUT_RDWR)
        self._server.close()

    def _accept(self):
        with suppress(OSError):
            while client := self._server.accept()[0]:
                self.connections += 1
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client):
        with suppress(OSError, IndexError), client, client.makefile("rb") as stream:
            while True:
                head, size, shift = stream.read(1)[0], 0, 0
                while True:
                    byte = stream.read(1)[0]
                    size, shift = size | (byte & 127) << shift, shift + 7
                    if byte < 128:
                        break
                if not self._answer(client, head, stream.read(size)):
                    return

    def _answer(self, client, head, body):
        if head >> 4 == CONNECT:
            _send(client, 0x20, b"\0\0")
        elif head >> 4 == SUBSCRIBE:
            rest, codes = body[2:], b""
            while rest:
                topic, rest = _string(rest)
                self._subscribers.setdefault(topic.partition("/")[0], set()).add(client)
                rest, codes = rest[1:], codes + (b"\x80" if self.fault == "denying" else b"\0")
            _send(client, 0x90, body[:2] + codes)
        elif head >> 4 == PUBLISH:
            if self.fault == "refusing" and head & 1:
                return False
            topic, payload = _string(body)
            if head & 6:
                _send(client, 0x40, payload[:2])
                payload = payload[2:]
            self.topics.append(topic)
            listeners = list(self._subscribers.get(topic.partition("/")[0], ()))
            for each in listeners if self.fault != "dropping" else ():
                with suppress(OSError):
                    _send(each, 0x30, body[: 2 + len(topic)] + payload)
        return True


def _string(data):
    end = 2 + int.from_bytes(data[:2])
    return data[2:end].decode(), data[end:]


def _send(client, head, body):
    size, length = len(body), b""
    while size > 127:
        size, length = size >> 7, length + bytes([size & 127 | 128])
    client.sendall(bytes([head]) + length + bytes([size]) + body)
