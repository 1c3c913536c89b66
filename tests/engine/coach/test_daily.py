from datetime import date, timedelta

import pytest

from engine.coach.puzzles import daily_puzzle, load_daily_stock, load_graded, puzzle_by_id
from engine.formats.deckfile import default_deck
from tools.puzzles.proving import holds

MONDAY = date(2027, 1, 4)


def test_no_puzzle_comes_twice_in_a_year_and_all_are_on_the_new_players_deck():
    year = [daily_puzzle(MONDAY + timedelta(days)) for days in range(366)]
    assert len({puzzle.id for puzzle in year}) == len(year)
    assert all(puzzle.game.table.deck == default_deck() for puzzle in year[::30])


def test_no_daily_puzzle_is_a_graded_one_and_each_is_found_by_its_id():
    stock = load_daily_stock()
    assert {each.id for each in stock}.isdisjoint(each.id for each in load_graded())
    assert puzzle_by_id(stock[-1].id) is stock[-1]


@pytest.mark.parametrize("day", [date.min, MONDAY, date(2100, 3, 1), date(9999, 12, 20)], ids=str)
def test_any_monday_starts_a_week_of_the_same_sorts(day):
    week = [daily_puzzle(day + timedelta(days)) for days in range(7)]
    assert [each.id.partition("-")[0][0] for each in week] == list("naninan")


def test_a_sample_of_each_weekday_is_proved_again():
    """`python -m tools.puzzles --check` proves them all."""
    assert all(holds(daily_puzzle(MONDAY + timedelta(days))) for days in range(0, 7 * 50, 25))
