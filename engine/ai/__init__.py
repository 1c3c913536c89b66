"""The computer opponents.

Importing this package, or `engine.ai.worker`, does not load numpy: the window's process
needs only those two, and everything that thinks runs in the worker's process.
"""

from engine.ai.levels import Level

__all__ = ["Level"]
