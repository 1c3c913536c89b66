import pytest

from engine.ai.search import expert, hindsight
from engine.ai.search.lookahead import SearchBudget
from engine.ai.tracker import shipped_tracker


@pytest.fixture
def brisk_expert(monkeypatch):
    """The same expert, on a small budget."""
    monkeypatch.setattr(expert, "_MOST_LINES", 12)
    monkeypatch.setattr(expert, "_SEARCH_DEPTH", 2)
    monkeypatch.setattr(expert, "_PROOF_BUDGET", 4000)
    monkeypatch.setattr(expert, "_ENDGAME_ITERATIONS", 5)
    monkeypatch.setattr(hindsight, "_BUDGET", SearchBudget(width=4, depth=1))
    # A tracker remembers its searches, whatever their budget was.
    shipped_tracker.cache_clear()
    yield
    shipped_tracker.cache_clear()
