"""No test needs a display or an audio device, and none touches the player's own data."""

import os

import pytest

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WEREWOLF_VILLAGE_HOME", str(tmp_path / "home"))
