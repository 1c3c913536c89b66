"""The players' trays, the supply between them, and the tracker of phases."""

from itertools import product

from pygame import Rect, Surface

from engine import Deck, Pair, Phase, Phrase, Seat, Table
from engine.rules.departures import summary
from engine.rules.table import round_of
from game.look import art, palette, shapes
from game.look.cache import cached
from game.look.fonts import Lettering
from game.look.metrics import columns
from game.look.text import CENTRE, LEFT, Style, display
from game.table.board import tokens
from game.table.board.board import seat_head
from game.table.layout import Layout
from game.table.narration import token_tip
from game.table.panels import goals
from game.table.view import View, title
from game.ui.buttons import Tone
from game.ui.page import Page
from game.ui.spots import Spot

_ACTIVE = {Seat.ALPHA: ("#451a2c", palette.INK), Seat.INVESTIGATOR: ("#3a2f27", palette.INK)}
_STEPS = {
    Seat.ALPHA: ("moon", (Phase.KILL, Phase.OMEN, Phase.ACTION)),
    Seat.INVESTIGATOR: ("sun", (Phase.VOTE, Phase.ACTION)),
}
_STEP_OF = {
    **dict.fromkeys((Phase.VERDICT, Phase.APPEAL), Phase.VOTE),
    **dict.fromkeys((Phase.ANSWER, Phase.SERVE, Phase.LIFT), Phase.ACTION),
}


def draw_trays(
    page: Page, layout: Layout, view: View, wolves: Pair | None, due: Seat | None, thinking: int
) -> None:
    """Draw both trays and the supply. `thinking` counts the dots of an AI that is due."""
    for seat in Seat:
        _draw_tray(page, layout, view, seat, active=seat is due, thinking=thinking)
    shapes.panel(page.surface, page.metrics, layout.supply)
    words = page.metrics.within(layout.supply, left=14, width=112)
    page.write("panel.supply", display(18, palette.GOLD, LEFT), words)
    alphas, investigators = (
        page.metrics.within(layout.trays[seat], left=12, right=12, top=84, bottom=3)
        for seat in Seat
    )
    goals.draw_alphas(page, alphas, view.table, wolves)
    goals.draw_investigators(page, investigators, view, wolves)
    _draw_slots(page, layout, view.table)
    _draw_house_rules(page, layout, view.table.deck)


def _draw_slots(page: Page, layout: Layout, table: Table) -> None:
    def draw(slot: tokens.Slot, picture: str, tip: Phrase | None) -> None:
        rect = layout.slot(*slot)
        page.surface.blit(_empty_slot(picture, rect.width), rect)
        page.spot(Spot(("slot", *slot), rect, tip=tip))

    for seat, position in product(Seat, range(table.deck.rules.markers)):
        draw(tokens.Slot(seat, position), tokens.rest_marker(seat), Phrase("token.rest"))
    for owner in (*Seat, None):
        for token, slot in tokens.token_slots(table.deck, owner).items():
            draw(slot, tokens.PICTURES[token], token_tip(table, token))


def _draw_house_rules(page: Page, layout: Layout, deck: Deck) -> None:
    """A tag at the end of the supply, where a deck leaves the rulebook."""
    if changes := summary(deck):
        metrics = page.metrics
        tag = shapes.pill(metrics, metrics.say("house.tag"), palette.SALMON, palette.INK)
        place = tag.get_rect(midright=layout.supply.move(-metrics.px(6), 0).midright)
        page.surface.blit(tag, place)
        page.spot(Spot("house_rules", place, tip=changes))


def draw_tray_panel(surface: Surface, layout: Layout, seat: Seat, *, active: bool) -> None:
    """Draw an empty tray, with a thick rim if its player is due."""
    if active:
        shapes.panel(
            surface, layout.metrics, layout.trays[seat], _ACTIVE[seat], palette.SEAT[seat], 3
        )
    else:
        shapes.panel(surface, layout.metrics, layout.trays[seat])


def _draw_tray(
    page: Page, layout: Layout, view: View, seat: Seat, *, active: bool, thinking: int
) -> None:
    metrics, rect, player = page.metrics, layout.trays[seat], view.players[seat]
    draw_tray_panel(page.surface, layout, seat, active=active)
    head = seat_head(metrics, seat, 64, player.level)
    page.surface.blit(head, metrics.within(rect, left=10, width=64, top=10, height=64))
    words = metrics.within(rect, left=82, right=12, top=7, height=30)
    if active:
        thinks = player.level and thinking
        status = Phrase("tray.thinking", dots="." * thinking) if thinks else Phrase("tray.deciding")
        page.write(status, Style(17, face=Lettering.BOLD), metrics.within(words, right=0, width=92))
    name = display(21, palette.SEAT_TEXT[seat], LEFT)._replace(elide=True)
    page.write(title(player, seat), name, metrics.within(words, right=96 if active else 0))


@cached(12)
def _empty_slot(name: str, size: int) -> Surface:
    slot = shapes.new_box((size, size), size, "#0e0b16", "#3a3350")
    ghost = art.greyed(art.picture(name, round(size * 0.68)))
    art.stamp(slot, art.faded(ghost, 0.28), slot.get_rect().center)
    return slot


def draw_tracker(page: Page, rect: Rect, table: Table) -> None:
    """Draw the round's five phases, with the present one picked out."""
    metrics, surface = page.metrics, page.surface
    shapes.panel(surface, metrics, rect)
    if table.turn == 0:
        placed = Phrase("tracker.draft", count=9 - table.board.count(None))
        page.write(placed, display(18, palette.GOLD), rect)
        return
    night, day = (
        metrics.within(rect, left=8, width=416, top=3, bottom=3),
        metrics.within(rect, left=436, right=8, top=3, bottom=3),
    )
    surface.fill(palette.BRASS, metrics.within(rect, left=429, width=1.4, top=8, bottom=8))
    for seat, half in zip(Seat, (night, day), strict=True):
        sign, steps = _STEPS[seat]
        now = table.whose_turn is seat
        colour = palette.SEAT_TEXT[seat] if now else palette.QUIET
        art.stamp(
            surface,
            art.sign(sign, metrics.px(20), colour),
            (half.left + metrics.px(14), half.centery),
        )
        label = Phrase(f"tracker.{seat}", round=round_of(table.turn))
        page.write(label, display(18, colour, LEFT), metrics.within(half, left=30, width=106))
        boxes = columns(metrics.within(half, left=136, top=1, bottom=1), len(steps), metrics.px(2))
        for step, box in zip(steps, boxes, strict=True):
            style = Style(18, palette.TEXT if now else palette.QUIET, align=CENTRE)
            if now and step is _STEP_OF.get(table.phase, table.phase):
                top, bottom, rim, ink = Tone.of(seat).colours
                surface.blit(shapes.plate(box.size, (top, bottom), rim, metrics.scale), box)
                style = display(16, ink)
            word = page.write(f"tracker.{step}", style, box)
            if step is Phase.VOTE and table.vote_barred:
                barred = shapes.badge("bar", metrics.px(24), palette.RED, palette.TEXT)
                art.stamp(surface, barred, (word.left - metrics.px(12), box.centery))
                surface.fill(palette.RED, (word.left, box.centery, word.width, metrics.line(2)))
                page.spot(Spot("barred", box, tip=Phrase("illegal.barred", user=table.barred_by)))
