"""Weights to start from: a file's, or untrained ones."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from engine import standard_deck
from engine.ai.batch.bridge import tables_for
from engine.ai.batch.masks import Floats
from engine.ai.batch.positions import Positions
from engine.ai.net.belief import uniform
from engine.ai.net.features import Features
from engine.ai.net.kernels import Kernels
from engine.ai.net.network import Nets, Weights, load_nets
from engine.ai.net.traits import TRAITS

_CONTEXT, _CHOICE, _PAIR, _HEAD = 128, 96, 64, 64
_CRITIC_CONTEXT, _CRITIC_PAIR, _CRITIC_DEEP = 192, 160, 128
_ADAPTER_RANK = 32


def nets_in(path: Path) -> Nets:
    """Raises `ValueError`, with a message for the command line."""
    try:
        with path.open("rb") as file:
            return load_nets(file)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, EOFError, BadZipFile) as error:
        raise ValueError(f"{path} is not a weights file that this release can read") from error


def new_nets(random: np.random.Generator) -> Nets:
    decks = tables_for(standard_deck())
    first = np.zeros(1, np.int64)
    start = Positions.start(decks, first, np.arange(9)[:, None])
    features = Features(decks, start, uniform(start.suspects), Kernels())
    facts, public = features.of_choices
    pair_features = features.of_pairs(first, first).shape[1]

    def layer(inputs: int, outputs: int, scale: float = 1) -> Floats:
        weights = random.normal(0, scale / inputs**0.5, (inputs + 1, outputs))
        weights[-1] = 0
        return weights.astype(np.float32)

    def net() -> dict[str, Floats]:
        weights = {
            "position": layer(len(features.of_positions) - TRAITS, _CONTEXT, 1.5),
            "context": layer(_CONTEXT, _CONTEXT, 1.4),
            "choice": layer(len(public), _CHOICE, 2),
            "choice_context": layer(_CONTEXT, _CHOICE, 0.5),
            "choice_out": layer(_CHOICE, _HEAD),
            "gate": layer(_CONTEXT, _HEAD, 0.05),
        }
        weights["gate"][-1] = random.choice([-0.1, 0.1], _HEAD)
        return weights

    of_pairs = {
        "pair": layer(pair_features, _PAIR, 1.5),
        "pair_context": layer(_CONTEXT, _PAIR, 0.5),
        "pair_deep": layer(_PAIR, _PAIR, 1.4),
        "pair_out": layer(_PAIR, _HEAD, 0.5),
        "facts": layer(len(facts), _HEAD)[:-1],
    }
    critic = {
        "position": layer(len(features.of_positions) - TRAITS, _CRITIC_CONTEXT, 1.5),
        "context": layer(_CRITIC_CONTEXT, _CRITIC_CONTEXT, 1.4),
        "pair": layer(pair_features, _CRITIC_PAIR, 1.5),
        "pair_context": layer(_CRITIC_CONTEXT, _CRITIC_PAIR, 0.5),
        "pair_deep": layer(_CRITIC_PAIR, _CRITIC_DEEP, 1.4),
        "pair_deeper": layer(_CRITIC_DEEP, _CRITIC_DEEP, 1.4),
        "value": layer(_CRITIC_DEEP, 2, 0.1),
    }
    alpha, investigator = (_with_adapters(each, random) for each in (net() | of_pairs, net()))
    return alpha, investigator, _with_adapters(critic, random)


def _with_adapters(net: Weights, random: np.random.Generator) -> Weights:
    """Low-rank adapters, which change nothing yet."""
    adapters = {
        "adapter.gates": random.normal(0.1, 0.15, (TRAITS, _ADAPTER_RANK)),
        "adapter.traits": np.zeros((TRAITS, net["position"].shape[1])),
    }
    for name in (name for name in net if name not in ("value", "facts")):
        inputs, outputs = net[name].shape
        adapters[f"adapter.{name}.in"] = random.normal(0, inputs**-0.5, (inputs, _ADAPTER_RANK))
        adapters[f"adapter.{name}.out"] = np.zeros((_ADAPTER_RANK, outputs))
    return {**net, **{name: weights.astype(np.float32) for name, weights in adapters.items()}}
