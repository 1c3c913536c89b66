"""The statistics screen. The `start` fixture fails a test in which any text does not fit."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest

from engine import Seat
from engine.ai import Level
from game.scenes.play.result import Rematches
from game.scenes.statistics.chart import RatingChart
from game.session.session import Player
from game.storage import Statistics
from game.storage.glicko import START
from game.storage.rating import rated_games
from game.storage.statistics import STATISTICS, Meeting, Result
from tests.game.seating import play, sit

DAY = date(2027, 1, 1)


def long_history(games):
    seats, levels = list(Seat), list(Level)
    results = {
        f"solo{at}": Result(
            seats[at % 2], levels[at // 2 % 4], at % 3 > 0, at % 7 == 0, DAY - timedelta(at)
        )
        for at in range(games)
    }
    meetings = {
        f"two{at}": Meeting(
            "W" * 20, "狼" * 19 + str(at % 7), seats[at % 2], datetime.fromtimestamp(at, UTC)
        )
        for at in range(100_000, 100_000 + games)
    }
    return Statistics(results, meetings)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("games", [0, 3, 2000])
def test_any_history_fits_the_smallest_window(start, tmp_path, language, games):
    (tmp_path / "statistics.json").write_bytes(STATISTICS.encode(long_history(games)))
    robot = start((1024, 600), language=language, large_text=True)
    robot.click("statistics")
    assert robot.sees(("game.alpha", 0)) == bool(games)
    robot.click(("tab", "two"))
    assert robot.sees("next_page") == (games > 5)


def test_pointing_at_the_chart_tells_of_a_game(start, tmp_path):
    (tmp_path / "statistics.json").write_bytes(STATISTICS.encode(long_history(4)))
    robot = start()
    robot.click("statistics")
    robot.point(("game.investigator", 0))
    tips = [robot.app.controls.page.spots["game.investigator", at].tip.say("en") for at in (0, 1)]
    assert tips[0].startswith("2026-12-29: you lost to Normal.\nRating 7")
    assert tips[1].startswith("2026-12-31: you beat Easy.")


def test_a_deck_that_this_release_lacks_does_not_stop_the_screen(start, tmp_path):
    stored = json.loads(STATISTICS.encode(long_history(2)))
    stored["results"]["solo1"]["deck"] = "another"
    (tmp_path / "statistics.json").write_text(json.dumps(stored))
    robot = start()
    robot.click("statistics")
    assert robot.sees(("game.investigator", 0))


def standing_after_resigning(robot, **fields):
    play(sit(robot, "omen chief; use piper", **fields), "resign investigator")
    robot.through_curtains()
    sequel = next(part for part in robot.scene.parts if isinstance(part, Rematches))
    return sequel.standing and sequel.standing.say("en")


def test_the_end_screen_gives_the_new_rating_or_the_score(start):
    robot = start((1024, 600), large_text=True)
    solo = {"ai": Seat.ALPHA, "rated": True}
    told = standing_after_resigning(robot, **solo)
    (lost,) = rated_games(robot.app.storage.statistics(), Seat.INVESTIGATOR)
    points = lost.rating.points
    assert told == f"Your rating as the Investigator: {points} (-{START - points})"
    assert standing_after_resigning(robot, ai=Seat.ALPHA) is None
    named = {"players": {Seat.ALPHA: Player("Ann"), Seat.INVESTIGATOR: Player("Bo")}}
    standing_after_resigning(robot, **named)
    assert standing_after_resigning(robot, **named) == "In all your games: Ann 2:0 Bo"


def test_the_chart_ends_at_the_next_level_to_aim_at():
    pars = dict(zip(Level, (600, 1000, 1400, 2000), strict=True))
    win = Statistics({"won": Result(Seat.ALPHA, Level.EASY, True, False, par=600)})
    assert RatingChart(Seat.ALPHA, [], pars).pars == pars
    chart = RatingChart(Seat.ALPHA, rated_games(win, Seat.ALPHA), pars)
    assert list(chart.pars) == [Level.EASY, Level.NORMAL]
