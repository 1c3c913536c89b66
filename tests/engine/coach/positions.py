"""Decisions from games between two AIs."""

from random import Random

from engine import Game
from engine.ai import Level
from engine.ai.opponent import choose
from engine.rules.random_decks import random_deck


def decisions(seed):
    """Without end. Every second deck is a random one, and every fifth game is drafted."""
    random = Random(seed)
    for number in range(10**6):
        deck = random_deck(random) if number % 2 else None
        game = Game.shuffled(random, deck, draft=number % 5 == 4)
        while not game.outcome and game.public.number < 60:
            yield game
            game = game.play(choose(game, Level.EASY if number % 3 else Level.NORMAL, seed))
