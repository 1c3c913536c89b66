"""The small signs that cards and the notebook wear. Each has one meaning."""

from pygame import Surface

from engine import Seat
from engine.rules.forecast import Forecast
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import Style, typeset
from game.table.changes import Change

TILE, TILE_RIM = "#fffbf0", "#8d7a5c"
INNOCENT = "#2f9e5f"

_RESULTS = {
    Forecast.YES: (palette.BLUE, palette.TEXT),
    Forecast.NO: ("#bfe0ff", palette.INK),
    Forecast.EITHER: (None, palette.BLUE),
    Forecast.WINS: (palette.GREEN, palette.TEXT),
    Forecast.FAILS: (None, palette.QUIET_ON_PAPER),
    Forecast.LOSES: (palette.INK, palette.TEXT),
}


def innocent(size: int) -> Surface:
    """Marked or proved innocent."""
    return shapes.badge("tick", size, INNOCENT, palette.TEXT)


def wolf(size: int) -> Surface:
    """Marked or proved a wolf."""
    return shapes.badge("paw", size, palette.RED, palette.TEXT)


def threat(size: int) -> Surface:
    """Reaches an omen."""
    return shapes.badge("eye", size, palette.OMEN, palette.INK)


def warning(size: int) -> Surface:
    """Think again."""
    return art.sign("warning", size, palette.SALMON)


@cached(32)
def count(metrics: Metrics, pairs: int, size: int) -> Surface:
    """In so many possible pairs."""
    disc = shapes.new_box((size, size), size, TILE, palette.INK, max(1, size // 14))
    _letter(disc, metrics, str(pairs), palette.INK, 0.78)
    return disc


@cached(40)
def tile(
    metrics: Metrics, size: int, state: str, *, tinted: bool = False, ringed: bool = False
) -> Surface:
    """A pair's square. Its state is a `Forecast`, or else "open", "doomed", "out" or "blank"."""
    fill, ink = _RESULTS[state] if isinstance(state, Forecast) else (None, palette.INK)
    fill = fill or (palette.PAPER_DARK if state == "out" else "#ffe27d" if tinted else TILE)
    rim = palette.INK if ringed else None if state == "out" else TILE_RIM
    square = shapes.new_box((size, size), size // 6, fill, rim, metrics.line(3 if ringed else 1))
    middle = size / 2, size / 2
    if isinstance(state, Forecast):
        _letter(square, metrics, metrics.say(f"letter.{state}"), ink, 0.66)
    elif state in ("open", "doomed"):
        paw = "#b9ab90" if state == "doomed" else "#2a2038"
        art.stamp(square, art.sign("paw", round(size * 0.62), paw), middle)
    if state in ("out", "doomed"):
        share, colour = (0.7, "#9c8a63") if state == "out" else (1.2, palette.DARK_RED)
        art.stamp(square, art.sign("slash", round(size * share), colour), middle)
    return square


def _letter(picture: Surface, metrics: Metrics, text: str, ink: str, share: float) -> None:
    style = Style(picture.height * share / metrics.scale, ink, Lettering.BOLD)
    letter = typeset(metrics._replace(large_text=False), text, style)
    # Centred by its ink, since figures hang and rise by different amounts.
    art.stamp(picture, letter.subsurface(letter.get_bounding_rect()), picture.get_rect().center)


@cached(16)
def change(metrics: Metrics, what: Change, seat: Seat) -> Surface:
    """What a player did to a card in their last turn, in that player's colour."""
    metrics, colour = metrics._replace(large_text=False), palette.SEAT_TEXT[seat]
    words = typeset(metrics, metrics.say(f"change.{what}"), Style(17, colour, Lettering.BOLD))
    size = words.width + metrics.px(10), words.height + metrics.px(2)
    slip = shapes.new_box(size, metrics.px(6), palette.INK, colour)
    art.stamp(slip, words, slip.get_rect().center)
    return slip
