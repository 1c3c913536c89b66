import pytest

from tests.game.remote.network import Network


@pytest.fixture
def network(tmp_path):
    network = Network(tmp_path)
    network.broker.start()
    yield network
    for lobby in network.lobbies:
        lobby.close()
    network.broker.kill()
