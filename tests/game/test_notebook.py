"""The notebook and the log."""

import pygame
import pytest
from pygame import Event

from engine import PAIRS, Card, Colour, Seat, pair, read_action
from engine.coach.clues import clues
from game.session.session import Mark, Notes
from game.table.layout import layout_for
from game.table.panels import marks
from game.table.panels.triangle import crossed_out
from tests.engine.games import QUIET_DAY, SHUFFLE
from tests.game.seating import sit, tip

KILLED = f"omen medium; {QUIET_DAY}; kill medium; omen girl; move chief guard"
FAILED = f"omen seer; {SHUFFLE}; vote chief by girl guard medium piper; fail"
AUTO, PAIRS_PAGE = ("notebook", "auto"), ("notebook", "pairs")


def part(robot, name):
    """The pixels of one area of the table."""
    return robot.picture(getattr(layout_for(robot.app.metrics, robot.app.size), name))


@pytest.mark.pixels
def test_a_ruled_out_pair_says_why_and_lights_its_line_of_the_log(robot):
    log = part(sit(robot, KILLED, deduction=True), "log")
    robot.point(("pair", Card.GIRL, Card.HUNTER))
    assert "Click to see" in tip(robot)
    assert part(robot, "log") == log
    robot.point(("pair", Card.PIPER, Card.SEER))
    assert tip(robot) == "Piper and Seer. Neither could have killed the Medium on night 2."
    assert part(robot, "log") != log


def test_a_face_says_who_is_certainly_innocent_and_who_is_still_a_suspect(robot):
    night = f"omen piper; {QUIET_DAY}; kill piper; omen girl; use seer bartender; no"
    sit(robot, night, "cultist medium", deduction=True).point(("face", Card.GIRL))
    among = sum(Card.GIRL in wolves for wolves in robot.view.public.suspects)
    assert f"is in {among} of the" in tip(robot)
    robot.point(("face", Card.CHIEF))
    assert "is in 1 of the" in tip(robot)
    failed = "vote seer by cultist girl guard hunter; fail"
    sit(robot, f"{night}; {failed}", "cultist medium", deduction=True).point(("face", Card.CHIEF))
    assert tip(robot) == "The Chief is certainly innocent."


def test_picking_a_pair_shows_what_that_pairs_alpha_would_need(robot):
    sit(robot, KILLED).click(AUTO, ("pair", Card.CHIEF, Card.GIRL))
    robot.point(("goal", Colour.BLUE))
    assert tip(robot) == "To wipe out blue: Seer, Cultist and Piper. Deaths still needed: 3."
    robot.press(pygame.K_ESCAPE)
    assert not robot.sees(("goal", Colour.BLUE))


def test_marks_and_text_are_kept_and_resume_with_the_game(start):
    robot = sit(start(), KILLED)
    robot.click(("innocent", Card.SEER), PAIRS_PAGE, ("pair", Card.GIRL, Card.HUNTER))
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
        {Card.SEER: Mark.INNOCENT},
        {(Card.GIRL, Card.HUNTER): Mark.WOLF},
        "<b>猎人</b> {0} %s\nsecond",
    )


@pytest.mark.pixels
def test_the_alpha_never_sees_the_marks(start, tmp_path):
    notes = Notes({Card.SEER: Mark.WOLF}, {(Card.GUARD, Card.SEER): Mark.WOLF}, "seer!")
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
        assert foreseen.suspects == robot.scene.session.game.public.suspects
        assert len(foreseen.suspects) < 36


def test_nothing_is_concluded_or_counted_until_the_player_asks(robot):
    proved = f"{KILLED}; novote; use seer hunter; no; peace; omen chief; use piper"
    metrics = sit(robot, proved).app.metrics

    def badges():
        return [len(marks.badges(metrics, robot.view, card, 30)) for card in Card]

    assert (marks.marks_in(robot.view), badges()) == ({}, [0] * 9)
    robot.click(AUTO)
    assert badges() == [1] * 9
    robot.click(("notebook", "clues"))
    assert badges() == [0] * 9


