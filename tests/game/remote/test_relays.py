"""Relays of one's own, relays that fail, and what is left on them."""

import shutil
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

from engine import Problem, Seat
from game.remote import messages
from game.remote.brokers import Broker, read_broker
from game.remote.channel import SENDING_SECONDS, Delivery, slot
from game.remote.chat import read_message, write_invitation
from game.remote.inbox import MESSAGES_A_ROOM, Inbox, Message
from game.remote.keys import Room
from game.remote.logs import Stage
from game.remote.mailbox import Mailbox
from game.remote.match import Match
from game.remote.relay import RelayState, retry_seconds
from game.remote.store import Store
from tests.game.remote.faulty_broker import FaultyBroker
from tests.game.remote.network import CODE, TERMS
from tests.game.remote.sides import ROOM, seated
from tools.remote.local_broker import LocalBroker

RELEASED = Path(__file__).parents[2] / "released" / "data-2" / "online"


@pytest.fixture
def faulty(offline):
    broker = FaultyBroker()
    offline.brokers = [broker.address]
    yield broker
    broker.close()


def game_without_a_store(offline, host, guest):
    """The invitation is repeated until the guest is there to hear it."""
    alpha, invitation = host.host("", ROOM, TERMS, "Ann"), guest.look_for(CODE, ROOM)

    def repeated(condition):
        host.mailbox.inbox.note_reconnected({ROOM.topic})
        return condition

    offline.until(lambda: repeated(invitation.offer))
    guest.accept(invitation, invitation.offer, "Bo")
    offline.until(lambda: alpha.match.delivered and alpha.friend_here)
    return alpha


def state(lobby):
    return next(iter(lobby.mailbox.relays.values())).state


def stored(network, *rooms):
    """The topics of the letters that the broker holds in some rooms."""
    mailbox, found = Mailbox(network.brokers), []
    for room in rooms:
        # The broker answers in order, so this comes back after all that it held.
        mailbox.watch(room)

        def fetched(room=room):
            found.extend(mailbox.inbox.take(99))
            mailbox.send(f"{room}/end", b"end", retain=False)
            return (f"{room}/end", b"end", False) in found

        network.until(fetched)
    mailbox.close()
    return {each.topic for each in found if each.retained}


@pytest.mark.parametrize("scheme", ["mqtts", "wss"])
def test_an_invitation_carries_a_relay_with_tls_and_a_password(offline, monkeypatch, scheme):
    own = LocalBroker(
        offline.folder / "own", read_broker(f"{scheme}://127.0.0.1", "ann", "p@ss, 密")
    )
    own.start()
    try:
        doubter = offline.computer("doubter", [own.address])
        offline.until(lambda: state(doubter) is RelayState.UNTRUSTED)
        offline.quit(doubter)
        # The system's own store cannot be given a certificate by a test, on Windows or macOS.
        monkeypatch.setattr("truststore.SSLContext", lambda _: own.trusting_context())
        guesser = offline.computer("guesser", [replace(own.address, password="guess")])
        offline.until(lambda: state(guesser) is not RelayState.CONNECTING)
        # amqtt hangs up on a wrong password without saying why.
        assert state(guesser) is RelayState.LOCKED or own.name == "amqtt"
        assert not guesser.mailbox.reached()
        offline.quit(guesser)
        host, guest = offline.computer("host", [own.address]), offline.computer("guest")
        alpha = host.host(CODE, ROOM, TERMS, "Ann")
        invited = read_message(write_invitation(alpha.match, (own.address,)))
        invitation = guest.look_for(CODE, ROOM, invited)
        assert guest.mailbox.relays == {}
        game_id = guest.accept(invitation, invitation.offer, "Bo").match.file.id
        offline.quit(guest)
        guest = offline.computer("guest")
        investigator = guest.open(game_id)
        offline.until(lambda: investigator.match.game and investigator.posted)
        other = guest.host("", Room(b"o" * 32), TERMS, "Bo")
        assert guest.mailbox.relays_of(other.rooms[0]) == []
    finally:
        own.kill()


