"""Two people at one computer: the open table, and what curtains cost."""

from itertools import pairwise

import pygame
import pytest
from pygame import Event

from engine import Card, Happening, Phase, Seat, read_action
from game.scenes.parts.open_table import SECRET
from game.session.session import Notes
from tests.engine.games import QUIET_DAY, SHUFFLE
from tests.game.seating import NOTES, last_action, play, prompt, scene_name, sit
from tests.game.test_deciding import DAY, GHOST_WOLF

NIGHT = f"omen chief; {QUIET_DAY}"
ROUND = (
    f"kill chief; omen girl; {SHUFFLE}; "
    "vote medium by cultist girl guard piper; fail; use seer piper; yes"
)
CURTAINS = ("HandoffScene", "CoverScene")


def test_set_up_offers_the_open_table_first_and_it_is_kept_by_a_save_and_a_rematch(start):
    robot = start()
    robot.click("setup", ("mode", "two"))
    assert robot.place(("open_table", True)) < robot.place(("open_table", False))
    robot.click("start", "take_seat", "ready")
    assert robot.view.shared
    later = start()
    later.click("continue")
    assert later.view.shared
    later.click("menu", "resign", "resign", "rematch", "take_seat", "ready")
    assert later.view.shared


def cost_of_the_round(robot, monkeypatch, **way):
    """Curtains, hand-overs of the mouse and clicks, from one nightfall to the next."""
    sit(robot, NIGHT, **way)
    clicks, click_at = [], robot.click_at

    def counting(point, *button):
        scene = robot.scene
        # At an open table the Alpha can reply by key, and the mouse stays where it is.
        clicks.append((scene_name(robot), scene.seat or robot.view.table.whose_turn, point))
        click_at(point, *button)

    monkeypatch.setattr(robot, "click_at", counting)
    play(robot, ROUND)
    robot.through_curtains()
    assert robot.view.table.phase is Phase.KILL
    hands = [Seat.ALPHA, *(seat for _, seat, _ in clicks), Seat.ALPHA]
    curtains = [point for scene, _, point in clicks if scene in CURTAINS]
    assert len(set(curtains)) <= 1, "every curtain has its button in the same place"
    return (
        len(curtains),
        sum(a is not b for a, b in pairwise(hands)),
        len(clicks),
    )


@pytest.mark.parametrize(
    ("way", "cost"),
    [({"open_table": True}, (0, 2, 15)), ({}, (3, 6, 21)), ({"notes": NOTES}, (6, 6, 24))],
)
def test_what_a_round_with_a_kill_a_vote_and_a_question_costs(robot, monkeypatch, way, cost):
    assert cost_of_the_round(robot, monkeypatch, **way) == cost


LEFT, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT
# The wolves reach the Chief, and not the Piper.
TWO_OMENS = "omen piper; use cultist copy chief; novote; move girl guard"


def give(robot, *buttons):
    for button in buttons:
        robot.rest()
        robot.click_at(robot.place(SECRET), button)
    return last_action(robot)


@pytest.mark.parametrize(
    ("actions", "left", "right"),
    [
        (NIGHT, "kill chief", "peace"),
        (f"omen piper; {QUIET_DAY}", "peace", "peace"),
        (f"{DAY}; vote medium by cultist girl guard piper", "pass", "fail"),
        (f"{DAY}; vote seer by chief girl hunter piper", "pass", "pass"),
        ("omen chief; use seer guard", "yes", "no"),
        ("omen chief; use seer chief", "yes", "yes"),
    ],
)
def test_each_button_and_key_gives_its_choice_or_else_the_forced_one(robot, actions, left, right):
    for button, key, given in (LEFT, pygame.K_d, left), (RIGHT, pygame.K_f, right):
        assert give(sit(robot, actions, open_table=True), button) == given
        sit(robot, actions, open_table=True).press(key)
        assert last_action(robot) == given


def test_with_several_omens_each_bearer_is_asked_about_in_turn(robot):
    def night(*buttons):
        return give(sit(robot, TWO_OMENS, open_table=True), *buttons)

    assert sit(robot, TWO_OMENS, open_table=True).chooser.victims == [Card.PIPER, Card.CHIEF]
    assert night(LEFT, LEFT) == night(RIGHT, LEFT) == "kill chief"
    assert night(LEFT, RIGHT) == night(RIGHT, RIGHT) == "peace"


def test_nothing_that_an_onlooker_can_see_gives_a_secret_decision(robot):
    before = sit(robot, NIGHT, open_table=True).scene.session.game
    pad = robot.app.controls.page.spots[SECRET].rect
    for label in pad.left - 30, pad.right + 30:
        robot.click_at((label, pad.centery))
    robot.click(Card.CHIEF)
    robot.press(pygame.K_RETURN, pygame.K_RETURN)
    assert robot.scene.session.game is before
    assert "Give this in secret" in prompt(robot)


def test_the_guard_against_double_clicks_holds_for_both_buttons_and_keys(robot):
    sit(robot, DAY, open_table=True).play(read_action("vote medium by cultist girl guard piper"))
    robot.press(pygame.K_f)
    robot.app.controls.guard.arm(robot.place(SECRET))
    for button in LEFT, RIGHT:
        robot.click_at(robot.place(SECRET), button)
    assert robot.view.table.phase is Phase.VERDICT


