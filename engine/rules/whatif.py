"""What would happen if: the rules run ahead of the game, for many pairs of wolves at once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from engine.pieces import Card, Pair, Seat
from engine.rules.actions import Action
from engine.rules.effects import carry_out, end_turn
from engine.rules.events import Story
from engine.rules.public import PublicGame
from engine.rules.secret import first_ending, secret_objection
from engine.rules.table import Table


@dataclass(frozen=True)
class WhatIf:
    """A table that may come to be. Each method supposes one step more, and checks no legality.

    >>> from engine import read_action, read_record
    >>> board = "board seer medium cultist piper chief guard hunter bartender girl"
    >>> public = read_record(f"werewolf-village 1; {board}; omen chief; use seer seer").game
    >>> len(WhatIf.at(public).played(read_action("yes")).suspects)
    21
    """

    table: Table
    suspects: tuple[Pair, ...] = ()
    """The pairs that would have allowed every step, and with which the game would go on."""
    winners: Mapping[Pair, Seat] = field(default_factory=dict)
    """The pairs with which it would have ended, and who would have won."""

    @classmethod
    def at(cls, public: PublicGame) -> WhatIf:
        """A position, with nothing supposed yet."""
        return cls(public.table, public.suspects)

    def played(self, action: Action) -> WhatIf:
        """After an action that the table allows."""
        able = (each for each in self.suspects if not secret_objection(self.table, each, action))
        return self._after(carry_out(self.table, action), able)

    def turn_ended(self) -> WhatIf:
        """After the turn has ended as the cards lie."""
        story = Story(self.table, self.table.whose_turn)
        end_turn(story)
        return self._after(story, self.suspects)

    def swapped(self, one: Card, other: Card) -> WhatIf:
        """With two cards swapped, and nothing else changed."""
        return replace(self, table=replace(self.table, board=self.table.swapped(one, other)))

    def with_omen(self, card: Card) -> WhatIf:
        """With the omen on a card, and nothing else changed."""
        return replace(self, table=replace(self.table, omens=frozenset({card})))

    def _after(self, story: Story, able: Iterable[Pair]) -> WhatIf:
        endings = {wolves: first_ending(story.events, wolves) for wolves in able}
        won = {wolves: ended[1].winner for wolves, ended in endings.items() if ended}
        going_on = tuple(wolves for wolves in endings if wolves not in won)
        return WhatIf(story.table, going_on, {**self.winners, **won})
