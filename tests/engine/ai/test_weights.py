import io
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from engine import Game
from engine.ai.net.network import FORMAT_VERSION, load_nets, save_nets, shipped_nets
from engine.ai.tracker import BeliefTracker, evaluate
from engine.formats.deckfile import SHIPPED, shipped_deck


def test_the_shipped_weights_are_small_and_finite():
    assert len(files("assets").joinpath("ai", "weights.npz").read_bytes()) < 2_500_000
    assert all(np.isfinite(layer).all() for net in shipped_nets() for layer in net.values())


@pytest.mark.parametrize("name", SHIPPED)
def test_the_adapters_change_the_policy_and_values_on_every_deck_but_classic(name):
    def silenced(net):
        return {key: 0 * layer if "adapter" in key else layer for key, layer in net.items()}

    game = Game.shuffled(Random(0), shipped_deck(name)).public
    own, bare = evaluate(game), BeliefTracker(tuple(map(silenced, shipped_nets()))).evaluate(game)
    assert (own.values == bare.values).all() == (name == "classic")
    assert (own.policy.chances == bare.policy.chances).all() == (name == "classic")


def test_saved_weights_load_unchanged():
    file = io.BytesIO()
    save_nets(file, shipped_nets())
    file.seek(0)
    np.testing.assert_equal(load_nets(file), shipped_nets())


@pytest.mark.parametrize(
    ("arrays", "reason"),
    [
        ({}, "version"),
        ({"version": FORMAT_VERSION - 1}, "version"),
        ({"version": FORMAT_VERSION + 1}, "version"),
        ({"version": FORMAT_VERSION, "alpha.gate": np.array([{}])}, "pickle"),
    ],
)
def test_another_version_and_pickled_arrays_are_refused(arrays, reason):
    file = io.BytesIO()
    np.savez(file, **arrays)
    file.seek(0)
    with pytest.raises(ValueError, match=reason):
        load_nets(file)
