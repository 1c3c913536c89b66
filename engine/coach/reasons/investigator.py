"""The Investigator's reasons for an action or a swap: find a wolf, or keep a villager alive."""

from collections.abc import Iterator
from dataclasses import replace

from engine import Action, Card, Phase, Phrase, Seat, Table, Verb
from engine.coach.ideas import Idea, Reason, Strength
from engine.coach.reasons import votes
from engine.coach.reasons.decision import Decision, pairs_holding, pairs_without
from engine.rules.effects import carry_out
from engine.rules.forecast import lost_tonight, ruled_out
from engine.rules.outlook import deaths_needed, shots
from engine.rules.questions import question_of

# A kill that more suspects could have made says too little to be called a trap.
_MOST_TRAPPED = 3


def reasons(decision: Decision, action: Action) -> Iterator[Reason]:
    if action.verb not in (Verb.MOVE, Verb.USE, Verb.PIPE):
        return
    before, after = decision.table, decision.after(action)
    if after.phase is Phase.ANSWER:
        yield from _question(decision, action)
    elif action in decision.shots:
        yield from _shot(decision, action.cards[-1])
    elif after.board != before.board:
        yield from _swap(decision, after)
    elif after.omens != before.omens:
        yield from _omen_shifted(decision, after)
    elif revived := before.dead - after.dead:
        yield from _revival(decision, after, *revived)
    else:
        yield from _shield(decision, action, after)


def averts_loss(decision: Decision, action: Action) -> bool:
    """Whether the Alpha might win tonight as the cards lie, and cannot after this move."""
    if decision.wolves or action.verb not in (Verb.MOVE, Verb.USE) or not decision.lost_tonight:
        return False
    # The first event is the deed itself, before the turn is handed over.
    done = carry_out(decision.table, action).events[0].table
    # A marker that has yet to be moved may free a card for the Alpha.
    if decision.after(action).phase is Phase.SERVE:
        done = replace(done, rests=frozenset())
    elif action.verb is Verb.USE and not done.markers_in_hand(Seat.INVESTIGATOR):
        done = replace(done, rests=frozenset(r for r in done.rests if r.owner is Seat.ALPHA))
    return not lost_tonight(replace(decision.public, table=done))


def _question(decision: Decision, action: Action) -> Iterator[Reason]:
    table, suspects = decision.table, decision.public.suspects
    if not (sure := ruled_out(table, suspects, action)):
        return
    question = question_of(table, action)
    asked = question.asked
    strength = Strength.GOOD if sure == decision.best_question else Strength.SLIGHT
    covered = tuple(card for card in table.living if card in question.covered - {asked})
    group = tuple(card for card in covered if decision.guilt[card])
    cleared = pairs_holding(card for card in (asked, *covered) if not decision.guilt[card])
    case = "unproven" if decision.guilt[asked] else "innocent"
    topic = table.deck.abilities[action.cards[0]].topic
    who = Phrase(f"covered.{topic}", card=action.cards[-1], count=len(group))
    yield Reason(Idea.QUESTION, case, strength, asked, group, None, who, cleared)


def _shot(decision: Decision, target: Card) -> Iterator[Reason]:
    yield from votes.against(decision, target, "shot")
    if decision.marked(decision.table) == [target]:
        yield Reason(Idea.PROTECT, "shot", Strength.SLIGHT, target)


def _in_danger(decision: Decision) -> list[Card]:
    """The bearers of an omen who may be innocent."""
    return [c for c in decision.marked(decision.table) if c not in decision.public.certain_wolves]


