"""Which move is best to advise. Hints and the review both ask here, so that they agree."""

from engine import Action
from engine.ai.judge import rate_actions
from engine.coach.ideas import Strength
from engine.coach.reasons import plain_reasons, reason_for
from engine.coach.reasons.decision import Decision

# In win probability. A smaller loss is within the judge's own error.
SMALLEST_LOSS = 0.05
# What each step of a reason's strength makes up for. All three stay below `SMALLEST_LOSS`.
_CLARITY = 0.015
# The judge looks only at the net's favourites, so it is also given this many obvious moves.
_OBVIOUS = 3


def rate(decision: Decision, also: Action) -> dict[Action, float]:
    """The mover's chance of winning after this move, and after those that may beat it."""
    strengths = {a: plain_reasons(decision, a)[0].strength for a in decision.candidates}
    obvious = sorted(strengths, key=lambda action: -strengths[action])[:_OBVIOUS]
    ratings = rate_actions(decision.known, also, *obvious)
    # What can be proved comes before what is estimated.
    proved = [each for each in (*ratings, *decision.candidates) if each in decision.winning]
    return ratings | dict.fromkeys(proved, 1.0)


def best_move(decision: Decision, ratings: dict[Action, float]) -> Action:
    """A proved win, the standard opening, or of the best rated moves the easiest to explain."""

    def merit(action: Action) -> tuple[bool, bool, float]:
        clarity = _CLARITY * reason_for(decision, action).strength
        return action in decision.winning, action in decision.opening, ratings[action] + clarity

    return max(ratings, key=merit)


def better_move(decision: Decision, played: Action, ratings: dict[Action, float]) -> Action | None:
    """The move to advise, if the one played was a mistake beside it."""
    if played in decision.winning or played in decision.opening:
        return None
    best = best_move(decision, ratings)
    gain = ratings[best] - ratings[played]
    ours, theirs = (reason_for(decision, each).strength for each in (best, played))
    overlooked = ours is Strength.DECISIVE and theirs < Strength.GOOD and gain >= 0
    return best if gain >= SMALLEST_LOSS or overlooked or best in decision.winning else None
