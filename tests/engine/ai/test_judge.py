import pytest

from engine import Action, Illegal, Phase, Seat, Verb
from engine.ai.judge import alpha_chances, rate_actions
from engine.ai.search.proof import prove
from tests.engine.ai.games import other_worlds, played, positions


def first(phase):
    return next(game for game in played(1) if game.table.phase is phase)


def test_a_new_game_is_open_and_a_finished_one_is_certain():
    games = played(0)
    assert 0.25 < alpha_chances(games[0].public) < 0.75
    assert alpha_chances(games[-1]) == (games[-1].outcome.winner is Seat.ALPHA)


def test_the_public_chance_lies_among_those_of_the_suspects():
    game = played(0)[15]
    each = [alpha_chances(world) for world in other_worlds(game)]
    assert min(each) < alpha_chances(game.public) < max(each)


@pytest.mark.parametrize("phase", [Phase.OMEN, Phase.VOTE, Phase.ACTION])
def test_ratings_are_of_legal_actions_best_first_with_the_one_asked_for(phase):
    game = first(phase)
    also = game.legal()[len(game.legal()) // 2]
    ratings = rate_actions(game, also)
    assert also in ratings
    assert set(ratings) <= set(game.legal())
    assert list(ratings.values()) == sorted(ratings.values(), reverse=True)
    assert all(0 <= chance <= 1 for chance in ratings.values())


def test_the_investigators_ratings_ignore_the_wolves():
    game = first(Phase.VOTE)
    assert rate_actions(other_worlds(game)[-1]) == rate_actions(game.public)


def test_a_winning_kill_is_rated_as_certain():
    game = next(
        game
        for game in positions(range(8))
        if game.table.phase is Phase.KILL
        and any(a.verb is Verb.KILL and game.play(a).outcome for a in game.legal())
        and prove(game, Seat.ALPHA, game.table.turn).actions
    )
    kill = next(a for a in game.legal() if game.play(a).outcome)
    assert rate_actions(game, kill)[kill] == 1


def test_resigning_is_rated_as_lost_and_an_illegal_action_is_refused():
    game, resign = first(Phase.OMEN), Action(Verb.RESIGN, seat=Seat.ALPHA)
    assert rate_actions(game, resign)[resign] == 0
    with pytest.raises(Illegal):
        rate_actions(game, Action(Verb.PASS))
