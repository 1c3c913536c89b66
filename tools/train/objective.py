"""What one decision teaches, as a number for torch to raise. Needs torch."""

from collections.abc import Mapping

import numpy as np
import torch

from engine.ai.batch.masks import ALPHA, Floats, Ints
from engine.ai.net.network import Layers, Pass

# Most slopes are those of unlikely choices and pairs. Fainter ones than this are sampled.
_FAINT = 4e-3


def objective(
    weights: Mapping[str, torch.Tensor],
    run: Pass,
    to_logits: Floats | None,
    to_values: Floats | None,
    random: np.random.Generator,
) -> torch.Tensor:
    """The sum of a pass's logits and of its values' logits, each times the slope given for it."""
    features, layers, tensor = run.features, Layers(weights, torch.relu), torch.from_numpy
    context = layers.context(tensor(features.of_positions.T))

    def of_pairs(rows: Ints) -> torch.Tensor:
        owner = tensor(features.pair_owner[rows])
        return layers.pairs(tensor(features.of_pairs[rows]), context, owner)

    total = torch.zeros(())
    if to_values is not None:
        by_row = to_values[:, features.pair_owner, features.pair].T
        rows, scale = thinned(np.abs(by_row).sum(axis=1), random)
        total = (layers("value", of_pairs(rows)) * tensor(by_row[rows] * scale[:, None])).sum()
    if to_logits is None:
        return total

    kept, scale = thinned(np.abs(to_logits).ravel(), random)
    choice, pair = np.divmod(kept, to_logits.shape[1])
    (facts, public), owner = features.of_choices, features.choices.owner
    rows, copies = np.unique(choice, return_inverse=True)
    units = layers.choices(tensor(public.T[rows]), context, tensor(owner[rows]))[tensor(copies)]
    if run.seat == ALPHA:
        rows, copies = np.unique(features.pair_row[owner[choice], pair], return_inverse=True)
        units = units + layers("pair_out", of_pairs(rows))[tensor(copies)]
        units = units + tensor(features.maths.spread(facts, choice, pair)) @ weights["facts"]
    logits = (units.relu() * layers("gate", context)[tensor(owner[choice])]).sum(dim=1)
    return total + logits @ tensor(to_logits[choice, pair] * scale)


def thinned(strengths: Floats, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Which to keep, and how to scale them so that their sum stays the same on average."""
    kept = np.flatnonzero(strengths > _FAINT * random.random(len(strengths), np.float32))
    return kept, np.maximum(1, _FAINT / strengths[kept])
