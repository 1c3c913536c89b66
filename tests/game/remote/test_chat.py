"""Games by message, between computers that have no network."""

import re
import textwrap
import zlib
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from engine import Card, Phrase, Problem, Seat, write_record
from engine.formats.deckfile import shipped_deck
from engine.rules.random_decks import random_deck
from engine.words import LANGUAGES
from game.remote import chat
from game.remote.brokers import read_brokers
from game.remote.channel import Channel, Delivery
from game.remote.chat import Pasted, as_text, find_messages, write_invitation
from game.remote.logs import Stage
from game.remote.mailbox import Mailbox
from game.remote.messages import PROTOCOL, SetPhrase
from game.remote.store import Store
from tests.game.remote.network import CODE, TERMS
from tests.game.remote.sides import ROOM, play_until, reopened, seated
from tools.remote.player import hasty


def paste(channel, text):
    return [channel.paste(each) for each in find_messages(text)]


def by_message(*matches):
    return [Channel(each, Mailbox()) for each in matches]


def take_turn(channel, random):
    while channel.match.my_turn:
        channel.match.play(hasty(channel.match.game, random))


def chat_to_the_end(one, other, seed=0):
    """Each side copies only when its screen says so. Returns the messages."""
    random, sent = Random(seed), []
    while not (one.match.stage.over and other.match.stage.over):
        take_turn(one, random)
        if one.delivery is Delivery.UNSENT:
            sent.append(one.copy())
            assert paste(other, sent[-1]) == [Pasted.PLAYED]
        else:
            assert other.match.my_turn or other.delivery is Delivery.UNSENT
        one, other = other, one
    assert write_record(one.match.checked) == write_record(other.match.checked)
    return sent


def invite(offline, terms, relays=()):
    """The host's and the guest's channels, once the guest has accepted a pasted invitation."""
    host, guest = offline.computer("host"), offline.computer("guest")
    channel = host.host(CODE, ROOM, terms, "Ann")
    (invited,) = find_messages(as_text(write_invitation(channel.match, relays)))
    invitation = guest.look_for(invited.code, ROOM, invited)
    return channel, guest.accept(invitation, invitation.offer, "小波")


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_game_goes_by_messages_of_under_300_characters(seed):
    sent = chat_to_the_end(*by_message(*seated(seed, draft=seed % 2 == 1)), seed)
    words = max(len(Phrase("online.message.before_move").say(each)) for each in LANGUAGES)
    assert words + 1 + max(map(len, sent)) < 300
    assert all(re.fullmatch(r"wolf\([A-Za-z0-9+=]+\)", each) for each in sent)


def test_an_invitation_carries_a_composed_deck_without_its_own_pictures(offline):
    deck = random_deck(Random(5))
    deck = deck.changed(Card.SEER, replace(deck[Card.SEER], name="先知", picture="0a1b.png"))
    assert deck.rules.departures
    host, guest = invite(offline, replace(TERMS, deck=deck, draft=True))
    assert guest.match.terms.deck == deck.shared() != deck
    chat_to_the_end(guest, host)
    assert host.match.names == {Seat.ALPHA: "Ann", Seat.INVESTIGATOR: "小波"}


def test_an_acceptance_is_never_on_disk_without_its_host(offline):
    with patch.object(Store, "save", autospec=True, side_effect=Store.save) as save:
        invite(offline, TERMS)
    saved = [call.args[1] for call in save.call_args_list]
    assert [bool(each.theirs) for each in saved if each.invited] == [True]


def test_an_invitation_fits_a_chat_and_carries_the_relays(offline):
    relays = read_brokers("wss://ann:se%2Ccret@relay.invalid/mqtt, mqtts://test.invalid:8886")
    host = offline.computer("host").host(
        CODE, ROOM, replace(TERMS, deck=shipped_deck("lantern")), ""
    )
    text = as_text(write_invitation(host.match, relays))
    assert (find_messages(text)[0].relays, relays[0].password) == (relays, "se,cret")
    assert len(text) < 700


