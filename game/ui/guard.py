"""Keeps a click that was meant for one thing from landing on the next."""

from pygame import Vector2

_DOUBLE_CLICK = 0.45
STEADY_HAND = 12


class Guard:
    """After the screen changes under the mouse, briefly ignores clicks in the same place."""

    def __init__(self) -> None:
        self._left = 0.0
        self._locked = 0.0
        self._place = Vector2()

    def arm(self, place: tuple[int, int], lock: float = 0.0) -> None:
        """Start guarding. For `lock` seconds, clicks are ignored wherever they fall."""
        self._left, self._place = _DOUBLE_CLICK, Vector2(place)
        self._locked = max(self._locked, lock)

    def relax(self) -> None:
        """The player has aimed at something else, so the next press is meant."""
        self._left = 0.0

    def moved(self, place: tuple[int, int], density: float) -> None:
        """Follow the mouse."""
        if self._place.distance_to(place) > STEADY_HAND * density:
            self.relax()

    def update(self, seconds: float) -> None:
        """Let time pass."""
        self._left -= seconds
        self._locked -= seconds

    @property
    def locked(self) -> bool:
        """Whether even a hotkey should be ignored."""
        return self._locked > 0

    @property
    def blocking(self) -> bool:
        """Whether a press now should be ignored."""
        return self._left > 0 or self.locked
