"""The nets' policy and values for a batch of positions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from engine import Action
from engine.ai.batch import bridge
from engine.ai.batch.decks import DeckTables
from engine.ai.batch.masks import ALPHA, Floats, Ints, unpack
from engine.ai.batch.positions import Choices, Kind, Positions
from engine.ai.batch.transition import Transition
from engine.ai.net.belief import posterior
from engine.ai.net.features import Features
from engine.ai.net.kernels import Kernels
from engine.ai.net.network import Nets, logits, values
from engine.ai.net.policy import Policy


@dataclass(eq=False)
class Evaluation:
    """Positions in which the same seat moves. It holds no secret."""

    nets: Nets
    decks: DeckTables
    positions: Positions
    belief: Floats

    @cached_property
    def seat(self) -> int:
        return int(self.positions.mover[0])

    @cached_property
    def features(self) -> Features:
        return Features(self.decks, self.positions, self.belief, Kernels())

    @property
    def choices(self) -> Choices:
        return self.features.choices

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.choices, logits(self.nets, self.seat, self.features))

    @property
    def forced(self) -> bool:
        """Whether no pair leaves the mover a choice, in a batch of one position."""
        return bool((self.policy.chances > 0).sum(axis=0).max() == 1)

    @cached_property
    def strategy(self) -> Floats:
        """`[choice, pair]`: how the mover plays."""
        return self.policy.chances

    @cached_property
    def values(self) -> Floats:
        """`[seat, position, pair]`: each seat's chance to win."""
        return values(self.nets, self.features)

    @cached_property
    def advantages(self) -> Floats:
        """`[choice, pair]`: what each choice is known to add to the Alpha's chance."""
        return np.zeros((len(self.choices), 36), np.float32)

    @property
    def work(self) -> int:
        """What `strategy` costs beyond the policy, in pairs that the critic has to value."""
        return 0

    def values_after(self, transition: Transition, belief: Floats, pairs: Ints) -> Floats:
        """`values` after some choices, for these pairs in each."""
        wins = np.stack([transition.alpha_wins, transition.investigator_wins])
        chances = unpack(wins).astype(np.float32)
        pairs = pairs & transition.after.suspects
        for _, rows in transition.after.by_mover():
            after = replace(self, positions=transition.after.take(rows), belief=belief[rows])
            chances[:, rows] += values(self.nets, after.features, pairs[rows])
        return chances

    def row_of(self, choice: bridge.ChoiceKey) -> int:
        return bridge.listed(self.choices).index(choice)

    def follow(self, rows: Ints, strategy: Floats | None = None) -> tuple[Transition, Floats]:
        """What these choices lead to, and the belief then, if the mover follows `strategy`."""
        choices = self.choices.take(rows)
        transition = Transition(self.decks, self.positions, choices)
        likelihood: Floats | float = 1
        if self.seat == ALPHA:
            supposed = self.strategy if strategy is None else strategy
            likelihood = self.policy.likelihood(supposed)[rows]
        suspects = transition.after.suspects
        return transition, posterior(self.belief[choices.owner], likelihood, suspects)

    def then(self, row: int) -> Self:
        """The evaluation after one choice."""
        transition, belief = self.follow(np.array([row]))
        return replace(self, positions=transition.after, belief=belief)

    def action(self, pick: Callable[[Self], int], row: int | None = None) -> Action:
        """The action of the choice picked, or of `row`. A vote's voters are picked after it."""
        row = pick(self) if row is None else row
        steps = [bridge.listed(self.choices)[row]]
        if steps[0][0] == Kind.TARGET:
            voting = self.then(row)
            steps.append(bridge.listed(voting.choices)[pick(voting)])
        return bridge.to_action(steps)
