"""What the player has chosen for online play."""

from dataclasses import dataclass

from game.storage.formats import Format


@dataclass(frozen=True)
class OnlineSettings:
    """A field that a file lacks takes its default."""

    agreed: bool = False
    """Whether the player has been told what is sent and through whom, and has gone on."""
    name: str = ""
    brokers: str = "broker-cn.emqx.io, broker.emqx.io, broker.hivemq.com, test.mosquitto.org"


ONLINE_SETTINGS = Format("online settings", 1, OnlineSettings, max_bytes=64 * 1024)
