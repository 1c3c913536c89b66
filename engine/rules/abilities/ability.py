"""One reading of one card's ability."""

from dataclasses import dataclass

from engine.pieces import Card
from engine.rules.abilities.deeds import Ask, Deed, Shoot, SpreadOmen
from engine.rules.abilities.targets import Condition, OneCard, Swap, Target
from engine.words import Phrase


@dataclass(frozen=True, eq=False)
class Ability:
    """What a card chooses, and what it then does. Its words are in `assets/text/abilities.toml`."""

    card: Card
    reading: str
    chooses: Target
    does: Deed

    @property
    def asks(self) -> bool:
        return isinstance(self.does, Ask)

    @property
    def kills(self) -> bool:
        return isinstance(self.does, Shoot)

    @property
    def swaps(self) -> bool:
        return isinstance(self.chooses, Swap)

    @property
    def spreads(self) -> bool:
        """Whether a use must say "shift" or "copy"."""
        return isinstance(self.does, SpreadOmen)

    def needs(self, condition: Condition) -> bool:
        """Whether the one card that it names must meet a condition."""
        return isinstance(self.chooses, OneCard) and condition in self.chooses.conditions

    def words(self, part: str) -> Phrase:
        """Its `name`, the `short` line on the card, its `full` text, or its `token`'s."""
        return Phrase(f"ability.{self.card}.{self.reading}.{part}")
