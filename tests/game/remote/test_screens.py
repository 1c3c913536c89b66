"""Online play in the window, by mouse, through a real broker on loopback."""

from dataclasses import replace
from random import Random
from unittest.mock import Mock, PropertyMock, patch

import pygame
import pytest

from engine import Action, Card, Game, Phrase, Seat, Verb, write_record
from engine.words import LITERAL_ASTERISK
from game.display import Display
from game.look.text import typeset
from game.remote.code import write_code
from game.remote.keys import Room, digest
from game.remote.logs import Stage
from game.remote.messages import Act, Rematch, SetPhrase
from game.scenes.online.service import Online
from game.scenes.routes import Screen
from game.sound import SoundEffect
from game.storage import Storage
from game.ui.page import Page
from tests.game.remote.network import TERMS
from tests.game.remote.sides import ROOM, forge
from tests.game.seating import prompt, scene_name
from tools.remote.soak import hasty

CODE = "1234567890123"


@pytest.fixture(autouse=True)
def _seeded_and_quick(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(0).randbytes)
    monkeypatch.setattr(Room, "of_code", lambda code: Room(digest("test", code.encode())))


@pytest.fixture
def window(start, network, tmp_path):
    """Opens a copy of the game, and goes online through the test's broker."""

    def begin(name="me", language="en"):
        robot = start((1024, 600), tmp_path / name, language=language, names=(name, ""))
        robot.app.only_brokers = [network.broker.address]
        Online.of(robot.app).change(brokers=str(network.broker.address), agreed=True)
        robot.click("online")
        network.robots.append(robot)
        return robot

    return begin


def written(robot):
    """Every phrase in a frame, by key."""
    with patch.object(Page, "write", autospec=True, side_effect=Page.write) as write:
        robot.app.draw()
    words = [call.args[1] for call in write.call_args_list]
    return {each.key if isinstance(each, Phrase) else each for each in words}


def tags(robot):
    """What the table says of this side's last move, and of the friend."""
    robot.rest()
    spots, seat = robot.app.controls.page.spots, robot.scene.seat
    return tuple(spots["tag", each].tip.key.split(".")[-1] for each in (seat, seat.opponent))


def match_of(robot):
    return list(Online.of(robot.app).lobby.channels.values())[-1].match


def sit_down(network, robot, seat, name="Bo", draft=False):
    """Seat the robot opposite a friend who has no window. Returns the friend's lobby and match."""
    friend = network.computer("friend")
    terms = replace(TERMS, seat=seat.opponent, draft=draft)
    theirs = friend.host("", ROOM, terms, name)
    channel = network.join(Online.of(robot.app).lobby)
    network.until(lambda: channel.match.game and theirs.match.game and channel.friend_here)
    Screen.ONLINE_GAME.go(robot.app, channel)
    robot.rest()
    if robot.sees("ready"):
        robot.click("ready")
    return friend, theirs.match


def first_night(match):
    match.play(Action(Verb.OMEN, (Card.SEER,)))
    match.play(next(each for each in match.game.legal() if each.verb is Verb.MOVE))


def test_no_connection_is_made_until_the_player_has_been_told_and_has_agreed(robot):
    robot.app.only_brokers = None
    with patch("game.remote.mailbox.Client") as client:
        robot.click("settings", "relays", "done", "done", "online")
        assert "broker.emqx.io" in robot.scene.text.say("en")
        robot.click("cancel", "online", "relays", "clear", "done")
        assert "online.brokers.count" in written(robot)
        robot.click(("relays", 1))
        robot.type("１２７。０。０。１：１８８４")
        robot.click("done")
        assert "127.0.0.1:1884" in robot.scene.text.say("en")
        assert not client.called
        robot.click("agree", "back", "online")
        assert scene_name(robot) == "LobbyScene"
        assert [call.args[:2] for call in client().connect_async.mock_calls] == [
            ("127.0.0.1", 1884)
        ]


OWN_RELAY = '{"format": "werewolf-village online settings", "version": 1, "agreed": true, %s}'


def test_damaged_online_settings_are_reported_and_no_other_relay_is_tried_unasked(start, tmp_path):
    (tmp_path / "online.json").write_text(damaged := OWN_RELAY % '"brokers": "127.0.0.1:1884",')
    robot = start()
    assert "online.json is damaged" in robot.scene.text.say("en")
    robot.press(pygame.K_ESCAPE)
    robot.click("online")
    assert robot.scene.text.key == "online.consent"
    robot.click("relays", "done")
    Online.of(robot.app).change(name="Ann")
    assert (tmp_path / "online-damaged.json").read_text() == damaged


