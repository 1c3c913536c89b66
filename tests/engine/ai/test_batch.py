"""The numpy rules, held against the plain ones over random decks.

Set BATCH_TEST_GAMES to play more games.
"""

import os
from collections import defaultdict
from random import Random

import numpy as np
import pytest

from engine import Game, Seat, Verb, standard_deck
from engine.ai.batch import bridge
from engine.ai.batch.decks import DeckTables
from engine.ai.batch.legal import legal_choices
from engine.ai.batch.masks import unpack
from engine.ai.batch.positions import Kind, Positions, Step
from engine.ai.batch.transition import Transition
from engine.rules.random_decks import random_deck
from engine.rules.secret import first_ending, secret_objection

GAMES = int(os.environ.get("BATCH_TEST_GAMES", "50"))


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
    return fields


def pairs_that_win(game, action, seat):
    """The suspects with which this action is legal and wins the game for a seat."""
    if action.verb is Verb.PLACE:
        return set()
    events = game.public.story_of(action, None).events
    return {
        wolves
        for wolves in game.public.suspects
        if not secret_objection(game.table, wolves, action)
        and (ending := first_ending(events, wolves))
        and ending[1].winner is seat
    }


def any_sort_of(actions, random):
    """Picks the sort of action first, so that rare ones come up and games last."""
    sorts = defaultdict(list)
    for action in actions:
        sorts[action.cards[0] if action.verb is Verb.USE else action.verb].append(action)
    return random.choice(random.choice(list(sorts.values())))


@pytest.mark.parametrize("seed", range(GAMES))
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
        assert len(set(bridge.listed(choices := legal_choices(decks, position)))) == len(choices)

        action = any_sort_of(legal, random)
        before, game = game, game.play(action)
        for step in bridge.to_choices(action, deck):
            choices = legal_choices(decks, position)
            row = bridge.listed(choices).index(step)
            transition = Transition(decks, position, choices.take(np.array([row])))
            position = transition.after
        if game.table.drawn:
            position.subject[0] = bridge.CARDS.index(game.table.drawn)
        for seat, pairs in zip(
            Seat, (transition.alpha_wins, transition.investigator_wins), strict=True
        ):
            assert pairs_in(pairs[0]) == pairs_that_win(before, action, seat)


def test_games_with_different_decks_move_on_together_as_they_do_alone():
    random = np.random.default_rng(0)
    decks = [random_deck(Random(seed)) for seed in range(12)]
    tables, boards = DeckTables(decks), random.random((9, len(decks))).argsort(axis=0)
    positions = Positions.start(tables, np.arange(len(decks)), boards)
    for _ in range(40):
        choices = legal_choices(tables, positions)
        rows = np.array(
            [random.choice(np.flatnonzero(choices.owner == n)) for n in range(len(positions))]
        )
        after = Transition(tables, positions, choices.take(rows)).after
        for number, row in enumerate(rows):
            alone = positions.take(np.array([number]))
            own = bridge.tables_for(decks[alone.deck[0]])
            alone.deck[0] = 0
            offered = legal_choices(own, alone)
            together = choices.take(np.flatnonzero(choices.owner == number))
            assert set(bridge.listed(offered)) == set(bridge.listed(together))
            choice = choices.take(np.array([row]))
            choice.owner[0] = 0
            expected = Transition(own, alone, choice).after
            expected.deck[0] = positions.deck[number]
            assert lasting(after.take(np.array([number]))) == lasting(expected)
        positions = after.take(np.flatnonzero(after.suspects))
