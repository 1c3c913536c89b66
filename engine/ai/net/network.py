"""A small net for each seat, which scores choices, and a larger critic, which values pairs."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import IO, Any

import numpy as np

from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.net.features import Features
from engine.ai.net.kernels import relu
from engine.ai.net.traits import TRAITS

Weights = Mapping[str, Floats]
# The Alpha's policy, the Investigator's, and the critic.
Nets = tuple[Weights, Weights, Weights]
CRITIC = 2

# Raise it whenever the features change.
FORMAT_VERSION = 6
# A unit above this is on for every choice. Any more would add only rounding error to the logits.
_LARGEST_OFFSET = 32
_NAMES = ("alpha", "investigator", "critic")


def save_nets(file: IO[bytes], nets: Nets) -> None:
    arrays = {f"{_NAMES[n]}.{name}": w for n, net in enumerate(nets) for name, w in net.items()}
    np.savez(file, allow_pickle=False, version=FORMAT_VERSION, **arrays)


def load_nets(file: IO[bytes]) -> Nets:
    """Read the three nets. Raises `ValueError` if the file is of another kind or version."""
    with np.load(file, allow_pickle=False) as arrays:
        if arrays.get("version") != FORMAT_VERSION:
            raise ValueError(f"not a weights file of version {FORMAT_VERSION}")
        alpha, investigator, critic = (
            {key.partition(".")[2]: arrays[key] for key in arrays if key.startswith(f"{net}.")}
            for net in _NAMES
        )
    return alpha, investigator, critic


@cache
def shipped_nets() -> Nets:
    with files("assets").joinpath("ai", "weights.npz").open("rb") as file:
        return load_nets(file)


class Layers:
    """A net over some positions, in numpy's arrays or torch's. A matrix's last row is its bias.

    The layers have low-rank adapters (Hu et al., "LoRA", 2021), gated by how the deck differs from
    Classic. So what they learn from other decks costs nothing on that one.
    """

    def __init__(
        self, weights: Mapping[str, Any], relu: Callable[[Any], Any], of_positions: Any
    ) -> None:
        self._weights, self._relu = weights, relu
        traits = of_positions[:, -TRAITS:]
        self._adapts = bool(traits.any())
        self._gates = traits @ weights["adapter.gates"] if self._adapts else traits
        hidden = self("position", of_positions[:, :-TRAITS])
        if self._adapts:
            hidden += traits @ weights["adapter.traits"]
        self.context = relu(self("context", relu(hidden)))

    def __call__(self, name: str, inputs: Any, owner: Any = slice(None)) -> Any:
        """One layer. `owner` is each row's position."""
        outputs = self._affine(name, inputs)
        if self._adapts and f"adapter.{name}.in" in self._weights:
            narrow = self._affine(f"adapter.{name}.in", inputs) * self._gates[owner]
            outputs += narrow @ self._weights[f"adapter.{name}.out"]
        return outputs

    def pairs(self, of_pairs: Any, owner: Any) -> Any:
        hidden = self._relu(self("pair_deep", self._joined("pair", of_pairs, owner), owner))
        deeper = "pair_deeper" in self._weights
        return self._relu(self("pair_deeper", hidden, owner)) if deeper else hidden

    def choices(self, of_choices: Any, owner: Any) -> Any:
        return self("choice_out", self._joined("choice", of_choices, owner), owner)

    def pair_offsets(self, of_pairs: Any, owner: Any) -> Any:
        """What each pair adds to the Alpha's last hidden layer."""
        return self("pair_out", self.pairs(of_pairs, owner), owner).clip(None, _LARGEST_OFFSET)

    def _affine(self, name: str, inputs: Any) -> Any:
        outputs = inputs @ self._weights[name][:-1]
        outputs += self._weights[name][-1]
        return outputs

    def _joined(self, name: str, inputs: Any, owner: Any) -> Any:
        hidden = self(name, inputs, owner)
        hidden += self(f"{name}_context", self.context)[owner]
        return self._relu(hidden)


def values(nets: Nets, features: Features, pairs: Ints | None = None) -> Floats:
    """`[seat, position, pair]`: each seat's chance to win.

    It is 0 for all but `pairs`, which are the suspects unless given.
    """
    layers = Layers(nets[CRITIC], relu, features.of_positions.T)
    owner, pair = unpack(features.positions.suspects if pairs is None else pairs).nonzero()
    odds = layers("value", layers.pairs(features.of_pairs(owner, pair), owner), owner)
    chances = np.zeros((2, len(features.positions), 36), np.float32)
    chances[:, owner, pair] = (0.5 + 0.5 * np.tanh(odds / 2)).T
    return chances


def logits(nets: Nets, seat: int, features: Features) -> Floats:
    """`[choice, pair]`, and -inf where illegal. The Investigator's has only one column."""
    layers, choices = Layers(nets[seat], relu, features.of_positions.T), features.choices
    facts, public = features.of_choices
    by_choice, gate = layers.choices(public.T, choices.owner), layers("gate", layers.context)
    if seat != ALPHA:
        scores: Floats = np.einsum("ij,ij->i", relu(by_choice), gate[choices.owner])
        return scores[:, None]

    suspects = unpack(features.positions.suspects)
    owner, pair = suspects.nonzero()
    by_pair = layers.pair_offsets(features.of_pairs(owner, pair), owner)
    choice, pair = unpack(choices.allowed).nonzero()
    position = choices.owner[choice]
    entries = np.stack([choice, pair, suspects.cumsum()[position * 36 + pair] - 1, position])
    scores = np.full((len(choices), 36), -np.inf, np.float32)
    scores[choice, pair] = features.kernels.score(
        facts, entries, nets[seat]["facts"], by_choice, by_pair, gate
    )
    return scores
