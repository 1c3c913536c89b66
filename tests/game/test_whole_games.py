"""Whole games, from the first curtain to the result, by mouse or by keyboard alone."""

from pathlib import Path

import pygame
import pytest

from engine import Card, Seat, Spread, Verb, load_record, write_record
from game.scenes import routes
from game.session.session import Player, Session
from tests.game.seating import play, scene_name, sit

RECORDS = sorted((Path(__file__).parent / "records").glob("*.txt"))
PEOPLE = {Seat.ALPHA: Player("李雷"), Seat.INVESTIGATOR: Player("Ann")}


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_two_people_play_a_recorded_game_by_mouse(start, path):
    # Between them, the games are seen in both languages at the most cramped sizes.
    index = RECORDS.index(path)
    size = ((1024, 600), (1280, 720))[index // 2 % 2]
    robot = start(size, language=("en", "zh")[index % 2], large_text=True)
    recorded = load_record(path).game
    routes.take_seats(robot.app, Session(recorded.rewound(0), PEOPLE))
    play(robot, ";".join(map(str, recorded.public.actions())))
    robot.through_curtains()
    assert scene_name(robot) == "ResultScene"
    assert write_record(robot.scene.session.game) == write_record(recorded)


def test_between_them_those_games_use_every_action_but_resigning():
    actions = [action for path in RECORDS for action in load_record(path).game.public.actions()]
    assert {action.verb for action in actions} == set(Verb) - {Verb.RESIGN}
    uses = {(use.cards[0], len(use.cards) > 1) for use in actions if use.verb is Verb.USE}
    bare = {Card.PIPER, Card.CHIEF, Card.MEDIUM, Card.HUNTER, Card.CULTIST}
    aimed = set(Card) - {Card.PIPER, Card.CHIEF}
    assert uses == {(card, False) for card in bare} | {(card, True) for card in aimed}
    assert {action.spread for action in actions} >= set(Spread)


@pytest.mark.parametrize(
    ("actions", "seat"), [("", Seat.ALPHA), ("omen chief; use piper", Seat.INVESTIGATOR)]
)
def test_either_player_can_resign_from_the_menu(robot, actions, seat):
    play(sit(robot, actions), f"resign {seat}")
    robot.through_curtains()
    assert robot.scene.outcome.winner is seat.opponent


def test_the_form_starts_a_game_with_its_names_seats_and_draft(robot):
    robot.click("setup", ("mode", "two"), ("name", 0, 0))
    robot.type("李雷")
    robot.click(("name", 1, 0))
    robot.type("Ann")
    robot.click("swap_seats", ("draft", True), "start")
    robot.through_curtains()
    assert robot.scene.session.names == {Seat.ALPHA: "Ann", Seat.INVESTIGATOR: "李雷"}
    assert robot.view.table.drawn


def press_by_keyboard(robot, target):
    """Tab to a spot's group, walk to it with the arrows, and press Enter."""
    robot.rest()
    controls = robot.app.controls
    key = ("cell", robot.view.table.cell(target)) if isinstance(target, Card) else target
    goal = controls.page.spots[key]
    for _ in range(40):
        here = controls.page.spots.get(controls.pointed) if controls.by_keyboard else None
        if here and here.key == key:
            robot.press(pygame.K_RETURN)
            return
        if not here or here.group != goal.group:
            robot.press(pygame.K_TAB)
        elif abs(across := goal.rect.centerx - here.rect.centerx) > abs(
            down := goal.rect.centery - here.rect.centery
        ):
            robot.press(pygame.K_RIGHT if across > 0 else pygame.K_LEFT)
        else:
            robot.press(pygame.K_DOWN if down > 0 else pygame.K_UP)
    pytest.fail(f"the keyboard cannot reach {key}")


def test_a_whole_game_by_keyboard(robot, monkeypatch):
    monkeypatch.setattr(
        robot, "click", lambda *targets: [press_by_keyboard(robot, each) for each in targets]
    )
    monkeypatch.delattr(type(robot), "click_at")
    recorded = load_record(RECORDS[0]).game
    routes.take_seats(robot.app, Session(recorded.rewound(0), PEOPLE))
    play(robot, ";".join(map(str, recorded.public.actions())))
    robot.through_curtains()
    assert robot.scene.outcome == recorded.outcome
