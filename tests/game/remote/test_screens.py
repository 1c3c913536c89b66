"""Online play in the window, by mouse, through a real broker on loopback."""

import re
from dataclasses import replace
from random import Random
from unittest.mock import Mock, PropertyMock, patch

import pygame
import pytest

from engine import Action, Card, Game, Phrase, Seat, Verb, write_record
from engine.words import LITERAL_ASTERISK
from game.display import Display
from game.look.text import typeset
from game.remote.brokers import write_brokers
from game.remote.channel import Channel
from game.remote.code import write_code
from game.remote.keys import Room, digest
from game.remote.mailbox import Mailbox
from game.remote.messages import Act, SetPhrase
from game.scenes.online.service import Online
from game.scenes.routes import Screen
from game.sound import SoundEffect
from game.storage import Storage
from game.ui.page import Page
from tests.game.remote.network import CODE, TERMS
from tests.game.remote.sides import ROOM, forge, seated
from tests.game.seating import prompt, scene_name
from tools.remote.player import hasty


@pytest.fixture(autouse=True)
def _seeded_and_quick(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(0).randbytes)
    monkeypatch.setattr(Room, "of_code", lambda code: Room(digest("test", code.encode())))


@pytest.fixture
def window(start, offline, tmp_path):
    """Opens a copy of the game, and goes online through the test's broker, if it has one."""

    def begin(name="me", language="en"):
        robot = start((1024, 600), tmp_path / name, language=language, names=(name, ""))
        robot.app.only_brokers = [(each.host, each.port) for each in offline.brokers]
        brokers = write_brokers(offline.brokers)
        Online.of(robot.app).change(brokers=brokers, agreed=True, nearby=True)
        robot.click("online")
        offline.robots.append(robot)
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


@pytest.fixture
def ways_out():
    """Stands in for the only two things that reach a network, and notes how they are used."""
    relay = Mock(side_effect=lambda broker, _: Mock(broker=broker, rooms=set(), state="ready"))
    with (
        patch("game.remote.mailbox.Relay", relay),
        patch("game.remote.discovery.join_network", return_value=None) as discover,
    ):
        yield lambda: ([each.args[0].url for each in relay.mock_calls], discover.call_count)


def test_no_connection_is_made_until_the_player_has_been_told_and_has_agreed(robot, ways_out):
    robot.app.only_brokers = None
    robot.click("settings", "ways", "done", "done", "online")
    assert "test.mosquitto.org" in robot.scene.text.say("en")
    robot.click("ways")
    robot.click(("remove", Online.of(robot.app).brokers[0]), "add_relay", "add")
    assert "online.brokers.address" in written(robot)
    for field, text in (
        ("address", "１２７。０。０。１：１８８４"),
        ("user", "ann"),
        ("password", "a,b"),
    ):
        robot.click(field)
        robot.type(text)
    robot.click("add", "done")
    assert "127.0.0.1" in robot.scene.text.say("en")
    assert ways_out() == ([], 0)
    robot.click("agree", "back", "online", "ways")
    assert ways_out() == (["mqtts://ann:a%2Cb@127.0.0.1:1884"], 1)


def test_a_player_who_chooses_chat_only_reaches_no_network(robot, ways_out):
    robot.app.only_brokers = None
    robot.click("online", "only_messages", "invite", "get_code", "copy", "back", "back", "online")
    assert (scene_name(robot), ways_out()) == ("LobbyScene", ([], 0))


OWN_RELAY = '{"format": "werewolf-village online settings", "version": 1, "agreed": true, %s}'


def test_damaged_online_settings_are_reported_and_no_other_relay_is_tried_unasked(start, tmp_path):
    (tmp_path / "online.json").write_text(damaged := OWN_RELAY % '"brokers": "127.0.0.1:1884",')
    robot = start()
    assert "online.json is damaged" in robot.scene.text.say("en")
    robot.press(pygame.K_ESCAPE)
    robot.click("online")
    assert robot.scene.text.key == "online.consent"
    robot.click("ways", "done")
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


def test_an_app_reaches_no_network_unless_the_games_command_lets_it(robot, ways_out):
    robot.click("online", "agree", "invite", "get_code")
    assert ways_out() == ([], 0)


def play_by_mouse(sides, between):
    """Play at random, and resign after a dozen actions. `between` waits for a condition."""
    random = Random(0)

    def due():
        for robot in sides:
            if robot.sees("ready"):
                robot.click("ready")
        playing = (each for each in sides if scene_name(each) == "PlayScene")
        return next((each for each in playing if each.scene.runner.viewer_is_due), None)

    def over():
        return all(scene_name(each) == "ResultScene" for each in sides)

    while between(lambda: due() or over()) and (robot := due()):
        assert not robot.sees("hint")
        assert isinstance(robot.scene.session.game, Game) is (robot.scene.seat is Seat.ALPHA)
        if not robot.scene.deciding:
            robot.click("end_turn")
        elif robot.view.public.number > 12:
            robot.play(Action(Verb.RESIGN, seat=robot.scene.seat))
        else:
            robot.play(hasty(robot.view.game, random))
    assert len({write_record(each.scene.session.game) for each in sides}) == 1


