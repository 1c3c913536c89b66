"""A picture that is kept from frame to frame, and painted again only where a frame differs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pygame import Color, Rect, Surface
from pygame.typing import ColorLike, Point, RectLike

Stroke = tuple[tuple[int, ...], Surface | tuple[int, ...], int, int, int]
"""The area covered, the picture or colour, where its corner lies, and how it is blended."""


class Recorder(Surface):
    """Stands in for the window, and notes each `blit` and `fill`. `pygame.draw` is lost on it.

    Pictures are told apart by identity, so one that was blitted must not be drawn on again.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__((0, 0))
        self.strokes: list[Stroke] = []
        self._whole = self._clip = Rect((0, 0), size)

    @property
    def size(self) -> tuple[int, int]:
        return self._whole.size

    def get_rect(self, **place: Any) -> Rect:
        return self._whole.move_to(**place) if place else self._whole.copy()

    def get_clip(self) -> Rect:
        return self._clip.copy()

    def set_clip(self, rect: RectLike | None, /) -> None:
        self._clip = self._whole if rect is None else self._whole.clip(rect)

    def blit(
        self,
        source: Surface,
        dest: Point | RectLike = (0, 0),
        area: RectLike | None = None,
        special_flags: int = 0,
    ) -> Rect:
        part = source.get_rect() if area is None else Rect(area)
        x, y = corner = int(dest[0]), int(dest[1])  # type: ignore[index, arg-type]
        if covered := self._clip.clip(corner, part.size):
            self.strokes.append((tuple(covered), source, x - part.x, y - part.y, special_flags))
        return covered

    def fill(self, color: ColorLike, rect: RectLike | None = None, special_flags: int = 0) -> Rect:
        if covered := self._clip.clip(self._whole if rect is None else rect):
            self.strokes.append((tuple(covered), tuple(Color(color)), 0, 0, special_flags))
        return covered


class Canvas:
    """Shows strokes on an opaque ground."""

    def __init__(self, ground: Surface) -> None:
        self.strokes: Sequence[Stroke] = []
        self._ground, self._picture = ground, ground.copy()

    def paint(self, strokes: Sequence[Stroke]) -> Surface:
        """Bring the picture up to date, and return it."""
        if strokes != self.strokes:
            areas = [Rect(stroke[0]) for stroke in strokes]
            for patch in _patches(_differing(self.strokes, strokes)):
                self._picture.blit(self._ground, patch, patch)
                for index in patch.collidelistall(areas):
                    _, source, x, y, flags = strokes[index]
                    part = patch.clip(areas[index])
                    if isinstance(source, Surface):
                        self._picture.blit(source, part, part.move(-x, -y), flags)
                    else:
                        self._picture.fill(source, part, flags)
            self.strokes = strokes
        return self._picture


def _differing(old: Sequence[Stroke], new: Sequence[Stroke]) -> Iterator[Stroke]:
    """The strokes that have come or gone, or have changed their place in the order."""
    places = {stroke: place for place, stroke in enumerate(old)}
    gone, last = dict(enumerate(old)), -1
    for stroke in new:
        if (place := places.get(stroke, -1)) > last:
            del gone[place]
            last = place
        else:
            yield stroke
    yield from gone.values()


def _patches(strokes: Iterable[Stroke]) -> list[Rect]:
    """Rectangles that cover the strokes. Two become one where that is no more to paint."""
    patches: list[Rect] = []
    for area in sorted((Rect(stroke[0]) for stroke in strokes), key=_pixels, reverse=True):
        for patch in area.collideobjectsall(patches):
            if _pixels(patch.union(area)) <= _pixels(patch) + _pixels(area):
                patch.union_ip(area)
                break
        else:
            patches.append(area)
    return patches


def _pixels(rect: Rect) -> int:
    return rect.width * rect.height
