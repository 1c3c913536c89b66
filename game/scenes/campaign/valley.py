"""The map's picture, with each case's marker on it."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from pygame import Rect, Surface, Vector2

from engine import Phrase, Seat
from game.campaign import journey
from game.campaign.cases import Case, load_cases, road
from game.campaign.journey import Won
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Lettering
from game.look.metrics import Metrics
from game.look.text import CENTRE, Style
from game.table.characters import Character
from game.table.panels.feats import star
from game.ui.page import Page
from game.ui.spots import Spot

SIZE = 1010, 860
"""That of the picture, in which the cases' places are measured."""

_HEAD = 62
_SIGNPOSTS = {Seat.ALPHA: (12, 12), Seat.INVESTIGATOR: (12, 672)}
_TRAVELLED = {Seat.ALPHA: palette.SALMON, Seat.INVESTIGATOR: palette.YELLOW}
_AHEAD = {Seat.ALPHA: "#8f8cc8", Seat.INVESTIGATOR: "#7a5a34"}


def _stretch(start: Case, end: Case, *, travelled: bool) -> str:
    """The road from one case to the next, in SVG."""
    (x, y), (to_x, to_y) = start.place, end.place
    path = f'<path d="M{x} {y}C{x + 120} {y} {to_x - 120} {to_y} {to_x} {to_y}" fill="none"'
    if not travelled:
        return f'{path} stroke="{_AHEAD[start.seat]}" stroke-width="4" stroke-dasharray="9 8"/>'
    strokes = (palette.INK, 12), (_TRAVELLED[start.seat], 7)
    return "".join(
        f'{path} stroke="{colour}" stroke-width="{width}"/>' for colour, width in strokes
    )


@cached(1)
def picture(metrics: Metrics, won: frozenset[str]) -> Surface:
    """The valley, with the roads paved as far as these cases lead."""
    roads = "".join(
        _stretch(start, end, travelled=start.id in won)
        for seat in Seat
        for start, end in pairwise(road(seat))
    )
    svg = art.source("campaign-map").replace("<!-- roads -->", roads)
    return art.rasterise(svg, metrics.size(*SIZE))


def _head(metrics: Metrics, case: Case, won: Won) -> Surface:
    """The opponent's face, which is grey until the case opens."""
    opponent = Character(case.seat.opponent, case.opponent)
    if journey.is_open(case, won):
        return opponent.head(metrics, _HEAD)
    return art.head(opponent.portrait, metrics.px(_HEAD), grey=True)


def preload(metrics: Metrics, won: Won) -> None:
    """Draw the slow pictures into their caches."""
    picture(metrics, frozenset(won))
    for case in load_cases().values():
        _head(metrics, case, won)


def draw(page: Page, rect: Rect, won: Won, chosen: Case, choose: Callable[[Case], None]) -> None:
    """Draw the map. A click on a case chooses it."""
    metrics = page.metrics
    page.surface.blit(picture(metrics, frozenset(won)), rect)
    frame = rect.inflate(metrics.size(6, 6))
    page.surface.blit(
        shapes.box(frame.size, metrics.px(8), None, palette.GOLD, metrics.px(5)), frame
    )
    for seat, (x, y) in _SIGNPOSTS.items():
        _draw_signpost(page, metrics.within(rect, left=x, width=160, top=y, height=96), seat, won)
    for case in load_cases().values():
        centre = rect.topleft + Vector2(metrics.size(*case.place))
        area = metrics.rect(-74, -110, 148, 172).move(centre)
        pointed = page.spot(Spot(("case", case.id), area, partial(choose, case)))
        _draw_marker(page, centre, case, won, lit=pointed or case is chosen)
        plate = _plate(metrics, case, won, chosen=case is chosen)
        page.surface.blit(plate, plate.get_rect(center=centre + metrics.size(0, 50)).clamp(rect))


def _draw_signpost(page: Page, rect: Rect, seat: Seat, won: Won) -> None:
    metrics, cases = page.metrics, road(seat)
    shapes.panel(page.surface, metrics, rect, rim=palette.SEAT[seat])
    name = Style(22, palette.SEAT_TEXT[seat], Lettering.BOLD, CENTRE)
    page.write(f"name.{seat}", name, metrics.within(rect, left=6, right=6, top=4, height=32))
    held = [each for case in cases for each in journey.feats_held(case, won)]
    solved = sum(case.id in won for case in cases)
    score = Phrase(
        "campaign.score", won=solved, cases=len(cases), earned=sum(held), feats=len(held)
    )
    style = Style(19, palette.QUIET, align=CENTRE, stress=palette.TEXT)
    page.write(score, style, metrics.within(rect, left=6, right=6, top=34, bottom=4))


def _draw_marker(page: Page, centre: Vector2, case: Case, won: Won, *, lit: bool) -> None:
    metrics, surface, is_open = page.metrics, page.surface, journey.is_open(case, won)
    if lit:
        size = metrics.px(_HEAD + 16)
        art.stamp(surface, shapes.box((size, size), size, palette.TEXT, palette.INK, 2), centre)
    art.stamp(surface, _head(metrics, case, won), centre)
    if is_open:
        for side, held in zip((-1, 1), journey.feats_held(case, won), strict=True):
            art.stamp(surface, star(metrics, 28, lit=held), centre + metrics.size(38 * side, 20))


def _plate(metrics: Metrics, case: Case, won: Won, *, chosen: bool) -> Surface:
    if chosen:
        colours = palette.YELLOW, palette.INK
    elif journey.is_open(case, won):
        colours = palette.PAPER, palette.INK
    else:
        colours = palette.PANEL, palette.QUIET
    name = f"{case.number} {metrics.say(case.title.phrase)}"
    return shapes.pill(metrics, name, *colours, "tick" if case.id in won else None)
