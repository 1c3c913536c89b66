"""Codes, addresses, letters and files, as they really come and as they should not."""

import json
from random import Random
from unittest.mock import Mock

import pytest

from engine import Problem, Seat, Unreadable, standard_deck
from game.remote import messages
from game.remote.brokers import Broker, read_broker, read_brokers
from game.remote.code import new_code, read_code, write_code
from game.remote.invitation import Invitation
from game.remote.keys import Room
from game.remote.logs import Stage
from game.remote.match import Match
from game.remote.messages import MAX_LETTER, Hello, Log, Signed, read_letter, sign, write_letter
from game.remote.store import Store
from game.remote.terms import Terms
from game.storage.online_settings import DEFAULT_BROKERS, ONLINE_SETTINGS
from tests.game.remote.sides import ROOM, begin, forge, key_of, play_until, post, seated

CODE = "1234567890123"
TERMS = Terms(Seat.ALPHA, standard_deck(), draft=True)


@pytest.mark.parametrize(
    "typed",
    [
        " 1234-5678-90123\r\n",
        "1234 5678\u3000901\u200b23",
        "１２３４－５６７８—９０１２３",
        "1234–5678−90123",
        "今晚 8 点玩？邀请码：1234-5678-90123。",
        'Code: "1234.5678.90123" (2 games)',
        "Ann 20:15\n1234-5678-90123",
        "2026-12-31 20:15:07 1234567890123 3 games",
        "+8613800138003 1234-5678-90123. 1234567890128",
        "blah " * 1000 + "1234-5678-90123" + " blah" * 1000,
    ],
    ids=lambda typed: ascii(typed[:30]),
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == CODE


def test_a_new_code_reads_back():
    assert all(read_code(write_code(code)) == code for code in (new_code() for _ in range(20)))


def test_any_wrong_digit_and_any_swap_of_neighbours_is_noticed():
    wrong = {CODE[:at] + digit + CODE[at + 1 :] for at in range(13) for digit in "0123456789"}
    wrong |= {CODE[:at] + CODE[at + 1] + CODE[at] + CODE[at + 2 :] for at in range(12)}
    for code in wrong - {CODE}:
        with pytest.raises(Unreadable, match="digit of this code is wrong"):
            read_code(code)


@pytest.mark.parametrize(("typed", "found"), [("", 0), ("wolf", 0), (CODE[1:], 12), (CODE * 2, 26)])
def test_a_code_of_the_wrong_length_says_so(typed, found):
    with pytest.raises(Unreadable, match=f"13 digits, and this has {found}"):
        read_code(typed)


def test_a_code_leads_to_the_same_topic_in_every_release():
    room = Room.of_code(CODE)
    assert room.topic_in_version_1 == "werewolf-village/e48babeca37970652b3576504acb6135"
    assert room.topic == "6b81eb8bfcdebc3b8b7b5c723a4a6378"


def test_too_little_memory_for_a_code_gets_a_message(monkeypatch):
    monkeypatch.setattr("nacl.bindings.crypto_pwhash.lib", Mock(crypto_pwhash=lambda *_: -1))
    with pytest.raises(Problem, match="not enough free memory"):
        Room.of_code(CODE)


def test_brokers_are_read_however_they_are_typed():
    assert read_brokers("Attic：1884、[::1]:5\n tcp://attic:1884；１２７。０。０。１") == (
        Broker("attic", 1884),
        Broker("::1", 5),
        Broker("127.0.0.1", 1883),
    )


@pytest.mark.parametrize(
    "typed", ["a:b", "a:0", "a:70000", ":1883", "https://a", "a/b", "a..b", "[", "a<b"]
)
def test_what_is_no_broker_is_refused(typed):
    with pytest.raises(Unreadable, match="address"):
        read_brokers(typed)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (("a:8883",), "mqtts://a"),
        (("mqtt://a:8883",), "mqtt://a:8883"),
        (("SSL://A:8886/",), "mqtts://a:8886"),
        (("ws://a:9001/mqtt",), "ws://a:9001/mqtt"),
        (
            ("wss：／／a：8884/mqtt", "小波", "#/:@ ，"),
            "wss://%E5%B0%8F%E6%B3%A2:%23%2F%3A%40%20%EF%BC%8C@a:8884/mqtt",
        ),
    ],
)
def test_an_address_with_tls_a_websocket_or_a_password_reads_back(typed, url):
    broker = read_broker(*typed)
    assert (broker.url, read_brokers(url)) == (url, (broker,))
    assert "@" not in f"{broker} {broker!r}"


@pytest.mark.parametrize("typed", ["mqtt://ann:secret@a", "ws://ann:secret@a", "ann:secret@a:x"])
def test_a_password_is_neither_sent_in_the_clear_nor_shown(typed):
    with pytest.raises(Unreadable) as refusal:
        read_brokers(typed)
    assert "secret" not in str(refusal.value)


FORMER = "broker-cn.emqx.io, broker.emqx.io, broker.hivemq.com, test.mosquitto.org"


