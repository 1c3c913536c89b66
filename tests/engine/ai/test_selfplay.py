import pickle
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

from engine import Card, Colour, Deck, Seat, Verb, read_record, standard_deck
from engine.ai import selfplay
from engine.ai.balance import SAMPLES, Balance, Score, first_actions
from engine.ai.selfplay import self_play
from engine.rules.random_decks import random_deck


def test_every_game_is_counted_once_and_a_seed_repeats():
    deck = random_deck(Random(1))
    counts = self_play(deck, 6, seed=0)
    assert counts == self_play(deck, 6, seed=0) == pickle.loads(pickle.dumps(counts))
    assert counts.games == counts.rounds.total() == counts.first_omens.total() == 6
    assert counts.uses[Seat.ALPHA, Verb.OMEN] >= sum(counts.rounds.elements()) - 6
    assert counts.uses[Seat.INVESTIGATOR, Verb.OMEN] == 0
    assert sum(counts.alpha_score(card).wins for card in Card) == 2 * counts.alpha_score().wins
    assert (counts + counts).games == 12


def test_the_samples_are_the_games_that_were_counted():
    counts = self_play(standard_deck(), SAMPLES, seed=2)
    games = [read_record(record).game for record in counts.samples]
    assert Counter((game.wolves, game.outcome.winner) for game in games) == counts.results
    assert counts.kills == Counter(
        (len(before.suspects), len(after.suspects))
        for game in games
        for before, after in pairwise(game.public.history())
        if after.action.verb is Verb.KILL and not after.outcome
    )
    assert (counts + counts).samples == counts.samples


def test_a_kill_that_halves_the_suspects_tells_one_bit():
    counts = Balance(kills=Counter({(36, 18): 1, (9, 9): 3}))
    assert (counts.bits_a_kill, counts.telling_kills) == (0.25, 0.25)
    assert (Balance().bits_a_kill, Balance().telling_kills) == (0, 0)


def test_each_first_action_is_forced_in_turn_and_counted_apart(monkeypatch):
    logs, play = [], selfplay._Batch.play
    monkeypatch.setattr(
        selfplay._Batch, "play", lambda batch: (logs.extend(batch.logs), play(batch))
    )
    ways = first_actions(standard_deck())
    counts = self_play(standard_deck(), 1, seed=0, forced=len(ways))
    assert counts.games == 1
    for way, log in zip(ways, logs[1:], strict=True):
        _, action = log.actions()[1]
        assert way is (action.cards[0] if action.verb is Verb.USE else action.verb)
        assert counts.opening_score(way) == Score.of([log.winner], Seat.ALPHA)


def test_an_alpha_with_no_reach_and_no_colour_to_wipe_out_loses():
    faces = standard_deck().faces
    deck = Deck(tuple(replace(f, colours=frozenset(Colour), reach=frozenset()) for f in faces))
    score = self_play(deck, 6, seed=0).alpha_score()
    assert score.wins == 0 < score.finished
