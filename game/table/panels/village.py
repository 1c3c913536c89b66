"""The panel of who still lives in each colour, and so of how near the Alpha is to winning."""

from pygame import Rect, Surface

from engine import Card, Colour, Pair, Phrase, Table
from engine.rules import outlook
from engine.rules.secret import must_die
from game.look import art, palette, shapes
from game.look.fonts import Face
from game.look.metrics import columns
from game.look.text import CENTRE, Style, display
from game.table.board import signs
from game.table.board.cards import WOUNDS
from game.table.narration import ghost_warning
from game.ui.page import Page
from game.ui.spots import Spot

_ROW = 44
_LABEL = 24
_EMBLEM = 0.85


def draw_village(page: Page, rect: Rect, table: Table, wolves: Pair | None) -> None:
    """Draw a row for each colour and one for the omen. With wolves, say who must still die."""
    metrics = page.metrics
    shapes.panel(page.surface, metrics, rect)
    shapes.heading(
        page.surface, metrics, rect, metrics.say("panel.routes" if wolves else "panel.alive")
    )
    pitch = _ROW if rect.height < metrics.px(400) else 80
    rows = [metrics.within(rect, 12, 50 + pitch * index, -10, pitch - 4) for index in range(3)]
    for colour, row in zip(Colour, rows, strict=False):
        _draw_colour(page, row, table, wolves, colour)
    label = metrics.within(rows[2], 4, 0, 0, _LABEL)
    page.write("village.reaching", Style(17, palette.OMEN, Face.BOLD), label)
    row, reaching = rows[2].move(0, label.height), outlook.threats(table)
    heads = metrics.within(row, 0, 0, -30 if wolves else 0, 0)
    eye = signs.threat(round(row.height * _EMBLEM))
    _draw_heads(page, heads, eye, dict.fromkeys(reaching, palette.OMEN), table)
    nobody = "village.no_threat" if outlook.omen_stands(table) else "village.no_omen"
    tip = Phrase("village.threats", cards=reaching) if reaching else Phrase(nobody)
    if not reaching:
        page.write(tip, Style(17, palette.QUIET), metrics.within(row, pitch, 0, 0, 0))
    page.spot(Spot(("village", "omen"), row.union(label), tip=tip))
    foot = metrics.within(rect, 12, 46 + pitch * 3 + _LABEL, -12, -5)
    if warning := ghost_warning(table, wolves):
        page.write(warning, Style(17, palette.SALMON, align=CENTRE), foot)
    elif wolves:
        dead = outlook.innocents_dead(table, wolves)
        count = Phrase("village.count", dead=dead, needed=table.deck.rules.deaths)
        page.write(count, Style(17, palette.QUIET, align=CENTRE, stress=palette.SALMON), foot)
    else:
        page.write("village.goal", Style(17, palette.QUIET, align=CENTRE), foot)


def _draw_colour(page: Page, row: Rect, table: Table, wolves: Pair | None, colour: Colour) -> None:
    metrics = page.metrics
    members = [card for card in Card if colour in table.deck[card].colours]
    if wolves:
        members = [card for card in members if card not in wolves]
        doomed = [card for card in members if card in must_die(table, wolves, colour)]
        left = outlook.deaths_needed(table, wolves, colour)
        number = Phrase("plain", text=left)
        page.write(number, display(26, palette.SALMON), metrics.within(row, -30, 0, 0, 0))
        tip = Phrase("village.route", colour=colour, cards=doomed, count=left)
        page.spot(Spot(("village", colour), row, tip=tip if doomed else None))
        row = metrics.within(row, 0, 0, -30, 0)
    emblem = art.picture(f"emblem-{colour}", round(row.height * _EMBLEM))
    _draw_heads(page, row, emblem, dict.fromkeys(members, palette.QUIET), table)


def _draw_heads(
    page: Page, row: Rect, emblem: Surface, rims: dict[Card, str], table: Table
) -> None:
    surface, lead = page.surface, round(row.height * 1.1)
    art.stamp(surface, emblem, (row.left + row.height // 2, row.centery))
    places = columns(
        Rect(row.left + lead, row.top, row.width - lead, row.height), max(5, len(rims)), 0
    )
    causes = {grave.card: grave.cause for grave in table.graves}
    for (card, rim), place in zip(rims.items(), places, strict=False):
        size, cause = min(row.height, place.width - 1), causes.get(card)
        art.stamp(surface, art.head(card, size, rim, grey=cause is not None), place.center)
        if cause:
            sign, colour = WOUNDS[cause]
            art.stamp(surface, art.sign(sign, round(size * 0.8), colour), place.center)
