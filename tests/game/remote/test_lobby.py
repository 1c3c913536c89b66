"""Lobbies that talk through a real broker on loopback."""

from engine import Seat
from game.remote.channel import ABSENT_SECONDS, RESEND_SECONDS, Delivery
from game.remote.keys import Room
from game.remote.logs import Stage
from game.remote.messages import MAX_LETTER, SetPhrase
from tests.game.remote.network import TERMS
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
    network.until(lambda: alpha.delivery is Delivery.OFFLINE)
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


def test_a_third_person_is_told_that_the_seat_is_taken(network):
    network.game(network.computer("host"), network.computer("guest"))
    invitation = network.computer("third").look_for("", ROOM)
    network.until(lambda: invitation.refusal)
    assert (invitation.offer, invitation.refusal.key) == (None, "online.taken")


def test_a_letter_that_a_stranger_overwrites_is_posted_again(network):
    host, stranger = network.computer("host"), network.computer("stranger").mailbox
    alpha = host.host("", ROOM, TERMS, "Ann")
    stranger.watch(ROOM.topic)
    seen = []
    network.lobbies.pop()
    network.until(lambda: seen.extend(stranger.received(9)) or seen)
    for noise in (bytes(MAX_LETTER + 1), b"noise"):
        stranger.send(seen[0].topic, noise, retain=True)
    noise = (seen[0].topic, b"noise", False)
    network.until(lambda: seen.extend(stranger.received(9)) or noise in seen)
    stranger.close()
    assert max(len(message.payload) for message in seen) <= MAX_LETTER
    network.now += RESEND_SECONDS + 1
    network.join(network.computer("guest"))
    network.until(lambda: alpha.match.my_turn)


def test_several_games_go_on_at_once_and_a_rematch_swaps_the_seats(network):
    host, guest = network.computer("host"), network.computer("guest")
    alpha, investigator = network.game(host, guest)
    other, _ = network.game(host, guest, Room(b"o" * 32))
    investigator.match.resign()
    alpha.match.say(SetPhrase.GOOD_GAME)
    network.until(lambda: investigator.match.checked and investigator.match.theirs.phrases())
    again = host.rematch(alpha.match), guest.rematch(investigator.match)
    network.until(lambda: again[1].match.my_turn and again[0].match.game)
    assert again[0].match.names == {Seat.ALPHA: "Bo", Seat.INVESTIGATOR: "Ann"}
    assert host.rematch(alpha.match) is again[0]
    assert (other.match.my_turn, len(host.store.ids())) == (True, 3)
