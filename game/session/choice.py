"""A decision that is half made."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine import Action, Card, Line, Phase, Table, Verb
from engine.rules.abilities import Ability
from engine.rules.abilities.targets import AnyLine
from engine.rules.legality import spreads_of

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
    ability: Ability | None = None
    """That of the first pick, if it is being used."""

    @classmethod
    def fresh(cls, table: Table) -> Choice:
        """What a click on a card begins in this phase."""
        return cls(_USUAL.get(table.phase))

    def action(self) -> Action | None:
        """The choice as an action, complete or not."""
        if self.verb is None:
            return None
        spreads = spreads_of(self.ability) if self.ability and self.targets else ()
        return Action(self.verb, self.picks, next(iter(spreads), None))

    def plus(self, *cards: Card) -> Choice:
        """The choice with more cards."""
        return replace(self, picks=(*self.picks, *cards))

    @property
    def user(self) -> Card | None:
        """The card being used, if any."""
        return self.picks[0] if self.ability else None

    @property
    def swapping(self) -> bool:
        """Whether the cards being chosen will change places."""
        return self.verb in (Verb.MOVE, Verb.PIPE) or bool(self.ability and self.ability.swaps)

    @property
    def swaps_neighbours(self) -> bool:
        """Whether they must be adjacent and the swap is the action, so that arrows can offer it."""
        return self.verb is Verb.MOVE or bool(
            self.ability and self.swapping and self.ability.neighbours
        )

    @property
    def swaps_user(self) -> bool:
        """Whether the card being used is one of the two, so that a click on the other is enough."""
        return self.ability is not None and self.ability.swaps and self.ability.swap.with_user

    @property
    def deadly(self) -> bool:
        """Whether the card being chosen will die."""
        return self.verb is Verb.KILL or bool(self.ability and self.ability.kills)

    @property
    def lines(self) -> tuple[Line, ...]:
        """The rows and columns to choose from, if one is wanted and no card."""
        target = self.ability and self.ability.chooses
        return target.lines if isinstance(target, AnyLine) else ()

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
