"""The prover, held against a plain search of the engine's own game tree."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import Game, Seat
from engine.ai.batch.masks import ALL_PAIRS
from engine.ai.search.proof import Finding, Prover, prove
from engine.rules.random_decks import random_deck
from tests.engine.ai.games import other_worlds, played


def plainly_wins(worlds, seat, last_turn):
    """Whether the seat wins in all of these games, which share their public part."""
    if any(game.outcome and game.outcome.winner is not seat for game in worlds):
        return False
    worlds = [game for game in worlds if not game.outcome]
    if not worlds or worlds[0].table.turn > last_turn:
        return not worlds
    actions = dict.fromkeys(action for game in worlds for action in game.legal())
    results = (plainly_wins(after(worlds, action), seat, last_turn) for action in actions)
    return any(results) if worlds[0].table.to_move is seat else all(results)


def after(worlds, action):
    return [game.play(action) for game in worlds if not game.objection(action)]


def deck_for(seed):
    return random_deck(Random(seed)) if seed % 4 else None


def endings(seeds, length):
    return [game for seed in seeds for game in played(seed, deck_for(seed))[-length:-1]]


@pytest.mark.parametrize("seat", Seat)
def test_it_finds_the_same_winning_actions_as_a_plain_search(seat):
    seen = Counter()
    for game in endings(range(18, 26), 4):
        worlds = [game] if seat is Seat.ALPHA else other_worlds(game)
        if len(worlds) > 3 or len(game.table.living) > 5 or len(game.legal()) > 30:
            continue
        ours = game.table.whose_turn is seat
        last_turn = game.table.turn + (not ours and len(game.legal()) < 4 and seat is Seat.ALPHA)
        proof = prove(game, seat, last_turn)
        seen[proof.finding] += 1
        if game.table.to_move is seat:
            wins = {a for a in game.legal() if plainly_wins(after(worlds, a), seat, last_turn)}
            assert proof.actions == wins
        else:
            assert (proof.finding is Finding.WIN) == plainly_wins(worlds, seat, last_turn)
    assert seen.keys() == {Finding.WIN, Finding.NO_WIN}


@pytest.mark.parametrize("seat", Seat)
def test_giving_up_on_hopeless_lines_loses_no_win(seat, monkeypatch):
    games = [game for game in endings(range(19, 23), 7) if len(game.table.living) <= 5]
    pruned = [prove(game, seat, game.table.turn + 1, 40_000) for game in games]
    monkeypatch.setattr(
        Prover, "_winnable", lambda _, p, last: np.where(p.clock <= last, ALL_PAIRS, 0)
    )
    full = [prove(game, seat, game.table.turn + 1, 40_000) for game in games]
    known = [n for n, proof in enumerate(full) if proof.finding is not Finding.UNKNOWN]
    assert [pruned[n] for n in known] == [full[n] for n in known]
    assert {full[n].finding for n in known} == {Finding.WIN, Finding.NO_WIN}


def test_the_investigators_proof_ignores_the_true_wolves():
    for game in endings(range(3), 4):
        last_turn = game.table.turn + 1
        proof = prove(game.public, Seat.INVESTIGATOR, last_turn)
        elsewhere = replace(game, wolves=game.public.suspects[-1])
        assert prove(elsewhere, Seat.INVESTIGATOR, last_turn) == proof


def test_a_spent_budget_is_not_taken_for_no_win():
    assert prove(played(0)[0], Seat.ALPHA, last_turn=11, budget=5000).finding is Finding.UNKNOWN
    assert prove(played(0)[0], Seat.ALPHA, last_turn=1, budget=5000).finding is Finding.NO_WIN


def test_nothing_is_proved_about_a_draft():
    game: Game = played(2, draft=True)[0]
    assert prove(game, Seat.ALPHA, last_turn=3).finding is Finding.UNKNOWN


def test_a_finished_game_is_a_win_for_its_winner():
    game = played(0)[-1]
    assert prove(game, game.outcome.winner, 0).finding is Finding.WIN
    assert prove(game, game.outcome.winner.opponent, 99).finding is Finding.NO_WIN
