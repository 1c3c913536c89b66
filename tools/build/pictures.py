"""The icons and the installer's picture, drawn from the game's art."""

from pathlib import Path

import pygame
from PIL import Image

from tools.build import ROOT

_ICON_SIZES = (256, 128, 64, 48, 40, 32, 24, 20, 16)
_LARGEST_SMALL_ICON = 48
# Twice the size at which NSIS shows it at 100%, so that it is sharp up to 200%.
_SIDE = (328, 628)
_WOLF_ACROSS = 0.681


def _art(name: str, size: tuple[int, int]) -> Image.Image:
    surface = pygame.image.load_sized_svg(ROOT / "assets" / "art" / f"{name}.svg", size)
    return Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))


def _icon(size: int) -> Image.Image:
    return _art("icon" if size > _LARGEST_SMALL_ICON else "icon-small", (size, size))


def draw_icon(path: Path, size: int) -> None:
    _icon(size).save(path)


def draw_windows_icon(path: Path) -> None:
    """Every size that Windows asks for, each drawn afresh and not scaled."""
    largest, *others = map(_icon, _ICON_SIZES)
    largest.save(path, sizes=[(size, size) for size in _ICON_SIZES], append_images=others)


def draw_side_picture(path: Path) -> None:
    """The wolf over the village, beside the text of the installer's first and last pages."""
    width, height = _SIDE
    night = _art("backdrop-night", (4 * height, height))
    left = round(night.width * _WOLF_ACROSS - width / 2)
    night.crop((left, 0, left + width, height)).convert("RGB").save(path)
