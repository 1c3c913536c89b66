import pytest

from engine.ai import expert
from engine.ai.search import Effort


@pytest.fixture
def brisk_expert(monkeypatch):
    """The same expert, on a small budget."""
    monkeypatch.setattr(expert, "_EFFORT", Effort(width=12, depth=2))
    monkeypatch.setattr(expert, "_PROOF_BUDGET", 4000)
    monkeypatch.setattr(expert, "_ENDGAME_ITERATIONS", 5)
