"""No test needs a display or an audio device, and none touches the player's own data."""

import gc
import os
from functools import lru_cache

import pytest

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"


def pytest_collection_finish():
    # The collector would otherwise walk every module and test again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def _art_is_drawn_once():
    """Each new window would draw the same SVGs again, in a quarter of its test's time."""
    from game.look import art

    drawn = lru_cache(maxsize=4000)(art.rasterise)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(art, "rasterise", lambda svg, size: drawn(svg, tuple(size)).copy())
        yield


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WEREWOLF_VILLAGE_HOME", str(tmp_path / "home"))
