"""Where each loose piece lies: on a card, in a tray or in the supply."""

from typing import NamedTuple

from engine import Card, Deck, Seat, Table
from engine.rules.abilities import Effect

OMEN, SHIELD, PIPE, BADGE = "token-omen", "token-shield", "token-pipe", "token-badge"
PICTURES = {Effect.PIPE: PIPE, Effect.BADGE: BADGE}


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


def token_slots(deck: Deck, owner: Seat | None) -> dict[Effect, Slot]:
    """Where the Pipe and the Badge lie with a player or in the supply, if the deck has them."""
    present = [token for token in PICTURES if deck.givers(token)]
    first = deck.rules.markers if owner else 1
    return {token: Slot(owner, first + index) for index, token in enumerate(present)}


def tokens_on(table: Table) -> list[Token]:
    """Every piece in play."""
    holders = {Effect.PIPE: table.pipe, Effect.BADGE: table.badge}
    tokens = [
        Token(PICTURES[token], token_slots(table.deck, holder)[token])
        for token, holder in holders.items()
        if table.deck.givers(token)
    ]
    for seat in Seat:
        held = range(table.markers_in_hand(seat))
        tokens += [Token(rest_marker(seat), Slot(seat, position)) for position in held]
    tokens += [Token(rest_marker(rest.owner), rest.card) for rest in sorted(table.rests)]
    tokens += [Token(OMEN, card) for card in sorted(table.omens)]
    tokens += [Token(SHIELD, shield.card) for shield in table.shields]
    return tokens
