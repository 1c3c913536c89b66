import io
from dataclasses import replace
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from engine import Card, Game, standard_deck
from engine.ai.net.network import FORMAT_VERSION, load_nets, save_nets, shipped_nets, weights_name
from engine.ai.tracker import evaluate
from engine.formats.deckfile import SHIPPED, shipped_deck
from engine.rules.abilities import READY_MADE


@pytest.mark.parametrize("deck", [*map(shipped_deck, SHIPPED)], ids=list(SHIPPED))
def test_the_shipped_weights_are_small_and_finite(deck):
    assert len(files("assets").joinpath("ai", weights_name(deck)).read_bytes()) < 2_000_000
    assert all(np.isfinite(layer).all() for net in shipped_nets(deck) for layer in net.values())


@pytest.mark.parametrize(
    ("change", "classic"),
    [
        ({"name": "Ann"}, True),
        ({"reach": frozenset()}, True),
        ({"ability": READY_MADE["piper.near"]}, False),
    ],
)
def test_only_another_reading_calls_for_the_other_nets(change, classic):
    deck = standard_deck().changed(Card.PIPER, replace(standard_deck()[Card.PIPER], **change))
    nets = evaluate(Game.shuffled(Random(0), deck).public).nets
    assert (nets is shipped_nets()) == classic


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
