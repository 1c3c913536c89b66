"""The notebook and the log."""

import pygame
import pytest
from pygame import Event

from engine import Card, Seat
from game.session.session import Mark, Notes
from game.table.layout import layout_for
from tests.engine.games import QUIET_DAY
from tests.game.seating import sit, tip

KILLED = f"omen medium; {QUIET_DAY}; kill medium; omen girl; move chief guard"


def part(robot, name):
    """The pixels of one area of the table."""
    return robot.picture(getattr(layout_for(robot.app.metrics, robot.app.size), name))


@pytest.mark.pixels
def test_a_ruled_out_pair_says_why_and_lights_its_line_of_the_log(robot):
    log = part(sit(robot, KILLED), "log")
    robot.point(("pair", Card.GIRL, Card.HUNTER))
    assert "Click to see" in tip(robot)
    assert part(robot, "log") == log
    robot.point(("pair", Card.PIPER, Card.SEER))
    assert tip(robot) == "Seer and Piper. Neither could have killed the Medium on night 2."
    assert part(robot, "log") != log


def test_a_face_says_who_is_certainly_innocent_and_who_is_still_a_suspect(robot):
    night = f"omen piper; {QUIET_DAY}; kill piper; omen girl; use seer bartender; no"
    sit(robot, night, "cultist medium").point(("suspect", Card.GIRL))
    among = sum(Card.GIRL in wolves for wolves in robot.view.public.suspects)
    assert f"is in {among} of the" in tip(robot)
    robot.point(("suspect", Card.CHIEF))
    assert "is in 1 of the" in tip(robot)
    failed = "vote seer by cultist girl guard hunter; fail"
    sit(robot, f"{night}; {failed}", "cultist medium").point(("suspect", Card.CHIEF))
    assert tip(robot) == "The Chief is certainly innocent."


@pytest.mark.pixels
def test_picking_a_pair_shows_what_that_pairs_alpha_would_need(start, tmp_path):
    robot = sit(start(), KILLED)
    robot.click(("pair", Card.CHIEF, Card.GIRL))
    robot.move((0, 0))
    alpha = sit(start(folder=tmp_path / "alpha"), f"{KILLED}; novote; use seer seer", "chief girl")
    alpha.move((0, 0))
    assert part(robot, "village")[9000:-9000] == part(alpha, "village")[9000:-9000]
    robot.press(pygame.K_ESCAPE)
    assert part(robot, "village")[9000:-9000] != part(alpha, "village")[9000:-9000]


def test_marks_and_text_are_kept_and_resume_with_the_game(start):
    robot = sit(start(), KILLED)
    robot.click(("suspect", Card.SEER), ("mark", Mark.DOUBT))
    robot.click_at(robot.place(("pair", Card.GIRL, Card.HUNTER)), pygame.BUTTON_RIGHT)
    robot.click("write")
    robot.wait()
    robot.type("<b>猎人</b> {0} %s")
    robot.press(pygame.K_RETURN)
    robot.wait()
    robot.type("second")
    robot.send(pygame.Event(pygame.QUIT))
    later = start()
    later.click("continue", "take_seat")
    assert later.view.notes == Notes(
        {Card.SEER: Mark.DOUBT},
        {(Card.GIRL, Card.HUNTER): Mark.LIKELY},
        "<b>猎人</b> {0} %s\nsecond",
    )


@pytest.mark.pixels
def test_the_alpha_never_sees_the_marks(start, tmp_path):
    notes = Notes({Card.SEER: Mark.LIKELY}, {(Card.GUARD, Card.SEER): Mark.LIKELY}, "seer!")
    marked = sit(start(), "omen chief", notes=notes)
    assert marked.picture() == sit(start(folder=tmp_path / "clean"), "omen chief").picture()


def test_the_alpha_sees_what_a_kill_or_an_answer_would_give_away(robot):
    for actions, target in (
        (f"omen medium; {QUIET_DAY}", Card.MEDIUM),
        ("omen chief; use seer guard", "no_neighbours"),
    ):
        sit(robot, actions).point(target)
        foreseen = robot.chooser.weighing(robot.app.controls.page).foreseen
        robot.click(target, *(["kill"] if target is Card.MEDIUM else []))
        assert foreseen == robot.scene.session.game.public.suspects
        assert len(foreseen) < 36


@pytest.mark.pixels
def test_with_deduction_off_the_notebook_gives_nothing_away(start, tmp_path):
    peaceful = KILLED.replace("kill medium", "peace").replace("omen girl", "omen chief")
    one = sit(
        start(),
        f"{peaceful}; novote; use seer hunter; no; peace; omen chief; use piper",
        deduction=False,
    )
    other = sit(start(folder=tmp_path / "other"), peaceful, deduction=False)
    assert part(one, "notebook")[30000:-30000] == part(other, "notebook")[30000:-30000]


@pytest.mark.pixels
def test_pointing_at_a_line_of_the_log_shows_the_table_as_it_stood(robot):
    now = part(sit(robot, KILLED), "board")
    robot.point(("line", 5, 0))
    past = robot.table.panels.log.event_at(robot.app.controls.pointed)
    assert past.table.cell(Card.CHIEF) == 4 != robot.view.table.cell(Card.CHIEF)
    assert part(robot, "board") != now
    robot.move((0, 0))
    assert part(robot, "board") == now


def test_a_long_log_scrolls_back_to_its_first_line(robot):
    sit(robot, f"omen chief; {QUIET_DAY}; peace; " * 8, ai=Seat.INVESTIGATOR)
    assert not robot.sees(("line", 1, 0))
    robot.send(Event(pygame.MOUSEWHEEL, y=100))
    assert robot.sees(("line", 1, 0))
