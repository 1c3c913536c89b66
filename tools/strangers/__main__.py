"""Train a stranger from nothing by self-play, and write its weights."""

import argparse
import sys
import time
from random import Random

import numpy as np

from engine import standard_deck
from engine.rules.random_decks import random_deck
from tools.strangers.library import COMPILER, blank_weights, call, compiled_deck
from tools.strangers.players import STRANGERS, Stranger

_GAMES_A_STEP = 64
_RANDOM_DECKS, _RANDOM_SHARE = 100, 0.125
_RATE = 0.004
# The entropy bonus, at the start and at the end.
_TEMPERATURES = 0.03, 0.008
_STEPS_BETWEEN_REPORTS = 500


def train(stranger: Stranger, games: int) -> None:
    """By Adam, with a rate that falls to nothing."""
    random, steps = Random(stranger.seed), -(-games // _GAMES_A_STEP)
    classic = compiled_deck(standard_deck())
    others = [compiled_deck(random_deck(random)) for _ in range(_RANDOM_DECKS)]
    varied = round(_GAMES_A_STEP * _RANDOM_SHARE)
    weights, gradient, mean, square = (blank_weights() for _ in range(4))
    call("new_weights", weights, stranger.seed)
    wins = []
    for step, temperature in enumerate(np.geomspace(*_TEMPERATURES, steps).tolist(), 1):
        gradient[:] = 0
        for deck, count in (random.choice(others), varied), (classic, _GAMES_A_STEP - varied):
            match = deck, count, temperature, random.getrandbits(31)
            share = call("self_play", weights, stranger.fact_set, *match, gradient)
        wins.append(share)
        mean += 0.1 * (gradient - mean)
        square += max(0.005, 1 / step) * (gradient**2 - square)
        weights += _RATE * (1 - step / steps) * mean / (np.sqrt(square) + 1e-3)
        if step % _STEPS_BETWEEN_REPORTS == 0 or step == steps:
            np.save(stranger.path, weights.astype(np.float16))
            done = f"{step * _GAMES_A_STEP:,} games in {time.process_time():.0f} s"
            print(f"{done}, the Alpha lately winning {np.mean(wins):.0%}", flush=True)
            wins = []


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.strangers", description=__doc__)
    parser.add_argument("name", choices=list(STRANGERS))
    parser.add_argument("--games", type=int, default=1_000_000, help="default: %(default)s")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be above zero")
    if not COMPILER:
        parser.error("the strangers need the compiler g++")
    train(STRANGERS[options.name], options.games)
    return 0


if __name__ == "__main__":
    sys.exit(main())
