"""Shows a choice in the making on the board: tags, previews, arrows and the draft's empty cells."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Vector2

from engine import Action, Card, Table, Verb
from engine.rules.grid import offset
from engine.rules.whatif import WhatIf
from game.look import art, palette, shapes
from game.session.choice import Choice
from game.table import choosing
from game.table.board import cards
from game.table.board.board import Board, Tag, light_question
from game.table.board.tokens import OMEN, Token
from game.table.intent import card_at, question_in_mind, swap_in_mind
from game.table.layout import CARD, Layout
from game.table.view import View
from game.ui.page import Page
from game.ui.spots import Spot


def highlight(
    page: Page, board: Board, view: View, choice: Choice, suggestion: Action | None
) -> None:
    """Mark what can be chosen, what has been, and what would come of the next click."""
    poses, open_cards = board.poses, choosing.selectable(view, choice)
    for card in open_cards:
        poses[card].selectable = True
    for card in choosing.next_clicks(choice, suggestion) if suggestion else ():
        poses[card].tag = Tag.SUGGESTED
    for card, tag in _tags(choice).items():
        poses[card].tag = tag
    light_question(board, question_in_mind(view, choice, page.pointed))
    pointed = card_at(view.table, page.pointed)
    if swap := swap_in_mind(view, choice, page):
        board.preview_swap(*swap)
    elif pointed and pointed in open_cards:
        poses[pointed].centre.y -= page.metrics.px(4)
        if choice.verb is Verb.OMEN:
            _preview_omen(board, pointed)
    if page.dragged and (held := card_at(view.table, page.dragged[0])):
        poses[held].centre = board.layout.centre(view.table.cell(held)) + page.dragged[1]
        poses[held].raised = True


def _tags(choice: Choice) -> dict[Card, Tag]:
    if choice.verb is Verb.VOTE:
        return {card: Tag.VOTER if at else Tag.ACCUSED for at, card in enumerate(choice.picks)}
    used = {choice.user: Tag.USING} if choice.user else {}
    deadly = Tag.TARGET if choice.user else Tag.VICTIM
    return used | dict.fromkeys(choice.targets, deadly if choice.deadly else Tag.CHOSEN)


def _preview_omen(board: Board, card: Card) -> None:
    board.poses[card].tag = Tag.OMEN
    board.tokens = [*(token for token in board.tokens if token.art != OMEN), Token(OMEN, card)]
    board.previewed = WhatIf(board.table).with_omen(card).table


def draw_arrows(
    page: Page,
    layout: Layout,
    view: View,
    choice: Choice,
    suggestion: Action | None,
    take: Callable[[Action], None],
) -> None:
    """Offer an arrow from the chosen card toward each neighbour that it may swap with."""
    card, size = choice.first, page.metrics.px(50)
    if not card or not choice.swaps_neighbours:
        return
    cell = view.table.cell(card)
    for to, other in enumerate(view.table.board):
        action = choosing.swap(view, choice, card, other) if other else None
        if not isinstance(action, Action):
            continue
        rect = Rect(0, 0, size, size).move_to(center=(layout.centre(cell) + layout.centre(to)) / 2)
        if cell % 3 == to % 3:
            rect.x -= page.metrics.px(84)  # Clear of the tags and the lines of text.
        spot = Spot(("arrow", to), rect, partial(take, action))
        _draw_arrow(page, spot, Vector2(offset(cell, to)), suggested=action == suggestion)


def draw_lines(
    page: Page,
    layout: Layout,
    choice: Choice,
    suggestion: Action | None,
    take: Callable[[Action], None],
) -> None:
    """Offer an arrow into each row from the left, and into each column from the top."""
    metrics, size = page.metrics, page.metrics.px(50)
    for line in choice.lines:
        action, (first, second, _) = Action(Verb.USE, choice.picks, line=line), line.cells
        heading = Vector2(offset(first, second))
        edge = metrics.size(-116, -46) if heading.x else metrics.size(-64, -112)
        rect = Rect(0, 0, size, size).move_to(center=layout.centre(first) + edge)
        spot = Spot(("lane", line), rect, partial(take, action))
        _draw_arrow(page, spot, heading, suggested=action == suggestion)


def _draw_arrow(page: Page, spot: Spot, heading: Vector2, *, suggested: bool) -> None:
    colour = palette.GOLD if page.spot(spot) else palette.FOCUS if suggested else palette.TEXT
    arrow = shapes.badge("arrow", spot.rect.width, colour, palette.INK)
    page.surface.blit(pygame.transform.rotate(arrow, round(heading.angle_to((1, 0)))), spot.rect)


def draw_draft(page: Page, layout: Layout, table: Table, suggestion: Action | None) -> None:
    """Offer the empty cells, and show the drawn card in the one pointed at."""
    metrics, surface, drawn = page.metrics, page.surface, table.drawn
    for cell, card in enumerate(table.board):
        if card or not drawn:
            continue
        centre = layout.centre(cell)
        art.stamp(surface, shapes.brackets(metrics, metrics.size(*CARD)), centre)
        if suggestion and suggestion.cell == cell:
            art.stamp(surface, shapes.ring(metrics, metrics.size(*CARD), palette.FOCUS), centre)
            art.stamp(surface, Tag.SUGGESTED.pill(metrics), centre)
        if page.pointed == ("cell", cell):
            face = cards.upright(metrics, drawn, table.deck[drawn], cards.Appearance.LIVING)
            art.stamp(surface, art.faded(face, 0.7), centre)
