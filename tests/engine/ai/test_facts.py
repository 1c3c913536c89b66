"""The facts that promise the Alpha a win, held against the prover."""

import pytest

from engine import Phase, Seat
from engine.ai.batch import bridge
from engine.ai.net.facts import Facts
from engine.ai.search.proof import Finding, prove
from tests.engine.ai.games import other_worlds, positions


def promises_kept(fact):
    """For each night and pair with which the fact holds, whether that night's win is forced."""
    for game in positions(range(12)):
        if game.table.phase is Phase.KILL:
            decks, position = bridge.tables_for(game.table.deck), bridge.position_of(game.public)
            (pairs,) = Facts(decks, position).general()[fact]
            for world in other_worlds(game):
                if pairs & bridge.pair_mask([world.wolves]):
                    yield prove(world, Seat.ALPHA, game.table.turn).finding is Finding.WIN


@pytest.mark.parametrize("fact", ["strike_wins", "shot_wins"])
def test_a_win_by_one_death_can_be_forced(fact):
    assert set(promises_kept(fact)) == {True}


def test_a_win_by_two_deaths_can_mostly_be_forced():
    kept = list(promises_kept("two_strikes_win"))
    assert sum(kept) > 0.75 * len(kept) > 0
