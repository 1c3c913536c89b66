"""A game as the Investigator knows it: the table, its history, and what follows from that."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from engine.pieces import PAIRS, Card, Pair
from engine.problems import Illegal
from engine.rules.actions import Action, Verb
from engine.rules.deck import Deck
from engine.rules.effects import carry_out
from engine.rules.events import Event, Story
from engine.rules.legality import objection, options
from engine.rules.objections import Objection
from engine.rules.secret import Outcome, can_tell, first_ending, secret_objection
from engine.rules.table import Phase, Table
from engine.words import Phrase


@dataclass(frozen=True, eq=False)
class PublicGame:
    """A position and all that led to it. It has no field for the wolves or the pile."""

    table: Table
    suspects: tuple[Pair, ...] = PAIRS
    """The pairs of wolves still possible, sorted; once the game is over, the true pair."""
    previous: PublicGame | None = field(default=None, repr=False)
    action: Action | None = None
    """The action that led here from `previous`."""
    events: tuple[Event, ...] = field(default=(), repr=False)
    """What that action made happen."""
    number: int = 0
    """How many actions have been played."""
    outcome: Outcome | None = None

    @classmethod
    def dealt(cls, deck: Deck, board: tuple[Card, ...]) -> PublicGame:
        """The start of a game with all nine cards laid out."""
        return cls(Table(deck, board, Phase.OMEN, turn=1))

    @classmethod
    def drafted(cls, deck: Deck, drawn: Card) -> PublicGame:
        """The start of a draft, with its first card turned up."""
        return cls(Table(deck, (None,) * 9, Phase.DRAFT, turn=0, drawn=drawn))

    @property
    def public(self) -> PublicGame:
        """Itself, so that either kind of game can be asked for its public part."""
        return self

    def history(self) -> list[PublicGame]:
        """Every position so far, from the start to this one."""
        positions = [self]
        while earlier := positions[-1].previous:
            positions.append(earlier)
        return positions[::-1]

    def actions(self) -> list[Action]:
        """Every action so far."""
        return [position.action for position in self.history() if position.action]

    def turned_up(self) -> tuple[Card, ...]:
        """The cards drawn in the draft so far, the one waiting to be placed included."""
        drawn = (position.table.drawn for position in self.history()[: len(Card)])
        return tuple(dict.fromkeys(filter(None, drawn)))

    def objection(self, action: Action) -> Objection:
        """Why no suspect would allow an action, or None."""
        if reason := objection(self.table, action):
            return reason
        if all(secret_objection(self.table, wolves, action) for wolves in self.suspects):
            return Phrase("illegal.no_pair")
        return None

    def legal(self) -> list[Action]:
        """The actions that at least one suspect allows."""
        return [
            action
            for action in options(self.table)
            if not all(secret_objection(self.table, wolves, action) for wolves in self.suspects)
        ]

    def play(self, action: Action, drawn: Card | None = None) -> PublicGame:
        """The next position, given that the game goes on. Raises `Illegal`.

        In a draft, `drawn` is the next card to be turned up.
        """
        if reason := self.objection(action):
            raise Illegal(reason.key, **reason.details)
        following = self.continued(action, self.story_of(action, drawn))
        if not following.suspects:
            raise Illegal("illegal.would_end")
        return following

    def story_of(self, action: Action, drawn: Card | None) -> Story:
        """What a legal action makes happen. Raises `Illegal` if `drawn` cannot be the next card."""
        table = self.table
        if action.verb is not Verb.PLACE or table.board.count(None) == 1:
            return carry_out(table, action)
        if drawn is None:
            raise Illegal("illegal.pile_short")
        if drawn not in list(Card) or drawn in (*table.board, table.drawn):
            raise Illegal("illegal.not_in_pile")
        return carry_out(table, action, Card(drawn))

    def continued(self, action: Action, story: Story) -> PublicGame:
        """The position after a story that did not end the game: deduction's one step."""
        suspects = self.suspects
        if can_tell(action, story.events):
            suspects = tuple(
                wolves
                for wolves in suspects
                if not secret_objection(self.table, wolves, action)
                and not first_ending(story.events, wolves)
            )
        return PublicGame(story.table, suspects, self, action, tuple(story.events), self.number + 1)

    def ruled_out(self) -> dict[Pair, int]:
        """Each pair that is no longer possible, with the number (from 1) of the action to blame."""
        blamed: dict[Pair, int] = {}
        position = self
        while earlier := position.previous:
            if len(earlier.suspects) != len(position.suspects):
                gone = set(earlier.suspects).difference(position.suspects)
                blamed.update(dict.fromkeys(gone, position.number))
            position = earlier
        return dict(sorted(blamed.items()))

    @cached_property
    def certain_wolves(self) -> list[Card]:
        """The cards in every suspect pair."""
        return [card for card in Card if all(card in wolves for wolves in self.suspects)]

    @cached_property
    def certain_innocents(self) -> list[Card]:
        """The cards in no suspect pair."""
        return [card for card in Card if not any(card in wolves for wolves in self.suspects)]
