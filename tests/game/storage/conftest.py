import pytest

from game.storage import Storage


@pytest.fixture
def storage(tmp_path):
    return Storage(tmp_path)
