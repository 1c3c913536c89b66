"""The places on a page that can be pointed at, and how the keyboard travels between them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from pygame import Rect, Vector2

from engine import Phrase


@dataclass(slots=True)
class Spot:
    """A card, a button, a line of the log. Keys like `("cell", 4)` form a group."""

    key: Hashable
    rect: Rect
    press: Callable[[], object] | None = None
    tip: Phrase | None = None
    hotkey: int | None = None
    secondary: Callable[[], object] | None = None
    """What the right button does."""
    either: Callable[[bool], object] | None = None
    """If given, both buttons and `SECRET_KEYS` act alike, and this is told if it was the left."""
    drop: Callable[[Hashable], object] | None = None
    """If given, the spot can be dragged; this gets the key of the spot that it is dropped on."""
    slide: Callable[[float], object] | None = None
    """If given, this gets how far across the spot the mouse is while its button is down."""
    nudge: Callable[[int], object] | None = None
    """If given, this gets the left (-1) and right (1) arrow keys while the spot has the focus."""
    stroke: Callable[[], Callable[[Hashable], object]] | None = None
    """If given, the left button calls this and not `press`. What it returns gets the key of this
    spot, and of each other in its group that the mouse crosses before the button comes up."""
    tip_under: Rect | None = None
    """What the tip must not cover, if that is more than the spot."""
    widget: bool = False
    """Whether it is an element of pygame_gui or a text field, which handle their own clicks."""
    alone: bool = False
    """Whether it is a group of its own, whatever its key."""
    needs_aim: bool = False
    """Whether, if a button uncovers it, it is pointed at only once the mouse has moved."""

    @property
    def group(self) -> Hashable:
        """Tab stops once in each group."""
        return self.key[0] if isinstance(self.key, tuple) and not self.alone else self.key


def next_group(spots: Sequence[Spot], current: Spot | None, step: int) -> Spot | None:
    """Where Tab (step 1) or Shift+Tab (step -1) leads."""
    firsts = {spot.group: spot for spot in reversed(spots)}
    groups = list(dict.fromkeys(spot.group for spot in spots))
    if not groups:
        return None
    index = groups.index(current.group) + step if current else 0
    return firsts[groups[index % len(groups)]]


def neighbour(spots: Sequence[Spot], current: Spot, direction: Vector2) -> Spot:
    """Where an arrow key leads: the nearest spot that way, straight ahead if possible."""

    def distance(spot: Spot) -> float:
        offset = Vector2(spot.rect.center) - current.rect.center
        ahead, aside = offset.dot(direction), abs(offset.cross(direction))
        if ahead <= 2:
            return float("inf")
        return (ahead + 2.5 * aside) * (1 if spot.group == current.group else 1.5)

    nearest = min(spots, key=distance)
    return current if distance(nearest) == float("inf") else nearest