def _swap(decision: Decision, after: Table) -> Iterator[Reason]:
    before, victims = decision.table, _in_danger(decision)
    if after.phase is Phase.VOTE:
        for user, target in (shot.cards for shot in shots(after) if shot not in shots(before)):
            if target in decision.public.certain_wolves:
                proof = pairs_without(target)
                yield Reason(Idea.LINE_UP, "wolf", Strength.DECISIVE, target, (), user, None, proof)
            elif decision.most_suspect(target):
                yield Reason(Idea.LINE_UP, "suspect", Strength.GOOD, target, other=user)
    pipe = "_pipe" if after.pipe is Seat.ALPHA else ""
    for victim in victims:
        was, now = (decision.suspects_reaching(table, victim) for table in (before, after))
        others = (card for card in after.living if after.reaches(card, victim))
        cleared = pairs_holding(card for card in others if not decision.guilt[card])
        strength = Strength.GOOD if len(victims) == 1 else Strength.SLIGHT
        if was and not now:
            yield Reason(Idea.OUT_OF_REACH, f"safe{pipe}", strength, victim, ruled_out=cleared)
        elif 0 < len(now) < len(was) and len(now) <= _MOST_TRAPPED:
            yield Reason(Idea.TRAP, f"few{pipe}", strength, victim, now, ruled_out=cleared)
        elif gone := tuple(c for c in was if c not in now and decision.most_suspect(c)):
            yield Reason(Idea.OUT_OF_REACH, "suspect", Strength.SLIGHT, victim, gone)
    for card in filter(decision.most_suspect, decision.lasting(after)):
        if _targets(after, card) < _targets(before, card):
            if card in decision.public.certain_wolves:
                proof = pairs_without(card)
                yield Reason(Idea.DISARM, "wolf", Strength.SLIGHT, card, ruled_out=proof)
            else:
                yield Reason(Idea.DISARM, "suspect", Strength.SLIGHT, card)


def _targets(table: Table, attacker: Card) -> int:
    return sum(table.reaches(attacker, card) for card in table.living)


def _omen_shifted(decision: Decision, after: Table) -> Iterator[Reason]:
    for spared in (card for card in _in_danger(decision) if card not in after.omens):
        (bearer,) = after.omens
        others = (card for card in after.living if after.reaches(card, bearer))
        if bearer in decision.public.certain_wolves:
            proof = pairs_without(bearer)
            yield Reason(Idea.PROTECT, "onto_wolf", Strength.GOOD, spared, (), bearer, None, proof)
        elif not decision.suspects_reaching(after, bearer):
            cleared = pairs_holding(card for card in others if not decision.guilt[card])
            yield Reason(Idea.PROTECT, "far", Strength.GOOD, spared, (), bearer, None, cleared)
        elif decision.guilt[bearer] > decision.guilt[spared]:
            yield Reason(Idea.PROTECT, "onto_suspect", Strength.GOOD, spared, other=bearer)
        elif len(now := decision.suspects_reaching(after, bearer)) <= _MOST_TRAPPED:
            cleared = pairs_holding(card for card in others if not decision.guilt[card])
            yield Reason(Idea.TRAP, "shifted", Strength.SLIGHT, spared, now, bearer, None, cleared)


def _revival(decision: Decision, after: Table, ghost: Card) -> Iterator[Reason]:
    if ghost not in decision.lasting(after):
        return
    before = decision.table
    pairs = [pair for pair in decision.public.suspects if ghost not in pair]
    cleared = frozenset() if decision.guilt[ghost] else pairs_holding([ghost])
    if pairs and all(deaths_needed(after, each) > deaths_needed(before, each) for each in pairs):
        case = "ghost_if_innocent" if decision.guilt[ghost] else "ghost"
        yield Reason(Idea.BUY_TIME, case, Strength.GOOD, ghost, ruled_out=cleared)
    elif cleared:
        yield Reason(Idea.BUY_TIME, "voter", Strength.SLIGHT, ghost, ruled_out=cleared)


def _shield(decision: Decision, action: Action, after: Table) -> Iterator[Reason]:
    card, before = action.cards[-1], decision.table
    if not (action in decision.shields and card in decision.lasting(after)):
        return
    if card in _in_danger(decision):
        threatened = after.pipe is Seat.ALPHA or decision.suspects_reaching(before, card)
        yield Reason(Idea.PROTECT, "shield", Strength.GOOD if threatened else Strength.SLIGHT, card)
    elif not decision.guilt[card]:
        # The Alpha may put the omen on anybody, and shoot in the same night.
        marked = replace(before, omens=frozenset({card}))
        for user, target in (shot.cards for shot in shots(marked)):
            if target is card and user is not action.cards[0]:
                cleared = pairs_holding([card])
                yield Reason(
                    Idea.BUY_TIME, "shield", Strength.SLIGHT, card, (), user, None, cleared
                )
