"""No test needs a display or an audio device, touches the player's data or leaves loopback."""

import gc
import os

import pytest

from engine.ai.worker import use_one_thread
from game.look import cache
from game.remote import confinement

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ[confinement.VARIABLE] = "1"
# numpy's threads spin while they wait for a core, which the other tests are using.
use_one_thread()
# The game's caches hold one size of window in one language, and the tests alternate between many.
# This must come before the imports that make the caches.
_cached = cache.cached
cache.cached = lambda limit: _cached(8 * limit)
# The collector would otherwise walk every module and test again and again.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WEREWOLF_VILLAGE_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def _all_text_fits(caplog):
    """Set text is cached, so only the first test to meet a misfit hears of it, window or not."""
    yield
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert [each.getMessage() for each in records if each.name == "game.look.text"] == []
