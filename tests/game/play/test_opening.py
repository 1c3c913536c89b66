"""A new Alpha is told to take the Pipe."""

import pytest

from engine import Seat
from game.scenes import routes
from game.scenes.play.opening import opening_tip
from game.session.session import Player
from tests.engine.games import game
from tests.game.seating import play, prompt, session, sit

SOLO = {"ai": Seat.INVESTIGATOR}
NAMED = {"players": {Seat.ALPHA: Player("Ann"), Seat.INVESTIGATOR: Player("Bo")}}


def is_told(robot, actions="omen chief", **way):
    return "standard opening" in prompt(sit(robot, actions, **way))


@pytest.mark.parametrize("way", [SOLO, NAMED | {"open_table": True}], ids=["solo", "open table"])
def test_an_alpha_is_told_in_the_first_three_games(robot, way):
    for _ in range(3):
        assert is_told(robot, **way)
        assert str(robot.chooser.suggestion) == "use piper"
        play(robot, "resign alpha")
    assert not is_told(robot, **way)


def test_only_the_first_night_of_a_casual_game_has_the_tip(robot):
    assert not is_told(robot, **SOLO, rated=True)
    assert not is_told(robot, "omen chief; use chief; novote")


def test_the_tip_follows_the_ability_and_not_the_card():
    tip = opening_tip(game("omen chief", piper="none", seer="piper.costly").table)
    assert str(tip.action) == "use seer"
    assert "use the Seer" in tip.words.say("en")
    assert "in place of that night's action" in tip.words.say("en")
    assert opening_tip(game("omen chief", piper="none").table) is None


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_tip_fits_the_smallest_window(start, language):
    robot = start((1024, 600), language=language, large_text=True)
    for pipe in "any", "costly":
        routes.take_seats(robot.app, session(game("omen chief", piper=pipe), **SOLO))
        robot.rest()
        assert "standard opening" in prompt(robot)
