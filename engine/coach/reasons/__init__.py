"""Sets a move against another, in facts that a player can check from what the mover knows.

A network chooses the move, and cannot say why. So the facts are not its motive: they are the
weightiest differences between the two moves, whichever move they favour.
"""

from engine import Action, Game, PublicGame, Verb
from engine.coach.facts import Measure, lead
from engine.coach.reasons.decision import Decision
from engine.coach.results import Hint

# Beside a gain that outweighs everything, a cost of less than this share of it is left unsaid.
_TRIFLE = 0.3


def contrast(game: PublicGame | Game, action: Action, other: Action | None = None) -> Hint:
    """A legal action of the player to move, against `other` or else the natural alternative.

    Raises `Problem` if the Alpha is to move and the wolves are not given.
    """
    return compare(Decision(game), action, other)


def compare(decision: Decision, action: Action, other: Action | None = None) -> Hint:
    """The same, for a caller who has already counted something about the decision."""
    other = other or natural_alternative(decision, action)
    if other is None:
        return Hint(action)
    ours, theirs = decision.all_counts(action), decision.all_counts(other)
    leads = lead(ours, theirs, decision.total)
    ranked = sorted(leads, key=leads.__getitem__)
    gains, costs = [m for m in ranked[::-1] if leads[m] > 0], [m for m in ranked if leads[m] < 0]
    judgement = sum(leads.values()) <= 0
    if gains and not judgement:
        costs = [measure for measure in costs if -leads[measure] >= _TRIFLE * leads[gains[0]]]
    gain, cost = (
        decision.fact(measures[0], action, other) if measures else None
        for measures in (gains, costs)
    )
    return Hint(action, other, gain, cost, judgement)


def natural_alternative(decision: Decision, action: Action) -> Action | None:
    """The other move that a player would pick by the counts alone."""
    rivals = _rivals(decision, action)
    ours = decision.counts(action)
    leads = {rival: lead(decision.counts(rival), ours, decision.total) for rival in rivals}
    if action in decision.winning:
        rivals = [rival for rival in rivals if rival not in decision.winning] or rivals
    # A few moves that count the same are other ways to do the same thing, and teach nothing.
    # But where most count the same, no fact tells this move from the others.
    unlike = [rival for rival in rivals if leads[rival]]
    if 2 * len(unlike) < len(rivals):
        unlike = [each for each in rivals if not leads[each] or sum(leads[each].values()) > 0]
    return max(unlike, key=lambda rival: sum(leads[rival].values()), default=None)


def _rivals(decision: Decision, action: Action) -> list[Action]:
    """The moves that a player would weigh against this one."""
    others = [each for each in decision.candidates if each != action]
    votes = [each for each in others if each.verb is Verb.VOTE]
    match action.verb:
        case Verb.VOTE:
            # Against no vote, every vote has the same merits. Other voters for the same target
            # are another move only if they win more often.
            wins = decision.wins
            return [v for v in votes if v.cards[0] != action.cards[0] or wins(v) > wins(action)]
        case Verb.NOVOTE:
            return votes or others
        case Verb.PIPE:
            return [each for each in others if each.verb not in (Verb.PIPE, Verb.VOTE)]
        case Verb.KILL | Verb.PEACE:
            # Nobody spends the Pipe at night but to make a kill possible.
            plain = [each for each in others if each.verb is not Verb.PIPE]
            kills = [a for a in decision.candidates if decision.counts(a).get(Measure.KILL_TONIGHT)]
            if any(each.verb is Verb.KILL for each in kills):
                return plain
            return plain + [each for each in kills if each != action] or others
    return others
