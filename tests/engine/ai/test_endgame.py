from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import Card, Game, Phase, PublicGame, pair
from engine.ai.batch import bridge
from engine.ai.search.endgame import Endgame, TooLarge
from engine.rules.table import Cause, Grave, round_of
from tests.engine.ai.games import played


def endgame_of(game, limit):
    decks, position = bridge.tables_for(game.table.deck), bridge.position_of(game.public)
    return Endgame(decks, position, round_of(game.table.turn) + 1, 0.5, limit)


def even(endgame):
    return np.full(len(endgame.pairs), 1 / len(endgame.pairs))


@pytest.fixture(scope="module")
def endgame():
    """Today's vote must kill the last wolf, the Guard or the Girl, or the game is drawn."""
    game = Game.shuffled(Random(0))
    suspects = pair(Card.SEER, Card.GUARD), pair(Card.SEER, Card.GIRL)
    dead = Card.SEER, Card.MEDIUM, Card.CULTIST, Card.HUNTER, Card.BARTENDER
    graves = tuple(Grave(card, Cause.VOTE, 2) for card in dead)
    omens = frozenset([Card.SEER])
    table = replace(game.table, phase=Phase.VOTE, turn=8, graves=graves, omens=omens)
    return endgame_of(PublicGame(table, suspects), 1500)


def test_the_last_wolf_is_caught_half_the_time_between_two_suspects(endgame):
    values = endgame.alpha_best(endgame.solve(even(endgame), 100))
    assert values.mean() == pytest.approx(0.25, abs=0.005)


def test_more_iterations_leave_less_to_exploit(endgame):
    belief = even(endgame)
    rough, fine = (endgame.exploitability(belief, endgame.solve(belief, n)) for n in (1, 100))
    assert rough > 0.02
    assert 0 <= fine < 0.002


def test_a_wrong_belief_does_no_harm_when_pairs_may_keep_their_baseline(endgame):
    wrong = np.array([0.7, 0.3])
    careless = endgame.alpha_best(endgame.solve(wrong, 50))
    safe = endgame.alpha_best(endgame.solve(wrong, 200, baseline=np.array([0.26, 0.26])))
    assert careless.max() == pytest.approx(0.5, abs=0.01)
    assert safe.max() < 0.28


def test_a_tree_beyond_the_limit_is_refused():
    with pytest.raises(TooLarge):
        endgame_of(played(0)[0], 1000)
