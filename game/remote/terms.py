"""What a player sits down to, and how a hello states it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine import Card, Deck, PublicGame, Seat, read_record, write_record
from engine.text import clean_name
from game.remote.commitments import Shares, commitment
from game.remote.messages import MAX_DECK, Hello

NAME_LIMIT = 20


@dataclass(frozen=True)
class Terms:
    """One side's view of a game: its own seat, the cards, and how they are laid out."""

    seat: Seat
    deck: Deck
    draft: bool

    @classmethod
    def of(cls, hello: Hello) -> Terms:
        """Raises `Problem` if the engine cannot read the deck."""
        return cls(hello.seat, read_record(hello.deck).game.table.deck, hello.draft)

    def swapped(self) -> Terms:
        """The same game from the other seat."""
        return replace(self, seat=self.seat.opponent)

    def hello(self, name: str, shares: Shares) -> Hello:
        # The deck travels as the header of a record, whose board means nothing.
        deck = write_record(PublicGame.dealt(self.deck, tuple(Card)))
        if len(deck) > MAX_DECK:  # Only names and short lines full of emoji are so long.
            deck = write_record(PublicGame.dealt(self.deck.plain(), tuple(Card)))
        chain, bits = shares.chain[0], commitment(shares.bits)
        return Hello(self.seat, clean_name(name, NAME_LIMIT), deck, self.draft, chain, bits)
