"""Lobbies that talk through a real broker on loopback."""

from unittest.mock import patch

import pytest

from engine import Problem, Seat
from game.remote.channel import ABSENT_SECONDS, RESEND_SECONDS, Delivery
from game.remote.keys import Room
from game.remote.logs import Stage
from game.remote.messages import MAX_LETTER, SetPhrase
from tests.game.remote.network import CODE, TERMS
from tests.game.remote.sides import ROOM


def move(channel):
    channel.match.play(channel.match.game.legal()[0])


def test_two_players_need_never_be_online_together(network):
    host = network.computer("host")
    alpha = host.host("", ROOM, TERMS, "Ann")
    network.until(lambda: alpha.delivery is Delivery.POSTED)
    network.quit(host)
    guest = network.computer("guest")
    investigator = network.join(guest)
    network.until(lambda: investigator.posted)
    assert (investigator.match.stage, investigator.friend_here) == (Stage.STARTING, False)
    network.quit(guest)
    host = network.computer("host")
    alpha = host.open(alpha.match.file.id)
    network.until(lambda: alpha.match.my_turn)
    move(alpha)
    assert alpha.delivery is Delivery.SENDING
    network.until(lambda: alpha.delivery is Delivery.POSTED)
    network.quit(host)
    investigator = network.computer("guest").open(investigator.match.file.id)
    network.until(lambda: investigator.match.game)
    assert investigator.match.game.actions() == alpha.match.game.public.actions()


def test_a_move_saved_but_never_published_goes_out_after_a_restart(network):
    host = network.computer("host")
    alpha, investigator = network.game(host, network.computer("guest"))
    network.lobbies.remove(host)
    host.mailbox.close(seconds=30)
    move(alpha)
    host.store.release(alpha.match.file.id)
    alpha = network.computer("host").open(alpha.match.file.id)
    network.until(lambda: alpha.delivery is Delivery.DELIVERED)
    assert investigator.match.game.number == 1


def test_a_move_made_with_no_network_arrives_through_a_broker_that_lost_its_store(network):
    alpha, investigator = network.game(network.computer("host"), network.computer("guest"))
    network.broker.lose_store()
    move(alpha)
    network.until(lambda: alpha.delivery is Delivery.UNSENT)
    assert not alpha.friend_here
    network.broker.start()
    network.until(lambda: alpha.delivery is Delivery.DELIVERED)
    assert investigator.match.game.number == 1


def test_a_friend_who_quits_is_away_at_once_and_one_who_vanishes_is_soon(network):
    host, guest = network.computer("host"), network.computer("guest")
    alpha, investigator = network.game(host, guest)
    network.quit(guest)
    network.until(lambda: not alpha.friend_here)
    guest = network.computer("guest")
    investigator = guest.open(investigator.match.file.id)
    network.until(lambda: alpha.friend_here and investigator.friend_here)
    network.lobbies.remove(guest)
    guest.mailbox.close(seconds=30)

    def time_passes():
        network.now += ABSENT_SECONDS / 4
        return not alpha.friend_here

    network.until(time_passes)


def test_an_answer_that_is_stored_and_never_reaches_the_host_is_sent_again(network):
    host = network.computer("host")
    alpha = host.host("", ROOM, TERMS, "Ann")
    network.until(lambda: alpha.posted)
    with patch.object(alpha, "receive") as lost:
        investigator = network.join(network.computer("guest"))
        network.until(lambda: investigator.posted and lost.called)
    network.now += RESEND_SECONDS + 1
    network.until(lambda: investigator.match.game)


def test_a_third_person_is_told_that_the_seat_is_taken(network):
    network.game(network.computer("host"), network.computer("guest"))
    invitation = network.computer("third").look_for("", ROOM)
    network.until(lambda: invitation.refusal)
    assert (invitation.offer, invitation.refusal.key) == (None, "online.taken")


