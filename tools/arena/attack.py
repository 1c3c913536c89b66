"""The strongest attack that we can make on a level: search that knows its strategy and its beliefs.

It always plays the choice that looks best, since against a fixed opponent varying gains nothing.
Like a player, it is not told the target's seed, and must infer the wolves from the moves.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from engine import Action, Game, PublicGame, Seat, Table
from engine.ai import Level
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, INVESTIGATOR, Floats, Ints
from engine.ai.batch.transition import Transition
from engine.ai.evaluation import Evaluation
from engine.ai.net.belief import GREEDY_SEARCH, LOOSE, Beliefs
from engine.ai.net.features import Features
from engine.ai.net.network import Nets
from engine.ai.net.policy import Policy
from engine.ai.opponent import by_nets, own_column
from engine.ai.search import expert, hindsight
from engine.ai.search.lookahead import SearchBudget, look_ahead
from engine.ai.search.onestep import OneStepSearch
from engine.ai.tracker import BeliefTracker
from tools.train.response import informed

DEEP = SearchBudget(width=60, depth=7, trace_decay=0.95, knows_opponent=True)
ONE_STEP = SearchBudget(width=1, depth=0)
# This many choices get one step of search, and the best of them get the rest.
_CANDIDATES, _FINALISTS, _MARGIN = 16, 6, 0.1
# Expert's search is random, so its moves are taken to be this much the loose policy's.
_EPSILON = {None: 0.002, Level.HARD: 0.002, Level.EXPERT: 0.1}


@dataclass(eq=False)
class _Informed(Evaluation):
    """The target's beliefs and play, but the attacker's own play and values.

    In imagined play expert is taken for hard: a search of its searches would take hours a move.
    """

    response: Nets
    attacker: int
    level: Level | None
    # `[choice, pair]`: what expert will read into each choice, in the real position only.
    hindsight: Floats | None = field(default=None, init=False)

    @cached_property
    def _target(self) -> Evaluation:
        known = self.nets, self.decks, self.positions, self.beliefs
        if self.level is Level.EXPERT and self.attacker == ALPHA != self.seat:
            return OneStepSearch(*known).with_search_models()
        return OneStepSearch(*known) if self.level else Evaluation(*known)

    @cached_property
    def own(self) -> Evaluation:
        beliefs = informed(self._target, self.attacker)
        return Evaluation(self.response, self.decks, self.positions, beliefs)

    @cached_property
    def features(self) -> Features:
        return self._target.features

    @cached_property
    def policy(self) -> Policy:
        return self._target.policy

    @cached_property
    def values(self) -> Floats:
        return self.own.values

    @cached_property
    def strategy(self) -> Floats:
        if self.seat != self.attacker:
            return self._target.strategy
        if self.attacker == ALPHA and self.response is self.nets:
            return self._target.policy.chances
        return self.own.strategy

    @cached_property
    def advantages(self) -> Floats:
        return self._target.advantages

    def follow(self, rows: Ints) -> tuple[Transition, Beliefs]:
        transition, beliefs = self._target.follow(rows)
        if self.hindsight is not None:
            beliefs.search_log_odds[GREEDY_SEARCH] += self.hindsight[rows].T
        return transition, beliefs


def _candidates(prior: Floats) -> Ints:
    return np.argsort(-prior, kind="stable")[: min(_CANDIDATES, np.count_nonzero(prior))]


def _hindsight(evaluation: OneStepSearch, column: int) -> Floats:
    """Exact for the choices that expert always searches. The others share one search."""
    usual = evaluation.likeliest_choices(hindsight.CANDIDATES)
    others = np.setdiff1d(_candidates(evaluation.policy.chances[:, column]), usual)
    evidence = np.zeros_like(evaluation.strategy)
    for rows in filter(len, (usual, others)):
        evidence[rows] = hindsight.search_evidence(evaluation, rows)
    return evidence


class _Evidence:
    """How well the Alpha's moves in one game fit each pair."""

    def __init__(self, level: Level | None, nets: Nets, seed: int) -> None:
        self._level, self._tracker = level, BeliefTracker(nets)
        self._random = np.random.default_rng(seed)
        self.fit = np.ones(36)
        self._seen = 0

    def follow(self, game: PublicGame) -> None:
        history = game.history()[self._seen :]
        self._seen = game.number
        for before, after in pairwise(history):
            if after.action and before.table.to_move is Seat.ALPHA:
                evaluation = self._tracker.evaluate(before)
                (choice,) = bridge.to_choices(after.action, game.table.deck)
                self.fit *= self._likelihood(evaluation, evaluation.row_of(choice))
        self.fit /= self.fit.sum()

    def _likelihood(self, evaluation: OneStepSearch, row: int) -> Floats:
        policy, epsilon = evaluation.policy, _EPSILON[self._level]
        strategy = evaluation.strategy if self._level else policy.chances
        if self._level is Level.EXPERT:
            strategy = policy.normalised(expert.strategy(evaluation, self._random))
        likelihood: Floats = (
            (1 - epsilon) * strategy[row] + epsilon * policy.styles[LOOSE, row] + 1e-12
        )
        return likelihood


