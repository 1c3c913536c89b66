"""Copies that are connected directly, on loopback. A test dials in place of discovery."""

import socket
from unittest.mock import patch

import msgspec
import pytest

from game.remote import discovery, pairing
from game.remote.channel import Delivery
from game.remote.inbox import Inbox
from game.remote.nearby import MAX_FROM_ONE_ADDRESS, Nearby
from game.remote.pairing import KNOCK_SECONDS, GuestPairing, HostPairing, listings
from tests.game.remote.network import TERMS
from tests.game.remote.sides import ROOM


@pytest.fixture
def room(offline):
    """A host that lists an invitation, and a way to have a guest ask for it."""
    host = offline.computer("host")
    door = HostPairing(offline.plug_in(host), "Ann*\n", b"the invitation")

    def knock(name):
        nearby = offline.plug_in(offline.computer(name))
        (listing,) = offline.until(lambda: listings(nearby))
        assert listing.name == "Ann*"
        return GuestPairing(nearby, listing, name)

    def until(guest, condition):
        offline.until(lambda: door.update(offline.now) or guest.update() or condition())

    return door, knock, until


def test_a_game_needs_no_broker_and_outlives_a_cut_link(offline):
    host, guest = offline.computer("host"), offline.computer("guest")
    nearby = offline.plug_in(host)
    offline.plug_in(guest)
    with patch("game.remote.nearby.FIRST_RETRY_SECONDS", 0.01):
        alpha, investigator = offline.game(host, guest)
        for peer in nearby.peers:
            nearby.drop(peer)
        alpha.match.play(alpha.match.game.legal()[0])
        offline.until(lambda: alpha.delivery is Delivery.DELIVERED)
    assert investigator.match.game.number == 1


def test_both_screens_show_one_number_and_only_then_is_the_invitation_given(room):
    door, knock, until = room
    guest = knock("小波")
    until(guest, lambda: door.guest)
    assert (door.guest, len(guest.number), guest.invitation) == (("小波", guest.number), 7, b"")
    door.admit()
    until(guest, lambda: guest.invitation)
    assert guest.invitation == b"the invitation"


def test_one_guest_is_dealt_with_at_a_time_and_one_turned_away_gets_nothing(room, offline):
    door, knock, until = room
    first = knock("Bo")
    until(first, lambda: door.guest)
    offline.now += KNOCK_SECONDS
    second = knock("Cy")
    until(second, lambda: second.refused)
    assert door.guest[0] == "Bo"
    door.turn_away()
    until(first, lambda: first.refused)
    assert first.invitation == second.invitation == b""


def test_a_guest_cannot_choose_its_key_after_seeing_the_hosts(room):
    door, knock, until = room
    guest = knock("Bo")
    guest._key = pairing.PrivateKey.generate()
    until(guest, lambda: guest.refused or door.guest)
    assert door.guest is None


def test_a_closed_invitation_leaves_the_list(room, offline):
    door, knock, until = room
    guest = knock("Bo")
    door.close()
    until(guest, lambda: guest.refused and not listings(offline.lobbies[-1].mailbox.nearby))


def hears(stranger):
    """All that comes until the other end hangs up."""
    stranger.settimeout(30)
    with stranger, stranger.makefile("rb") as stream:
        return stream.read()


@pytest.mark.parametrize("noise", [b"\xff" * 4, b"\0\0\0\2\x91\x01", b"GET / HTTP/1.1\r\n\r\n"])
def test_a_neighbour_who_sends_noise_is_hung_up_on_and_has_learned_no_topic(offline, noise):
    host = offline.computer("host")
    nearby = offline.plug_in(host)
    host.host("", ROOM, TERMS, "Ann")
    stranger = socket.create_connection(("127.0.0.1", nearby.port))
    status = stranger.recv(4096)
    stranger.sendall(noise)
    heard = status + hears(stranger)
    assert len(msgspec.msgpack.decode(status[4 : 4 + int.from_bytes(status[:4])])[1]) == 1
    assert [each for each in (ROOM.topic[:8].encode(), b"Ann") if each in heard] == []


def test_one_neighbour_cannot_take_every_connection(offline):
    nearby = offline.plug_in(offline.computer("host"))
    address = "127.0.0.1", nearby.port
    held = [socket.create_connection(address) for _ in range(MAX_FROM_ONE_ADDRESS)]
    offline.until(lambda: len(nearby.peers) == MAX_FROM_ONE_ADDRESS)
    assert hears(socket.create_connection(address)) == b""
    for each in held:
        each.close()


def test_only_addresses_on_ones_own_networks_are_answered_or_called():
    nearby = Nearby(Inbox(), near=lambda _address: False)
    with patch("asyncio.open_connection") as dial:
        nearby.call("announced", ["127.0.0.1"], nearby.port)
        assert hears(socket.create_connection(("127.0.0.1", nearby.port))) == b""
    nearby.close(30)
    assert not dial.called


def test_discovery_cannot_start_in_a_test():
    with patch.object(discovery, "Nearby") as listener:
        assert discovery.join_network(Inbox()) is None
    assert not listener.called
