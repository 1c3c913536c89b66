"""Curves from 0 to 1."""

import math


def span(time: float, start: float, length: float) -> float:
    """How far `time` is through a stretch, from 0 to 1.

    >>> span(150, 100, 200), span(50, 100, 200), span(900, 100, 200)
    (0.25, 0.0, 1.0)
    """
    return max(0.0, min((time - start) / length, 1.0))


def out_cubic(t: float) -> float:
    """Fast, then settling."""
    return 1 - (1 - t) ** 3


def in_out_cubic(t: float) -> float:
    """Slow at both ends."""
    return 4 * t**3 if t < 0.5 else 1 - 4 * (1 - t) ** 3


def in_out_sine(t: float) -> float:
    """Gently slow at both ends."""
    return (1 - math.cos(math.pi * t)) / 2


def out_back(t: float) -> float:
    """Overshoots a little, and returns."""
    return 1 + 2.2 * (t - 1) ** 3 + 1.2 * (t - 1) ** 2


def hump(t: float) -> float:
    """Up to 1 half way, and down again."""
    return math.sin(math.pi * t)


def jolt(t: float) -> float:
    """Swings either side of 0, less each time, and ends there."""
    return math.sin(5 * math.pi * t) * (1 - t)