def test_the_pipe_and_the_veto_are_used_in_the_open(robot):
    sit(robot, "omen chief; use piper; novote; move girl guard", open_table=True)
    play(robot, "pipe girl guard")
    assert robot.sees(SECRET)
    vote = "omen chief; use chief; vote seer by chief girl hunter piper"
    assert give(sit(robot, vote, open_table=True), RIGHT) == "pass"
    sit(robot, vote, open_table=True).click("veto")
    assert last_action(robot) == "veto"


def test_a_peaceful_night_given_in_secret_cannot_be_undone(robot):
    give(sit(robot, NIGHT, open_table=True), RIGHT)
    robot.click("undo")
    assert last_action(robot) == "peace"


def peeked(robot):
    robot.move((1, 1))
    robot.point("peek")
    robot.send(Event(pygame.MOUSEBUTTONDOWN, pos=robot.place("peek"), button=1))
    robot.wait(0.1)
    early = robot.picture()
    robot.wait(0.5)
    return early, robot.picture()


@pytest.mark.pixels
@pytest.mark.parametrize(
    "release",
    [
        Event(pygame.MOUSEBUTTONUP, pos=(1, 1), button=1),
        Event(pygame.MOUSEMOTION, pos=(1, 1)),
        Event(pygame.WINDOWFOCUSLOST),
    ],
    ids=["let go", "moved off", "focus lost"],
)
def test_the_wolves_show_only_while_the_button_is_held(robot, release):
    seen = []
    for wolves in ("guard seer", "hunter piper"):
        early, held = peeked(sit(robot, "", wolves, open_table=True))
        robot.send(release)
        seen.append((early, held, robot.picture()))
        robot.send(Event(pygame.MOUSEBUTTONUP, pos=(1, 1), button=1))
    assert [one == other for one, other in zip(*seen, strict=True)] == [True, False, True]


@pytest.mark.pixels
def test_holding_a_key_shows_them_too(robot):
    before = sit(robot, open_table=True).picture()
    robot.press(pygame.K_w)
    robot.wait()
    assert robot.picture() != before
    robot.send(Event(pygame.KEYUP, key=pygame.K_w))
    assert robot.picture() == before


def test_a_turn_ends_by_itself_and_can_be_undone_until_something_is_revealed(robot):
    play(sit(robot, NIGHT, open_table=True), f"kill chief; omen girl; {SHUFFLE}")
    assert robot.view.table.phase is Phase.VOTE
    robot.click("undo", "undo", "undo")
    assert last_action(robot) == "kill chief"


def test_a_turn_that_a_ghost_will_end_waits_whoever_the_wolves_are(robot):
    play(sit(robot, GHOST_WOLF, open_table=True), SHUFFLE)
    assert "undo now or not at all" in prompt(robot)
    robot.click("end_turn")
    robot.through_curtains()
    assert robot.scene.outcome.winner is Seat.INVESTIGATOR


@pytest.mark.parametrize(
    ("before", "actions", "news"),
    [
        (NIGHT, f"kill chief; omen girl; {SHUFFLE}", "The Chief is killed"),
        (DAY, "vote medium by cultist girl guard piper; fail", "The vote fails"),
        (f"{DAY}; novote", "use seer chief; yes", "A wolf beside the Chief? Yes"),
    ],
)
def test_with_no_notes_to_guard_no_curtain_falls_and_the_news_waits(robot, before, actions, news):
    play(sit(robot, before), actions)
    if robot.scene.seat is Seat.ALPHA:
        robot.click("end_turn")
    robot.wait(3600)
    robot.rest()
    assert (scene_name(robot), robot.view.wolves) == ("PlayScene", None)
    assert news in prompt(robot)


@pytest.mark.parametrize("notes", [Notes(), NOTES])
def test_the_alpha_is_not_shown_again_the_answer_just_given(start, notes):
    robot = sit(start(animation_speed=1), f"{DAY}; novote", notes=notes)
    play(robot, "use seer chief; yes")
    robot.click(*["take_seat"] * robot.sees("take_seat"), "end_turn")
    robot.rest()
    assert robot.scene.missed == []
    robot.click("take_seat")
    acted = set()
    while robot.scene.busy:
        acted.add(robot.table.animator.clip.position.events[-1].kind)
        robot.wait(5)
    assert acted == {Happening.NIGHTFALL}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_secret_prompt_fits_the_smallest_window(start, language):
    robot = start((1024, 600), language=language, large_text=True)
    for actions in (
        TWO_OMENS,
        "omen chief; use piper; novote; use cultist copy bartender",
        "omen chief; use chief; vote bartender by chief girl hunter piper",
        "omen chief; use girl bartender",
    ):
        assert sit(robot, actions, open_table=True).sees(SECRET)


def test_the_mouse_to_click_stays_in_place_from_one_victim_to_the_next(robot):
    sit(robot, "omen piper; use cultist copy chief; novote; move girl guard", open_table=True)
    place, first = robot.place(SECRET), robot.chooser.victims[0]
    robot.click_at(place, pygame.BUTTON_RIGHT)
    assert robot.chooser.victims[0] is not first
    assert robot.place(SECRET) == place
