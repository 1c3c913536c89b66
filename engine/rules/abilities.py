"""The nine abilities, each with its choices and its effect."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import combinations

from engine.pieces import Card
from engine.rules.actions import Action, Spread, Verb
from engine.rules.events import Happening, Story
from engine.rules.objections import (
    INCOMPLETE,
    Objection,
    unless_exposed,
    unless_living,
    unless_swappable,
)
from engine.rules.table import Phase, Spell, Table
from engine.words import Phrase


class Ability(ABC):
    """By default, an ability that names one living villager."""

    card: Card

    def candidates(self) -> Iterator[Action]:
        """Every way to write a use that acts on something, legal or not."""
        return (Action(Verb.USE, (self.card, target)) for target in Card)

    def objection(self, table: Table, use: Action) -> Objection:
        """Why this use is not allowed, given that the card itself may be used."""
        if len(use.cards) == 1:
            return None if self.idle(table) else Phrase("illegal.must_act", card=self.card)
        return self.against_targets(table, use.cards[1:])

    def against_targets(self, table: Table, targets: tuple[Card, ...]) -> Objection:
        """Why the ability cannot act on these cards."""
        return self.against(table, targets[0]) if len(targets) == 1 else INCOMPLETE

    def against(self, table: Table, target: Card) -> Objection:
        """Why the ability cannot act on this card."""
        return unless_living(table, target)

    def idle(self, table: Table) -> bool:
        """Whether the ability has nothing to act on."""
        return all(self.against_targets(table, use.cards[1:]) for use in self.candidates())

    @abstractmethod
    def perform(self, story: Story, use: Action) -> None:
        """Carry it out. An ability that needs a further decision changes the phase."""


class Seer(Ability):
    """Asks a villager whether a wolf is adjacent."""

    card = Card.SEER

    def perform(self, story: Story, use: Action) -> None:
        story.tell(Happening.SEER_ASKED, use.cards[1], phase=Phase.ANSWER)


class Girl(Ability):
    """Is asked whether a villager is in a wolf's reach."""

    card = Card.GIRL

    def perform(self, story: Story, use: Action) -> None:
        story.tell(Happening.GIRL_ASKED, use.cards[1], phase=Phase.ANSWER)


class Guard(Ability):
    """Shields a villager until the user's next turn."""

    card = Card.GUARD

    def perform(self, story: Story, use: Action) -> None:
        target = use.cards[1]
        story.tell(Happening.SHIELDED, target, shield=Spell(target, story.table.turn + 2))


class Cultist(Ability):
    """Shifts or copies the omen within a colour."""

    card = Card.CULTIST

    def candidates(self) -> Iterator[Action]:
        return (Action(Verb.USE, (self.card, card), how) for how in Spread for card in Card)

    def against(self, table: Table, target: Card) -> Objection:
        if target in table.omens:
            return Phrase("illegal.has_omen", card=target)
        colours = table.deck[target].colours
        if not any(colours & table.deck[bearer].colours for bearer in table.omens):
            return Phrase("illegal.other_colour", card=target)
        return unless_living(table, target)

    def perform(self, story: Story, use: Action) -> None:
        target = use.cards[1]
        if use.spread is Spread.COPY:
            story.tell(Happening.OMEN_COPIED, target, omens=story.table.omens | {target})
        else:
            story.tell(Happening.OMEN_SHIFTED, target, omens=frozenset({target}))


class Medium(Ability):
    """Revives a villager until the user's next turn ends."""

    card = Card.MEDIUM

    def against(self, table: Table, target: Card) -> Objection:
        return None if target in table.dead else Phrase("illegal.alive", card=target)

    def perform(self, story: Story, use: Action) -> None:
        table, target = story.table, use.cards[1]
        story.tell(
            Happening.REVIVED,
            target,
            graves=tuple(grave for grave in table.graves if grave.card is not target),
            ghosts=(*table.ghosts, Spell(target, table.turn + 2)),
        )


class Bartender(Ability):
    """Makes a Move, then serves a rest marker."""

    card = Card.BARTENDER

    def candidates(self) -> Iterator[Action]:
        return (Action(Verb.USE, (self.card, *swap)) for swap in combinations(Card, 2))

    def against_targets(self, table: Table, targets: tuple[Card, ...]) -> Objection:
        return unless_swappable(table, targets)

    def perform(self, story: Story, use: Action) -> None:
        swap = use.cards[1:]
        story.tell(Happening.BARTENDER_MOVED, *swap, board=story.table.swapped(*swap))
        if story.table.rests:
            story.change(phase=Phase.SERVE)


class Hunter(Ability):
    """Shoots a bearer of an omen in reach."""

    card = Card.HUNTER

    def against(self, table: Table, target: Card) -> Objection:
        if objection := unless_exposed(table, target):
            return objection
        return None if table.reaches(self.card, target) else Phrase("illegal.far", card=target)

    def perform(self, story: Story, use: Action) -> None:
        story.bury(Happening.SHOT, use.cards[1])


class TakeToken(Ability):
    """Takes a token from the supply or the opponent: the Piper's and the Chief's ability."""

    def __init__(self, card: Card, token: str, happening: Happening) -> None:
        self.card = card
        self._token = token
        self._happening = happening

    def candidates(self) -> Iterator[Action]:
        return iter(())

    def objection(self, table: Table, use: Action) -> Objection:
        return None if len(use.cards) == 1 else INCOMPLETE

    def idle(self, table: Table) -> bool:
        return getattr(table, self._token) is table.whose_turn

    def perform(self, story: Story, use: Action) -> None:
        story.tell(self._happening, self.card, **{self._token: story.seat})


ABILITIES: dict[Card, Ability] = {
    ability.card: ability
    for ability in (
        Seer(),
        Medium(),
        Cultist(),
        TakeToken(Card.PIPER, "pipe", Happening.TOOK_PIPE),
        Guard(),
        Hunter(),
        Bartender(),
        Girl(),
        TakeToken(Card.CHIEF, "badge", Happening.TOOK_BADGE),
    )
}
