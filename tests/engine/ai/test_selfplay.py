import pickle
from dataclasses import replace
from random import Random

from engine import Card, Colour, Deck, Seat, Verb, standard_deck
from engine.ai.selfplay import self_play
from engine.rules.random_decks import random_deck


def test_every_game_is_counted_once_and_a_seed_repeats():
    deck = random_deck(Random(1))
    counts = self_play(deck, 6, seed=0)
    assert counts == self_play(deck, 6, seed=0) == pickle.loads(pickle.dumps(counts))
    assert counts.games == counts.rounds.total() == counts.first_actions.total() == 6
    assert counts.uses[Seat.ALPHA, Verb.OMEN] >= sum(counts.rounds.elements()) - 6
    assert counts.uses[Seat.INVESTIGATOR, Verb.OMEN] == 0
    assert sum(counts.alpha_score(card).wins for card in Card) == 2 * counts.alpha_score().wins
    assert (counts + counts).games == 12


def test_an_alpha_with_no_reach_and_no_colour_to_wipe_out_loses():
    faces = standard_deck().faces
    deck = Deck(tuple(replace(f, colours=frozenset(Colour), reach=frozenset()) for f in faces))
    score = self_play(deck, 6, seed=0).alpha_score()
    assert score.wins == 0 < score.finished
