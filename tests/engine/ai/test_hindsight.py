"""What expert's Investigator learns by searching the Alpha's past decisions."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest

from engine import Game, Seat, read_record, write_record
from engine.ai import Level
from engine.ai import tracker as tracking
from engine.ai.batch import bridge
from engine.ai.net.network import shipped_nets
from engine.ai.opponent import choose
from engine.ai.search import expert
from engine.ai.search.lookahead import SearchBudget
from engine.ai.tracker import BeliefTracker
from game.session import tasks
from tests.engine.ai.games import played
from tools.arena.attack import Attack


@pytest.fixture
def searches(monkeypatch):
    """Grows by one for each past decision that is searched."""
    made, search = [], tracking.search_evidence
    monkeypatch.setattr(tracking, "search_evidence", lambda *a: (made.append(1), search(*a))[1])
    return made


def test_an_alpha_who_searches_gives_its_wolves_away(monkeypatch):
    monkeypatch.setattr(expert, "_PROOF_BUDGET", 0)
    attack = Attack(None, shipped_nets(), search=SearchBudget(20, 5, knows_opponent=True))
    tracker, odds = BeliefTracker(shipped_nets()), []
    for seed in range(5):
        game = Game.shuffled(Random(seed))
        while game.table.turn < 6:
            mover = attack.attacker if game.table.to_move is Seat.ALPHA else attack.target
            if (after := game.play(mover(game, seed))).outcome:
                break
            game = after
        deep, plain = (
            tracker.in_hindsight(game.public).posterior,
            tracker.evaluate(game.public).posterior,
        )
        odds.append((deep / (plain + 1e-30))[0, bridge.PAIR_NUMBER[game.wolves]])
    # Over 20 games the factor is 1.8. Rounding varies by processor, and changes the games.
    assert np.log(odds).mean() > np.log(1.1)


@pytest.mark.usefixtures("brisk_expert")
def test_what_was_asked_before_changes_no_hindsight():
    used, games = BeliefTracker(shipped_nets()), played(3)[:14]
    turn = next(g for g in games[5:] if g.table.to_move is Seat.ALPHA and len(g.legal()) > 1)
    made = games[turn.public.number + 1].public.action
    detour = turn.play(next(action for action in turn.legal() if action != made))
    for game in games[13], detour, games[13], games[8]:
        reread = read_record(write_record(game)).game
        fresh = BeliefTracker(shipped_nets()).in_hindsight(reread.public)
        assert (used.in_hindsight(game.public).posterior == fresh.posterior).all()
    assert (
        used.evaluate(game.public).posterior
        == BeliefTracker(used.nets).evaluate(game.public).posterior
    ).all()


@pytest.mark.usefixtures("brisk_expert")
def test_each_decision_of_the_alpha_is_searched_once(searches):
    tracker, games = BeliefTracker(shipped_nets()), played(3)[:14]
    for game in games:
        tracker.in_hindsight(game.public)
    assert len(searches) == sum(game.table.to_move is Seat.ALPHA for game in games[:-1])


@pytest.mark.usefixtures("brisk_expert")
def test_a_loaded_game_has_only_its_last_decisions_searched(searches, monkeypatch):
    monkeypatch.setattr(tracking, "_DECISIONS_SEARCHED", 3)
    BeliefTracker(shipped_nets()).in_hindsight(played(3)[13].public)
    assert len(searches) == 3


@pytest.mark.usefixtures("brisk_expert")
def test_catching_up_leaves_only_later_decisions_to_search(searches):
    saved, due = next(
        (before, after)
        for before, after in pairwise(played(3)[10:])
        if (before.table.to_move, after.table.to_move) == (Seat.ALPHA, Seat.INVESTIGATOR)
    )
    tasks.catch_up(saved.public)
    searches.clear()
    tasks.choose(due.public, Level.EXPERT, 0)
    assert len(searches) == 1


def test_the_draft_is_not_searched():
    tracker, game = BeliefTracker(shipped_nets()), played(2, draft=True)[6].public
    assert (tracker.in_hindsight(game).posterior == tracker.evaluate(game).posterior).all()


@pytest.mark.usefixtures("brisk_expert")
@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
@pytest.mark.parametrize("seat", Seat)
def test_only_experts_investigator_takes_the_time(searches, level, seat):
    game = next(game for game in played(3)[6:] if game.table.to_move is seat)
    choose(game, level, 0)
    assert bool(searches) == (level is Level.EXPERT and seat is Seat.INVESTIGATOR)
