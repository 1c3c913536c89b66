"""The four moments, the characters' remarks, wolf forms, quiet life and reduced motion."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from pygame import Color

from engine import Card, Phase, Seat, read_action
from engine.ai import Level
from game.display import Display
from game.look import art, palette
from game.scenes import routes
from game.table.animation.animator import Animator
from game.table.characters import Character
from game.table.layout import layout_for
from tests.engine.games import QUIET_DAY, game, random_game
from tests.game.seating import session, sit

NIGHT = f"omen chief; {QUIET_DAY}"
VOTE = "omen chief; use piper; vote seer by chief girl guard hunter"
QUESTION = "omen chief; use piper; novote; use seer guard"


def film(robot, actions, action, step):
    """The board in each frame of what an action brings."""
    table, frames = sit(robot, actions).table, []
    board = layout_for(robot.app.metrics, robot.app.size).board
    table.show(replace(table.view, public=table.view.public.play(read_action(action))))
    while clip := table.animator.clip:
        robot.app.draw()
        frames.append((clip.caption.key, hash(robot.picture(board))))
        table.animator.update(step)
    return frames


def test_every_moment_is_heard_and_is_over_within_two_seconds_with_its_clues():
    random, longest = Random(3), 0
    for _ in range(6):
        history = random_game(random).public.history()
        heard = []
        animator = Animator(history[0], heard.append)
        for position in history[1:]:
            animator.lead_to(position)
            verdict = position.action.verb in ("kill", "peace", "pass", "fail", "yes", "no")
            heard.clear()
            lengths = []
            while clip := animator.clip:
                lengths.append((clip.caption.key, clip.animation))
                while animator.clip is clip:
                    animator.update(100)
            if verdict:
                moment = [each for key, each in lengths if each.gloom and key != "caption.reveal"]
                longest = max(longest, sum(each.length for each in moment))
                assert len(heard) >= 2
        assert lengths[-1][0] == "caption.reveal"
        assert lengths[-1][1].length < 2000
        assert heard[-1] == f"{position.outcome.winner}_wins"
    assert 1500 < longest < 2000


@pytest.mark.pixels
@pytest.mark.parametrize(
    ("actions", "ways"),
    [(NIGHT, ("kill chief", "peace")), (VOTE, ("pass", "fail")), (QUESTION, ("yes", "no"))],
)
def test_a_build_up_does_not_give_its_beat_away(start, monkeypatch, actions, ways):
    robot = start((1024, 600), animation_speed=1)
    monkeypatch.setattr(Display, "focused", False)
    one, other = (film(robot, actions, way, 190) for way in ways)
    assert one[:3] == other[:3]
    assert len(set(one[:3])) == 3
    assert one[4] != other[4]


@pytest.mark.pixels
def test_with_reduced_motion_a_moment_is_a_few_still_pictures(start):
    robot = start((1024, 600), animation_speed=1, reduced_motion=True)
    kill = [frame for key, frame in film(robot, NIGHT, "kill chief", 190) if key == "event.killed"]
    # Only the light changes, as it comes up at the end.
    assert len(kill) > 6
    assert len(set(kill[:-1])) == 1


@pytest.mark.parametrize("place", ["title", "table"])
@pytest.mark.parametrize(
    ("in_front", "reduced", "lives"),
    [(True, False, True), (False, False, False), (True, True, False)],
)
def test_quiet_life_needs_the_window_in_front_and_full_motion(
    start, monkeypatch, place, in_front, reduced, lives
):
    robot, drawn = start(animation_speed=1, reduced_motion=reduced), []
    if place == "table":
        sit(robot, NIGHT)
    monkeypatch.setattr(Display, "focused", in_front)
    monkeypatch.setattr(robot.app.display, "flip", lambda: drawn.append(True))
    for _ in range(60):
        robot.wait(1 / 60)
    assert len(drawn) == (12 if lives else 0)


@pytest.mark.pixels
def test_a_card_wears_its_wolf_form_only_once_the_notebook_says_so(robot):
    random = Random(0)
    proved, wolf = next(
        (finished.rewound(position.number), wolf)
        for finished in (random_game(random) for _ in range(50))
        for position in finished.public.history()
        for wolf in position.certain_wolves
        if wolf in position.table.living and position.table.phase is Phase.VOTE
    )
    routes.take_seats(robot.app, session(proved, ai=Seat.ALPHA))
    card = layout_for(robot.app.metrics, robot.app.size).card(proved.table.cell(wolf))

    def under_a_red_sky():
        robot.wait()
        sky = robot.app.display.surface.get_at((card.left + 7, card.top + 62))
        return sky.r > sky.g

    assert not under_a_red_sky()
    for spot, shown in (
        (("wolf", wolf), True),
        (("wolf", wolf), False),
        (("notebook", "auto"), True),
    ):
        robot.click(spot)
        assert under_a_red_sky() is shown


def test_each_villager_has_a_wolf_form_and_a_players_own_picture_gets_a_strangers():
    forms = [art.wolf_form(name) for name in (*Card, Path("mine.png"))]
    assert len({art.source(f"portraits/{form}") for form in forms}) == len(Card) + 1


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("level", Level)
def test_a_character_says_each_of_its_lines_once(seat, level):
    character = Character(seat, level)
    played = game(
        "omen chief; use piper; novote; use seer chief; yes; kill chief; omen medium; "
        "move hunter bartender; vote girl by bartender guard hunter piper; fail; "
        f"move hunter bartender; peace; omen medium; {QUIET_DAY}; kill medium; omen girl"
    )
    lines = [*character.remarks(played.public), *map(character.last_word, Seat)]
    said = [line.say("en") for line in lines]
    assert len(set(said)) == len(said) == 9
    assert "Chief" in said[2]
    assert "Little Girl" in said[3]
    assert art.source(f"portraits/{character.portrait}")


@pytest.mark.pixels
def test_a_remark_shows_for_a_while_beside_the_characters_face(robot):
    sit(robot, "omen chief; use piper", ai=Seat.ALPHA)
    tray = layout_for(robot.app.metrics, robot.app.size).trays[Seat.ALPHA]
    paper = tray.left + robot.app.metrics.px(90), tray.top + robot.app.metrics.px(42)
    robot.scene.runner.update = lambda seconds: False
    robot.table.show(replace(robot.view, public=game(VOTE).public))
    robot.wait(0.1)
    assert robot.app.display.surface.get_at(paper) == Color(palette.TEXT)
    robot.wait(5)
    assert robot.app.display.surface.get_at(paper) != Color(palette.TEXT)


@pytest.mark.pixels
def test_a_kill_that_ends_the_game_gets_no_remark(robot):
    remarks = Character(Seat.ALPHA, Level.EASY).remarks
    ended = next(
        each
        for each in (random_game(Random(seed)) for seed in range(200))
        if each.public.action.verb == "kill"
        and len(remarks(each.public)) > len(remarks(each.public.previous))
    )
    routes.take_seats(robot.app, session(ended.rewound(ended.public.number - 1), ai=Seat.ALPHA))
    robot.scene.runner.update = lambda seconds: False
    tray = layout_for(robot.app.metrics, robot.app.size).trays[Seat.ALPHA]
    paper = tray.left + robot.app.metrics.px(90), tray.top + robot.app.metrics.px(42)
    robot.table.show(replace(robot.view, public=ended.public))
    robot.wait(0.1)
    assert robot.table.position.outcome
    assert robot.app.display.surface.get_at(paper) != Color(palette.TEXT)


def test_a_portrait_keeps_its_face_in_grey(robot):
    crop = art.portrait("seer", (101, 140))
    grey = art.greyed(crop)
    for place in (50, 40), (20, 70), (80, 130):
        assert grey.get_at(place).r == pytest.approx(crop.get_at(place).grayscale().r, abs=2)


def test_a_line_of_the_log_that_a_button_uncovers_waits_for_the_mouse_to_move(robot):
    sit(robot, "omen chief; use piper", ai=Seat.ALPHA)
    controls = robot.app.controls
    robot.click("hint")
    spots = controls.page.spots
    line = next(spot for spot in spots.values() if spot.group == "line")
    line.rect.center = x, y = spots["hint"].rect.center
    del spots["hint"]
    controls.move_to((x + 2, y))
    assert controls.pointed is None
    controls.move_to((x + 30, y))
    assert controls.pointed == line.key
