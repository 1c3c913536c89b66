"""New weights for the net, and its pass run backwards."""

from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from engine import standard_deck
from engine.ai.batch.bridge import tables_for
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Floats, Ints
from engine.ai.batch.positions import Positions
from engine.ai.net.belief import Beliefs
from engine.ai.net.features import Features
from engine.ai.net.maths import Maths
from engine.ai.net.network import Nets, Pass
from tools.train.kernels import score_backward, sum_by

_CONTEXT, _CHOICE, _PAIR, _HEAD = 128, 96, 64, 64


def new_nets(random: np.random.Generator) -> Nets:
    decks = tables_for(standard_deck())
    start = Positions.start(decks, np.zeros(1, np.int64), np.arange(9)[:, None])
    features = Features(decks, start, Beliefs.start(1), Maths())
    facts, public = features.of_choices

    def layer(inputs: int, outputs: int, scale: float = 1) -> Floats:
        weights = random.normal(0, scale / inputs**0.5, (inputs + 1, outputs))
        weights[-1] = 0
        return weights.astype(np.float32)

    def net(seat: int) -> dict[str, Floats]:
        weights = {
            "position": layer(len(features.of_positions()), _CONTEXT, 1.5),
            "context": layer(_CONTEXT, _CONTEXT, 1.4),
            "choice": layer(len(public), _CHOICE, 2),
            "choice_context": layer(_CONTEXT, _CHOICE, 0.5),
            "choice_out": layer(_CHOICE, _HEAD),
            "gate": layer(_CONTEXT, _HEAD, 0.05),
            "pair": layer(features.of_pairs().shape[1], _PAIR, 1.5),
            "pair_context": layer(_CONTEXT, _PAIR, 0.5),
            "pair_deep": layer(_PAIR, _PAIR, 1.4),
            "value": layer(_PAIR, 2, 0.1),
        }
        weights["gate"][-1] = random.choice([-0.1, 0.1], _HEAD)
        if seat == ALPHA:
            weights |= {
                "pair_out": layer(_PAIR, _HEAD, 0.5),
                "facts": layer(len(facts), _HEAD)[:-1],
            }
        return weights

    return net(ALPHA), net(INVESTIGATOR)


class Thinner:
    """Drops at random the rows whose gradient is faint, and scales up the faint ones that stay."""

    def __init__(self, random: np.random.Generator, faint: float) -> None:
        self._random, self._faint = random, faint

    def __call__(self, slopes: Floats) -> tuple[Ints, Floats]:
        strength = np.abs(slopes) @ np.ones(slopes.shape[1], np.float32)
        kept = np.flatnonzero(strength > self._faint * self._random.random(len(slopes)))
        return kept, np.maximum(1, self._faint / strength[kept, None])


def backward(
    run: Pass, to_logits: Floats | None, to_values: Floats, totals: dict[str, Floats], thin: Thinner
) -> None:
    """Add to `totals` the weights' gradients, given those of any logits and the values' logits."""
    features, layers = run.features, _Layers(run, totals)
    pair_heads = {"value": to_values[:, features.pair_owner, features.pair].T}
    context_heads: dict[str, Floats] = {}
    if to_logits is not None:
        to_pair_out, context_heads = _through_choices(layers, to_logits, thin)
        pair_heads |= to_pair_out

    pairs, scale = thin(pair_heads["value"])
    to_pair = layers.through(pairs, **{name: h[pairs] * scale for name, h in pair_heads.items()})
    to_pair = layers.through(pairs, pair_deep=to_pair)
    layers.learn("pair", run.inputs["pair"][pairs], to_pair)
    by_position = sum_by(features.pair_owner[pairs], to_pair, len(features.positions))
    to_context = layers.through(slice(None), pair_context=by_position, **context_heads)
    to_position = layers.through(slice(None), context=to_context)
    layers.learn("position", run.inputs["position"], to_position)


@dataclass(frozen=True)
class _Layers:
    """The layers of one pass, and the totals of their gradients."""

    run: Pass
    totals: dict[str, Floats]

    def learn(self, name: str, inputs: Floats, slopes: Floats) -> None:
        self.totals[name][:-1] += inputs.T @ slopes
        self.totals[name][-1] += np.ones(len(slopes), np.float32) @ slopes

    def through(self, rows: Ints | slice, **layers: Floats) -> Floats:
        """Back through layers that read the same rectified input."""
        inputs, weights = self.run.inputs[next(iter(layers))][rows], self.run.weights
        for name, slopes in layers.items():
            self.learn(name, inputs, slopes)
        result: Floats = reduce(
            iadd, (slopes @ weights[name][:-1].T for name, slopes in layers.items())
        )
        result *= inputs > 0
        return result


def _through_choices(
    layers: _Layers, to_logits: Floats, thin: Thinner
) -> tuple[dict[str, Floats], dict[str, Floats]]:
    """Back from the logits, as far as the layers that read the pairs and the context."""
    run, (choices, scale) = layers.run, thin(to_logits)
    owner, size = run.features.choices.owner[choices], len(run.features.positions)
    pair_heads = {}
    if run.seat == ALPHA:
        slopes, weights = to_logits[run.entries[0], run.entries[1]], run.weights["facts"]
        to_facts, to_choice, pair_heads["pair_out"], to_gate = score_backward(
            run.facts, run.entries, weights, run.by_choice, run.by_pair, run.gate, slopes
        )
        layers.totals["facts"] += to_facts
        to_choice = to_choice[choices] * scale
    else:
        slopes, active = to_logits[choices] * scale, run.by_choice[choices]
        to_gate = sum_by(owner, active * slopes, size)
        to_choice = run.gate[owner] * slopes * (active > 0)
    to_choice = layers.through(choices, choice_out=to_choice)
    layers.learn("choice", run.inputs["choice"][choices], to_choice)
    return pair_heads, {"gate": to_gate, "choice_context": sum_by(owner, to_choice, size)}
