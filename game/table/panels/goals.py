"""How near each side is to winning, at the foot of its tray."""

from pygame import Rect

from engine import Card, Colour, Pair, Phrase, Table
from engine.rules import outlook
from engine.rules.secret import must_die
from game.look import art, palette, shapes
from game.look.text import RIGHT, Style
from game.session.session import Mark
from game.table.board.cards import WOUNDS
from game.table.panels import marks
from game.table.view import View
from game.ui.page import Page
from game.ui.spots import Spot

_ROW = 36
_WORDS = Style(17, palette.QUIET, stress=palette.TEXT)


def draw_alphas(page: Page, room: Rect, table: Table, wolves: Pair | None) -> None:
    """A row for each colour. With the wolves known, it counts only the innocent."""
    metrics = page.metrics
    for index, colour in enumerate(Colour):
        row = metrics.within(room, top=_ROW * index, height=_ROW - 2)
        members = [card for card in Card if colour in table.deck[card].colours]
        if wolves:
            members = [card for card in members if card not in wolves]
            left = outlook.deaths_needed(table, wolves, colour)
            words, doomed = Phrase("goal.to_go", count=left), must_die(table, wolves, colour)
            tip = Phrase("goal.route", colour=colour, cards=doomed, count=left)
            page.spot(Spot(("goal", colour), row, tip=tip if doomed else None))
        else:
            words = Phrase("goal.alive", count=sum(card not in table.dead for card in members))
        page.write(words, _WORDS._replace(align=RIGHT), metrics.within(row, right=0, width=100))
        page.surface.blit(art.picture(f"emblem-{colour}", metrics.px(28)), row.move(0, 2))
        _draw_heads(page, metrics.within(row, left=34, right=96), members, table)
    dead = outlook.innocents_dead(table, wolves) if wolves else len(table.dead)
    key = "goal.alpha_known" if wolves else "goal.alpha"
    goal = Phrase(key, dead=dead, needed=table.deck.rules.deaths)
    page.write(goal, _WORDS, metrics.within(room, top=2 * _ROW - 2))


def draw_investigators(page: Page, room: Rect, view: View, wolves: Pair | None) -> None:
    """A place for each wolf, and how many are dead as far as the viewer knows."""
    metrics, table, known = page.metrics, view.table, marks.marks_in(view)
    named = (wolves or marks.marked(known, Mark.WOLF))[:2]
    for index in range(2):
        place = metrics.within(room, left=_ROW * index, width=_ROW - 2, height=_ROW - 2)
        if named[index:]:
            _draw_head(page, place, named[index], table, palette.RED)
        else:
            blank = shapes.badge("query", place.width, palette.PANEL_LIGHT, palette.QUIET)
            page.surface.blit(blank, place)
    caught = len(table.dead.intersection(named))
    unsure = not (wolves or caught) and any(
        known.get(card) is not Mark.INNOCENT for card in table.dead
    )
    key = "unsure" if unsure and len(named) < 2 else "caught"
    words = Phrase(f"goal.{key}", count=caught)
    page.write(words, _WORDS, metrics.within(room, left=2 * _ROW + 2, height=_ROW - 2))


def _draw_heads(page: Page, row: Rect, cards: list[Card], table: Table) -> None:
    pitch = min(row.height + 2, row.width // max(len(cards), 1))
    size = min(row.height, pitch)
    for index, card in enumerate(cards):
        place = Rect(0, 0, size, size).move_to(midleft=(row.left + index * pitch, row.centery))
        _draw_head(page, place, card, table, palette.QUIET)


def _draw_head(page: Page, place: Rect, card: Card, table: Table, rim: str) -> None:
    cause = next((grave.cause for grave in table.graves if grave.card is card), None)
    page.surface.blit(
        art.head(page.metrics.portrait(card), place.width, rim, grey=cause is not None), place
    )
    if cause:
        sign, colour = WOUNDS[cause]
        art.stamp(page.surface, art.sign(sign, round(place.width * 0.8), colour), place.center)
