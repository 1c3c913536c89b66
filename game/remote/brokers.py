"""Brokers' addresses. Nothing here touches the network."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from engine import Unreadable
from engine.formats.reading import excerpt, plain

MAX_BROKERS = 8
MAX_ADDRESS = 500
_USUAL_PORTS = {"mqtt": 1883, "mqtts": 8883, "ws": 80, "wss": 443}
_OTHER_NAMES = {"tcp": "mqtt", "ssl": "mqtts", "tls": "mqtts"}


@dataclass(frozen=True)
class Broker:
    """`str` gives its address without the account, and is what a screen may show."""

    host: str
    port: int = _USUAL_PORTS["mqtt"]
    scheme: str = "mqtt"
    path: str = ""
    """A WebSocket's."""
    user: str = ""
    password: str = field(default="", repr=False)

    @property
    def tls(self) -> bool:
        return self.scheme in ("mqtts", "wss")

    @property
    def websocket(self) -> bool:
        return self.scheme in ("ws", "wss")

    @property
    def url(self) -> str:
        """All of it, the password too."""
        account = f"{quote(self.user, safe='')}:{quote(self.password, safe='')}@"
        return self._written(account if self.user else "")

    def __str__(self) -> str:
        return self._written("")

    def _written(self, account: str) -> str:
        bare = self.scheme == "mqtt" and self.port != _USUAL_PORTS["mqtts"]
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{'' if bare else f'{self.scheme}://'}{account}{host}{port}{self.path}"


def read_brokers(text: str) -> tuple[Broker, ...]:
    """A list of addresses, which may be empty. Raises `Unreadable`.

    >>> [str(each) for each in read_brokers("１９２。１６８。１。５： 1884，mqtt://Attic.local/")]
    ['192.168.1.5:1884', 'attic.local']
    """
    words = re.findall(r"[^\s,;]+", _tidied(text[: MAX_BROKERS * (MAX_ADDRESS + 2)]))
    brokers = tuple(dict.fromkeys(map(read_broker, words)))
    if len(brokers) > MAX_BROKERS:
        raise Unreadable("online.brokers.count", limit=MAX_BROKERS)
    return brokers


def write_brokers(brokers: Iterable[Broker]) -> str:
    return ", ".join(each.url for each in brokers)


def read_broker(text: str, user: str = "", password: str = "") -> Broker:
    """One address as a player types it. Port 8883 or an account means TLS. Raises `Unreadable`.

    >>> read_broker("attic.example", "ann", "p@ss, word").url
    'mqtts://ann:p%40ss%2C%20word@attic.example'
    """
    text = _tidied(text).strip()
    wrong = Unreadable("online.brokers.address", word=excerpt(text.rpartition("@")[2]))
    try:
        address = urlsplit(text if "://" in text else f"//{text}")
        host, port = (address.hostname or "").encode("idna").decode(), address.port
    except ValueError:
        raise wrong from None
    user = user or unquote(address.username or "")
    password = password or unquote(address.password or "")
    usual = "mqtts" if user or port == _USUAL_PORTS["mqtts"] else "mqtt"
    scheme = _OTHER_NAMES.get(address.scheme, address.scheme) or usual
    if scheme not in _USUAL_PORTS or port == 0 or not re.fullmatch(r"[\w.:-]+", host):
        raise wrong
    path = address.path.rstrip("/")
    broker = Broker(host, port or _USUAL_PORTS[scheme], scheme, path, user, password)
    if not re.fullmatch(r"[A-Za-z0-9/._~-]*" if broker.websocket else "", path):
        raise wrong
    if len(broker.url) > MAX_ADDRESS:
        raise Unreadable("online.brokers.long", limit=MAX_ADDRESS)
    if password and not user:
        raise Unreadable("online.brokers.no_user")
    if user and not broker.tls:
        raise Unreadable("online.brokers.no_tls")
    return broker


def _tidied(text: str) -> str:
    return re.sub(r" *: *(?=\d)", ":", plain(text.replace("、", ",")))
