"""The rules over numpy arrays, for many positions and all 36 pairs at once.

Training and search need a hundred times the engine's speed. Cards and cells are numbers here,
and sets of them are bit masks. Like the plain rules, these read each ability from its declaration.
`tests/engine/ai/test_batch.py` holds the two together.
"""
