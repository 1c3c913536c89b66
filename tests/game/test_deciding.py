"""Choosing on the table: highlights, refusals, confirmations, undo and skipping."""

from types import SimpleNamespace

import pygame
import pytest
from pygame import Event

from engine import Card, Phase, Seat
from game.table import choosing
from tests.engine.games import QUIET_DAY, SHUFFLE, cards
from tests.game.seating import NOTES, last_action, play, prompt, scene_name, sit, tip

DAY = "omen chief; use piper"
GHOST_WOLF = (
    f"omen guard; {QUIET_DAY}; kill guard; omen chief; use medium guard; "
    f"vote seer by bartender girl hunter piper; pass; {SHUFFLE}; peace; omen chief"
)


def highlighted(robot):
    return set(choosing.selectable(robot.view, robot.chooser.choice))


def test_only_legal_choices_are_highlighted(robot):
    assert highlighted(sit(robot, f"omen chief; {QUIET_DAY}")) == cards("chief")
    sit(robot, "omen girl").click(Card.CULTIST, "use")
    assert highlighted(robot) == cards("bartender chief guard hunter")


@pytest.mark.parametrize(
    ("actions", "clicks", "reason"),
    [
        (f"omen piper; {QUIET_DAY}", [Card.PIPER], "in no living wolf's reach"),
        (f"omen piper; {QUIET_DAY}", [Card.GIRL], "bears no omen"),
        (f"{DAY}; novote", [Card.PIPER, "use"], "bears a rest marker"),
        ("omen chief; use girl piper; no", [Card.SEER], "no vote may be called"),
        (DAY, [Card.SEER, Card.GIRL, "vote"], "exactly 4 voters"),
        (f"{DAY}; vote seer by chief girl hunter piper", ["fail"], "must pass"),
        ("omen chief; use seer chief", ["no_neighbours"], "must be true"),
    ],
)
def test_an_illegal_click_says_why_and_changes_nothing(robot, actions, clicks, reason):
    before = sit(robot, actions).scene.session.game
    robot.click(*clicks)
    assert reason in prompt(robot)
    assert robot.scene.session.game is before


@pytest.mark.parametrize("how", ["button", "escape", "right click"])
def test_a_choice_of_several_clicks_can_be_cancelled(robot, how):
    sit(robot, DAY).click(Card.SEER, Card.GIRL)
    if how == "button":
        robot.click("cancel")
    elif how == "escape":
        robot.press(pygame.K_ESCAPE)
    else:
        robot.click_at(robot.place(Card.CHIEF), pygame.BUTTON_RIGHT)
    assert robot.chooser.choice.picks == ()


def test_killing_your_own_wolf_is_warned_of_and_takes_no_extra_step(robot):
    sit(robot, f"omen seer; {QUIET_DAY}").click(Card.SEER)
    assert "your own wolf" in prompt(robot)
    robot.click("kill")
    assert last_action(robot) == "kill seer"


def test_an_ability_that_would_do_nothing_says_so_first(robot):
    sit(robot, "omen chief").click(Card.MEDIUM, "use")
    assert "would do nothing Nobody is dead" in prompt(robot)
    assert last_action(robot) == "omen chief"


def test_dragging_swaps_adjacent_cards_and_refuses_others(robot):
    sit(robot, "omen chief")
    robot.drag(robot.place(Card.SEER), robot.place(Card.GIRL))
    assert "do not share a side" in tip(robot)
    robot.drag(robot.place(Card.SEER), robot.place(Card.PIPER))
    assert last_action(robot) == "move piper seer"


def test_pointing_at_an_arrow_previews_who_would_reach_the_omen(robot):
    sit(robot, "omen girl").click(Card.HUNTER)
    robot.point(("arrow", 3))
    assert "Seer, Medium, Chief, Guard and Piper" in prompt(robot)


def test_undo_takes_back_a_whole_turn_up_to_end_turn(robot):
    play(sit(robot), "omen chief; use piper")
    robot.click("undo")
    assert last_action(robot) == "omen chief"
    robot.click("undo", "undo")
    assert robot.view.public.number == 0


