"""A small net for each seat, which scores choices, and a larger critic, which values pairs."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import IO, Any

import numpy as np

from engine import Deck, standard_deck
from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.net.features import Features
from engine.ai.net.kernels import relu
from engine.rules.abilities import Ability

Weights = Mapping[str, Floats]
# The Alpha's policy, the Investigator's, and the critic.
Nets = tuple[Weights, Weights, Weights]
CRITIC = 2

# Raise it whenever the features change.
FORMAT_VERSION = 4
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


def weights_name(deck: Deck | None) -> str:
    """The file in `assets/ai` that plays a deck. One net for all played the classic worse."""
    classic = deck is None or _abilities(deck) == _abilities(standard_deck())
    return "weights.npz" if classic else "readings.npz"


def _abilities(deck: Deck) -> Counter[Ability]:
    return Counter(deck.abilities.values())


def shipped_nets(deck: Deck | None = None) -> Nets:
    """The nets that play a deck, or the classic one."""
    return _read(weights_name(deck))


@cache
def _read(name: str) -> Nets:
    with files("assets").joinpath("ai", name).open("rb") as file:
        return load_nets(file)


class Layers:
    """The net's layers, for numpy's arrays or for torch's. A matrix's last row is its bias."""

    def __init__(self, weights: Mapping[str, Any], relu: Callable[[Any], Any]) -> None:
        self._weights, self._relu = weights, relu

    def __call__(self, name: str, inputs: Any) -> Any:
        outputs = inputs @ self._weights[name][:-1]
        outputs += self._weights[name][-1]
        return outputs

    def context(self, of_positions: Any) -> Any:
        return self._relu(self("context", self._relu(self("position", of_positions))))

    def pairs(self, of_pairs: Any, context: Any, owner: Any) -> Any:
        hidden = self._relu(self("pair_deep", self._joined("pair", of_pairs, context, owner)))
        deeper = "pair_deeper" in self._weights
        return self._relu(self("pair_deeper", hidden)) if deeper else hidden

    def choices(self, of_choices: Any, context: Any, owner: Any) -> Any:
        return self("choice_out", self._joined("choice", of_choices, context, owner))

    def _joined(self, name: str, inputs: Any, context: Any, owner: Any) -> Any:
        hidden = self(name, inputs)
        hidden += self(f"{name}_context", context)[owner]
        return self._relu(hidden)


def values(nets: Nets, features: Features, pairs: Ints | None = None) -> Floats:
    """`[seat, position, pair]`: each seat's chance to win.

    It is 0 for all but `pairs`, which are the suspects unless given.
    """
    layers = Layers(nets[CRITIC], relu)
    owner, pair = unpack(features.positions.suspects if pairs is None else pairs).nonzero()
    context = layers.context(features.of_positions.T)
    odds = layers("value", layers.pairs(features.of_pairs(owner, pair), context, owner))
    chances = np.zeros((2, len(features.positions), 36), np.float32)
    chances[:, owner, pair] = (0.5 + 0.5 * np.tanh(odds / 2)).T
    return chances


def logits(nets: Nets, seat: int, features: Features) -> Floats:
    """`[choice, pair]`, and -inf where illegal. The Investigator's has only one column."""
    layers, choices = Layers(nets[seat], relu), features.choices
    facts, public = features.of_choices
    context = layers.context(features.of_positions.T)
    by_choice, gate = layers.choices(public.T, context, choices.owner), layers("gate", context)
    if seat != ALPHA:
        scores: Floats = np.einsum("ij,ij->i", relu(by_choice), gate[choices.owner])
        return scores[:, None]

    suspects = unpack(features.positions.suspects)
    owner, pair = suspects.nonzero()
    by_pair = layers("pair_out", layers.pairs(features.of_pairs(owner, pair), context, owner))
    choice, pair = unpack(choices.allowed).nonzero()
    position = choices.owner[choice]
    entries = np.stack([choice, pair, suspects.cumsum()[position * 36 + pair] - 1, position])
    scores = np.full((len(choices), 36), -np.inf, np.float32)
    scores[choice, pair] = features.kernels.score(
        facts, entries, nets[seat]["facts"], by_choice, by_pair, gate
    )
    return scores
