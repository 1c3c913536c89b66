import pytest

from engine.ai import settings
from engine.ai.settings import SearchBudget


@pytest.fixture
def brisk_expert(monkeypatch):
    """The same expert, on a small budget."""
    monkeypatch.setattr(settings, "ROLLOUTS", SearchBudget(width=12, depth=2))
    monkeypatch.setattr(settings, "PROOF_BUDGET", 4000)
