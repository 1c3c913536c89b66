import pytest

from engine import Seat
from engine.ai import Level
from engine.ai.ratings import PARS, chance
from engine.formats.deckfile import SHIPPED
from tools.ratings import NORMAL_RATING, Duel, fit, main

LADDER = ["normal,easy,400,90,80", "hard,normal,400,90,80", "expert,hard,100,100,100"]


def test_ratings_are_recovered_from_the_win_rates_that_they_would_give():
    alphas = dict(zip(Level, (700, 1060, 1300, 1750), strict=True))
    investigators = dict(zip(Level, (650, 1000, 1350, 1450), strict=True))

    def duel(one, other):
        shares = (
            chance(alphas[one], investigators[other]),
            chance(investigators[one], alphas[other]),
        )
        return Duel(one, other, 100_000, *(100 * share for share in shares))

    pars = fit([duel(level, Level.HARD) for level in Level])
    for level in Level:
        assert pars[Seat.INVESTIGATOR][level] == pytest.approx(alphas[level], abs=1)
        assert pars[Seat.ALPHA][level] == pytest.approx(investigators[level] - 60, abs=1)


def test_a_clean_sweep_gives_a_finite_lead(capsys):
    assert main([*LADDER, "hard,hard,400,50,50"]) == 0
    *_, hard, _, expert = capsys.readouterr().out.replace(",", "").split()
    assert 400 < int(expert) - int(hard) < 1000


@pytest.mark.parametrize(
    ("duels", "cause"), [(LADDER, "no chain of duels"), (["hard,hard,9,101,0"], "invalid duel")]
)
def test_duels_that_cannot_be_fitted_are_refused(duels, cause, capsys):
    with pytest.raises(SystemExit):
        main(duels)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("deck", SHIPPED)
def test_each_of_our_decks_is_measured_and_the_levels_rise_in_each_seat(deck):
    pars = [list(PARS[deck][seat].values()) for seat in Seat]
    assert all(each == sorted(set(each)) for each in pars)
    assert sum(each[1] for each in pars) == pytest.approx(2 * NORMAL_RATING, abs=1)
