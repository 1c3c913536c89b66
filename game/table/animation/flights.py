"""Tokens on their way from one place to another."""

from engine import Card, Event, Happening, Table
from game.table.animation import sprites
from game.table.animation.easing import hump, out_back, span
from game.table.board.board import Board, token_picture
from game.table.board.tokens import OMEN, Slot, Token, tokens_on

FLIGHT = 360


def fly(event: Event, before: Table, board: Board, time: float) -> None:
    """Move whichever tokens lie elsewhere than they did."""
    t = span(time, 0, FLIGHT)
    earlier = tokens_on(before)
    left = [token for token in earlier if token not in board.tokens]
    for token in [token for token in board.tokens if token not in earlier]:
        origin = next((each for each in left if each.art == token.art), None)
        if origin:
            left.remove(origin)
        start, first_size = board.token_place(
            origin or Token(token.art, _source(event, before, token))
        )
        end, size = board.token_place(token)
        board.tokens.remove(token)
        centre = start + (end - start) * out_back(t) - (0, board.metrics.px(40) * hump(t))
        scale = (first_size / size * (1 - t) + t) * (1 + 0.25 * hump(t))
        board.sprites.append((sprites.grown(token_picture(token.art, size), scale), centre))
    for token in left:
        centre, size = board.token_place(token)
        board.sprites.append(
            (sprites.grown(token_picture(token.art, size), 1 + t / 2, 1 - t), centre)
        )


def _source(event: Event, before: Table, token: Token) -> Card | Slot:
    """Where a piece that was not in play comes from."""
    if event.kind is Happening.OMEN_COPIED:
        return min(before.omens)
    return Slot(event.seat, 0) if token.art == OMEN else event.table.pending_cards[0]
