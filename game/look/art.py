"""The SVG art, drawn at its final size so that it stays sharp."""

from io import BytesIO
from pathlib import Path

import pygame
from pygame import Rect, Surface

from assets import FOLDER
from game.look import palette
from game.look.cache import cached

_PORTRAIT_SHAPE = 0.85
_WIDE = 16 / 9
_PORTRAIT_WIDTH, _PORTRAIT_STEP = 384, 32

# Where each face lies in its portrait: centre across and down, and radius, in widths.
_FACES = {
    "seer": (0.5, 0.33, 0.24),
    "medium": (0.55, 0.33, 0.25),
    "cultist": (0.5, 0.37, 0.25),
    "piper": (0.45, 0.34, 0.26),
    "guard": (0.5, 0.36, 0.25),
    "hunter": (0.5, 0.36, 0.26),
    "bartender": (0.45, 0.33, 0.25),
    "girl": (0.45, 0.39, 0.25),
    "chief": (0.5, 0.32, 0.26),
    "wolf": (0.5, 0.41, 0.34),
    "investigator": (0.46, 0.35, 0.31),
    "wolves/anyone": (0.5, 0.36, 0.28),
    "wolves/bartender": (0.44, 0.3, 0.28),
    "wolves/chief": (0.5, 0.34, 0.28),
    "wolves/cultist": (0.5, 0.36, 0.26),
    "wolves/girl": (0.52, 0.37, 0.27),
    "wolves/guard": (0.51, 0.37, 0.27),
    "wolves/hunter": (0.45, 0.34, 0.28),
    "wolves/medium": (0.52, 0.28, 0.27),
    "wolves/piper": (0.47, 0.33, 0.27),
    "wolves/seer": (0.5, 0.33, 0.27),
    "opponents/alpha-easy": (0.51, 0.38, 0.31),
    "opponents/alpha-normal": (0.48, 0.35, 0.32),
    "opponents/alpha-hard": (0.52, 0.33, 0.31),
    "opponents/alpha-expert": (0.5, 0.37, 0.32),
    "opponents/investigator-easy": (0.5, 0.34, 0.26),
    "opponents/investigator-normal": (0.5, 0.37, 0.27),
    "opponents/investigator-hard": (0.5, 0.35, 0.26),
    "opponents/investigator-expert": (0.5, 0.36, 0.26),
}
# The same for a picture of one's own: its whole middle.
_MIDDLE = (0.5, 0.41, 0.4)


def rasterise(svg: str, size: tuple[int, int]) -> Surface:
    """Draw SVG source as large as fits in `size`."""
    fitted = max(size[0], 1), max(size[1], 1)
    return pygame.image.load_sized_svg(BytesIO(svg.encode()), fitted).convert_alpha()


def source(name: str) -> str:
    """The SVG source of a piece of art."""
    return (FOLDER / "art" / f"{name}.svg").read_text(encoding="utf-8")


@cached(96)
def picture(name: str, width: int, height: int = 0) -> Surface:
    """A piece of art that fits in this size; square if no height is given."""
    return rasterise(source(name), (width, height or width))


@cached(96)
def sign(name: str, size: int, colour: str) -> Surface:
    """A small symbol in one colour."""
    return rasterise(source(f"signs/{name}").replace("currentColor", colour), (size, size))


