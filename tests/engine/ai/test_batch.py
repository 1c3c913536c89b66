"""The numpy rules, held against the plain ones over random decks."""

from collections import defaultdict
from random import Random

import numpy as np
import pytest

from engine import Game, Seat, Verb, standard_deck
from engine.ai.batch import bridge
from engine.ai.batch.legal import legal_choices
from engine.ai.batch.masks import unpack
from engine.ai.batch.positions import Kind, Step
from engine.ai.batch.transition import Transition
from engine.rules.random_decks import random_deck


def pairs_in(mask):
    return {bridge.WOLF_PAIRS[pair] for pair in np.flatnonzero(unpack(np.array([mask]))[0])}


def legal_with(decks, position, wolves):
    choices = legal_choices(decks, position)
    actions = set()
    for row, choice in enumerate(bridge.listed(choices)):
        if choice[0] == Kind.TARGET:
            voting = Transition(decks, position, choices.take(np.array([row]))).after
            voters = bridge.listed(legal_choices(decks, voting))
            actions.update(bridge.to_action([choice, each]) for each in voters)
        elif wolves in pairs_in(choices.allowed[row]):
            actions.add(bridge.to_action([choice]))
    return actions


def lasting(position):
    """Its fields, without what is left over from earlier steps."""
    fields = {name: column.tolist() for name, column in vars(position).items()}
    if position.step[0] not in (Step.PLACE, Step.VERDICT, Step.APPEAL, Step.ANSWER):
        del fields["subject"]
    if not position.shielded[0]:
        del fields["shielder"]
    return fields


def any_sort_of(actions, random):
    """Picks the sort of action first, so that rare ones come up and games last."""
    sorts = defaultdict(list)
    for action in actions:
        sorts[action.cards[0] if action.verb is Verb.USE else action.verb].append(action)
    return random.choice(random.choice(list(sorts.values())))


@pytest.mark.parametrize("seed", range(30))
def test_a_random_game_goes_the_same_way_in_both(seed):
    random = Random(seed)
    deck = random_deck(random) if seed % 10 else standard_deck()
    game = Game.shuffled(random, deck, draft=seed % 3 == 0)
    decks, position = bridge.tables_for(deck), bridge.position_of(game.public)
    while not game.outcome:
        legal = game.legal()
        assert lasting(position) == lasting(bridge.position_of(game.public))
        assert bridge.SEATS[position.mover[0]] is game.table.to_move
        assert pairs_in(position.suspects[0]) == set(game.public.suspects)
        assert legal_with(decks, position, game.wolves) == set(legal)

        action = any_sort_of(legal, random)
        game = game.play(action)
        for step in bridge.to_choices(action, deck):
            choices = legal_choices(decks, position)
            row = bridge.listed(choices).index(step)
            transition = Transition(decks, position, choices.take(np.array([row])))
            position = transition.after
        if game.table.drawn:
            position.subject[0] = bridge.CARDS.index(game.table.drawn)
    alpha_won = game.outcome.winner is Seat.ALPHA
    assert (game.wolves in pairs_in(transition.alpha_wins[0])) == alpha_won
    assert (game.wolves in pairs_in(transition.investigator_wins[0])) != alpha_won
