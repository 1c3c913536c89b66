"""Plays many games on several cores, and counts them."""

import multiprocessing
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random

from engine import Action, Deck, Game, Pair, Seat, Verb
from engine.ai.balance import MOST_ROUNDS, Score
from engine.rules.random_decks import random_deck
from engine.rules.table import round_of
from tools.arena.players import Agent

_SECONDS_BETWEEN_REPORTS = 60


@dataclass(frozen=True)
class MatchSettings:
    """How games are played. No more are counted once `minutes` have passed."""

    games: int = 1000
    seed: int = 0
    deck: Deck | None = None
    draft: bool = False
    processes: int = 2
    minutes: float = inf
    rounds: int = MOST_ROUNDS
    composed: bool = False
    """Whether each deal has a random deck, in place of `deck`."""


@dataclass(frozen=True)
class Played:
    """One game. It has no winner if it ran past the limit of rounds."""

    wolves: Pair
    winner: Seat | None
    rounds: int
    decisions: list[tuple[Seat, Action, float]]  # With the processor seconds that each took.
    kills: list[tuple[int, int]]  # As in `Balance.kills`.


def play(alpha: Agent, investigator: Agent, settings: MatchSettings, deal: int) -> Played:
    random = Random(f"{settings.seed} {deal}")
    deck = random_deck(random) if settings.composed else settings.deck
    game = Game.shuffled(random, deck, draft=settings.draft)
    players = {Seat.ALPHA: alpha, Seat.INVESTIGATOR: investigator}
    seeds = {seat: random.getrandbits(32) for seat in Seat}
    decisions, kills = [], []
    while (seat := game.table.to_move) and round_of(game.table.turn) <= settings.rounds:
        began = time.process_time()
        action = players[seat](game, seeds[seat])
        decisions.append((seat, action, time.process_time() - began))
        before, game = game.public, game.play(action)
        if action.verb is Verb.KILL and not game.outcome:
            kills.append((len(before.suspects), len(game.public.suspects)))
    winner = game.outcome.winner if game.outcome else None
    return Played(game.wolves, winner, round_of(game.table.turn), decisions, kills)


def play_deals(
    tables: Sequence[tuple[Agent, Agent]], settings: MatchSettings
) -> list[list[Played]]:
    """Each table's games, where every deal is played by each (Alpha, Investigator) given."""
    began = reported = time.monotonic()
    games: list[list[Played]] = [[] for _ in tables]
    for results in _deals(tables, settings):
        for table, result in zip(games, results, strict=True):
            table.append(result)
        now = time.monotonic()
        minutes = (now - began) / 60
        if minutes > settings.minutes:
            break
        if now - reported > _SECONDS_BETWEEN_REPORTS:
            reported, count = now, sum(map(len, games))
            print(f"{count} of {settings.games} games in {minutes:.0f} minutes", file=sys.stderr)
    return games


def _deals(
    tables: Sequence[tuple[Agent, Agent]], settings: MatchSettings
) -> Iterator[list[Played]]:
    # In order, so that a time limit does not favour short games.
    task, deals = partial(_deal, tables, settings), range(-(-settings.games // len(tables)))
    if settings.processes == 1:
        yield from map(task, deals)
    else:
        with multiprocessing.get_context("spawn").Pool(settings.processes) as pool:
            yield from pool.imap(task, deals)


def _deal(
    tables: Sequence[tuple[Agent, Agent]], settings: MatchSettings, deal: int
) -> list[Played]:
    return [play(alpha, investigator, settings, deal) for alpha, investigator in tables]


def score(games: Sequence[Played], seat: Seat) -> Score:
    return Score.of([game.winner for game in games], seat)
