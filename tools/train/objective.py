"""The critic's and the policies' losses. Needs torch."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np
import torch

from engine.ai.batch.masks import ALPHA, Floats, Ints
from engine.ai.net.features import Features
from engine.ai.net.network import Layers

# Most gradients are those of unlikely choices and pairs. Smaller ones than these are subsampled.
_SMALL_GRADIENT = 4e-3
_SMALL_PAIR_WEIGHT = 0.08


class Examples(NamedTuple):
    """Inputs to the critic, and what it should answer. All but `positions` have a row a pair."""

    positions: Floats
    pairs: Floats
    owner: Ints
    targets: Floats
    weights: Floats

    @classmethod
    def of(
        cls, features: Features, targets: Floats, weights: Floats, random: np.random.Generator
    ) -> Self:
        """From `targets[seat, position, pair]`, with a sample of the pairs that weigh little."""
        kept, scale = subsampled(weights.ravel(), _SMALL_PAIR_WEIGHT, random)
        owner, pair = np.divmod(kept, 36)
        inputs = features.of_positions.T, features.of_pairs(owner, pair), owner
        return cls(*inputs, targets[:, owner, pair].T, weights[owner, pair] * scale)


def critic_loss(weights: Mapping[str, torch.Tensor], examples: Examples) -> torch.Tensor:
    """The critic's cross-entropy."""
    positions, pairs, owner, targets, importance = map(torch.from_numpy, examples)
    layers = Layers(weights, torch.relu, positions)
    odds = layers("value", layers.pairs(pairs, owner), owner)
    return importance @ (torch.nn.functional.softplus(odds) - targets * odds).sum(dim=1)


def policy_loss(
    weights: Mapping[str, torch.Tensor],
    features: Features,
    gradients: Floats,
    random: np.random.Generator,
) -> torch.Tensor:
    """The sum of the mover's logits, each times its gradient `[choice, pair]`."""
    tensor = torch.from_numpy
    layers = Layers(weights, torch.relu, tensor(features.of_positions.T))
    kept, scale = subsampled(np.abs(gradients).ravel(), _SMALL_GRADIENT, random)
    choice, pair = np.divmod(kept, gradients.shape[1])
    (facts, public), owner = features.of_choices, features.choices.owner
    rows, copies = np.unique(choice, return_inverse=True)
    units = layers.choices(tensor(public.T[rows]), tensor(owner[rows]))[tensor(copies)]
    gate = layers("gate", layers.context)
    if features.positions.mover[0] == ALPHA:
        rows, copies = np.unique(owner[choice] * 36 + pair, return_inverse=True)
        of_pairs = tensor(features.of_pairs(*np.divmod(rows, 36)))
        flags = tensor(features.kernels.spread(facts, choice, pair))
        units = units + layers.pair_offsets(of_pairs, tensor(rows // 36))[tensor(copies)]
        units = units + flags @ weights["facts"]
    logits = (units.relu() * gate[tensor(owner[choice])]).sum(dim=1)
    return logits @ tensor(gradients[choice, pair] * scale)


def subsampled(sizes: Floats, threshold: float, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Which to keep, and how to scale them so that their sum stays the same on average."""
    kept = np.flatnonzero(sizes > threshold * random.random(len(sizes), np.float32))
    return kept, np.maximum(1, threshold / sizes[kept])
