"""What must hold at every position of any game, with any deck."""

from dataclasses import replace
from random import Random

import pytest

from engine import PAIRS, Card, Game, Illegal, Seat, read_action
from engine.rules.random_decks import random_deck
from tests.engine.games import random_game


def played(seed):
    random = Random(seed)
    deck = random_deck(random) if seed % 3 else None
    return random_game(random, draft=seed % 4 == 0, deck=deck)


@pytest.mark.parametrize("seed", range(24))
def test_the_invariants_hold_throughout(seed):
    game = played(seed)
    for position in game.public.history()[:-1]:
        table = position.table
        placed = [card for card in table.board if card]
        assert len(set(placed)) == len(placed)
        assert table.turn == 0 or len(placed) == len(Card)
        assert len(table.graves) == len(table.dead)
        assert not table.dead & {ghost.card for ghost in table.ghosts}
        assert all(ghost.last_turn >= table.turn for ghost in table.ghosts)
        assert all(shield.card in table.living for shield in table.shields)
        assert len(table.omens) <= 3
        assert len({rest.card for rest in table.rests}) == len(table.rests)
        assert all(0 <= table.markers_in_hand(seat) <= table.deck.rules.markers for seat in Seat)
        assert game.wolves in position.suspects
        assert set(position.suspects) <= set((position.previous or position).suspects)
        assert position.action is None or read_action(str(position.action)) == position.action
        if table.to_move is Seat.INVESTIGATOR:
            assert position.legal() == replace(game, public=position).legal()


@pytest.mark.parametrize("seed", range(4))
def test_a_pair_is_ruled_out_by_the_very_action_that_its_own_game_could_not_go_on_from(seed):
    game = played(seed)
    last = game.public.previous
    for wolves in PAIRS:
        other, stopped_at = Game(game.public.history()[0], wolves, game.pile), None
        for number, action in enumerate(last.actions(), start=1):
            try:
                other = other.play(action)
            except Illegal:
                stopped_at = number
            if stopped_at or other.outcome:
                stopped_at = number
                break
        assert last.ruled_out().get(wolves) == stopped_at
