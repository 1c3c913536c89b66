import io
from collections import Counter
from dataclasses import replace
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from engine import Card, Game, Seat, standard_deck
from engine.ai.batch import bridge
from engine.ai.net.belief import Beliefs
from engine.ai.net.features import Features
from engine.ai.net.maths import Maths
from engine.ai.net.network import FORMAT_VERSION, load_nets, save_nets, shipped_nets, weights_name
from engine.ai.net.traits import traits
from engine.ai.tracker import think
from engine.formats.deckfile import SHIPPED, shipped_deck
from tests.engine.ai.games import played


@pytest.mark.parametrize("deck", [*map(shipped_deck, SHIPPED)], ids=list(SHIPPED))
def test_the_shipped_weights_are_small_and_finite(deck):
    assert len(files("assets").joinpath("ai", weights_name(deck)).read_bytes()) < 2_000_000
    assert all(np.isfinite(layer).all() for net in shipped_nets(deck) for layer in net.values())


@pytest.mark.parametrize(
    ("change", "classic"),
    [({"name": "Ann"}, True), ({"reach": frozenset()}, True), ({"reading": "near"}, False)],
)
def test_only_another_reading_calls_for_the_other_nets(change, classic):
    deck = standard_deck().changed(Card.PIPER, replace(standard_deck()[Card.PIPER], **change))
    nets = think(Game.shuffled(Random(0), deck).public).nets
    assert (nets is shipped_nets()) == classic


def test_saved_weights_load_unchanged():
    file = io.BytesIO()
    save_nets(file, shipped_nets())
    file.seek(0)
    np.testing.assert_equal(load_nets(file), shipped_nets())


@pytest.mark.parametrize("version", [1, 2, 3])
def test_older_weights_ignore_the_features_that_they_lack(version):
    game = played(0)[12].public
    decks, position = bridge.tables_for(game.table.deck), bridge.position_of(game)
    features = Features(decks, position, Beliefs.start(1), Maths())
    general, of_choices = list(features.general_facts), list(features.choice_facts())
    newer = general[general.index("strikes") :]
    names = {"position": general, "pair": general, "choice": of_choices, "facts": of_choices}
    # Versions 3 and 4 added these many features, last before the bias.
    appended = Counter(position=68, pair=44)
    if version < 3:
        appended.update(position=1 + len(traits(decks)), choice=2)
    arrays, expected = {}, ({}, {}, {})
    for seat, net, blanked in zip(Seat, shipped_nets(), expected, strict=False):
        for name, layer in net.items():
            rows = [names[name].index(fact) for fact in newer] if name in names else []
            rows = [*rows * (version == 1), *range(-1 - appended[name], -1)]
            arrays[f"{seat}.{name}"] = np.delete(layer, rows, axis=0)
            blanked[name] = layer.copy()
            blanked[name][rows] = 0
    file = io.BytesIO()
    np.savez(file, version=version, **arrays)
    file.seek(0)
    np.testing.assert_equal(load_nets(file), expected)


@pytest.mark.parametrize(
    ("arrays", "reason"),
    [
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
