"""Smooth-edged panels, rings, pills and button plates."""

from itertools import product

import pygame
from pygame import Rect, Surface, Vector2

from game.look import art, palette
from game.look.cache import cached
from game.look.metrics import Metrics
from game.look.text import display, typeset, write

Fill = str | tuple[str, str]
"""A colour, or the top and bottom colours of a gradient."""

# With mitred joins, a dash that ends on a curve can throw out a spike.
_STROKE = 'fill="none" stroke-linejoin="round"'

DARK: Fill = (palette.PANEL, palette.INK)
PAPER: Fill = ("#f8efd8", "#ead9ae")


def drawing(size: tuple[int, int], body: str, fill: Fill = palette.INK) -> Surface:
    """SVG elements measured in pixels. They may use `fill` as "url(#fill)"."""
    top, bottom = (fill, fill) if isinstance(fill, str) else fill
    return art.rasterise(
        f'<svg width="{size[0]}" height="{size[1]}" viewBox="0 0 {size[0]} {size[1]}">'
        '<linearGradient id="fill" x1="0%" y1="0%" x2="0%" y2="100%">'
        f'<stop offset="0" stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>'
        f"</linearGradient>{body}</svg>",
        size,
    )


def rounded(size: tuple[int, int], inset: float, radius: float, paint: str) -> str:
    """The SVG element of a rounded rectangle, `inset` from the edges of `size`."""
    width, height = size[0] - 2 * inset, size[1] - 2 * inset
    return (
        f'<rect x="{inset}" y="{inset}" width="{width}" height="{height}" '
        f'rx="{min(radius, width / 2, height / 2)}" {paint}/>'
    )


def stretched(picture: Surface, size: tuple[int, int]) -> Surface:
    """Repeat a picture's middle row and column. SVG takes ten times as long to draw them."""

    def thirds(have: int, want: int) -> list[tuple[int, int, int, int]]:
        half, more = have // 2, want - have
        rest = have - half - 1
        return [(0, half, 0, half), (half, 1, half, more + 1), (half + 1, rest, want - rest, rest)]

    if min(picture.size) < 3 or picture.size == size:
        return picture
    result = Surface(size, pygame.SRCALPHA)
    for (left, width, x, across), (top, height, y, down) in product(
        *map(thirds, picture.size, size)
    ):
        part = pygame.transform.scale(picture.subsurface(left, top, width, height), (across, down))
        result.blit(part, (x, y), special_flags=pygame.BLEND_RGBA_ADD)
    return result


def _least(side: int, corner: float) -> int:
    """A side cut down to its two corners, and a little between them."""
    return min(side, 2 * round(corner) + 5)


def new_box(
    size: tuple[int, int], radius: int, fill: Fill | None, rim: str | None = None, line: int = 1
) -> Surface:
    """A rounded rectangle, filled, outlined or both. Unlike `box`, it may be drawn on."""
    paint = 'fill="url(#fill)"' if fill else 'fill="none"'
    if rim:
        paint += f' stroke="{rim}" stroke-width="{line}"'
    narrow = _least(size[0], radius + line), size[1]
    body = rounded(narrow, line / 2 if rim else 0, radius, paint)
    return stretched(drawing(narrow, body, fill or palette.INK), size)


box = cached(20)(new_box)


