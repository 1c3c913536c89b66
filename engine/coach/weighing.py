"""Whether a move has a better one. Hints and the review both ask here, so that they agree."""

from engine import Action
from engine.ai.judge import rate_actions
from engine.coach.facts import lead
from engine.coach.reasons import natural_alternative
from engine.coach.reasons.decision import Decision

# A smaller loss is within the judge's own error.
SMALLEST_LOSS = 0.05
# Moves that the judge puts this close are equal, and the counts decide between them.
EQUAL = 0.02
# A lead in the counts that is a mistake by itself, as if half the pairs more held the target.
_PLAIN_LEAD = 1.5


def rate(decision: Decision, played: Action) -> dict[Action, float]:
    """The mover's chance of winning after this move, and after those that may beat it."""
    if played in decision.winning:
        return {played: 1.0}
    ratings = rate_actions(decision.known, played)
    # The judge looks only at the net's favourites, which may leave out the obvious move.
    natural = natural_alternative(decision, played)
    if natural and natural not in ratings and _lead(decision, natural, played) >= _PLAIN_LEAD:
        ratings[natural] = rate_actions(decision.known, natural)[natural]
    # What can be proved comes before what is estimated.
    return ratings | {each: 1.0 for each in decision.candidates if each in decision.winning}


def better_move(decision: Decision, played: Action, ratings: dict[Action, float]) -> Action | None:
    """Of the moves that beat the one played, the one whose merit is plainest."""
    top = max(ratings.values())
    leads = {a: _lead(decision, a, played) for a in ratings if ratings[a] >= top - EQUAL}
    better = [
        action
        for action, plain in leads.items()
        if ratings[action] - ratings[played] >= SMALLEST_LOSS or plain >= _PLAIN_LEAD
    ]
    return max(better, key=leads.__getitem__, default=None)


def _lead(decision: Decision, action: Action, other: Action) -> float:
    return sum(lead(decision.counts(action), decision.counts(other), decision.total).values())