def test_two_windows_with_no_network_play_by_copying_what_their_screens_ask_for(window):
    sides = host, guest = window("Ann"), window("小波", "zh")
    host.click("invite", "get_code", "copy")
    guest.click("paste_any")
    guest.until(lambda: guest.sees("accept_game"))
    guest.click("accept_game", "copy_answer")
    host.click("paste_answer")

    def chat(condition):
        for _ in range(4):
            for sender, reader in (sides, sides[::-1]):
                sender.rest()
                if condition():
                    return True
                if scene_name(sender) == "ResultScene":
                    sender.click("copy_end")
                elif sender.sees("copy_move") and "Copy my move" in prompt(sender).replace(
                    "复制我的这步", "Copy my move"
                ):
                    sender.click("copy_move")
                else:
                    continue
                assert len(pygame.scrap.get_text()) < 300
                reader.click("paste" if reader.sees("paste") else "paste_answer")
                reader.rest()
        return condition()

    play_by_mouse(sides, chat)


def test_a_paste_that_is_no_move_says_why(window):
    robot = window()
    stranger = Channel(seated()[0], Mailbox()).copy()
    for text, key in (("hello 20:15", "none"), (stranger, "no_game")):
        pygame.scrap.put_text(text)
        robot.click("paste_any")
        assert robot.scene.text.key == f"online.message.{key}"
        robot.click("ok")


def test_an_invitation_nearby_is_listed_and_both_screens_show_one_number(offline, window):
    sides = host, guest = window("Ann"), window("小波", "zh")
    for robot in sides:
        offline.plug_in(Online.of(robot.app).lobby)
    guest.click("join")
    assert "online.nearby.none" in written(guest)
    host.click("invite", "get_code")

    def listed():
        return next((key for key in guest.app.controls.page.spots if key[0] == "nearby"), None)

    def number(robot):
        with patch.object(Page, "write", autospec=True, side_effect=Page.write) as write:
            robot.app.draw()
        return re.findall(r"'\d{3} \d{3}'", str([call.args[1] for call in write.call_args_list]))

    guest.click(offline.until(listed))
    offline.until(lambda: host.sees("same"))
    assert number(host) == number(guest) != []
    assert not guest.sees("accept_game")
    host.click("same")
    offline.until(lambda: guest.sees("accept_game"))
    guest.click("accept_game")
    offline.until(lambda: guest.sees("ready") and scene_name(host) == "PlayScene")


def test_two_windows_play_a_draft_to_the_end_review_it_and_swap_seats(network, window):
    host, guest = window("Ann"), window("小波", "zh")
    host.click("invite", ("draft", True), "get_code", "copy")
    guest.click("join", "paste")
    network.until(lambda: guest.sees("accept_game"))
    guest.click("accept_game")
    network.until(lambda: guest.sees("ready") and scene_name(host) == "PlayScene")
    play_by_mouse((host, guest), network.until)
    assert "online.checked" in written(host) & written(guest)
    host.click("review")
    assert host.view.wolves == guest.scene.session.wolves
    first_game = match_of(host)
    guest.click("rematch")
    assert network.until(lambda: host.app.stack.notice).key == "online.news.rematch"
    host.press(pygame.K_ESCAPE)
    host.click("accept_rematch")
    network.until(lambda: host.sees("ready") and scene_name(guest) == "PlayScene")
    assert match_of(host).names == {Seat.ALPHA: "Ann", Seat.INVESTIGATOR: "小波"}
    assert not first_game.rematch_offered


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
    robot.play(next(each for each in robot.view.game.legal() if each.verb is Verb.MOVE))
    robot.click("end_turn")
    network.until(lambda: tags(robot) == ("unsent", "unknown"))
    assert "No relay has taken your move. Choose Copy my move" in prompt(robot)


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
    ("focused", "clicks", "rung", "flashed"),
    [
        (True, [], False, False),
        (False, [], True, True),
        (True, ["menu", "save_and_leave"], True, False),
        (True, ["menu"], True, False),
        (True, ["rules"], True, False),
    ],
)
def test_a_turn_rings_unless_it_is_being_watched(network, window, focused, clicks, rung, flashed):
    robot = window()
    _, alpha = sit_down(network, robot, Seat.INVESTIGATOR)
    robot.click(*clicks)
    with (
        patch.object(Display, "focused", PropertyMock(return_value=focused)),
        patch.object(Display, "flash", Mock()) as flash,
    ):
        first_night(alpha)
        network.until(lambda: match_of(robot).my_turn)
    assert (SoundEffect.TURN in robot.ear.heard, flash.called) == (rung, flashed)
    assert (robot.app.stack.notice is not None) is bool(clicks)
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
    network.until(lambda: alpha.theirs.remarks.phrase is SetPhrase.HELLO)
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


def test_the_menu_gives_no_way_out_of_a_loss_and_the_win_after_days(network, window, set_clock):
    robot = window()
    friend, _ = sit_down(network, robot, Seat.INVESTIGATOR)
    network.quit(friend)
    network.until(lambda: tags(robot) == ("delivered", "away"))
    robot.click("menu")
    assert not robot.sees("claim") and not robot.sees("abandon")  # noqa: PT018
    robot.click("resume")
    set_clock(days=1)
    assert "A relay may have lost a move" in prompt(robot)
    set_clock(days=4)
    network.until(lambda: "claim the win" in prompt(robot))
    robot.click("menu", "claim", "claim")
    robot.rest()
    assert {"online.claim.won", "online.unchecked"} <= written(robot)
    robot.click("back", ("delete", match_of(robot).file.id), "delete")
    assert Online.of(robot.app).lobby.store.ids() == []