@pytest.mark.parametrize(
    ("actions", "final"),
    [
        (f"omen chief; {QUIET_DAY}", "kill chief"),
        ("omen girl", "use hunter girl"),
        ("omen chief", "use seer chief; yes"),
        (DAY, "vote seer by chief girl guard piper; fail"),
    ],
)
def test_whatever_revealed_something_is_final(robot, actions, final):
    play(sit(robot, actions), final)
    before = robot.scene.session.game
    robot.click("undo")
    assert robot.scene.session.game is before


def test_a_drawn_draft_card_is_final(robot):
    robot.click("setup", ("mode", "two"), ("draft", True), "start")
    play(robot, "place a1")
    robot.click("undo")
    assert last_action(robot) == "place a1"


def test_the_last_turn_cannot_be_undone_by_the_next_player(robot):
    play(sit(robot), "omen chief; use piper")
    robot.through_curtains()
    robot.click("undo")
    assert robot.view.table.phase is Phase.VOTE


def test_a_ghost_that_loses_the_game_is_warned_of_and_leaves_only_at_end_turn(robot):
    assert "ghost leaves as night 3 ends, and then you lose" in prompt(sit(robot, GHOST_WOLF))
    play(robot, SHUFFLE)
    robot.click("undo")
    play(robot, SHUFFLE)
    assert robot.scene.session.game.outcome is None
    robot.through_curtains()
    assert robot.scene.outcome.winner is Seat.INVESTIGATOR


def test_a_click_skips_an_animation_and_its_twin_lands_on_nothing(start):
    robot = sit(start(animation_speed=1))
    seer = robot.place(Card.SEER)
    robot.click(Card.CHIEF)
    assert robot.scene.busy
    robot.click_at(seer)
    robot.wait(0.1)
    robot.click_at(seer)
    assert not robot.scene.busy
    assert robot.chooser.choice.picks == ()


def test_the_incoming_player_sees_what_they_missed_acted_out(start):
    robot = sit(start(animation_speed=1), notes=NOTES)
    play(robot, "omen chief; move girl guard")
    robot.click("end_turn", "take_seat")
    captions = []
    while robot.scene.busy:
        captions.append(robot.table.animator.clip.caption.say("en"))
        robot.wait(5)
    assert list(dict.fromkeys(captions))[1:] == [
        "Omen on the Chief",
        "The Little Girl and the Guard swap",
        "Day 1",
    ]


def test_the_cover_waits_for_the_investigator_who_then_sees_the_answer(robot):
    play(sit(robot, f"{DAY}; novote", notes=NOTES), "use seer chief")
    assert scene_name(robot) == "CoverScene"
    robot.click("open_cover", "yes_neighbours")
    robot.wait(3600)
    assert scene_name(robot) == "HandoffScene"
    robot.click("take_seat")
    assert robot.scene.seat is Seat.INVESTIGATOR
    assert "A wolf beside the Chief? Yes" in prompt(robot)


@pytest.mark.parametrize("scale", [1.25, 1.5, 2])
def test_the_corners_of_cards_and_buttons_can_be_clicked_at_any_display_scale(start, scale):
    robot = sit(start((1024, 600), scale=scale), DAY)

    def corners(key):
        rect = robot.app.controls.page.spots[key].rect.inflate(-2 * scale - 2, -2 * scale - 2)
        points = rect.topleft, rect.topright, rect.bottomleft, rect.bottomright
        return [(int(x / scale), int(y / scale)) for x, y in points]

    for corner, cancel in zip(corners(("cell", 8)), range(4), strict=True):
        robot.wait()
        robot.click_at(corner)
        assert robot.chooser.choice.picks == (Card.GIRL,)
        robot.wait()
        robot.click_at(corners("cancel")[cancel])
        assert robot.chooser.choice.picks == ()


def test_a_slow_frame_does_not_use_up_the_guard_against_a_double_click(robot, monkeypatch):
    play(sit(robot, notes=NOTES), "omen chief; use piper")
    robot.click("end_turn")
    robot.wait(0)
    click = [
        Event(kind, pos=robot.place("take_seat"), button=1)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    ]
    batches = iter([[], click, [Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(batches))
    monkeypatch.setattr(pygame, "Clock", lambda: SimpleNamespace(tick=lambda _: 2000))
    robot.loop.run()
    assert scene_name(robot) == "HandoffScene"
