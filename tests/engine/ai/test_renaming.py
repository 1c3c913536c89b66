"""Renaming the nine cards, each keeping its face, changes nothing that the AI does."""

from dataclasses import replace
from random import Random

import pytest

from engine import Card, Deck, Game, PublicGame, pair, standard_deck
from engine.ai import Level
from engine.ai.batch import bridge
from engine.ai.judge import alpha_chances, beliefs, rate_actions
from engine.ai.opponent import choose, own_column
from engine.ai.renaming import Renaming
from engine.ai.tracker import evaluate
from engine.rules.random_decks import random_deck
from tests.engine.ai.games import played

NAMES = dict(zip(Card, Random(0).sample(list(Card), 9), strict=True))
TWINS = standard_deck().changed(Card.GUARD, standard_deck()[Card.SEER])
GAMES = {
    "classic": lambda: played(1),
    "composed": lambda: played(0, random_deck(Random(3))),
    "two equal faces, drafted": lambda: played(2, TWINS, draft=True)[9:],
}
every_game = pytest.mark.parametrize("games", GAMES.values(), ids=GAMES)


def renamed_action(action):
    return replace(action, cards=tuple(NAMES[card] for card in action.cards))


def renamed(game):
    start, old = game.public.history()[0].table, {new: card for card, new in NAMES.items()}
    deck = Deck(tuple(start.deck[old[card]] for card in Card), start.deck.rules)
    cards = tuple(NAMES[card] for card in game.pile or start.board)
    public = PublicGame.drafted(deck, cards[0]) if game.pile else PublicGame.dealt(deck, cards)
    other = Game(public, pair(*map(NAMES.get, game.wolves)), cards if game.pile else ())
    for action in game.public.actions():
        other = other.play(renamed_action(action))
    return other


def probabilities(game):
    """Of each of hard's moves. A vote is given by its target."""
    renaming = Renaming(game)
    evaluation = evaluate(renaming.game.public)
    chances = evaluation.strategy[:, own_column(renaming.game)]
    steps = ([choice, (0, 0, 0, 0)] for choice in bridge.listed(evaluation.choices))
    return dict(zip(map(renaming.restored, map(bridge.to_action, steps)), chances, strict=True))


@every_game
def test_no_move_changes_its_probability(games):
    for game in games()[:-1][:14]:
        expected = {renamed_action(action): p for action, p in probabilities(game).items()}
        assert probabilities(renamed(game)) == expected


@pytest.mark.usefixtures("brisk_expert")
@pytest.mark.parametrize("level", Level)
@every_game
def test_the_same_seed_gives_the_same_move(games, level):
    for seed, game in enumerate(games()[:-1][:12:3]):
        assert choose(renamed(game), level, seed) == renamed_action(choose(game, level, seed))


def test_the_coach_is_told_the_same():
    game = played(1)[6]
    other = renamed(game)
    assert alpha_chances(other) == alpha_chances(game)
    assert rate_actions(other) == {renamed_action(a): p for a, p in rate_actions(game).items()}
    believed = beliefs(game.public).items()
    assert beliefs(other.public) == {pair(*map(NAMES.get, w)): p for w, p in believed}
