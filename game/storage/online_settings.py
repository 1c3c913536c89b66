"""What the player has chosen for online play."""

from dataclasses import dataclass

from game.storage.formats import Format

DEFAULT_BROKERS = "mqtts://test.mosquitto.org:8886"
"""The one public broker whose terms allow any application. Its port 8886 has TLS."""
_FORMER_DEFAULTS = {
    "broker-cn.emqx.io",
    "broker.emqx.io",
    "broker.hivemq.com",
    "test.mosquitto.org",
}


@dataclass(frozen=True)
class OnlineSettings:
    """A field that a file lacks takes its default."""

    agreed: bool = False
    """Whether the player has been told what relays see, and lets the game use them."""
    name: str = ""
    brokers: str = DEFAULT_BROKERS
    nearby: bool | None = None
    """Whether to look for friends on the same network. None until the player has been asked."""

    def __post_init__(self) -> None:
        if set(self.brokers.replace(",", " ").split()) == _FORMER_DEFAULTS:
            object.__setattr__(self, "brokers", DEFAULT_BROKERS)


ONLINE_SETTINGS = Format("online settings", 2, OnlineSettings, max_bytes=64 * 1024)
