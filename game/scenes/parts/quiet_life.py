"""Mist, lamplight and fireflies. All of it follows from the time alone."""

import math
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from game.app import App
from game.look import art
from game.look.cache import cached
from game.scenes import sheets
from game.scenes.scene import ScenePart
from game.table.layout import Layout
from game.ui.page import Page

# It all drifts slowly enough to look smooth at the pace of the dozing loop.
_FRAME_SECONDS = 0.075
_STRENGTHS = 12
_LAMP, _FIREFLY, _MOTE = "#ffc861", "#e8ff9a", "#fffbe8"

# Places in the night's backdrop, in shares of its width.
_WINDOWS = [(0.618, 0.452), (0.561, 0.471), (0.486, 0.482), (0.457, 0.482), (0.806, 0.472)]
_WINDOWS += [(0.743, 0.448), (0.859, 0.480), (0.911, 0.454), (0.366, 0.485), (0.4805, 0.366)]
_LANTERN = (0.7025, 0.516)
_EYES = [(0.640, 0.1856), (0.722, 0.1856)]
_STARS = [(0.05, 0.03), (0.2, 0.02), (0.44, 0.07), (0.49, 0.17), (0.88, 0.03), (0.96, 0.15)]


class QuietLife(ScenePart):
    """A clock that runs only while the window is in front, and motion is wanted."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.time = self._waited = 0.0

    def update(self, seconds: float) -> bool:
        if not (self.app.settings.lively and self.app.display.focused):
            return False
        self._waited += seconds
        if self._waited < _FRAME_SECONDS:
            return False
        self.time, self._waited = self.time + self._waited, 0.0
        return True


class LivingVillage(QuietLife):
    """The night's backdrop, alive. It fills the window, so it is drawn first."""

    def draw(self, page: Page) -> None:
        sheets.scenic(page, self.app)
        if not (self.app.settings.lively and self.time):
            return
        surface, whole, time = page.surface, art.backdrop_place(page.surface.size), self.time
        unit, waking = whole.width, min(time / 1.5, 1)

        def shine(place: tuple[float, float], size: float, colour: str, strength: float) -> None:
            centre = whole.topleft + Vector2(place) * unit
            _shine(surface, centre, round(size * unit), colour, strength * waking)

        for index, place in enumerate(_WINDOWS):
            shine(place, 0.05, _LAMP, 0.55 * _flicker(time, index))
        shine(_LANTERN, 0.11, _LAMP, 0.6 * _flicker(1.6 * time, 20))
        for place in _EYES:
            shine(place, 0.075, "#ffd23c", 0.6 * math.sin(time / 1.7) ** 2)
        for index, place in enumerate(_STARS):
            shine(place, 0.012, _MOTE, math.sin(time / 1.3 + 2 * index) ** 4)
        village = Rect(whole.left + 0.22 * unit, whole.top + 0.37 * unit, 0.78 * unit, 0.17 * unit)
        _drift_mist(surface, village, round(0.36 * unit), time, waking)
        _drift_specks(surface, village, round(0.013 * unit), _FIREFLY, time, waking)


def draw_on_table(surface: Surface, layout: Layout, night: float, time: float) -> None:
    """Mist and fireflies by night, with lamplight between the cards, and dust in the sun by day."""
    metrics, board, waking = layout.metrics, layout.board, min(time / 1.5, 1)
    for cell in (0, 1, 3, 4):
        strength = 0.7 * night * waking * _flicker(time, cell)
        _shine(surface, Vector2(layout.cell(cell).bottomright), metrics.px(130), _LAMP, strength)
    _drift_mist(surface, board, metrics.px(440), time, 0.6 * night * waking)
    _drift_specks(surface, board, metrics.px(22), _FIREFLY, time, night * waking)
    _drift_specks(surface, board, metrics.px(15), _MOTE, time + 50, (1 - night) * waking)


def _flicker(time: float, lamp: int) -> float:
    """From 0 to 1, and never in step with another lamp."""
    waves = math.sin(1.3 * time + 2.4 * lamp) + 0.6 * math.sin(4.1 * time + lamp * lamp)
    return 0.55 + (waves + 0.3 * math.sin(9.7 * time + lamp)) / 4.3


def _shine(surface: Surface, centre: Vector2, size: int, colour: str, strength: float) -> None:
    if step := round(strength * _STRENGTHS):
        art.stamp(surface, _glow(size, colour, step), centre)


@cached(64)
def _glow(size: int, colour: str, step: int) -> Surface:
    """Kept at each strength, since SDL blends a picture that has its own far more quickly."""
    if step != _STRENGTHS:
        return _weakened(_glow(size, colour, _STRENGTHS), step)
    stops = "".join(
        f'<stop offset="{offset}" stop-color="{colour}" stop-opacity="{opacity}"/>'
        for offset, opacity in ((0, 1), (0.14, 0.8), (0.34, 0.3), (0.65, 0.08), (1, 0))
    )
    return art.rasterise(
        '<svg viewBox="0 0 100 100"><radialGradient id="g" gradientUnits="userSpaceOnUse" cx="50" '
        f'cy="50" r="50">{stops}</radialGradient>'
        '<circle cx="50" cy="50" r="50" fill="url(#g)"/></svg>',
        (size, size),
    )


def _weakened(picture: Surface, step: int) -> Surface:
    weak = picture.copy()
    weak.fill((255, 255, 255, 255 * step // _STRENGTHS), special_flags=pygame.BLEND_RGBA_MULT)
    return weak


@cached(_STRENGTHS)
def _wisp(width: int, step: int) -> Surface:
    whole = art.picture("mist", width)
    return whole if step == _STRENGTHS else _weakened(whole, step)


def _drift_mist(surface: Surface, area: Rect, width: int, time: float, strength: float) -> None:
    """Each wisp gathers, crosses the area at its own height, and thins away."""
    for height, seconds, start in ((0.33, 47, 0.3), (0.67, 38, 0.62), (0.88, 55, 0.1)):
        along = (time / seconds + start) % 1
        if step := round(strength * min(1, 2 * math.sin(math.pi * along)) * _STRENGTHS):
            x = area.left + width / 2 + along * (area.width - width)
            art.stamp(surface, _wisp(width, step), (x, area.top + height * area.height))


def _drift_specks(
    surface: Surface, area: Rect, size: int, colour: str, time: float, strength: float
) -> None:
    random = Random(0)
    for _ in range(9):
        across, down, phase = (
            random.uniform(0.1, 0.9),
            random.uniform(0.1, 0.9),
            random.random() * 9,
        )
        x = area.left + area.width * (across + 0.06 * math.sin(time / 4.3 + phase))
        y = area.top + area.height * (down + 0.07 * math.sin(time / 3.1 + 2 * phase))
        _shine(surface, Vector2(x, y), size, colour, strength * math.sin(time / 1.9 + phase) ** 2)
