"""Pictures that drift over a finished frame. Moving them costs a tenth of drawing it again."""

from collections.abc import Callable, Iterable

from pygame import Rect, Surface, Vector2

Sprite = tuple[Surface, Vector2]
"""A picture and its centre."""

# They drift slowly enough to look smooth at the pace of the dozing loop.
_STEP_SECONDS = 0.075


class LifeLayer:
    """Keeps their clock, and the pixels that they cover."""

    def __init__(self) -> None:
        self.time = self._waited = 0.0
        self._covered: list[tuple[Surface, Rect]] = []

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether the clock has taken a step."""
        self._waited += seconds
        if self._waited < _STEP_SECONDS:
            return False
        self.time, self._waited = self.time + self._waited, 0.0
        return True

    def draw(self, frame: Surface, sprites: Callable[[Surface, float], Iterable[Sprite]]) -> None:
        """Lay them on a fresh frame."""
        placed = [(each, each.get_rect(center=at)) for each, at in sprites(frame, self.time)]
        areas = filter(None, (place.clip(frame.get_rect()) for _, place in placed))
        self._covered = [(frame.subsurface(area).copy(), area) for area in areas]
        frame.blits(placed)

    def move(self, frame: Surface, sprites: Callable[[Surface, float], Iterable[Sprite]]) -> bool:
        """Lift them off the last frame, and lay them again. Returns whether there are any."""
        lifted = frame.blits(self._covered)
        self.draw(frame, sprites)
        return bool(lifted or self._covered)
