"""The strongest attack that we can make on a level: search that knows its policy and its beliefs.

It always plays the choice that looks best, since against a fixed opponent varying gains nothing.
Like a player, it is not told the target's seed, and must infer hunches and wolves from the moves.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from engine import Action, Game, PublicGame, Table
from engine.ai import Level
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Floats, unpack
from engine.ai.net.belief import LOOSE, draw_hunches
from engine.ai.net.network import Nets, Pass
from engine.ai.net.policy import Policy
from engine.ai.opponent import choose, own_column
from engine.ai.search import expert, onestep
from engine.ai.search.lookahead import Effort, look_ahead
from engine.ai.tracker import BeliefTracker, Thought

DEEP = Effort(width=150, depth=10, trust=0.95, knows_opponent=True)
ONE_STEP = Effort(width=1, depth=0)
_CANDIDATES = 10
# Of this many guesses at the hunches, a few that fit the target's moves are searched.
_GUESSES, _GUESSES_SEARCHED = 128, 3
# Expert's search is random, so its moves are taken to be this much the loose policy's.
_SLIPS = {None: 0.002, Level.HARD: 0.002, Level.EXPERT: 0.15}


@dataclass(eq=False)
class _Informed(Thought):
    """The target's beliefs and play, but the attacker's own play and values from other nets."""

    response: Nets
    attacker: int
    # `[pair, 1]`: how much more than the public belief the Investigator makes of each pair.
    factors: Floats | None = None

    @cached_property
    def _own(self) -> Pass:
        if self.response is self.nets:
            return self._pass
        return Pass(self.response[self.seat], self.seat, self.features)

    @cached_property
    def values(self) -> Floats:
        return self._own.values()

    @cached_property
    def played(self) -> Policy:
        nets = self.response if self.seat == self.attacker else self.nets
        if self.seat == INVESTIGATOR and self.factors is not None:
            return Thought(
                nets, self.decks, self.positions, self.beliefs.times(self.factors)
            ).policy
        if nets is self.nets:
            return self.policy
        return Policy(self.positions, self.choices, self._own.logits())


class _Evidence:
    """How well the target's moves in one game fit each guess at its hunches, and each pair."""

    def __init__(self, level: Level | None, nets: Nets, target: int, seed: int) -> None:
        self._level, self._tracker, self._target = level, BeliefTracker(nets), target
        self._random = np.random.default_rng(seed)
        self.hunches = draw_hunches(self._random, _GUESSES)
        self.fit = np.ones(36 if target == ALPHA else _GUESSES)
        self._seen = 0

    def follow(self, game: PublicGame) -> None:
        history = game.history()[self._seen :]
        self._seen = game.number
        for before, after in pairwise(history):
            if after.action and before.table.to_move is bridge.SEATS[self._target]:
                thought = self._tracker.think(before)
                for choice in bridge.to_choices(after.action, game.table.deck):
                    row = thought.row_of(choice)
                    self.fit *= self._likelihood(thought, row)
                    thought = thought.then(row)
        self.fit /= self.fit.sum()

    def _likelihood(self, thought: Thought, row: int) -> Floats:
        if self._target == INVESTIGATOR:
            copies = np.zeros(_GUESSES, np.int64)
            beliefs = thought.beliefs.take(copies).times(self.hunches)
            policy = Thought(
                thought.nets, thought.decks, thought.positions.take(copies), beliefs
            ).policy
            chances, loose = (
                c[policy.starts + row, 0] for c in (policy.chances, policy.styles[LOOSE])
            )
        else:
            plan = thought.policy.chances
            if self._level is Level.HARD:
                plan = onestep.plan(thought)
            elif self._level is Level.EXPERT:
                plan = expert.plan(thought, self._random)
            chances, loose = thought.policy.normalised(plan)[row], thought.policy.styles[LOOSE, row]
        slips = _SLIPS[self._level]
        likelihood: Floats = (1 - slips) * chances + slips * loose + 1e-12
        return likelihood


class Attack:
    """A level that plays by `nets`, and an attacker who knows them.

    With no level the target is the bare policy, which is how the first release's hard played.
    The attacker may have a trained `response` of its own, and may play it with no `search`.
    """

    def __init__(
        self,
        level: Level | None,
        nets: Nets,
        response: Nets | None = None,
        search: Effort | None = DEEP,
    ) -> None:
        self._level, self._tracker = level, BeliefTracker(nets)
        self._response, self._search = response or nets, search
        self._evidence: dict[tuple[int, Table], _Evidence] = {}

    def target(self, game: Game, seed: int) -> Action:
        if self._level:
            return choose(game, self._level, seed, self._tracker)
        random, column = np.random.default_rng([seed, game.public.number]), own_column(game)
        return self._tracker.think(game.public).action(
            lambda now: int(now.policy.sample(now.policy.chances[:, column], random)[0])
        )

    def attacker(self, game: Game, seed: int) -> Action:
        public = self._tracker.think(game.public)
        known = public.nets, public.decks, public.positions, public.beliefs
        thought = _Informed(*known, self._response, public.seat)
        random = np.random.default_rng([seed, game.public.number])
        return thought.action(lambda now: self._best(now, game, seed, random))

    def _best(self, thought: _Informed, game: Game, seed: int, random: np.random.Generator) -> int:
        column = own_column(game)
        liking = thought.played.chances[:, column]
        if not self._search or np.count_nonzero(liking) == 1:
            return int(liking.argmax())
        if (wins := expert.forced_wins(thought)[:, column]).any():
            return int((wins * (liking + 1e-9)).argmax())

        if thought.seat == INVESTIGATOR:
            wolves = self._gathered(game, ALPHA, seed).fit * unpack(thought.positions.suspects)[0]
            wolves = (wolves / wolves.sum()).astype(np.float32)
            views = [
                replace(thought, factors=(wolves / (thought.beliefs.pairs[0] + 1e-12))[:, None])
            ]
            liking = views[0].played.chances[:, 0]
        elif self._level and self._search.depth:
            wolves, evidence = (
                np.eye(36, dtype=np.float32)[column],
                self._gathered(game, INVESTIGATOR, seed),
            )
            guesses = random.choice(_GUESSES, _GUESSES_SEARCHED, p=evidence.fit)
            views = [replace(thought, factors=evidence.hunches[:, [n]]) for n in guesses]
        else:
            wolves, views = np.eye(36, dtype=np.float32)[column], [thought]
        rows = np.argsort(-liking, kind="stable")[: min(_CANDIDATES, np.count_nonzero(liking))]
        focus = liking[rows, None] ** 0.1 * wolves
        effort = replace(self._search, width=-(-self._search.width // len(views)))
        chances = np.mean([look_ahead(view, rows, focus, effort, random) for view in views], axis=0)
        # The search is noisy, so the policy settles what it cannot tell apart.
        return int(rows[(chances @ wolves + 0.002 * np.log(liking[rows])).argmax()])

    def _gathered(self, game: Game, target: int, seed: int) -> _Evidence:
        key = seed, game.public.history()[0].table
        if key not in self._evidence:
            self._evidence = {key: _Evidence(self._level, self._tracker.nets, target, seed)}
        self._evidence[key].follow(game.public)
        return self._evidence[key]
