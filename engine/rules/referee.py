"""A whole game, secrets included."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from random import Random

from engine.pieces import PAIRS, Card, Pair
from engine.problems import Illegal
from engine.rules.actions import Action
from engine.rules.deck import Deck, standard_deck
from engine.rules.legality import objection, options
from engine.rules.objections import Objection
from engine.rules.public import PublicGame
from engine.rules.secret import Outcome, first_ending, secret_objection
from engine.rules.table import Phase, Table


@dataclass(frozen=True, eq=False)
class Game:
    """The public game and its two secrets. An immutable value: `play` returns the next one.

    >>> game = Game.shuffled(Random(1))
    >>> game.play(game.legal()[0]).table.phase
    <Phase.ACTION: 'action'>
    """

    public: PublicGame
    wolves: Pair = field(repr=False)
    pile: tuple[Card, ...] = field(default=(), repr=False)
    """The draft's whole pile from the top down; empty if the cards were dealt."""

    @classmethod
    def shuffled(cls, random: Random, deck: Deck | None = None, *, draft: bool = False) -> Game:
        """A new game with random wolves, and a random deal or pile."""
        deck = deck or standard_deck()
        wolves = random.choice(PAIRS)
        cards = tuple(random.sample(list(Card), len(Card)))
        if draft:
            return cls(PublicGame.drafted(deck, cards[0]), wolves, cards)
        return cls(PublicGame.dealt(deck, cards), wolves)

    @property
    def table(self) -> Table:
        """The position."""
        return self.public.table

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, once the game is over."""
        return self.public.outcome

    def objection(self, action: Action) -> Objection:
        """Why an action is illegal, or None."""
        return objection(self.table, action) or secret_objection(self.table, self.wolves, action)

    def legal(self) -> list[Action]:
        """The legal actions, resigning apart."""
        return [
            action
            for action in options(self.table)
            if not secret_objection(self.table, self.wolves, action)
        ]

    def play(self, action: Action) -> Game:
        """The game after an action. Raises `Illegal`."""
        if reason := self.objection(action):
            raise Illegal(reason.key, **reason.details)
        story = self.public.story_of(action, next(iter(self.pile[self.public.number + 1 :]), None))
        ended = first_ending(story.events, self.wolves)
        if ended is None:
            return Game(self.public.continued(action, story), self.wolves, self.pile)
        # A win ends the game at once: whatever would have followed it never happens.
        last, outcome = ended
        events = tuple(story.events[: last + 1])
        table = replace(events[-1].table, phase=Phase.OVER, pending=None)
        number = self.public.number + 1
        final = PublicGame(table, (self.wolves,), self.public, action, events, number, outcome)
        return replace(self, public=final)

    def rewound(self, number: int) -> Game:
        """The game as it stood after its first `number` actions."""
        public = self.public
        while public.previous and public.number > number:
            public = public.previous
        return replace(self, public=public)