def test_nine_equal_counts_are_not_shown(robot):
    sit(robot, f"omen chief; {SHUFFLE}", deduction=True)
    assert not any(marks.badges(robot.app.metrics, robot.view, card, 30) for card in Card)


def test_a_setting_opens_every_game_on_the_automatic_page(robot):
    robot.click("settings", ("automatic_notebook", True), "done")
    assert sit(robot, KILLED).view.deduction
    assert robot.sees(("pair", Card.GIRL, Card.HUNTER))


@pytest.mark.pixels
def test_pointing_at_a_clue_lights_its_cards_and_its_line_of_the_log(robot):
    sit(robot, KILLED)

    def pictures():
        layout, table = layout_for(robot.app.metrics, robot.app.size), robot.view.table
        middles = {card: layout.card(table.cell(card)).inflate(-40, -40) for card in Card}
        return {card: robot.picture(area) for card, area in middles.items()}, part(robot, "log")

    before, log = pictures()
    robot.point(("clue", 0))
    after, lit_log = pictures()
    undimmed = {card for card in Card if before[card] == after[card]}
    assert undimmed == set(clues(robot.view.public)[0].cards)
    assert lit_log != log
    robot.move((0, 0))
    assert part(robot, "log") == log


@pytest.mark.pixels
def test_a_clue_answers_to_one_click_on_a_face(robot):
    sit(robot, FAILED)
    voters, looks = (Card.GIRL, Card.MEDIUM, Card.PIPER), set()
    for voter in voters:
        robot.click(("innocent", voter))
        looks.add(robot.picture(robot.app.controls.page.spots["clue", 0].rect))
    assert len(looks) == len(voters)
    robot.point(("clue", 0, Card.GUARD))
    assert tip(robot) == "Mark the Guard a wolf"
    robot.click(("clue", 0, Card.GUARD))
    assert robot.view.notes.cards == dict.fromkeys(voters, Mark.INNOCENT) | {Card.GUARD: Mark.WOLF}
    robot.click(("wolf", Card.GUARD))
    assert Card.GUARD not in robot.view.notes.cards


def test_a_drag_crosses_out_squares_and_an_innocent_face_crosses_out_its_eight(robot):
    sit(robot, KILLED).click(PAIRS_PAGE)
    assert crossed_out(robot.view) == set()
    column = [pair(Card.SEER, other) for other in (Card.MEDIUM, Card.CULTIST, Card.PIPER)]
    start, *rest = (robot.place(("pair", *each)) for each in column)
    robot.rest()
    robot.send(Event(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT))
    for place in rest:
        robot.move(place)
    robot.send(Event(pygame.MOUSEBUTTONUP, pos=rest[-1], button=pygame.BUTTON_LEFT))
    assert crossed_out(robot.view) == set(column)
    robot.click(("pair", *column[0]), ("face", Card.GIRL))
    assert crossed_out(robot.view) == {*column[1:], *(each for each in PAIRS if Card.GIRL in each)}


def test_a_clue_stays_in_the_notebook_while_night_falls(start):
    robot = sit(start(animation_speed=1), "omen chief; use piper; novote", ai=Seat.ALPHA)
    robot.play(read_action("use seer hunter"))
    robot.until(lambda: robot.sees("end_turn") and not robot.scene.busy)
    robot.click("end_turn")
    assert len(clues(robot.table.animator.clip.known)) == 1


def test_a_new_clue_is_dealt_by_the_event_that_teaches_it(start):
    robot = sit(start(animation_speed=1), f"omen medium; {QUIET_DAY}", ai=Seat.INVESTIGATOR)
    robot.click(Card.MEDIUM, "kill")
    shown = []
    while clip := robot.table.animator.clip:
        shown.append((clip.caption.key, robot.sees(("clue", 0)) or bool(clues(clip.known))))
        robot.wait(0.5)
    assert list(dict.fromkeys(shown)) == [("caption.night", False), ("event.killed", False)]
    assert robot.sees(("clue", 0))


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