@pytest.mark.parametrize(
    "mangled",
    [
        "Ann 20:15\n该你了：{}（快点）".format,
        "{0}\n\nsorry, again: {0}".format,
        lambda text: "\r\n> ".join(textwrap.wrap(text, 40)),
        lambda text: text.replace("(", "（").replace(")", "）\u200b"),
        lambda text: text[0].upper() + text[1:-1],
    ],
)
def test_a_move_is_read_as_chat_programs_leave_it(mangled):
    alpha, investigator = by_message(*seated())
    take_turn(alpha, Random(0))
    assert paste(investigator, mangled(alpha.copy()))[0] is Pasted.PLAYED
    assert investigator.match.game.actions() == alpha.match.game.public.actions()


def test_a_move_pasted_twice_is_played_once_and_ones_own_not_at_all():
    alpha, investigator = by_message(*seated())
    take_turn(alpha, Random(0))
    text = alpha.copy()
    assert paste(investigator, text * 2) == [Pasted.PLAYED, Pasted.KNOWN]
    assert (paste(alpha, text), alpha.delivery) == ([Pasted.OWN], Delivery.COPIED)


def test_a_missed_message_is_noticed_and_the_next_holds_it():
    alpha, investigator = by_message(*seated())
    alpha.match.play(alpha.match.game.legal()[0])
    alpha.copy()
    take_turn(alpha, Random(0))
    alpha.copy()
    assert paste(alpha, investigator.copy()) == [Pasted.BEHIND]
    assert paste(investigator, alpha.copy()) == [Pasted.PLAYED]
    assert investigator.match.game.actions() == alpha.match.game.public.actions()


@pytest.mark.parametrize("restored", [0, 1])
def test_a_backup_notices_what_it_lacks_and_is_made_good(restored):
    sides = seated()
    backup = reopened(sides[restored])
    play_until(*sides, lambda: sides[0].game.public.number > 8 and sides[restored].my_turn)
    backup.say(SetPhrase.HELLO)
    backup, friend = by_message(backup, sides[1 - restored])
    assert (paste(backup, friend.copy()), backup.delivery) == ([Pasted.MISSED], Delivery.UNSENT)
    backup.copy()
    assert paste(friend, backup.copy()) == [Pasted.ASKED]
    assert paste(backup, friend.copy()) == [Pasted.PLAYED]
    assert backup.match.my_turn
    chat_to_the_end(backup, friend)


def test_no_change_to_a_message_changes_the_game():
    alpha, investigator = by_message(*seated())
    take_turn(alpha, Random(0))
    text, before = alpha.copy(), investigator.match.file
    # The first letters hold the room's tag, which the lobby reads.
    changed = [
        text[:at] + "AB"[text[at] == "A"] + text[at + 1 :] for at in range(12, len(text) - 2)
    ]
    for each in (*changed, text[:-9], text[:40]):
        with pytest.raises(Problem, match="cut short or changed"):
            paste(investigator, each)
    assert investigator.match.file == before


def test_somebody_else_with_the_code_cannot_move_by_message():
    investigator, stranger = by_message(seated()[1], seated(1)[0])
    take_turn(stranger, Random(0))
    paste(investigator, stranger.copy())
    assert (investigator.match.stage, investigator.match.game.number) == (Stage.PLAYING, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * (chat.MAX_PASTED + 1), "more than"),
        (as_text(bytes([PROTOCOL + 1]) + bytes(40)), "another version"),
        (as_text(bytes([PROTOCOL, 0]) + zlib.compress(bytes(10**7))), "cut short or changed"),
    ],
    ids=["long", "version", "inflating"],
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(Problem, match=cause):
        find_messages(text)


def test_a_rematch_goes_by_message_too(offline):
    first = invite(offline, TERMS)
    chat_to_the_end(*reversed(first))
    host, guest = offline.lobbies
    asked = host.rematch(first[0].match)
    (request,) = find_messages(asked.copy())
    assert (guest.addressee(request), guest.rematch_asked_by(request)) == (None, first[1])
    accepted = guest.rematch(first[1].match)
    accepted.paste(request)
    chat_to_the_end(accepted, asked)
    assert asked.match.seat is Seat.INVESTIGATOR
