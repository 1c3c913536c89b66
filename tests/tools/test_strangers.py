"""The compiled rules and the strangers. All but the first test need g++."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import Game, Seat, standard_deck
from engine.ai.batch import bridge
from engine.ai.batch.legal import legal_choices
from engine.rules.random_decks import random_deck
from tests.engine.ai.games import other_worlds, played
from tools.arena import players
from tools.arena.matches import MatchSettings, play
from tools.strangers import library
from tools.strangers.players import STRANGERS

needs_compiler = pytest.mark.skipif(not library.COMPILER, reason="needs g++")


def test_without_a_compiler_a_stranger_says_what_it_needs(monkeypatch):
    monkeypatch.setattr(players, "COMPILER", None)
    with pytest.raises(ValueError, match=r"needs the compiler g\+\+"):
        players.player("sparring")


@needs_compiler
def test_the_compiled_rules_offer_the_same_choices_to_the_same_pairs():
    for seed in range(12):
        random = Random(seed)
        game = Game.shuffled(random, deck := random_deck(random))
        while not game.outcome and game.public.number < 50:
            choices = legal_choices(bridge.tables_for(deck), bridge.position_of(game.public))
            expected = dict(zip(bridge.listed(choices), choices.allowed.tolist(), strict=True))
            assert library.legal_choices(deck, library.record_of(game.public)) == expected
            game = game.play(random.choice(game.legal()))


@needs_compiler
@pytest.mark.parametrize("name", STRANGERS)
def test_a_stranger_beats_random_play_after_a_draft(name):
    stranger, settings = replace(STRANGERS[name], rollouts=24), MatchSettings(draft=True)
    wins = [
        play(*table, settings, deal).winner is seat
        for deal in range(4)
        for seat, table in (
            (Seat.ALPHA, (stranger, players.at_random)),
            (Seat.INVESTIGATOR, (players.at_random, stranger)),
        )
    ]
    assert sum(wins) >= 7


@needs_compiler
def test_a_strangers_investigator_does_not_peek():
    game = next(game for game in played(1) if game.table.to_move is Seat.INVESTIGATOR)
    assert len({STRANGERS["sparring"](world, 0) for world in other_worlds(game)[:8]}) == 1


@needs_compiler
def test_self_play_gives_a_gradient_that_a_seed_repeats():
    weights, one, other = (library.blank_weights() for _ in range(3))
    library.call("new_weights", weights, 0)
    for gradient in one, other:
        deck = library.compiled_deck(standard_deck())
        library.call("self_play", weights, 0, deck, 8, 0.01, 5, gradient)
    assert np.isfinite(one).all()
    assert one.any()
    assert (one == other).all()