def test_a_relay_that_was_mistyped_in_the_file_is_named(start, tmp_path):
    (tmp_path / "online.json").write_text(OWN_RELAY % '"brokers": "127.0.0.1:18x4"')
    robot = start()
    robot.click("online")
    assert "127.0.0.1:18x4" in robot.app.stack.notice.say("en")


def test_a_relay_that_the_disk_refuses_is_written_later(robot):
    with patch("game.storage.disk.write", side_effect=OSError):
        Online.of(robot.app).change(brokers="127.0.0.1:1884")
    assert robot.app.flush() is None
    assert Storage(robot.app.storage.folder).online_settings.read().brokers == "127.0.0.1:1884"


def test_a_robot_reaches_no_broker_that_it_was_not_given(robot):
    with patch("game.remote.mailbox.Client") as client:
        robot.click("online", "agree")
        robot.until(lambda: "online.no_network" in written(robot))
    assert not client.called


def test_two_windows_play_a_draft_to_the_end_review_it_and_swap_seats(network, window):
    host, guest = window("Ann"), window("小波", "zh")
    host.click("invite", ("draft", True), "get_code", "copy")
    guest.click("join", "paste")
    network.until(lambda: guest.sees("accept_game"))
    guest.click("accept_game")
    network.until(lambda: guest.sees("ready") and scene_name(host) == "PlayScene")
    guest.click("ready")
    random, sides = Random(0), (host, guest)

    def due():
        playing = (each for each in sides if scene_name(each) == "PlayScene")
        return next((each for each in playing if each.scene.runner.viewer_is_due), None)

    def over():
        return all(scene_name(each) == "ResultScene" for each in sides)

    while network.until(lambda: due() or over()) and (robot := due()):
        assert not robot.sees("hint")
        assert not isinstance(host.scene.session.game, Game)
        if not robot.scene.deciding:
            robot.click("end_turn")
        elif robot.view.public.number > 20:
            robot.play(Action(Verb.RESIGN, seat=robot.scene.seat))
        else:
            robot.play(hasty(robot.view.game, random))
    assert write_record(host.scene.session.game) == write_record(guest.scene.session.game)
    assert "online.checked" in written(host) & written(guest)
    host.click("review")
    assert host.view.wolves == guest.scene.session.wolves
    host.press(pygame.K_ESCAPE)
    first_game = match_of(host)
    host.click("rematch")
    network.until(lambda: guest.sees("accept_rematch"))
    guest.click("accept_rematch")
    network.until(lambda: host.sees("ready") and scene_name(guest) == "PlayScene")
    assert match_of(host).names == {Seat.ALPHA: "Ann", Seat.INVESTIGATOR: "小波"}
    network.until(lambda: first_game.theirs.first(Rematch))
    assert host.app.stack.notice is None


def test_a_wrong_code_a_taken_seat_and_another_version_each_have_their_message(network, window):
    robot, host = window(), network.computer("host")
    robot.click("join")

    def paste(text, key):
        pygame.scrap.put_text(text)
        robot.click("paste")
        network.until(lambda: robot.wait() or key in written(robot))

    paste("1234-5678", "online.code.length")
    paste("1234-5678-90124", "online.code.mistyped")
    paste("邀请码：１２３４　５６７８－９０１２３", "online.not_found")
    host.host(CODE, Room.of_code(CODE), TERMS, "Ann")
    network.until(lambda: robot.sees("accept_game"))
    network.join(network.computer("other"), Room.of_code(CODE))
    network.until(lambda: "online.taken" in written(robot))
    with patch("game.remote.messages._VERSION", b"\xff\x01"):
        paste("0", "online.code.length")
        paste(write_code(CODE), "online.other_version")
    assert Online.of(robot.app).lobby.store.ids() == []


def test_the_table_tells_of_the_last_move_and_of_the_friend(network, window):
    robot = window()
    friend, _ = sit_down(network, robot, Seat.ALPHA)
    network.until(lambda: tags(robot) == ("delivered", "here"))
    network.quit(friend)
    robot.play(Action(Verb.OMEN, (Card.SEER,)))
    network.until(lambda: tags(robot) == ("posted", "away"))
    network.broker.kill()
    network.until(lambda: tags(robot) == ("offline", "unknown"))


def test_a_move_that_waits_for_the_end_of_the_turn_is_not_called_delivered(network, window):
    robot = window()
    _, investigator = sit_down(network, robot, Seat.ALPHA)
    robot.play(Action(Verb.OMEN, (Card.SEER,)))
    robot.play(next(each for each in robot.view.game.legal() if each.verb is Verb.MOVE))
    network.until(lambda: match_of(robot).delivered)
    assert (tags(robot)[0], investigator.my_turn) == ("held", False)
    robot.click("end_turn")
    network.until(lambda: tags(robot)[0] == "delivered")
    assert investigator.my_turn


