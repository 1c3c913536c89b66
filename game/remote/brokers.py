"""Brokers' addresses. Nothing here touches the network."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from engine import Unreadable
from engine.formats.reading import excerpt, plain

MQTT_PORT = 1883
MAX_BROKERS = 8
MAX_TYPED = 2000


class Broker(NamedTuple):
    host: str
    port: int = MQTT_PORT

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == MQTT_PORT else f"{host}:{self.port}"


def read_brokers(text: str) -> tuple[Broker, ...]:
    """Addresses as a player types them. Raises `Unreadable`.

    >>> [str(each) for each in read_brokers("１９２。１６８。１。５： 1884，mqtt://Attic.local/")]
    ['192.168.1.5:1884', 'attic.local']
    """
    text = re.sub(r" *: *(?=\d)", ":", plain(text[:MAX_TYPED].replace("、", ",")))
    brokers = tuple(dict.fromkeys(map(_read_broker, re.findall(r"[^\s,;]+", text))))
    if not 1 <= len(brokers) <= MAX_BROKERS:
        raise Unreadable("online.brokers.count", limit=MAX_BROKERS)
    return brokers


def _read_broker(word: str) -> Broker:
    try:
        address = urlsplit(word if "://" in word else f"mqtt://{word}")
        host, port = (address.hostname or "").encode("idna").decode(), address.port
    except ValueError:
        raise Unreadable("online.brokers.address", word=excerpt(word)) from None
    plain_mqtt = address.scheme in ("mqtt", "tcp") and "@" not in word and len(address.path) < 2
    if not plain_mqtt or port == 0 or not re.fullmatch(r"[\w.:-]+", host):
        raise Unreadable("online.brokers.address", word=excerpt(word))
    return Broker(host, port or MQTT_PORT)
