import pytest

from engine import Seat
from engine.ai import Level
from engine.ai.ratings import FIRST_RELEASE, MEASURED, NORMAL_RATING, Duel, chance, par
from engine.formats.deckfile import SHIPPED


def test_ratings_are_recovered_from_the_win_rates_that_they_would_give():
    alphas = dict(zip(Level, (700, 1060, 1300, 1750), strict=True))
    investigators = dict(zip(Level, (650, 1000, 1350, 1450), strict=True))

    def duel(one, other):
        shares = (
            chance(alphas[one], investigators[other]),
            chance(investigators[one], alphas[other]),
        )
        return Duel(one, other, 100_000, *(100 * share for share in shares))

    duels = tuple(duel(each.level, each.opponent) for each in FIRST_RELEASE)
    for level in Level:
        assert par(duels, Seat.INVESTIGATOR, level) == pytest.approx(alphas[level], abs=1)
        assert par(duels, Seat.ALPHA, level) == pytest.approx(investigators[level] - 60, abs=1)


def test_a_clean_sweep_gives_a_finite_lead():
    duels = (*FIRST_RELEASE[:-1], Duel(Level.EXPERT, Level.HARD, 100, 100, 100))
    assert 400 < par(duels, Seat.ALPHA, Level.EXPERT) - par(duels, Seat.ALPHA, Level.HARD) < 1000


def test_duels_that_cannot_weigh_the_seats_are_refused():
    duels = tuple(each for each in FIRST_RELEASE if each.level is not each.opponent)
    with pytest.raises(ValueError, match="no chain of duels"):
        par(duels, Seat.ALPHA, Level.EASY)


@pytest.mark.parametrize("deck", SHIPPED)
def test_each_of_our_decks_is_measured_and_the_levels_rise_in_each_seat(deck):
    pars = {seat: [par(MEASURED[deck], seat, level) for level in Level] for seat in Seat}
    assert all(each == sorted(set(each)) for each in pars.values())
    assert sum(each[1] for each in pars.values()) == pytest.approx(2 * NORMAL_RATING, abs=1)