def test_open_invitations_are_told_apart_by_their_codes(window):
    robot = window()
    robot.click("invite", "get_code", "back")
    with patch.object(Page, "write", autospec=True, side_effect=Page.write) as write:
        robot.app.draw()
    assert write_code(match_of(robot).file.code) in str(write.call_args_list)


@pytest.mark.pixels
@pytest.mark.parametrize("size", [(1024, 600), (1280, 720)])
def test_pointing_at_a_card_does_not_hide_the_connection(network, window, size):
    robot = window()
    robot.resize(size)
    sit_down(network, robot, Seat.INVESTIGATOR)
    network.until(lambda: tags(robot) == ("delivered", "here"))
    places = [robot.app.controls.page.spots["tag", seat].rect for seat in Seat]

    def shown():
        return [robot.picture(each) for each in places]

    before, whole = shown(), robot.picture()
    robot.point(Card.SEER)
    assert (shown() == before, robot.picture() == whole) == (True, False)


@pytest.mark.parametrize(
    ("focused", "leaves", "rung", "flashed"),
    [(True, False, False, False), (False, False, True, True), (True, True, True, False)],
)
def test_a_turn_rings_unless_it_is_being_watched(network, window, focused, leaves, rung, flashed):
    robot = window()
    _, alpha = sit_down(network, robot, Seat.INVESTIGATOR)
    if leaves:
        robot.click("menu", "save_and_leave")
    with (
        patch.object(Display, "focused", PropertyMock(return_value=focused)),
        patch.object(Display, "flash", Mock()) as flash,
    ):
        first_night(alpha)
        network.until(lambda: match_of(robot).my_turn)
    assert (SoundEffect.TURN in robot.ear.heard, flash.called) == (rung, flashed)
    assert (robot.app.stack.notice is not None) is leaves
    Screen.ONLINE_GAME.go(robot.app, *Online.of(robot.app).lobby.channels.values())
    assert robot.app.stack.notice is None


def test_a_game_goes_on_after_a_restart_with_its_notes_and_without_the_wolves(network, window):
    robot = window()
    _, alpha = sit_down(network, robot, Seat.INVESTIGATOR)
    robot.click("write")
    robot.type("the Seer?")
    robot.press(pygame.K_RETURN)
    network.robots.remove(robot)
    Online.of(robot.app).close()
    first_night(alpha)
    robot = window()
    network.until(lambda: Online.of(robot.app).lobby.channels and match_of(robot).my_turn)
    robot.click(("open", match_of(robot).file.id))
    robot.rest()
    assert (robot.scene.deciding, robot.view.notes.text) == (True, "the Seer?")
    assert robot.scene.session.wolves is None
    assert robot.app.storage.list_saves().unfinished == []


def test_a_name_is_only_text_and_a_phrase_is_read_in_ones_own_language(network, window):
    robot = window(language="zh")
    _, alpha = sit_down(network, robot, Seat.INVESTIGATOR, name="*<b>{0}%s\n")
    robot.click("say", ("say", SetPhrase.HELLO))
    network.until(lambda: alpha.theirs.phrases() == [SetPhrase.HELLO])
    with patch("game.scenes.online.talk.typeset", side_effect=typeset) as slips:
        alpha.say(SetPhrase.GOOD_LUCK)
        network.until(lambda: "祝你好运" in str(slips.call_args))
    assert slips.call_args.args[1] == f"{LITERAL_ASTERISK}<b>{{0}}%s：祝你好运！"


def test_a_move_that_breaks_the_rules_stops_the_game_and_says_so(network, window):
    robot = window()
    _, alpha = sit_down(network, robot, Seat.INVESTIGATOR)
    forge(alpha, match_of(robot), Act("kill seer"))
    robot.rest()
    assert {"online.fault.illegal", "online.kept"} <= written(robot)
    robot.click("replay")
    assert scene_name(robot) == "ReviewScene"


def test_a_friend_who_has_gone_can_be_left_and_the_game_deleted(network, window):
    robot = window()
    friend, _ = sit_down(network, robot, Seat.INVESTIGATOR)
    network.quit(friend)
    robot.play(Action(Verb.RESIGN, seat=Seat.INVESTIGATOR))
    assert "reveals the wolves" in prompt(robot)
    robot.click("menu")
    assert not robot.sees("resign")
    robot.click("abandon", "abandon")
    robot.rest()
    assert {"online.you_left", "online.unchecked"} <= written(robot)
    assert match_of(robot).stage is Stage.LEFT
    robot.click("back", ("delete", match_of(robot).file.id), "delete")
    assert Online.of(robot.app).lobby.store.ids() == []
