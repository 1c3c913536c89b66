from datetime import UTC, datetime, timedelta

import pytest

from tests.game.remote.network import Network


@pytest.fixture(autouse=True)
def _quick_retries(monkeypatch):
    monkeypatch.setattr("game.remote.relay.FIRST_RETRY_SECONDS", 0.05)
    monkeypatch.setattr("game.remote.nearby.FRAMES_A_SECOND", 2000)


@pytest.fixture
def offline(tmp_path):
    """Computers with no broker."""
    network = Network(tmp_path)
    yield network
    for lobby in network.lobbies:
        lobby.close()


@pytest.fixture
def network(offline):
    offline.start_broker()
    yield offline
    offline.broker.kill()


@pytest.fixture
def set_clock(monkeypatch):
    """Puts the date forward or back, on whichever computer acts next."""

    def set_to(**ahead):
        monkeypatch.setattr("game.remote.match.now", lambda: datetime.now(UTC) + timedelta(**ahead))

    return set_to
