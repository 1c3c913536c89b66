"""Finds what a good player would say for a move, from only what the mover knows.

A network chooses the move, and cannot say why. So a reason is not its motive: it is the
strongest of our ideas that is true of the move.
"""

from dataclasses import replace

from engine import Action
from engine.coach.ideas import Idea, Reason, Strength
from engine.coach.reasons import alpha, either, investigator, votes
from engine.coach.reasons.decision import Decision

# These show how a proved win comes about, which teaches more than that there is one.
_ATTACKS = (Idea.CATCH_WOLF, Idea.LINE_UP, Idea.KILL, Idea.THREAT, Idea.INTO_REACH)


def reason_for(decision: Decision, action: Action) -> Reason:
    """The strongest reason for a legal move. Of two as strong, the one that is found first."""
    if action not in decision.reasons:
        found = plain_reasons(decision, action)
        if found[0].strength < Strength.GOOD and investigator.averts_loss(decision, action):
            found.insert(0, Reason(Idea.BUY_TIME, "survive", Strength.GOOD))
        decision.reasons[action] = found
    return decision.reasons[action][0]


def plain_reasons(decision: Decision, action: Action) -> list[Reason]:
    """The reasons that need no search of the night, the strongest first. There is always one."""
    if decision.wolves:
        found = [*alpha.reasons(decision, decision.wolves, action)]
    else:
        found = [*votes.reasons(decision, action), *investigator.reasons(decision, action)]
    found += either.reasons(decision, action)
    if action in decision.winning:
        found = [replace(r, strength=Strength.DECISIVE) if r.idea in _ATTACKS else r for r in found]
    found.sort(key=lambda reason: -reason.strength)
    return [*found, Reason(Idea.JUDGEMENT, "best", Strength.NONE)]
