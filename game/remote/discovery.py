"""Finding other copies of the game on the same network, by mDNS."""

import asyncio
import secrets
from contextlib import suppress
from ipaddress import IPv4Interface, ip_address

import ifaddr
from zeroconf import Error, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from game.remote.confinement import confined
from game.remote.inbox import Inbox
from game.remote.nearby import MAX_PEERS, Nearby

SERVICE = "_wolf-village._tcp.local."
_LOOK_AGAIN_SECONDS = 5


def join_network(inbox: Inbox) -> Nearby | None:
    """Announce this copy, and connect to the others. None if this process may not."""
    if confined():
        return None
    try:
        nearby = Nearby(inbox, "0.0.0.0", _is_near)
    except OSError:
        return None
    nearby.run(_follow_networks(nearby))
    return nearby


def describe(label: str, addresses: list[str], port: int) -> AsyncServiceInfo:
    """All that is announced of a copy."""
    name, server = f"{label}.{SERVICE}", f"{label}.local."
    return AsyncServiceInfo(SERVICE, name, port, server=server, parsed_addresses=addresses)


def _interfaces() -> list[IPv4Interface]:
    found = (each for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    interfaces = (IPv4Interface((each.ip, each.network_prefix)) for each in found)
    return [each for each in interfaces if not each.is_loopback]


def _is_near(address: str) -> bool:
    """A stranger's announcement may name any address. Only our own networks' are called."""
    return any(ip_address(address) in each.network for each in _interfaces())


async def _follow_networks(nearby: Nearby) -> None:
    """Begin again whenever the computer joins or leaves a network."""
    while True:
        if interfaces := _interfaces():
            with suppress(OSError, Error):
                await _announce_and_browse(nearby, interfaces)
        await asyncio.sleep(_LOOK_AGAIN_SECONDS)


async def _announce_and_browse(nearby: Nearby, interfaces: list[IPv4Interface]) -> None:
    # The name is new each time, and says nothing of the player or the computer.
    addresses = [str(each.ip) for each in interfaces]
    own = describe(secrets.token_hex(8), addresses, nearby.port)
    asking: set[asyncio.Task[None]] = set()

    async def look_up(name: str) -> None:
        with suppress(Error):
            other = AsyncServiceInfo(SERVICE, name)
            if await other.async_request(mdns.zeroconf, 5000) and other.port:
                nearby.call(name, other.parsed_addresses(IPVersion.V4Only), other.port)

    def on_change(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            nearby.call(name, (), 0)
        elif name != own.name and len(asking) < MAX_PEERS:
            asking.add(task := asyncio.create_task(look_up(name)))
            task.add_done_callback(asking.discard)

    async with (
        AsyncZeroconf(interfaces=addresses, ip_version=IPVersion.V4Only) as mdns,
        AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[on_change]),
    ):
        await mdns.async_register_service(own, cooperating_responders=True)
        while _interfaces() == interfaces:
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