def shadowed(picture: Surface, spread: int) -> Surface:
    """A picture with a soft shadow under it, larger by `spread` on each side."""
    size = picture.width + 2 * spread, picture.height + 2 * spread
    # Blurring a small copy is as good, and far quicker.
    step = max(1, spread // 3)
    small = Surface((size[0] // step, size[1] // step), pygame.SRCALPHA)
    outline = pygame.transform.scale(picture, (picture.width // step, picture.height // step))
    small.blit(outline, (spread // step, round(spread * 1.35 / step)))
    small.fill((0, 0, 0, 130), special_flags=pygame.BLEND_RGBA_MULT)
    result = pygame.transform.smoothscale(pygame.transform.box_blur(small, 2), size)
    result.blit(picture, (spread, spread))
    return result


@cached(16)
def _panel(metrics: Metrics, size: tuple[int, int], fill: Fill, rim: str, line: float) -> Surface:
    return shadowed(new_box(size, metrics.px(12), fill, rim, metrics.line(line)), metrics.px(9))


def panel(
    surface: Surface,
    metrics: Metrics,
    rect: Rect,
    fill: Fill = DARK,
    rim: str = palette.BRASS,
    line: float = 1.5,
) -> None:
    """Draw a panel with its shadow."""
    surface.blit(
        _panel(metrics, rect.size, fill, rim, line), rect.move(-metrics.px(9), -metrics.px(9))
    )


def rule(surface: Surface, metrics: Metrics, rect: Rect, colour: str = palette.BRASS) -> None:
    """Draw a dividing line with a diamond in it, across the middle of `rect`."""
    x, y, arm = *rect.center, metrics.line(4)
    surface.fill(colour, (rect.left, y, rect.width // 2 - 2 * arm, 1))
    surface.fill(colour, (x + 2 * arm, y, rect.width // 2 - 2 * arm, 1))
    surface.blit(_diamond(arm, colour), (x - arm, y - arm))


@cached(4)
def _diamond(arm: int, colour: str) -> Surface:
    diamond = Surface((2 * arm + 1,) * 2, pygame.SRCALPHA)
    pygame.draw.polygon(diamond, colour, [(0, arm), (arm, 0), (2 * arm, arm), (arm, 2 * arm)])
    return diamond


def heading(surface: Surface, metrics: Metrics, rect: Rect, title: str) -> None:
    """Draw a panel's title and the line under it. They take its top 48 units."""
    write(
        surface,
        metrics,
        title,
        display(20, palette.GOLD),
        metrics.within(rect, left=12, right=12, top=9, height=28),
    )
    rule(surface, metrics, metrics.within(rect, left=22, right=22, top=38, height=8))


def _keyline(colour: str) -> str:
    return palette.TEXT if colour == palette.INK else palette.INK


@cached(48)
def pill(metrics: Metrics, text: str, fill: str, ink: str, sign: str | None = None) -> Surface:
    """A small tag with a word and perhaps a sign."""
    label = typeset(metrics._replace(large_text=False), text, display(15, ink))
    height, pad = max(metrics.px(26), label.height + 2), metrics.px(11)
    lead = metrics.px(21) if sign else 0
    size = label.width + lead + 2 * pad, height
    tag = new_box(size, height // 2, fill, _keyline(fill), metrics.line(2))
    if sign:
        art.stamp(tag, art.sign(sign, metrics.px(16), ink), (pad + metrics.px(7), height / 2))
    tag.blit(label, (pad + lead, (height - label.height) // 2))
    return tag


@cached(48)
def badge(sign: str, size: int, fill: str, ink: str) -> Surface:
    """A sign on a disc."""
    disc = new_box((size, size), size, fill, palette.INK, max(1, size // 14))
    art.stamp(disc, art.sign(sign, round(size * 0.62), ink), (size / 2, size / 2))
    return disc


def plate_corners(size: tuple[int, int], inset: float = 0) -> list[tuple[float, float]]:
    """The six corners of a button."""
    width, height = size
    tip, right, bottom = height * 0.26, width - inset, height - inset
    return [
        (inset, height / 2),
        (tip, inset),
        (width - tip, inset),
        (right, height / 2),
        (width - tip, bottom),
        (tip, bottom),
    ]


@cached(6)
def plate(size: tuple[int, int], fill: Fill, rim: str, line: float) -> Surface:
    """A banner in the shape of a button."""
    points = " ".join(f"{x},{y}" for x, y in plate_corners(size, line))
    paint = f'fill="url(#fill)" stroke="{rim}" stroke-width="{line}" stroke-linejoin="round"'
    return drawing(size, f'<polygon points="{points}" {paint}/>', fill)


@cached(8)
def ring(metrics: Metrics, size: tuple[int, int], colour: str, *, dashed: bool = False) -> Surface:
    """A band of colour with a keyline, to go round something of this size."""
    outer = size[0] + metrics.px(18), size[1] + metrics.px(18)
    dashes = f'stroke-dasharray="{metrics.px(12)} {metrics.px(8)}"' if dashed else ""
    strokes = (
        f'stroke="{_keyline(colour)}" stroke-width="{9 * metrics.scale}"',
        f'stroke="{colour}" stroke-width="{(4 if dashed else 6) * metrics.scale}" {dashes}',
    )
    small = (
        outer if dashed else (_least(outer[0], metrics.px(21)), _least(outer[1], metrics.px(21)))
    )
    body = (
        rounded(small, 5 * metrics.scale, metrics.px(16), f"{_STROKE} {each}") for each in strokes
    )
    return stretched(drawing(small, "".join(body)), outer)


@cached(4)
def brackets(metrics: Metrics, size: tuple[int, int]) -> Surface:
    """Four pale corners that say "this can be chosen"."""
    width, height = size[0] + metrics.px(22), size[1] + metrics.px(18)
    near, arm, bend = 4.5 * metrics.scale, 32 * metrics.scale, 16 * metrics.scale
    path = "".join(
        f"M{x} {y + dy * arm}V{y + dy * bend}Q{x} {y} {x + dx * bend} {y}H{x + dx * arm}"
        for x, dx in ((near, 1), (width - near, -1))
        for y, dy in ((near, 1), (height - near, -1))
    )
    body = (
        f'<path d="{path}" fill="none" stroke-linecap="round" stroke="{colour}" '
        f'stroke-width="{line * metrics.scale}"/>'
        for colour, line in ((palette.INK, 6.5), (palette.TEXT, 3.8))
    )
    return drawing((width, height), "".join(body))


@cached(24)
def wash(size: tuple[int, int], radius: int, colour: str, opacity: float) -> Surface:
    """A see-through rounded rectangle."""
    small = _least(size[0], radius), _least(size[1], radius)
    body = rounded(small, 0, radius, f'fill="{colour}" fill-opacity="{opacity}"')
    return stretched(drawing(small, body), size)


def stamp_outline(surface: Surface, metrics: Metrics, outline: Surface, centre: Vector2) -> None:
    """Draw a ring or brackets, less the empty middle, which a canvas then need not paint again."""
    (width, height), edge = outline.size, metrics.px(15)
    place = outline.get_rect(center=(round(centre.x), round(centre.y)))
    ends = [(0, y, width, edge) for y in (0, height - edge)]
    sides = [(x, edge, edge, height - 2 * edge) for x in (0, width - edge)]
    for part in ends + sides:
        surface.blit(outline, place.move(part[:2]), part)