@pytest.mark.parametrize(
    ("stored", "now"),
    [
        (FORMER, DEFAULT_BROKERS),
        (",".join(reversed(FORMER.split(", "))), DEFAULT_BROKERS),
        (f"{FORMER}, attic", f"{FORMER}, attic"),
        ("broker.emqx.io", "broker.emqx.io"),
    ],
)
def test_a_stored_list_of_just_the_former_defaults_becomes_the_new_one(stored, now, tmp_path):
    file = {"format": "werewolf-village online settings", "version": 1, "brokers": stored}
    settings = ONLINE_SETTINGS.decode(json.dumps(file | {"agreed": True}).encode(), tmp_path)
    assert (settings.brokers, settings.agreed, settings.nearby) == (now, True, None)
    assert [each.tls for each in read_brokers(DEFAULT_BROKERS)] == [True]


def test_a_broker_sees_nothing_of_the_game():
    letter = seated()[0].letter()
    assert b"Ann" in ROOM.decrypt(letter)
    assert b"Ann" not in letter
    assert read_letter(Room(b"x" * 32), letter) == []


def test_noise_and_tampering_change_nothing():
    alpha, investigator = seated()
    alpha.play(alpha.game.legal()[0])
    random, before, inner = Random(1), investigator.file, ROOM.decrypt(alpha.letter())
    noise = [b"", b"\x91" * 5000, b"\x92\xc4\x00\xc4\x01a", inner[:-1], inner + b"x"]
    for _ in range(200):
        at = random.randrange(len(alpha.file.mine))
        noise.append(inner[:at] + bytes([inner[at] ^ random.randint(1, 255)]) + inner[at + 1 :])
    for data in noise:
        for payload in (data, ROOM.encrypt(data)):
            investigator.receive(read_letter(ROOM, payload))
    assert investigator.file == before


def test_a_letter_beyond_the_limit_is_not_opened():
    signed = Signed(seated()[0].file.mine, None)
    assert len(read_letter(ROOM, write_letter(ROOM, [signed, Signed(bytes(99), None)]))) == 1
    assert read_letter(ROOM, write_letter(ROOM, [signed, Signed(bytes(MAX_LETTER), None)])) == []


def looked_up(host, **changes):
    old = host.mine.hello
    hello = Hello(**{name: changes.get(name, getattr(old, name)) for name in old.__struct_fields__})
    letter = write_letter(ROOM, [sign(key_of(host), Log(hello, host.mine.entries))])
    invitation = Invitation(CODE, ROOM)
    invitation.receive(read_letter(ROOM, letter))
    return invitation


def test_an_invitation_shows_the_free_seat_and_a_name_that_is_only_text():
    offer = looked_up(begin(TERMS, 1), name="\u202e<img>{0}\0\n" + "狼" * 50).offer
    assert (offer.terms, offer.name) == (TERMS.swapped(), "<img>{0} " + "狼" * 11)


def test_a_taken_seat_a_withdrawn_invitation_and_an_unknown_deck_each_have_their_message():
    withdrawn = begin(TERMS, 1)
    withdrawn.leave()
    invitations = (
        looked_up(seated()[0]),
        looked_up(withdrawn),
        looked_up(begin(TERMS, 1), deck="werewolf-village 99"),
    )
    assert [(each.offer, each.refusal.key) for each in invitations] == [
        (None, "online.taken"),
        (None, "online.withdrawn"),
        (None, "online.other_version"),
    ]


def test_another_version_is_named_before_a_game_and_loses_nothing_during_one(monkeypatch):
    alpha, investigator = seated()
    invitation = Invitation(CODE, ROOM)
    with monkeypatch.context() as newer:
        newer.setattr(messages, "_VERSION", b"\x09\x01")
        letter = write_letter(ROOM, [sign(key_of(alpha), alpha.mine)])
    for receiver in (invitation, investigator):
        receiver.receive(read_letter(ROOM, letter))
    assert invitation.refusal.key == investigator.trouble.key == "online.other_version"
    post(alpha, investigator)
    play_until(alpha, investigator)
    assert (investigator.stage, investigator.trouble) == (Stage.FINISHED, None)


def test_a_host_is_not_stopped_by_a_strangers_nonsense():
    host, stranger = begin(TERMS, 1), begin(TERMS.swapped(), 2)
    forge(stranger, host, messages.Act("omen seer"))
    assert (host.stage, host.file.fault) == (Stage.INVITING, None)


def test_a_damaged_file_falls_back_on_its_spare_and_then_says_so(tmp_path):
    store, file = Store(tmp_path), seated()[0].file
    store.save(file)
    store.path(file.id).write_text("{")
    assert store.read(file.id) == file
    store.path(file.id).with_suffix(".bak").unlink()
    with pytest.raises(Problem, match="damaged"):
        store.read(file.id)


def test_a_game_is_open_in_one_copy_at_a_time(tmp_path):
    first, second, file = Store(tmp_path), Store(tmp_path), seated()[0].file
    first.save(file)
    with pytest.raises(Problem, match="another Werewolf Village window"):
        second.save(file)
    first.release(file.id)
    second.delete(file.id)
    assert first.ids() == []


def test_a_game_stored_in_version_1_still_opens(request):
    store = Store(request.path.parent / "samples")
    match = Match(store.read(store.ids()[0]), store.save)
    assert (match.stage, match.names[Seat.ALPHA]) == (Stage.PLAYING, "Ann")
    assert (match.game.number, match.game.table.board[:2]) == (12, ("hunter", "bartender"))
