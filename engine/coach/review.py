"""Each side's chances through a game, and the decisions that cost the most."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from engine import Action, Game, Phase, PublicGame, Seat, Verb
from engine.ai.judge import alpha_chances, rate_actions
from engine.ai.search.proof import Finding, prove
from engine.coach.reasons import reason
from engine.coach.results import Review, Swing

MOST_SWINGS = 5
# A smaller loss is within the judge's own error.
SMALLEST_LOSS = 0.05
# Searching a decision takes far longer than charting it, so only the most doubtful are searched.
MOST_SEARCHED = 30
# About ten times the length of an ordinary game.
MOST_CHARTED = 600
_PROOF_BUDGET = 20_000


class _Point(NamedTuple):
    """A position, and the Alpha's chances as each seat could reckon them."""

    game: Game
    chances: dict[Seat, float]


class _Decision(NamedTuple):
    known: Game | PublicGame
    seat: Seat
    played: Action
    winning: list[Action]
    """The actions that would have forced a win within the turn."""
    drop: float
    """A first estimate of what it cost."""


def review(game: Game) -> Review:
    """Chart a game, finished or not, and find its biggest mistakes."""
    history = game.public.history()
    points = [_point(replace(game, public=public)) for public in history[:MOST_CHARTED]]
    chances = [point.chances[Seat.ALPHA] for point in points]
    # A belief needs every earlier one, so the rest of an endless game is left as a level line.
    chances += [chances[-1]] * (len(history) - len(points))
    if game.outcome:
        chances[-1] = alpha_chances(game)

    decisions = [decision for step in pairwise(points) if (decision := _decision(*step))]
    decisions.sort(key=lambda decision: -decision.drop)
    swings = [swing for decision in decisions[:MOST_SEARCHED] if (swing := _swing(decision))]
    swings.sort(key=lambda swing: -swing.loss)
    return Review(tuple(chances), tuple(swings[:MOST_SWINGS]))


def _point(game: Game) -> _Point:
    return _Point(game, {seat: alpha_chances(_known(game, seat)) for seat in Seat})


def _known(game: Game, seat: Seat) -> Game | PublicGame:
    return game if seat is Seat.ALPHA else game.public


def _decision(before: _Point, after: _Point) -> _Decision | None:
    """None for a step in which no mistake is looked for."""
    table, played = before.game.table, after.game.public.action
    seat = table.to_move
    if not seat or not played or played.verb is Verb.RESIGN or table.phase is Phase.DRAFT:
        return None
    known = _known(before.game, seat)
    if len(known.legal()) == 1:
        return None
    proof = prove(known, seat, table.turn, _PROOF_BUDGET)
    if played in proof.actions:
        return None
    gain_for_alpha = after.chances[seat] - before.chances[seat]
    drop = -gain_for_alpha if seat is Seat.ALPHA else gain_for_alpha
    missed_win = proof.finding is Finding.WIN
    return _Decision(known, seat, played, sorted(proof.actions, key=str), 1 if missed_win else drop)


def _swing(decision: _Decision) -> Swing | None:
    known, seat, played, winning, _ = decision
    # What can be proved comes before what is estimated.
    ratings = rate_actions(known, also=played) | dict.fromkeys(winning, 1.0)
    better = max(winning or ratings, key=ratings.__getitem__)
    loss = ratings[better] - ratings[played]
    if loss < SMALLEST_LOSS:
        return None
    return Swing(known.public.number + 1, seat, loss, better, reason(known, better))
