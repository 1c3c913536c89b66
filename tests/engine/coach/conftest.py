import pytest

from engine.coach import solving


@pytest.fixture(scope="session")
def _proofs():
    return {}


@pytest.fixture
def proofs_are_kept(monkeypatch, _proofs):
    """A ruling proves every reply and then the one played, and many tests set the same puzzle."""
    prove = solving.prove

    def prove_once(game, *question):
        key = game.table, game.public.suspects, game.wolves, game.outcome, *question
        if key not in _proofs:
            _proofs[key] = prove(game, *question)
        return _proofs[key]

    monkeypatch.setattr(solving, "prove", prove_once)