def test_a_letter_that_a_stranger_overwrites_is_posted_again(network):
    host, stranger = network.computer("host"), network.computer("stranger").mailbox
    alpha = host.host("", ROOM, TERMS, "Ann")
    network.until(lambda: alpha.posted)
    stranger.watch(ROOM.topic)
    seen = []
    network.lobbies.pop()
    network.until(lambda: seen.extend(stranger.inbox.take(9)) or seen)
    for noise in (bytes(MAX_LETTER + 1), b"noise"):
        stranger.send(seen[0].topic, noise, retain=True)
    noise = (seen[0].topic, b"noise", False)
    network.until(lambda: seen.extend(stranger.inbox.take(9)) or noise in seen)
    stranger.close()
    assert max(len(message.payload) for message in seen) <= MAX_LETTER
    network.until(lambda: not alpha.posted)
    network.now += RESEND_SECONDS + 1
    network.join(network.computer("guest"))
    network.until(lambda: alpha.match.my_turn)


def test_several_games_go_on_at_once_and_a_rematch_swaps_the_seats(network):
    host, guest = network.computer("host"), network.computer("guest")
    alpha, investigator = network.game(host, guest)
    other, _ = network.game(host, guest, Room(b"o" * 32))
    investigator.match.resign()
    alpha.match.say(SetPhrase.GOOD_GAME)
    network.until(lambda: investigator.match.checked and investigator.match.theirs.remarks.said)
    again = host.rematch(alpha.match), guest.rematch(investigator.match)
    network.until(lambda: again[1].match.my_turn and again[0].match.game)
    assert again[0].match.names == {Seat.ALPHA: "Bo", Seat.INVESTIGATOR: "Ann"}
    assert host.rematch(alpha.match) is again[0]
    assert (other.match.my_turn, len(host.store.ids())) == (True, 3)


def finished(network):
    host, guest = network.computer("host"), network.computer("guest")
    alpha, investigator = network.game(host, guest)
    alpha.match.resign()
    network.until(lambda: alpha.match.delivered)
    return (host, alpha.match), (guest, investigator.match)


@pytest.mark.parametrize("asks_again", [0, 1])
def test_a_rematch_that_is_called_off_can_be_asked_for_again(network, asks_again):
    sides = (host, alpha), (_, investigator) = finished(network)
    asked = host.rematch(alpha)
    network.until(lambda: investigator.rematch_offered and asked.posted)
    host.call_off(asked.match)
    network.until(lambda: not investigator.rematch_offered)
    assert len(host.store.ids()) == 1
    (asker, first), (friend, second) = sides[asks_again], sides[1 - asks_again]
    again = asker.rematch(first)
    network.until(lambda: second.rematch_offered)
    accepted = friend.rematch(second)
    network.until(lambda: again.match.game and accepted.match.game)


def test_a_rematch_that_was_played_and_deleted_is_not_dealt_again(network):
    (host, alpha), (guest, investigator) = finished(network)
    again = host.rematch(alpha)
    guest.rematch(investigator)
    network.until(lambda: again.match.game)
    host.delete(again.match.file.id)
    with pytest.raises(Problem, match="has had its rematch"):
        host.rematch(alpha)


def test_an_offer_of_a_rematch_does_not_lapse(network, set_clock):
    (host, alpha), (guest, investigator) = finished(network)
    network.quit(guest)
    set_clock(days=100)
    later = network.computer("guest").open(investigator.file.id)
    assert later.dormant
    host.rematch(alpha)
    network.until(lambda: later.match.rematch_offered)


def test_a_friend_whose_clock_has_gone_back_is_still_seen(network, set_clock):
    guest = network.computer("guest")
    alpha, investigator = network.game(network.computer("host"), guest)
    network.quit(guest)
    network.until(lambda: not alpha.friend_here)
    set_clock(days=-400)
    with patch("time.time_ns", return_value=0):
        network.computer("guest").open(investigator.match.file.id)
        network.until(lambda: alpha.friend_here)


def test_a_guest_who_withdraws_while_the_host_is_away_finds_the_seat_free(network):
    host, guest = network.computer("host"), network.computer("guest")
    alpha = host.host(CODE, ROOM, TERMS, "Ann")
    network.until(lambda: alpha.posted)
    network.quit(host)
    first = network.join(guest)
    guest.call_off(first.match)
    network.until(lambda: first.posted)
    assert guest.with_code(CODE) is None
    second = network.join(guest)
    network.computer("host").open(alpha.match.file.id)
    network.until(lambda: second.match.game)
    assert first.match.stage is Stage.LEFT
