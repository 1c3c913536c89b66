"""Where each loose piece lies: on a card, in a tray or in the supply."""

from typing import NamedTuple

from engine import Card, Seat, Table

OMEN, SHIELD, PIPE, BADGE = "token-omen", "token-shield", "token-pipe", "token-badge"


class Slot(NamedTuple):
    """A place off the board; see `Layout.slot`."""

    owner: Seat | None
    position: int


class Token(NamedTuple):
    """A piece, by the name of its picture, and its place."""

    art: str
    place: Card | Slot


def rest_marker(seat: Seat) -> str:
    """The picture of a player's rest marker."""
    return f"token-rest-{seat}"


def tokens_on(table: Table) -> list[Token]:
    """Every piece in play."""
    tokens = [Token(PIPE, Slot(table.pipe, 2)), Token(BADGE, Slot(table.badge, 3))]
    for seat in Seat:
        held = range(table.markers_in_hand(seat))
        tokens += [Token(rest_marker(seat), Slot(seat, position)) for position in held]
    tokens += [Token(rest_marker(rest.owner), rest.card) for rest in sorted(table.rests)]
    tokens += [Token(OMEN, card) for card in sorted(table.omens)]
    tokens += [Token(SHIELD, shield.card) for shield in table.shields]
    return tokens
