"""Reasons that both seats have: a proved win, the tokens, the rest markers and the draft."""

from collections.abc import Iterator
from dataclasses import replace

from engine import Action, Card, Colour, Phase, Phrase, Seat, Table, Verb
from engine.coach.ideas import Idea, Reason, Strength
from engine.coach.reasons.decision import Decision
from engine.rules.abilities import Effect
from engine.rules.legality import options
from engine.rules.outlook import deaths_needed
from engine.rules.secret import must_die

# The abilities that are worth keeping from each seat, the most dangerous first.
_FEARED = {
    Seat.ALPHA: (
        Effect.KILL,
        Effect.PIPE,
        Effect.BADGE,
        Effect.OMEN,
        Effect.SHIELD,
        Effect.REVIVE,
        Effect.ASK,
    ),
    Seat.INVESTIGATOR: (
        Effect.ASK,
        Effect.SHIELD,
        Effect.PIPE,
        Effect.BADGE,
        Effect.KILL,
        Effect.OMEN,
        Effect.REVIVE,
    ),
}
# So many from the head of each list are a good reason by themselves.
_MOST_FEARED = 2


def reasons(decision: Decision, action: Action) -> Iterator[Reason]:
    if action.verb is Verb.PLACE:
        yield from _placing(decision, action)
        return
    if len(decision.legal) == 1:
        yield Reason(Idea.ONLY_MOVE, _why_forced(decision), Strength.DECISIVE)
    elif action in decision.winning:
        yield _forced_win(decision)
    if action.verb is Verb.USE:
        yield from _tokens(decision, action)
    yield from _resting(decision, action)


def _forced_win(decision: Decision) -> Reason:
    table, wolves, when = decision.table, decision.wolves, decision.winning_turn
    if wolves:
        for last in (must_die(table, wolves, colour) for colour in Colour):
            if len(last) == deaths_needed(table, wolves):
                return Reason(Idea.WIN, "last", Strength.DECISIVE, cards=tuple(last), clause=when)
    return Reason(Idea.WIN, "forced", Strength.DECISIVE, clause=when)


def _why_forced(decision: Decision) -> str:
    phase = decision.table.phase
    return phase if phase in (Phase.KILL, Phase.VOTE, Phase.VERDICT, Phase.ANSWER) else "other"


def _tokens(decision: Decision, action: Action) -> Iterator[Reason]:
    before, after, seat = decision.table, decision.after(action), decision.seat
    giver = action.cards[0]
    if after.pipe is seat and before.pipe is not seat:
        yield Reason(Idea.PIPE, f"{seat}{'_back' if before.pipe else ''}", Strength.GOOD, giver)
    if after.badge is seat and before.badge is not seat:
        power = Phrase(f"badge_power.{'quorum' if after.quorum else 'veto'}.{seat}")
        case = "back" if before.badge else "take"
        yield Reason(Idea.BADGE, case, Strength.GOOD, giver, clause=power)


def _resting(decision: Decision, action: Action) -> Iterator[Reason]:
    table, seat = decision.table, decision.seat
    own = sorted(rest.card for rest in table.rests if rest.owner is seat)
    match action.verb:
        case Verb.USE:
            yield from _kept_from_opponent(decision, action, action.cards[0], "use")
            if (after := decision.after(action)).phase is Phase.SERVE:
                yield from _marker_to_come(decision, action, after)
        case Verb.SERVE if action.cards[0] is not action.cards[1]:
            if _stays(table, action):
                yield from _kept_from_opponent(decision, action, action.cards[1], "put")
            if _fear(table, seat, action.cards[0]):
                yield Reason(Idea.REST, "release", Strength.SLIGHT, action.cards[0])
        case Verb.SERVE if _stays(table, action):
            yield from _kept_from_opponent(decision, action, action.cards[0], "keep")
        case Verb.LIFT:
            freed = action.cards[0]
            if freed in table.dead:
                yield Reason(Idea.REST, "dead", Strength.GOOD, freed)
                return
            for card in own:
                if _fear(table, seat.opponent, card) > _fear(table, seat.opponent, freed):
                    yield from _kept_from_opponent(decision, action, card, "keep")
            yield Reason(Idea.REST, "free", Strength.SLIGHT, freed)


def _stays(table: Table, serve: Action) -> bool:
    """Whether a marker can stay where it is put: a player's only one goes on to the card used."""
    return table.deck.rules.markers > 1 or table.rest_on(serve.cards[0]) is not table.whose_turn


def _marker_to_come(decision: Decision, use: Action, after: Table) -> Iterator[Reason]:
    serves = [s for s in options(after) if _stays(after, s) and not after.rest_on(s.cards[1])]
    targets = sorted({serve.cards[1] for serve in serves})
    for card in sorted(targets, key=lambda card: -_fear(after, decision.seat.opponent, card)):
        then = frozenset(serve for serve in serves if serve.cards[1] is card)
        for reason in _kept_from_opponent(decision, use, card, "next"):
            yield replace(reason, strength=Strength.SLIGHT, then=then)


def _fear(table: Table, user: Seat, card: Card) -> int:
    """How much a seat could do with a card's ability: 0 for nothing worth a rest marker."""
    ability, feared = table.deck.abilities[card], _FEARED[user]
    effect = ability.effect
    idle = {
        Effect.PIPE: table.pipe is user,
        Effect.BADGE: table.badge is user,
        Effect.REVIVE: not table.dead,
        # All that a question can do for the Alpha is to bar the vote.
        Effect.ASK: user is Seat.ALPHA and not ability.bars_vote,
    }
    if card in table.dead or effect not in feared or idle.get(effect):
        return 0
    return len(feared) - feared.index(effect)


def _kept_from_opponent(
    decision: Decision, action: Action, card: Card, case: str
) -> Iterator[Reason]:
    after, opponent = decision.after(action), decision.seat.opponent
    if fear := _fear(after, opponent, card):
        good = case != "use" or fear > len(_FEARED[opponent]) - _MOST_FEARED
        clause = Phrase(f"denied.{after.deck.abilities[card].effect}", seat=opponent, card=card)
        strength = Strength.GOOD if good else Strength.SLIGHT
        yield Reason(Idea.REST, case, strength, card, clause=clause)


def _placing(decision: Decision, action: Action) -> Iterator[Reason]:
    if (card := decision.table.drawn) is None:
        return
    if len(decision.legal) == 1:
        yield Reason(Idea.ONLY_MOVE, "other", Strength.DECISIVE)
    reaches = {each: len(decision.after(each).reach(card)) for each in decision.legal}
    least, most = min(reaches.values()), max(reaches.values())
    if least == most:
        return
    if decision.wolves and reaches[action] == most:
        yield Reason(
            Idea.PLACE, "wolf" if card in decision.wolves else "decoy", Strength.GOOD, card
        )
    elif not decision.wolves and reaches[action] == least:
        yield Reason(Idea.PLACE, "narrow", Strength.GOOD, card)
