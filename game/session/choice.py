"""A decision that is half made."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine import Action, Card, Phase, Spread, Table, Verb

_USUAL = {
    Phase.KILL: Verb.KILL,
    Phase.OMEN: Verb.OMEN,
    Phase.VOTE: Verb.VOTE,
    Phase.ACTION: Verb.MOVE,
    Phase.SERVE: Verb.SERVE,
    Phase.LIFT: Verb.LIFT,
}


@dataclass(frozen=True)
class Choice:
    """An action in the making: its verb, and its cards so far in the order clicked."""

    verb: Verb | None = None
    picks: tuple[Card, ...] = ()

    @classmethod
    def fresh(cls, table: Table) -> Choice:
        """What a click on a card begins in this phase."""
        return cls(_USUAL.get(table.phase))

    def action(self) -> Action | None:
        """The choice as an action, complete or not."""
        if self.verb is None:
            return None
        spreads = self.ability is Card.CULTIST and len(self.picks) > 1
        return Action(self.verb, self.picks, Spread.SHIFT if spreads else None)

    def plus(self, *cards: Card) -> Choice:
        """The choice with more cards."""
        return replace(self, picks=(*self.picks, *cards))

    @property
    def ability(self) -> Card | None:
        """The card being used, if any."""
        return self.picks[0] if self.verb is Verb.USE else None

    @property
    def swapping(self) -> bool:
        """Whether the cards being chosen will change places."""
        return self.verb in (Verb.MOVE, Verb.PIPE) or self.ability is Card.BARTENDER

    @property
    def targets(self) -> tuple[Card, ...]:
        """The picks, less the card being used."""
        return self.picks[1:] if self.ability else self.picks

    @property
    def first(self) -> Card | None:
        """The first target, if there is one yet."""
        return next(iter(self.targets), None)

    @property
    def opening(self) -> Choice:
        """The choice before any target was picked."""
        return replace(self, picks=self.picks[:1] if self.ability else ())
