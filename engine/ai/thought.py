"""What the nets make of some positions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine import Action
from engine.ai.batch import bridge
from engine.ai.batch.advance import Outcome
from engine.ai.batch.decks import Decks
from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Choices, Kind, Positions
from engine.ai.net.belief import Beliefs
from engine.ai.net.features import Features
from engine.ai.net.maths import Maths
from engine.ai.net.network import Nets, logits, values
from engine.ai.net.policy import Policy


@dataclass(eq=False)
class Thought:
    """The net's view of positions in which the same seat moves. It holds no secret."""

    nets: Nets
    decks: Decks
    positions: Positions
    beliefs: Beliefs

    @cached_property
    def seat(self) -> int:
        return int(self.positions.mover[0])

    @cached_property
    def features(self) -> Features:
        return Features(self.decks, self.positions, self.beliefs, Maths())

    @property
    def choices(self) -> Choices:
        return self.features.choices

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.positions, self.choices, logits(self.nets, self.seat, self.features))

    @property
    def forced(self) -> bool:
        """Whether no pair leaves the mover a choice, in a thought about one position."""
        return bool((self.policy.chances > 0).sum(axis=0).max() == 1)

    @cached_property
    def played(self) -> Floats:
        """`[choice, pair]`: how the mover plays. The styles always follow `policy`."""
        return self.policy.chances

    @cached_property
    def styles(self) -> Floats:
        """`[style, choice, pair]`: the chance that the mover has each style."""
        beliefs = self.beliefs
        shares = beliefs.alpha if self.seat == ALPHA else beliefs.investigator[:, None]
        chances: Floats = (shares / (shares.sum(axis=0) + 1e-30)).transpose(0, 2, 1)
        return chances[:, self.choices.owner]

    @cached_property
    def habitual(self) -> Floats:
        """`[choice, pair]`: how the mover plays, by the styles that it has shown."""
        chances: Floats = (self.styles * self.policy.styles).sum(axis=0)
        return chances

    @cached_property
    def values(self) -> Floats:
        """`[seat, position, pair]`: each seat's chance to win."""
        return values(self.nets, self.seat, self.features)

    @cached_property
    def gains(self) -> Floats:
        """`[choice, pair]`: what each choice is known to add to the Alpha's chance."""
        return np.zeros((len(self.choices), 36), np.float32)

    def values_after(self, outcome: Outcome, beliefs: Beliefs, pairs: Ints) -> Floats:
        """`values` after some choices, for these pairs in each."""
        chances = unpack(np.stack([outcome.alpha_wins, outcome.investigator_wins])).astype("f")
        pairs = pairs & outcome.after.suspects
        for seat, rows in outcome.after.by_mover():
            after = replace(self, positions=outcome.after.take(rows), beliefs=beliefs.take(rows))
            chances[:, rows] += values(self.nets, seat, after.features, pairs[rows])
        return chances

    def row_of(self, choice: bridge.Choice) -> int:
        return bridge.listed(self.choices).index(choice)

    def follow(self, rows: Ints) -> tuple[Outcome, Beliefs]:
        """What these choices lead to, and what would then be believed."""
        choices = self.choices.take(rows)
        outcome = Outcome(self.decks, self.positions, choices)
        beliefs = self.beliefs.take(choices.owner)
        return outcome, beliefs.after(
            self.seat, self.policy.styles[:, rows], outcome.after.suspects
        )

    def then(self, row: int) -> Self:
        """The thought after one choice."""
        outcome, beliefs = self.follow(np.array([row]))
        return replace(self, positions=outcome.after, beliefs=beliefs)

    def action(self, pick: Callable[[Self], int], row: int | None = None) -> Action:
        """The action of the choice picked, or of `row`. A vote's voters are picked after it."""
        row = pick(self) if row is None else row
        steps = [bridge.listed(self.choices)[row]]
        if steps[0][0] == Kind.TARGET:
            voting = self.then(row)
            steps.append(bridge.listed(voting.choices)[pick(voting)])
        return bridge.to_action(steps)
