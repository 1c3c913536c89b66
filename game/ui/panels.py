"""pygame_gui's elements that take no input, as pictures with premultiplied alpha.

A scene draws on these, or they cover what it draws last, so they go on the page in their turn.
"""

from collections.abc import Callable

from pygame import Rect, Surface
from pygame_gui.elements import UIPanel, UIProgressBar

from game.look import shapes
from game.look.cache import cached
from game.look.metrics import Metrics
from game.ui import theme

_BOTH_CORNERS = 48


def _widened(
    metrics: Metrics, size: tuple[int, int], build: Callable[[theme.Manager, Rect], object]
) -> Surface:
    """pygame_gui smooths a panel by drawing 16 times its pixels, so it draws only a narrow one."""
    narrow = min(size[0], metrics.px(_BOTH_CORNERS)), size[1]
    return shapes.stretched(theme.picture(narrow, metrics.scale, build), size)


def shadow(metrics: Metrics) -> int:
    """How far a dialog's picture reaches beyond its frame."""
    return theme.measure(metrics, "#dialog", "shadow_width")


@cached(3)
def dialog(metrics: Metrics, size: tuple[int, int]) -> Surface:
    """A dark sheet with a double gold edge. The size includes its shadow."""

    def build(manager: theme.Manager, rect: Rect) -> None:
        inset = -2 * (shadow(metrics) + metrics.px(7))
        UIPanel(rect, 1, manager, object_id="#dialog")
        UIPanel(rect.inflate(inset, inset), 2, manager, object_id="#inlay")

    return _widened(metrics, size, build)


@cached(16)
def tool_tip(metrics: Metrics, size: tuple[int, int]) -> Surface:
    """A slip of paper."""
    return shapes.stretched(_tool_tip_ends(metrics, size[1]), size)


@cached(8)
def _tool_tip_ends(metrics: Metrics, height: int) -> Surface:
    return theme.picture(
        (metrics.px(24), height),
        metrics.scale,
        lambda manager, rect: UIPanel(rect, 1, manager, object_id="#tool_tip"),
    )


class _ProgressBar(UIProgressBar):
    def status_text(self) -> None:
        """Scenes say how far things are, in the player's language."""


@cached(4)
def progress_bar(metrics: Metrics, size: tuple[int, int], share: float) -> Surface:
    """A bar of which a share, from 0 to 1, is filled."""

    def build(manager: theme.Manager, rect: Rect) -> None:
        _ProgressBar(rect, manager).percent_full = min(share, 1)

    return theme.picture(size, metrics.scale, build)
