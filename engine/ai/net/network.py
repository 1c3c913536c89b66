"""One small net for each seat. It gives each choice a score and each pair a value."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import IO

import numpy as np

from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.net.features import Features
from engine.ai.net.maths import rectify

Weights = Mapping[str, Floats]
Nets = tuple[Weights, Weights]

FORMAT_VERSION = 3
# For each version, the features that it added to each layer: the first one's row, and how many.
# With no weight they change nothing.
_ADDED = {
    2: {"position": (22, 8), "pair": (22, 8), "choice": (24, 8), "facts": (24, 8)},
    3: {"position": (169, 30), "choice": (118, 2)},
}
_SEATS = ("alpha", "investigator")


def save_nets(file: IO[bytes], nets: Nets) -> None:
    arrays = {f"{_SEATS[seat]}.{name}": w for seat in (0, 1) for name, w in nets[seat].items()}
    np.savez(file, allow_pickle=False, version=FORMAT_VERSION, **arrays)


def load_nets(file: IO[bytes]) -> Nets:
    """Read both seats' weights. Raises `ValueError` if the file is of another kind, or newer."""
    with np.load(file, allow_pickle=False) as arrays:
        version = int(arrays.get("version", 0))
        if version not in range(1, FORMAT_VERSION + 1):
            raise ValueError(f"not a weights file of version 1 to {FORMAT_VERSION}")
        alpha, investigator = (
            {key.partition(".")[2]: arrays[key] for key in arrays if key.startswith(f"{seat}.")}
            for seat in _SEATS
        )
    for later in range(version + 1, FORMAT_VERSION + 1):
        for net in alpha, investigator:
            for name in net.keys() & _ADDED[later]:
                row, count = _ADDED[later][name]
                net[name] = np.insert(net[name], [row] * count, 0, axis=0)
    return alpha, investigator


@cache
def shipped_nets() -> Nets:
    with files("assets").joinpath("ai", "weights.npz").open("rb") as file:
        return load_nets(file)


class Pass:
    """One forward pass, for positions in which the same seat moves.

    Every layer's input is kept in `inputs`, which is all that training needs to run it backwards.
    """

    def __init__(self, weights: Weights, seat: int, features: Features) -> None:
        self.weights, self.seat, self.features = weights, seat, features
        self.inputs: dict[str, Floats] = {}
        hidden = rectify(self._layer("position", features.of_positions().T))
        self._context = rectify(self._layer("context", hidden))
        self._pair_hidden: Floats | None = None

    def values(self) -> Floats:
        """`[seat, position, pair]`: each seat's chance to win, if it plays the policy from here."""
        features = self.features
        values = np.zeros((2, len(features.positions), 36), np.float32)
        logits = self._layer("value", self._of_pairs())
        values[:, features.pair_owner, features.pair] = (0.5 + 0.5 * np.tanh(logits / 2)).T
        return values

    def logits(self) -> Floats:
        """`[choice, pair]`, and -inf where illegal. The Investigator's has only one column."""
        features, choices = self.features, self.features.choices
        self.facts, public = features.of_choices
        hidden = self._layer("choice", public.T)
        hidden += self._layer("choice_context", self._context).take(choices.owner, axis=0)
        self.by_choice = self._layer("choice_out", rectify(hidden))
        self.gate = self._layer("gate", self._context)
        if self.seat != ALPHA:
            gate = self.gate.take(choices.owner, axis=0)
            scores: Floats = np.einsum("ij,ij->i", rectify(self.by_choice), gate)
            return scores[:, None]

        self.by_pair = self._layer("pair_out", self._of_pairs())
        pair_row = np.zeros((len(features.positions), 36), np.int64)
        pair_row[features.pair_owner, features.pair] = np.arange(len(features.pair))
        choice, pair = unpack(choices.allowed).nonzero()
        position = choices.owner[choice]
        self.entries: Ints = np.stack([choice, pair, pair_row[position, pair], position])
        logits = np.full((len(choices), 36), -np.inf, np.float32)
        logits[choice, pair] = features.maths.score(
            self.facts, self.entries, self.weights["facts"], self.by_choice, self.by_pair, self.gate
        )
        return logits

    def _of_pairs(self) -> Floats:
        if self._pair_hidden is None:
            features = self.features
            hidden = self._layer("pair", features.of_pairs())
            hidden += self._layer("pair_context", self._context).take(features.pair_owner, axis=0)
            self._pair_hidden = rectify(self._layer("pair_deep", rectify(hidden)))
        return self._pair_hidden

    def _layer(self, name: str, inputs: Floats) -> Floats:
        """A weight matrix's last row is its bias."""
        self.inputs[name] = inputs
        outputs = inputs @ self.weights[name][:-1]
        outputs += self.weights[name][-1]
        return outputs
