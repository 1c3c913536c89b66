"""A training run: several processes that learn on one shared set of weights."""

import multiprocessing
import os
import time
from collections.abc import Callable
from copy import deepcopy
from ctypes import c_double, c_float
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine import Deck, standard_deck
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Floats
from engine.ai.net.network import Nets
from tools.train.games import Games

_GAMES_AT_ONCE = 256
_WARM_UP_STEPS = 30


@dataclass(frozen=True)
class TrainingSettings:
    """How to train. The rate falls to nothing."""

    seconds: float
    seed: int = 0
    processes: int = 2
    rate: float = 0.0007
    # The policies' share of that rate. In self-play, a faster one chases the critic's errors.
    policy_rate_share: float = 0.15
    # The entropy bonus. It starts `initial_heat` times as high.
    temperature: float = 0.005
    initial_heat: float = 1.5
    # The share of games with a made-up deck. The rest use `decks`.
    varied: float = 0.15
    decks: tuple[Deck, ...] = (standard_deck(),)
    seats: tuple[int, ...] = (ALPHA, INVESTIGATOR)
    adapters_only: bool = False


def for_adapters(settings: TrainingSettings) -> TrainingSettings:
    """Adapters learn faster. Under the usual entropy bonus the Alpha's policy would collapse."""
    return replace(settings, adapters_only=True, policy_rate_share=0.6, temperature=0.025)


@dataclass(frozen=True)
class TrainingProgress:
    """Totals for this run. Wins are weighted: only their ratio means anything."""

    seconds: float
    games: float
    nights: float
    alpha_wins: float
    investigator_wins: float


def train(
    nets: Nets,
    settings: TrainingSettings,
    report: Callable[[Nets, TrainingProgress], None] | None = None,
    seconds_done: float = 0,
) -> Nets:
    """Train from `nets` until the time is up, calling `report` about once a minute."""
    # Linux's allocator would hand each large array back, and training spends a fifth on that.
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(1 << 30), MALLOC_TRIM_THRESHOLD_=str(1 << 30))
    context = multiprocessing.get_context("spawn")
    weights = context.RawArray(c_float, sum(w.size for net in nets for w in net.values()))
    totals = context.RawArray(c_double, settings.processes * 4)
    shared = _views(weights, nets)
    for seat, net in enumerate(nets):
        for name, layer in net.items():
            shared[seat][name][:] = layer
    began = time.time() - seconds_done
    workers = [
        context.Process(target=_work, args=(n, nets, settings, began, weights, totals), daemon=True)
        for n in range(settings.processes)
    ]
    for worker in workers:
        worker.start()
    try:
        while running := [worker for worker in workers if worker.is_alive()]:
            running[0].join(60)
            if any(worker.exitcode for worker in workers):
                raise RuntimeError("a training process failed")
            if report:
                sums = np.array(totals[:]).reshape(-1, 4).sum(axis=0)
                report(
                    deepcopy(shared),
                    TrainingProgress(min(time.time() - began, settings.seconds), *sums),
                )
    finally:
        for worker in workers:
            worker.terminate()
    return deepcopy(shared)


def _work(
    number: int, like: Nets, settings: TrainingSettings, began: float, weights: Any, totals: Any
) -> None:
    from tools.train.learner import Learner  # Only these processes need torch.

    seed = hash((settings.seed, number)) % 2**32
    games = Games(_GAMES_AT_ONCE, seed, settings.varied, settings.decks)
    # No lock: an update takes a hundredth of the time, and a lost one does no harm.
    learner = Learner(
        games, _views(weights, like), settings.seats, adapters_only=settings.adapters_only
    )
    parent = multiprocessing.parent_process()
    count = 0
    while (done := (time.time() - began) / settings.seconds) < 1 and parent and parent.is_alive():
        count += 1
        rate = settings.rate * min(count / _WARM_UP_STEPS, 1) * (1 - done)
        learner.step(
            rate,
            settings.temperature * settings.initial_heat ** (1 - done),
            settings.policy_rate_share,
        )
        totals[number * 4 : number * 4 + 4] = [games.finished, games.nights, *games.wins]


def _views(buffer: Any, like: Nets) -> Nets:
    rest = np.frombuffer(buffer, np.float32)
    views: tuple[dict[str, Floats], dict[str, Floats], dict[str, Floats]] = ({}, {}, {})
    for seat, net in enumerate(like):
        for name, layer in net.items():
            views[seat][name], rest = rest[: layer.size].reshape(layer.shape), rest[layer.size :]
    return views
