"""Hard against itself in many games at once, to measure a deck."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine import Action, Deck, Game, PublicGame, Seat, Verb, write_record
from engine.ai import settings, stalling
from engine.ai.balance import MOST_ROUNDS, SAMPLES, Balance, first_actions
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, COUNT, INVESTIGATOR, NONE, Ints
from engine.ai.batch.positions import Kind, Positions, Step
from engine.ai.batch.transition import Transition
from engine.ai.net.belief import uniform
from engine.ai.net.network import logits, shipped_nets
from engine.ai.net.policy import Policy
from engine.ai.search.onestep import OneStepSearch

_FREE = -1


def self_play(deck: Deck, games: int, seed: int, forced: int = 0) -> Balance:
    """Play dealt games with random wolves. About a hundred at a time is quickest.

    In `forced` more games the Alpha must open in a given way, each of `first_actions` in turn.
    """
    random, ways = np.random.default_rng(seed), first_actions(deck)
    openings = [ways[(seed + number) % len(ways)] for number in range(forced)]
    users = [NONE if way is Verb.MOVE else bridge.CARDS.index(way) for way in openings]
    batch = _Batch(deck, np.array([_FREE] * games + users, np.int64), random)
    batch.play()

    balance = Balance()
    for log in batch.logs[:games]:
        actions = log.actions()
        balance.count(log.start.wolves, log.winner, log.rounds, actions, log.kills)
        if log.winner and len(balance.samples) < SAMPLES:
            game = log.start
            for _, action in actions:
                game = game.play(action)
            balance.samples.append(write_record(game))
    balance.openings.update(zip(openings, (log.winner for log in batch.logs[games:]), strict=True))
    return balance


@dataclass
class _Log:
    """What happened in one game."""

    start: Game
    steps: list[tuple[int, bridge.ChoiceKey]] = field(default_factory=list)
    kills: list[tuple[int, int]] = field(default_factory=list)
    winner: Seat | None = None
    rounds: int = MOST_ROUNDS + 1

    def actions(self) -> list[tuple[Seat, Action]]:
        choices = [choice for _, choice in self.steps]
        return [
            (bridge.SEATS[seat], bridge.to_action(choices[at : at + 2]))
            for at, (seat, choice) in enumerate(self.steps)
            if choice[0] != Kind.VOTERS
        ]


@dataclass(eq=False)
class _ForcedOpening(OneStepSearch):
    """Both seats know that the first action is forced, so it tells nothing about the wolves."""

    # For each position: the card that the Alpha must first use, NONE for a Move, or `_FREE`.
    first_user: Ints

    @cached_property
    def policy(self) -> Policy:
        p, choices = self.positions, self.choices
        user = np.where(p.opening & (p.step == Step.ACTION), self.first_user, _FREE)[choices.owner]
        scores = logits(self.nets, self.seat, self.features)
        scores[(user != _FREE) & (user != choices.user)] = -np.inf
        return Policy(choices, scores)


class _Batch:
    """Games that move on together, one for each entry of `first_user`."""

    def __init__(self, deck: Deck, first_user: Ints, random: np.random.Generator) -> None:
        size = len(first_user)
        self._nets, self._decks = shipped_nets(), bridge.tables_for(deck)
        self._first_user, self._random = first_user, random
        self._wolves = random.permutation((random.integers(36) + np.arange(size)) % 36)
        boards = random.random((9, size)).argsort(axis=0)
        self._positions = Positions.start(self._decks, np.zeros(size, np.int64), boards)
        self._belief = uniform(self._positions.suspects)
        self._last_death = self._positions.clock
        self._playing = np.ones(size, np.bool_)
        self.logs = [
            _Log(Game(PublicGame.dealt(deck, tuple(bridge.CARDS[c] for c in board)), wolves))
            for board, wolves in zip(
                boards.T, (bridge.WOLF_PAIRS[pair] for pair in self._wolves), strict=True
            )
        ]

    def play(self) -> None:
        while self._playing.any():
            for seat in ALPHA, INVESTIGATOR:
                if len(rows := np.flatnonzero(self._playing & (self._positions.mover == seat))):
                    self._decide(seat, rows)

    def _decide(self, seat: int, rows: Ints) -> None:
        now, belief = self._positions.take(rows), self._belief[rows]
        search = _ForcedOpening(self._nets, self._decks, now, belief, self._first_user[rows])
        owner, kind = search.choices.owner, search.choices.kind
        column = self._wolves[rows[owner]] * (seat == ALPHA)
        biases = stalling.kind_biases_after(now.clock - self._last_death[rows], now.pipe == seat)
        odds = stalling.odds_factor(biases[owner, kind])
        chances = search.strategy[np.arange(len(owner)), column] * odds
        picked = search.policy.sample(chances, self._random)

        bare, share = search.policy.chances, settings.SELF_PLAY_SEARCH_SHARE
        supposed = bare + share * (search.strategy - bare)
        transition, self._belief[rows] = search.follow(picked, supposed)
        after = transition.after
        self._positions.put(rows, after)
        died = COUNT[after.alive & ~after.all_ghosts] < COUNT[now.alive & ~now.all_ghosts]
        self._last_death[rows[died]] = now.clock[died]
        self._playing[rows] = after.nights < MOST_ROUNDS
        self._log(seat, rows, now, bridge.listed(search.choices.take(picked)), transition)

    def _log(
        self,
        seat: int,
        rows: Ints,
        before: Positions,
        choices: list[bridge.ChoiceKey],
        transition: Transition,
    ) -> None:
        wins = np.stack([transition.alpha_wins, transition.investigator_wins])
        won = (wins >> self._wolves[rows] & 1).T.tolist()
        pairs = np.bitwise_count([before.suspects, transition.after.suspects]).T.tolist()
        for at, (game, choice) in enumerate(zip(rows.tolist(), choices, strict=True)):
            log = self.logs[game]
            log.steps.append((seat, choice))
            if any(won[at]):
                log.winner, log.rounds = bridge.SEATS[won[at].index(1)], int(before.nights[at]) + 1
                self._playing[game] = False
            elif choice[0] == Kind.KILL:
                log.kills.append(tuple(pairs[at]))
