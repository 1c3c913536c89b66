"""Adam, in the axes along which each matrix's gradient is uncorrelated (the SOAP method).

The features overlap heavily, and games are scarce: this gets more from each batch than plain Adam.
"""

import numpy as np

from engine.ai.batch.masks import Floats

_MOMENTUM, _MEMORY = 0.9, 0.99
_STEPS_BETWEEN_AXES = 20


class Optimiser:
    """Turns the gradients of one weight matrix into steps of about unit size."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._steps = 0
        self._mean = np.zeros(shape, np.float32)
        self._square = np.zeros(shape, np.float32)
        self._covariances = [np.zeros((size, size), np.float32) for size in shape]
        self._axes: list[Floats] = [np.eye(size, dtype=np.float32) for size in shape]

    def step(self, gradient: Floats) -> Floats:
        self._steps += 1
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance[:] += (1 - _MEMORY) * (side @ side.T - covariance)
        left, right = self._axes
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _MEMORY) * ((left.T @ gradient @ right) ** 2 - self._square)
        spread = np.sqrt(self._square / (1 - _MEMORY**self._steps))
        # The floor keeps features that are always zero from being moved by rounding noise.
        scaled = left.T @ self._mean @ right / (spread + 1e-3 * spread.mean() + 1e-12)
        step: Floats = left @ scaled.clip(-1, 1) @ right.T
        if self._steps % _STEPS_BETWEEN_AXES == 1:
            self._turn_axes()
        return step

    def _turn_axes(self) -> None:
        for side, covariance in enumerate(self._covariances):
            axes = np.linalg.eigh(covariance.astype(np.float64))[1].astype(np.float32)
            overlap = (axes.T @ self._axes[side]) ** 2
            self._square = self._square @ overlap.T if side else overlap @ self._square
            self._axes[side] = axes
