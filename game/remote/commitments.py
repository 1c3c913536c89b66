"""The wolves, the deal and the draft, drawn by both sides so that neither can choose them."""

from collections.abc import Sequence
from functools import cached_property

from engine import PAIRS, Card, Pair
from game.remote.keys import digest

LINKS = len(Card) - 1
"""A draft's last card is the one left over."""


class Shares:
    """One side's part in all that is random, worked out from its secret seed."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self.bits = digest("bits", seed)
        """The Alpha's share of the wolves, which stays secret until the end."""

    @cached_property
    def chain(self) -> list[bytes]:
        """Each link is the hash of the next. The first is the commitment, and is no share."""
        links = [digest("chain", self._seed)]
        for _ in range(LINKS):
            links.append(commitment(links[-1]))
        return links[::-1]


def commitment(share: bytes) -> bytes:
    """What binds a side to a share without showing it."""
    return digest("commitment", share)


def draw_wolves(game_id: bytes, bits: bytes, link: bytes) -> Pair:
    """From the Alpha's secret bits and the Investigator's first link."""
    return PAIRS[int.from_bytes(digest("wolves", game_id, bits, link)) % len(PAIRS)]


def draw_cards(game_id: bytes, links: Sequence[bytes]) -> tuple[Card, ...]:
    """The nine cards, shuffled by one link from each side."""
    return tuple(sorted(Card, key=lambda card: digest("cards", game_id, *links, card.encode())))
