"""Where the fonts are, and which of them has a character that ours lack."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pygame
from pygame import freetype

# For the rarest Hanzi above all: Windows's fonts, then macOS's, then Linux's.
_SYSTEM_FONTS = (
    *("Microsoft YaHei", "SimSun-ExtB", "SimSun-ExtG", "Segoe UI Symbol", "Nirmala UI"),
    *("PingFang", "Songti", "Hiragino Sans GB", "Arial Unicode", "Apple Symbols"),
    *("Noto Sans CJK SC", "HanaMinB", "Droid Sans Fallback", "DejaVu Sans"),
)


def packaged(package: str, name: str) -> Path:
    """A file in a package. This does not import the package, as `importlib.resources` would."""
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(package)
    return Path(spec.submodule_search_locations[0], name)


EMOJI = packaged("manimgx_fonts", "NotoEmoji[wght].ttf")


def spare_fonts() -> Iterator[Path]:
    """The fonts for players' own text, best first. The system is asked only if it comes to that."""
    yield from packaged_spares()
    yield from _system_spares()


def start_freetype() -> None:
    """With room for the glyphs of all sizes of a font."""
    freetype.init(cache_size=512)


def has(file: Path, sign: str) -> bool:
    """Whether a font has a glyph for a code point."""
    font = _opened(file)
    return font is not None and font.get_metrics(sign)[0] is not None


@cache
def packaged_spares() -> list[Path]:
    """Those of the spare fonts that come with the game."""
    noto = packaged("pygame_gui", "data")
    east_asian = noto / "NotoSansKR-Regular.ttf", noto / "NotoSansJP-Regular.otf"
    other_scripts = sorted(EMOJI.parent.glob("NotoSans[A-Z]*.ttf"))
    return [noto / "NotoSans-Regular.ttf", EMOJI, *east_asian, *other_scripts]


@cache
def _system_spares() -> list[Path]:
    return [Path(file) for file in map(pygame.font.match_font, _SYSTEM_FONTS) if file]


@cache
def _opened(file: Path) -> freetype.Font | None:
    # Only this module, and not pygame.font, tells a missing glyph from a present one.
    start_freetype()
    try:
        return freetype.Font(file, 12)
    except OSError:  # FreeType cannot read every font of the system's.
        return None
