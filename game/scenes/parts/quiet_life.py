"""Mist, lamplight and fireflies. All of it follows from the time alone."""

import math
from collections.abc import Iterator
from random import Random

import pygame
from pygame import Rect, Surface, Vector2

from game.app import App
from game.look import art, palette
from game.look.cache import cached
from game.look.life_layer import Sprite
from game.look.metrics import Metrics
from game.scenes import sheets
from game.scenes.scene import ScenePart
from game.table.board.board import Board
from game.ui.page import Page

_STRENGTHS = 12
_LAMP, _EYE, _FIREFLY, _MOTE = "#ffc861", "#ffd23c", "#e8ff9a", "#fffbe8"

# Places in the night's backdrop, in shares of its width.
_WINDOWS = [(0.618, 0.452), (0.561, 0.471), (0.486, 0.482), (0.457, 0.482), (0.806, 0.472)]
_WINDOWS += [(0.743, 0.448), (0.859, 0.480), (0.911, 0.454), (0.366, 0.485), (0.4805, 0.366)]
_LANTERN = (0.7025, 0.516)
_EYES = [(0.640, 0.1856), (0.722, 0.1856)]
_STARS = [(0.05, 0.03), (0.2, 0.02), (0.44, 0.07), (0.49, 0.17), (0.88, 0.03), (0.96, 0.15)]


class LivingVillage(ScenePart):
    """The night's backdrop, alive. It fills the window, so it is drawn first."""

    def __init__(self, app: App) -> None:
        self._app = app

    def preload(self, metrics: Metrics, size: tuple[int, int]) -> None:
        art.backdrop("night", size)

    def draw(self, page: Page) -> None:
        sheets.scenic(page, self._app)

    def life(self, frame: Surface, time: float) -> Iterator[Sprite]:
        whole, bare = art.backdrop_place(frame.size), art.backdrop("night", frame.size)
        unit, waking = whole.width, _waking(time)
        lights = [
            *((at, 0.05, _LAMP, 0.55 * _flicker(time, n)) for n, at in enumerate(_WINDOWS)),
            (_LANTERN, 0.11, _LAMP, 0.6 * _flicker(1.6 * time, 20)),
            *((at, 0.075, _EYE, 0.6 * math.sin(time / 1.7) ** 2) for at in _EYES),
            *((at, 0.012, _MOTE, math.sin(time / 1.3 + 2 * n) ** 4) for n, at in enumerate(_STARS)),
        ]
        village = Rect(whole.left + 0.35 * unit, whole.top + 0.3 * unit, 0.42 * unit, 0.25 * unit)
        shining = [*_specks(village, round(0.013 * unit), _FIREFLY, time, waking)]
        for place, size, colour, strength in lights:
            centre = whole.topleft + Vector2(place) * unit
            shining += _shine(centre, round(size * unit), colour, strength * waking)
        for picture, at in shining:
            # A light that the menu covers does not shine through it.
            if frame.get_rect().collidepoint(at) and frame.get_at(at) == bare.get_at(at):
                yield picture, at
        yield from _mist(village, round(0.28 * unit), 2 * time, waking)


def life_on(board: Board, time: float) -> Iterator[Sprite]:
    """Mist, fireflies and lamplight by night, dust in the sun by day, and the glow of ghosts."""
    layout, px, waking = board.layout, board.metrics.px, _waking(time)
    night = board.night * waking
    for cell in (0, 1, 3, 4):
        crossing = Vector2(layout.cell(cell).bottomright)
        yield from _shine(crossing, px(130), _LAMP, 0.7 * night * _flicker(time, cell))
    for ghost in board.table.ghosts:
        if pose := board.poses.get(ghost.card):
            breath = 0.35 * waking * math.sin(1.3 * time) ** 2
            yield from _shine(pose.centre - (0, px(30)), px(260), palette.GHOST, breath)
    yield from _mist(layout.board, px(440), time, 0.6 * night)
    yield from _specks(layout.board, px(22), _FIREFLY, time, night)
    yield from _specks(layout.board, px(15), _MOTE, time + 50, waking - night)


def _waking(time: float) -> float:
    """Nothing shows in a scene's first frame, or while the clock is kept at nought."""
    return min(time / 1.5, 1)


def _flicker(time: float, lamp: int) -> float:
    """From 0 to 1, and never in step with another lamp."""
    waves = math.sin(1.3 * time + 2.4 * lamp) + 0.6 * math.sin(4.1 * time + lamp * lamp)
    return 0.55 + (waves + 0.3 * math.sin(9.7 * time + lamp)) / 4.3


def _shine(centre: Vector2, size: int, colour: str, strength: float) -> Iterator[Sprite]:
    if step := round(strength * _STRENGTHS):
        yield _glow(size, colour, step), centre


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


def _mist(area: Rect, width: int, time: float, strength: float) -> Iterator[Sprite]:
    """Each wisp gathers, crosses the area at its own height, and thins away."""
    for height, seconds, start in ((0.33, 47, 0.3), (0.67, 38, 0.62), (0.88, 55, 0.1)):
        along = (time / seconds + start) % 1
        if step := round(strength * min(1, 2 * math.sin(math.pi * along)) * _STRENGTHS):
            x = area.left + width / 2 + along * (area.width - width)
            yield _wisp(width, step), Vector2(x, area.top + height * area.height)


def _specks(area: Rect, size: int, colour: str, time: float, strength: float) -> Iterator[Sprite]:
    random = Random(0)
    for _ in range(9):
        across, down, phase = (
            random.uniform(0.1, 0.9),
            random.uniform(0.1, 0.9),
            random.random() * 9,
        )
        x = area.left + area.width * (across + 0.06 * math.sin(time / 4.3 + phase))
        y = area.top + area.height * (down + 0.07 * math.sin(time / 3.1 + 2 * phase))
        yield from _shine(Vector2(x, y), size, colour, strength * math.sin(time / 1.9 + phase) ** 2)