def test_a_test_cannot_reach_a_relay_beyond_loopback():
    with patch("game.remote.relay.Client") as client:
        mailbox = Mailbox([Broker("relay.invalid")])
        mailbox.close(seconds=30)
    assert (client.called, mailbox.relays[Broker("relay.invalid")].state) == (False, "unreachable")


def test_a_letter_that_is_forwarded_and_not_stored_is_never_called_sent(offline, faulty):
    guest = offline.computer("guest")
    alpha = game_without_a_store(offline, offline.computer("host"), guest)
    offline.quit(guest)
    offline.until(lambda: not alpha.friend_here)
    alpha.match.play(alpha.match.game.legal()[0])
    seen, start = set(), offline.now

    def time_passes():
        offline.now += 1
        return seen.add(alpha.delivery) or offline.now > start + 2 * SENDING_SECONDS

    offline.until(time_passes)
    assert (seen, alpha.delivery) == ({Delivery.SENDING, Delivery.UNSENT}, Delivery.UNSENT)


@pytest.mark.parametrize("fault", ["denying", "dropping", "refusing"])
def test_a_relay_that_refuses_our_letters_is_named_and_tried_less_often(offline, faulty, fault):
    faulty.fault, pauses = fault, []

    def pause(*arguments):
        pauses.append(retry_seconds(*arguments))
        return 0 if len(pauses) < 3 else 60

    with (
        patch("game.remote.relay.retry_seconds", pause),
        patch("game.remote.relay.PROBE_SECONDS", 0.3 if fault == "dropping" else 30),
    ):
        lobby = offline.computer("host")
        offline.until(lambda: len(pauses) == 3)
    assert (state(lobby), lobby.mailbox.reached()) == (RelayState.UNUSABLE, False)
    assert pauses[0] < pauses[1] < pauses[2]


def test_no_two_rooms_share_a_prefix_and_traffic_falls_off_in_a_week_alone(offline, faulty):
    host, guest = offline.computer("host"), offline.computer("guest")
    alpha = game_without_a_store(offline, host, guest)
    offline.quit(guest)
    offline.until(lambda: not alpha.friend_here)
    alpha.match.play(alpha.match.game.legal()[0])
    with patch.object(host.mailbox, "send") as send:
        for offline.now in range(0, 7 * 24 * 3600, 120):
            host.poll()
    assert 10 < send.call_count < 100
    assert not any(topic.startswith("werewolf") for topic in faulty.topics)
    assert Room(b"o" * 32).topic[:4] != ROOM.topic[:4]


def test_after_a_lost_store_the_move_is_posted_again_and_the_wait_begins_anew(network, set_clock):
    host, guest = network.computer("host"), network.computer("guest")
    alpha, _ = network.game(host, guest)
    network.quit(guest)
    while alpha.match.my_turn:
        alpha.match.play(alpha.match.game.legal()[0])
    network.until(lambda: alpha.posted)
    for days, lost in ((4, False), (5, True)):
        network.quit(host)
        if lost:
            network.broker.lose_store()
            network.broker.start()
        set_clock(days=days)
        host = network.computer("host")
        alpha = host.open(alpha.match.file.id)
        assert not alpha.may_claim
        network.until(lambda: alpha.match.all_heard or alpha.posted)  # noqa: B023
        assert alpha.may_claim is not lost


@pytest.mark.parametrize("offline_then", [False, True])
def test_a_game_that_both_delete_leaves_the_relay(network, offline_then):
    host, guest = network.computer("host"), network.computer("guest")
    alpha, investigator = network.game(host, guest)
    alpha.match.resign()
    network.until(lambda: alpha.match.delivered and alpha.posted and investigator.posted)
    assert len(stored(network, ROOM.topic)) == 2
    for name, lobby, channel in (("host", host, alpha), ("guest", guest, investigator)):
        with patch("game.remote.relay.Relay.ready", not offline_then):
            lobby.delete(channel.match.file.id)
            network.quit(lobby)
        assert bool(Store(network.folder / name).leftovers()) is offline_then
        again = network.computer(name)
        network.until(lambda: not again.store.leftovers())  # noqa: B023
        network.quit(again)
    network.until(lambda: stored(network, ROOM.topic) == set())


