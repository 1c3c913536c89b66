"""The rules a second time, over numpy arrays, for many positions and all 36 pairs at once.

Training and search need a hundred times the engine's speed. Cards and cells are numbers here,
and sets of them are bit masks. `tests/engine/ai/test_batch.py` holds this copy against the engine.
"""
