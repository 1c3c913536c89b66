"""The AI's suggestion for the player to move."""

from collections.abc import Iterator
from functools import cache

from engine import Action, Game, Phase, Phrase, PublicGame, Verb
from engine.ai import Level
from engine.ai.opponent import choose
from engine.coach import chains
from engine.coach.ideas import Idea
from engine.coach.reasons import reason_for
from engine.coach.reasons.decision import Decision
from engine.coach.results import Hint
from engine.coach.weighing import best_move, rate
from engine.rules.forecast import ruled_out
from engine.rules.outlook import deaths_needed
from engine.rules.whatif import WhatIf


def hint(game: PublicGame | Game, seed: int) -> Hint:
    """A strong move and its reason, from only what the mover may know.

    Raises `Problem` if the game is over, or if the Alpha is to move and the wolves are not given.
    """
    decision, best, chance = _advice(game, seed)
    return explained(decision, best, chance)


def _advice(game: PublicGame | Game, seed: int) -> tuple[Decision, Action, float]:
    move, decision = choose(game, Level.EXPERT, seed), Decision(game)
    ratings = rate(decision, move)
    following = cache(lambda action: _advice(decision.known.play(action), seed)[1])
    while True:
        best = best_move(decision, ratings)
        promised = reason_for(decision, best).then
        if not promised or following(best) in promised:
            return decision, best, ratings[best]
        # A reason must not announce a move that the next hint would not give.
        del decision.reasons[best][0]


def explained(decision: Decision, action: Action, chance: float) -> Hint:
    """Any legal move with its reason. `chance` is the mover's of winning after it."""
    reason, known = reason_for(decision, action), chains.live_clues(decision.public)
    clues = chains.ruling_out(known, reason.ruled_out)
    unproven = reason.card not in decision.public.certain_wolves
    if reason.card and unproven and reason.idea in (Idea.BEST_SUSPECT, Idea.DISARM, Idea.LINE_UP):
        clues += chains.pointing_at(known, reason.card)
    outlook = Phrase("figure.chance", percent=round(100 * chance))
    if action in decision.winning:
        outlook = Phrase("figure.proved", when=decision.winning_turn)
    figures = [*_counts(decision, action), outlook]
    return Hint(action, reason, tuple(dict.fromkeys(clues)), tuple(figures))


def _counts(decision: Decision, action: Action) -> Iterator[Phrase]:
    table, suspects = decision.table, decision.public.suspects

    def pairs(key: str, some: int, **details: object) -> Phrase:
        return Phrase(f"figure.{key}", some=some, count=len(suspects), **details)

    if table.phase is Phase.DRAFT:
        return
    if wolves := decision.wolves:
        if not WhatIf(table, (wolves,)).played(action).winners.get(wolves):
            yield Phrase("figure.deaths", count=deaths_needed(decision.after(action), wolves))
            yield Phrase("figure.pairs_left", count=decision.pairs_left(action))
        return
    if action.verb is Verb.VOTE:
        target, *voters = action.cards
        yield pairs("guilt", decision.guilt[target], card=target)
        yield pairs("blocked", sum(not set(pair).isdisjoint(voters) for pair in suspects))
    elif table.phase is Phase.APPEAL or action in decision.shots:
        target = table.pending_cards[0] if table.pending else action.cards[-1]
        yield pairs("guilt", decision.guilt[target], card=target)
    elif sure := ruled_out(table, suspects, action):
        yield pairs("rules_out", sure)
    else:
        yield Phrase("figure.pairs_left", count=len(suspects))
