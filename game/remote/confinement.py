"""A switch that keeps a process, and all that it starts, off the network."""

import os
from ipaddress import ip_address

VARIABLE = "WEREWOLF_VILLAGE_LOOPBACK"


def confined() -> bool:
    """Whether online play must stay on this computer: no discovery, and no relay elsewhere."""
    return bool(os.environ.get(VARIABLE))


def is_loopback(host: str) -> bool:
    """False for any name, since looking one up may already reach the network."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return False
