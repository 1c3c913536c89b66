"""One small net for each seat. It gives each choice a score and each pair a value."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import IO, Any

import numpy as np

from engine import Deck
from engine.ai.batch.masks import ALPHA, Floats, unpack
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


def weights_name(deck: Deck | None) -> str:
    """The file in `assets/ai` that plays a deck. One net for all played the classic worse."""
    return "readings.npz" if deck and any(face.reading for face in deck.faces) else "weights.npz"


def shipped_nets(deck: Deck | None = None) -> Nets:
    """The nets that play a deck, or the classic one."""
    return _read(weights_name(deck))


@cache
def _read(name: str) -> Nets:
    with files("assets").joinpath("ai", name).open("rb") as file:
        return load_nets(file)


class Layers:
    """The net's layers, for numpy's arrays or for torch's. A matrix's last row is its bias."""

    def __init__(self, weights: Mapping[str, Any], rectify: Callable[[Any], Any]) -> None:
        self._weights, self._rectify = weights, rectify

    def __call__(self, name: str, inputs: Any) -> Any:
        outputs = inputs @ self._weights[name][:-1]
        outputs += self._weights[name][-1]
        return outputs

    def context(self, of_positions: Any) -> Any:
        return self._rectify(self("context", self._rectify(self("position", of_positions))))

    def pairs(self, of_pairs: Any, context: Any, owner: Any) -> Any:
        return self._rectify(self("pair_deep", self._joined("pair", of_pairs, context, owner)))

    def choices(self, of_choices: Any, context: Any, owner: Any) -> Any:
        return self("choice_out", self._joined("choice", of_choices, context, owner))

    def _joined(self, name: str, inputs: Any, context: Any, owner: Any) -> Any:
        hidden = self(name, inputs)
        hidden += self(f"{name}_context", context)[owner]
        return self._rectify(hidden)


class Pass:
    """One forward pass, for positions in which the same seat moves."""

    def __init__(self, weights: Weights, seat: int, features: Features) -> None:
        self.weights, self.seat, self.features = weights, seat, features
        self._layers = Layers(weights, rectify)
        self._context = self._layers.context(features.of_positions.T)

    def values(self) -> Floats:
        """`[seat, position, pair]`: each seat's chance to win, if it plays the policy from here."""
        features = self.features
        values = np.zeros((2, len(features.positions), 36), np.float32)
        logits = self._layers("value", self._pairs)
        values[:, features.pair_owner, features.pair] = (0.5 + 0.5 * np.tanh(logits / 2)).T
        return values

    def logits(self) -> Floats:
        """`[choice, pair]`, and -inf where illegal. The Investigator's has only one column."""
        features, choices, layers = self.features, self.features.choices, self._layers
        facts, public = features.of_choices
        by_choice = layers.choices(public.T, self._context, choices.owner)
        gate = layers("gate", self._context)
        if self.seat != ALPHA:
            scores: Floats = np.einsum("ij,ij->i", rectify(by_choice), gate[choices.owner])
            return scores[:, None]

        choice, pair = unpack(choices.allowed).nonzero()
        position = choices.owner[choice]
        entries = np.stack([choice, pair, features.pair_row[position, pair], position])
        logits = np.full((len(choices), 36), -np.inf, np.float32)
        logits[choice, pair] = features.maths.score(
            facts, entries, self.weights["facts"], by_choice, layers("pair_out", self._pairs), gate
        )
        return logits

    @cached_property
    def _pairs(self) -> Any:
        return self._layers.pairs(self.features.of_pairs, self._context, self.features.pair_owner)
