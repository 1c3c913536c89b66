import numpy as np
import pytest

from game.sound import SoundEffect
from tools.sounds.measure import measure, shipped
from tools.sounds.score import AMBIENCE, EFFECTS, SOUNDS, render
from tools.sounds.synth import clock, pitch


@pytest.fixture(autouse=True)
def dummy_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


def test_a_known_tone_measures_as_it_should():
    found = measure(0.5 * np.sin(2 * np.pi * pitch("A5") * clock(1)))
    assert found.peak == pytest.approx(-6.02, abs=0.01)
    assert found.loudness == pytest.approx(-9.03, abs=0.01)
    assert found.centroid == pytest.approx(880)


def test_every_effect_of_the_game_has_a_recipe():
    assert set(EFFECTS) == set(SoundEffect)


@pytest.mark.parametrize("name", SOUNDS)
def test_the_shipped_file_is_what_the_script_makes(name):
    assert np.corrcoef(shipped(name), render(name))[0, 1] > 0.9


@pytest.mark.parametrize("name", EFFECTS)
def test_an_effect_is_audible_but_never_harsh_and_has_no_click_at_its_ends(name):
    wave = shipped(name)
    found = measure(wave)
    assert -33 < found.loudness < -18
    assert found.peak < -6
    assert 200 < found.centroid < 3000
    assert found.rumble < 0.03
    assert found.hiss < 0.03
    assert max(abs(wave[0]), abs(wave[-1])) < 0.005


@pytest.mark.parametrize("name", AMBIENCE)
def test_ambience_is_quieter_than_any_effect_and_loops_without_a_seam(name):
    wave = shipped(name)
    assert measure(wave).loudness < min(level for level, _ in EFFECTS.values()) - 3
    assert abs(wave[0] - wave[-1]) < 4 * np.diff(wave).std()
    assert wave[:8000].std() == pytest.approx(wave[-8000:].std(), rel=0.3)
