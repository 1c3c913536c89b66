"""All that one seat may see. Whatever draws the table is handed this and nothing else."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from engine import PAIRS, Action, Game, Pair, Phrase, PublicGame, Seat, Table
from engine.text import clean_name
from game.session.session import NAME_LIMIT, Notes, Player, Session
from game.table.characters import Character


@dataclass(frozen=True, eq=False)
class View:
    """A public game, plus the private things that this viewer is entitled to."""

    public: PublicGame
    players: Mapping[Seat, Player]
    deduction: bool = False
    """Whether the pairs are ruled out and counted for the viewer."""
    wolves: Pair | None = None
    notes: Notes | None = None
    shared: bool = False
    """Whether both players are looking at it."""

    @classmethod
    def of(cls, session: Session, public: PublicGame, seat: Seat | None) -> View:
        """The view from a seat; with no seat, the one that both players can look at together."""
        return cls(
            public,
            session.players,
            session.deduction,
            wolves=session.wolves if seat is Seat.ALPHA else None,
            notes=session.notes if seat is Seat.INVESTIGATOR or session.open_table else None,
            shared=seat is None,
        )

    @property
    def table(self) -> Table:
        """The position."""
        return self.public.table

    @cached_property
    def game(self) -> Game | PublicGame:
        """The game as this viewer knows it. Of a draft's pile, that is what was turned up."""
        public = self.public
        if self.shared and not self.deduction:
            # What the Alpha is not offered would do the Investigator's deduction for them.
            return replace(public, suspects=PAIRS)
        return Game(public, self.wolves, public.turned_up()) if self.wolves else public

    @cached_property
    def legal(self) -> list[Action]:
        """What the engine offers."""
        return self.game.legal()


def title(player: Player, seat: Seat) -> Phrase:
    """What to call a player: their name, their character and level, or else their seat."""
    if player.level:
        name = Character(seat, player.level).name
        return Phrase("player.ai", name=name, level=Phrase(f"level.{player.level}"))
    return Phrase("plain", text=clean_name(player.name, NAME_LIMIT) or seat)
