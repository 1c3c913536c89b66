"""Games for the opponents' tests. None depends on the trained weights."""

from dataclasses import replace
from functools import cache
from random import Random

from engine import Game, Seat
from engine.ai import Level
from engine.ai.opponent import choose


@cache
def played(seed, deck=None, *, draft=False):
    """Every position of one game, the last included. With an odd seed the Alpha is the weaker."""
    games = [Game.shuffled(Random(seed), deck, draft=draft)]
    while not games[-1].outcome:
        weak = seed % 2 and games[-1].table.to_move is Seat.ALPHA
        action = choose(games[-1], Level.EASY if weak else Level.NORMAL, seed)
        games.append(games[-1].play(action))
    return games


def positions(seeds):
    return [game for seed in seeds for game in played(seed)[:-1]]


def other_worlds(game):
    """The same public game with each pair of wolves that it allows."""
    return [replace(game, wolves=wolves) for wolves in game.public.suspects]
