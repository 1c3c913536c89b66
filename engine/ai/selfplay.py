"""Hard against itself in many games at once, to measure a deck."""

import numpy as np

from engine import Action, Deck, Seat
from engine.ai import stalling
from engine.ai.balance import MOST_ROUNDS, Balance
from engine.ai.batch import bridge
from engine.ai.batch.masks import ALPHA, COUNT, INVESTIGATOR
from engine.ai.batch.positions import Kind, Positions
from engine.ai.net.belief import Beliefs
from engine.ai.net.network import Nets, shipped_nets
from engine.ai.search.onestep import OneStepSearch


def self_play(deck: Deck, games: int, seed: int, nets: Nets | None = None) -> Balance:
    """Play dealt games with random wolves. About a hundred at a time is quickest."""
    random, decks = np.random.default_rng(seed), bridge.tables_for(deck)
    wolves = (random.integers(36) + np.arange(games)) % 36
    boards = random.random((9, games)).argsort(axis=0)
    positions, beliefs = Positions.start(decks, np.zeros_like(wolves), boards), Beliefs.start(games)
    playing, last_death = np.ones(games, np.bool_), positions.clock
    steps: list[list[tuple[int, bridge.ChoiceKey]]] = [[] for _ in range(games)]
    winners: list[Seat | None] = [None] * games

    while playing.any():
        for seat in ALPHA, INVESTIGATOR:
            if not len(rows := np.flatnonzero(playing & (positions.mover == seat))):
                continue
            now = positions.take(rows)
            evaluation = OneStepSearch(nets or shipped_nets(deck), decks, now, beliefs.take(rows))
            owner, policy, plan = evaluation.choices.owner, evaluation.policy, evaluation.strategy
            chances = plan[np.arange(len(owner)), wolves[rows[owner]] * (seat == ALPHA)]
            kind_biases = stalling.kind_biases_after(now.clock - last_death[rows], now.pipe == seat)
            picked = policy.sample(
                chances * stalling.odds_factor(kind_biases[owner, evaluation.choices.kind]), random
            )

            transition, believed = evaluation.follow(picked)
            positions.put(rows, transition.after)
            beliefs.put(rows, believed)
            fewer = (
                COUNT[transition.after.alive & ~transition.after.all_ghosts]
                < COUNT[now.alive & ~now.all_ghosts]
            )
            last_death[rows[fewer]] = now.clock[fewer]
            for game, choice in zip(
                rows.tolist(), bridge.listed(evaluation.choices.take(picked)), strict=True
            ):
                steps[game].append((seat, choice))
            for winner, pairs in zip(
                Seat, (transition.alpha_wins, transition.investigator_wins), strict=True
            ):
                for game in rows[pairs >> wolves[rows] & 1 == 1]:
                    winners[game], playing[game] = winner, False
                    positions.nights[game] = now.nights[rows == game][0]
            playing &= positions.nights < MOST_ROUNDS

    balance = Balance()
    for game, won in enumerate(winners):
        rounds = int(positions.nights[game]) + 1
        balance.count(bridge.WOLF_PAIRS[wolves[game]], won, rounds, _actions(steps[game]))
    return balance


def _actions(steps: list[tuple[int, bridge.ChoiceKey]]) -> list[tuple[Seat, Action]]:
    choices = [choice for _, choice in steps]
    return [
        (bridge.SEATS[seat], bridge.to_action(choices[at : at + 2]))
        for at, (seat, choice) in enumerate(steps)
        if choice[0] != Kind.VOTERS
    ]