class Attack:
    """A level that plays by `nets`, and an attacker who knows them.

    With no level the target is the bare policy, with no search.
    The attacker may have a trained `response` of its own, and may play it with no `search`.
    """

    def __init__(
        self,
        level: Level | None,
        nets: Nets,
        response: Nets | None = None,
        search: SearchBudget | None = DEEP,
    ) -> None:
        self._level, self._tracker = level, BeliefTracker(nets)
        self._response, self._search = response or nets, search
        self._evidence: dict[tuple[int, Table], _Evidence] = {}

    def target(self, game: Game, seed: int) -> Action:
        if self._level:
            return by_nets(self._tracker, game, self._level, seed)
        random, column = np.random.default_rng([seed, game.public.number]), own_column(game)
        return self._tracker.evaluate(game.public).action(
            lambda now: int(now.policy.sample(now.policy.chances[:, column], random)[0])
        )

    def attacker(self, game: Game, seed: int) -> Action:
        public = self._tracker.evaluate(game.public)
        beliefs = public.beliefs
        if public.seat == INVESTIGATOR:
            odds = self._fit(game.public, seed) / (beliefs.pairs[0] + 1e-20)
            fit = np.log(odds + 1e-20)[:, None]
            beliefs = replace(beliefs, search_log_odds=np.full_like(beliefs.search_log_odds, fit))
        elif self._level is Level.EXPERT:
            beliefs = self._tracker.in_hindsight(game.public).beliefs
        known = public.nets, public.decks, public.positions, beliefs
        evaluation = _Informed(*known, self._response, public.seat, self._level)
        if self._level is Level.EXPERT and public.seat == ALPHA:
            evaluation.hindsight = _hindsight(public, own_column(game))
        random = np.random.default_rng([seed, game.public.number])
        return evaluation.action(lambda now: self._best(now, own_column(game), random))

    def _best(self, evaluation: _Informed, column: int, random: np.random.Generator) -> int:
        prior = evaluation.strategy[:, column]
        if not self._search or np.count_nonzero(prior) == 1:
            return int(prior.argmax())
        if (wins := expert.forced_wins(evaluation)[:, column]).any():
            return int((wins * (prior + 1e-9)).argmax())

        if evaluation.seat == ALPHA:
            wolves, sign = np.eye(36, dtype=np.float32)[column], 1
        else:
            wolves, sign = evaluation.own.beliefs.pairs[0], -1
        rows = _candidates(prior)
        for budget in ONE_STEP, self._search:
            focus = np.tile(wolves, (len(rows), 1))
            scores = sign * look_ahead(evaluation, rows, focus, budget, random) @ wolves
            # The search is noisy, so the policy settles what it cannot tell apart.
            scores += 0.002 * np.log(prior[rows])
            best = np.argsort(-scores, kind="stable")[:_FINALISTS]
            rows = rows[best[scores[best] > scores.max() - _MARGIN]]
            if len(rows) == 1 or not self._search.depth:
                break
        return int(rows[0])

    def _fit(self, game: PublicGame, seed: int) -> Floats:
        key = seed, game.history()[0].table
        if key not in self._evidence:
            self._evidence = {key: _Evidence(self._level, self._tracker.nets, seed)}
        self._evidence[key].follow(game)
        return self._evidence[key].fit.astype(np.float32)