def _whole_portrait(name: str | Path, width: int) -> Surface:
    if isinstance(name, Path):
        return _own_picture(name, width)
    # A face may be wanted at once and at any size, so all the usual sizes come from one drawing.
    if width <= _PORTRAIT_WIDTH:
        drawn = _usual_portrait(name).convert_alpha()
    else:
        drawn = _large_portrait(name, _PORTRAIT_STEP * -(-width // _PORTRAIT_STEP))
    size = width, round(width * _PORTRAIT_SHAPE)
    return drawn if width == drawn.width else pygame.transform.smoothscale(drawn, size)


@cached(len(_FACES))
def _usual_portrait(name: str) -> Surface:
    """A portrait is opaque, so three bytes hold a pixel."""
    return rasterise(source(f"portraits/{name}"), (_PORTRAIT_WIDTH,) * 2).convert(24)


@cached(20)
def _large_portrait(name: str, width: int) -> Surface:
    return rasterise(source(f"portraits/{name}"), (width, width))


@cached(27)
def _own_picture(path: Path, width: int) -> Surface:
    size = width, round(width * _PORTRAIT_SHAPE)
    try:
        return pygame.transform.smoothscale(pygame.image.load(path).convert_alpha(), size)
    except (pygame.error, OSError):  # A damaged file must not keep a game from being played.
        blank = Surface(size, pygame.SRCALPHA)
        blank.fill(palette.PANEL_LIGHT)
        return blank


def wolf_form(name: str | Path) -> str:
    """The portrait of a villager as a wolf. A picture of one's own gets a stranger's."""
    return f"wolves/{name}" if f"wolves/{name}" in _FACES else "wolves/anyone"


def portrait(name: str | Path, size: tuple[int, int]) -> Surface:
    """One of our portraits or a picture file, cropped at the sides or the bottom to fill a size."""
    width = max(size[0], round(size[1] / _PORTRAIT_SHAPE)) + 2
    whole = _whole_portrait(name, width)
    return whole.subsurface(Rect(((whole.width - size[0]) // 2, 0), size).clip(whole.get_rect()))


def passing_portrait(name: str | Path, width: int) -> Surface:
    """A whole portrait that is wanted only once at this width, and so is not kept."""
    if isinstance(name, Path) or width + 2 <= _PORTRAIT_WIDTH:
        whole = _whole_portrait(name, width + 2)
    else:
        whole = rasterise(source(f"portraits/{name}"), (width + 2, width + 2))
    return whole.subsurface(1, 0, width, whole.height)


@cached(128)
def head(name: str | Path, size: int, rim: str = palette.QUIET, *, grey: bool = False) -> Surface:
    """A face in a round frame."""
    across, down, radius = _MIDDLE if isinstance(name, Path) else _FACES[name]
    whole = _whole_portrait(name, max(_PORTRAIT_WIDTH, round(size / radius / 2)))
    crop = Rect(0, 0, *[round(2 * radius * whole.width)] * 2)
    crop.center = round(across * whole.width), round(down * whole.width)
    face = pygame.transform.smoothscale(whole.subsurface(crop), (size, size))
    if grey:
        face = greyed(face)
    circle = f'<svg viewBox="0 0 {size} {size}"><circle cx="{size / 2}" cy="{size / 2}" '
    width = max(1.5, size / 26)
    disc = rasterise(f'{circle} r="{size / 2 - 1}" fill="#fff"/></svg>', (size, size))
    face.blit(disc, special_flags=pygame.BLEND_RGBA_MULT)
    frame = f'r="{(size - width) / 2}" fill="none" stroke="{rim}" stroke-width="{width}"'
    face.blit(rasterise(f"{circle} {frame}/></svg>", (size, size)))
    return face


def backdrop_place(size: tuple[int, int]) -> Rect:
    """Where the whole village lies: a narrow window keeps its moon, and a wide one its houses."""
    width = max(size[0], round(size[1] * _WIDE)) + 2
    height = round(width / _WIDE)
    return Rect(round((size[0] - width) * 0.6), (size[1] - height) // 2, width, height)


@cached(2)
def backdrop(light: str, size: tuple[int, int]) -> Surface:
    """The village by "day" or "night", covering the window."""
    place, covered = backdrop_place(size), Surface(size).convert()
    covered.blit(rasterise(source(f"backdrop-{light}"), (place.width, place.width)), place)
    return covered


@cached(2)
def cloth(light: str, size: tuple[int, int], width: int, middle: int) -> Surface:
    """The table by "day" or "night", drawn `width` wide and with its runner at `middle`."""
    table = rasterise(source(f"table-{light}"), (width, width)).convert()
    # Its outermost pixels are half transparent.
    table = table.subsurface(table.get_rect().inflate(-2, -2))
    if table.height != size[1]:
        table = pygame.transform.smoothscale(table, (table.width, size[1]))
    covered = Surface(size).convert()
    place = covered.blit(table, (middle - table.width // 2, 0))
    # Where the window is wider than the art, mirror the bare wood at its ends.
    strip = Rect(0, 0, table.width // 11, table.height)
    for edge, step, start in (
        (0, -1, place.left - strip.width),
        (table.width - strip.width, 1, place.right),
    ):
        wood, x = table.subsurface(strip.move(edge, 0)), start
        while -strip.width < x < size[0]:
            wood = pygame.transform.flip(wood, True, False)
            covered.blit(wood, (x, 0))
            x += step * strip.width
    return covered


def greyed(surface: Surface) -> Surface:
    """A copy without colour. pygame would shear a crop of a wider picture into stripes."""
    return pygame.transform.grayscale(surface.copy())


def faded(surface: Surface, opacity: float) -> Surface:
    """A see-through copy."""
    copy = surface.copy()
    copy.set_alpha(round(255 * max(0.0, min(opacity, 1.0))))
    return copy


def squeezed(surface: Surface, share: float) -> Surface:
    """A picture at a share of its width, as while a card flips over."""
    if share == 1:
        return surface
    return pygame.transform.scale(surface, (max(1, round(surface.width * share)), surface.height))


def stamp(surface: Surface, picture: Surface, centre: pygame.typing.Point) -> Rect:
    """Draw a picture with its centre at a point, and return where it went."""
    place = picture.get_rect(center=(round(centre[0]), round(centre[1])))
    surface.blit(picture, place)
    return place