def test_a_resignation_stays_on_the_relay_when_the_loser_deletes_the_game(network):
    host, guest = network.computer("host"), network.computer("guest")
    alpha, investigator = network.game(host, guest)
    network.quit(guest)
    alpha.match.resign()
    network.until(lambda: alpha.posted)
    host.delete(alpha.match.file.id)
    network.quit(host)
    investigator = network.computer("guest").open(investigator.match.file.id)
    assert network.until(lambda: investigator.match.winner) is Seat.INVESTIGATOR


def test_many_games_hold_no_more_files_open_than_one(offline):
    store, (alpha, _) = Store(offline.folder / "host"), seated()
    alpha.resign()
    process = psutil.Process()
    with patch("os.fsync"):
        store.save(replace(alpha.file, id="0"))
        before = len(process.open_files())
        for number in range(1, 30):
            store.save(replace(alpha.file, id=str(number)))
    assert len(process.open_files()) <= before


def test_no_room_crowds_another_out_of_the_inbox():
    inbox = Inbox()
    for number in range(1000):
        inbox.put(Message(f"{number}/a", b"move"))
        inbox.put(Message("flooded/a", b"noise"))
    taken = inbox.take(2000)
    assert [each.payload for each in taken].count(b"move") == 1000
    assert len(taken) == 1000 + MESSAGES_A_ROOM


def test_every_waiting_letter_comes_from_a_relay_that_answers_late(network):
    sender, rooms = Mailbox(network.brokers), [f"room{number}" for number in range(40)]
    for room in rooms:
        sender.watch(room)
    late, found = Mailbox(), set()

    def all_stored():
        found.update(each.room for each in sender.inbox.take(999) if each.retained)
        for room in sender.inbox.take_reconnected():
            sender.send(f"{room}/a", b"move", retain=True)
        return len(found) == len(rooms)

    network.until(all_stored)
    found.clear()
    for room in rooms:
        late.watch(room)
    late.use(network.brokers)
    network.until(
        lambda: found.update(each.room for each in late.inbox.take(8)) or len(found) == 40
    )
    sender.close()
    late.close()


def test_a_game_that_the_last_release_stored_goes_on_from_the_letter_it_left(network):
    for seat in Seat:
        (network.folder / seat / "online").mkdir(parents=True)
        shutil.copy(RELEASED / f"playing-{seat}.json", network.folder / seat / "online")
    old = Store(network.folder / "alpha").read("playing-alpha")
    room, key = Room(old.room), old.mine[:32]
    investigator = network.computer("investigator").open("playing-investigator")
    friend = Mailbox(network.brokers)
    friend.watch(room.topic_in_version_1)
    letter = messages.write_letter(room, [messages.verify(old.mine)])

    def told():
        friend.send(slot(room.topic_in_version_1, key), letter, retain=True)
        parts = [messages.read_letter(room, each.payload) for each in friend.inbox.take(9)]
        return any(each[0].same_version for each in parts)

    network.until(told)
    network.until(lambda: investigator.match.other_version)
    friend.close(30)
    alpha = network.computer("alpha").open("playing-alpha")
    network.until(lambda: alpha.friend_here and not investigator.match.trouble)
    alpha.match.resign()
    network.until(lambda: investigator.match.stage is Stage.FINISHED)


def test_a_side_that_can_no_longer_read_its_game_tells_the_friend(network, monkeypatch):
    host = network.computer("host")
    alpha, investigator = network.game(host, network.computer("guest"))
    network.quit(host)
    guest = network.lobbies.pop()
    with monkeypatch.context() as newer:
        newer.setattr(messages, "_VERSION", b"\x09\x01")
        host = network.computer("host")
        with pytest.raises(Problem, match="another version"):
            host.open(alpha.match.file.id)
        with patch.object(host.mailbox, "send", wraps=host.mailbox.send) as send:
            network.until(lambda: send.call_count > 1)
        network.quit(host)
    network.lobbies.append(guest)
    assert network.until(lambda: investigator.match.trouble).key == "online.other_version"
    assert Match(Store(network.folder / "host").read(alpha.match.file.id), print).game
