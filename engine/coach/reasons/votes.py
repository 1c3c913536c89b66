"""The Investigator's reasons to call a vote, to call none, or to force one through."""

from collections.abc import Iterator

from engine import Action, Card, Pair, Phrase, Seat, Verb
from engine.coach.ideas import Idea, Reason, Strength
from engine.coach.reasons.decision import Decision, pairs_holding, pairs_without
from engine.rules.outlook import shots
from engine.rules.secret import outcome


def reasons(decision: Decision, action: Action) -> Iterator[Reason]:
    match action.verb:
        case Verb.VOTE:
            yield from _vote(decision, action)
        case Verb.NOVOTE:
            yield from _no_vote(decision, action)
        case Verb.OVERRULE:
            yield from against(decision, decision.table.pending_cards[0], "overrule")
        case Verb.ACCEPT:
            target = decision.table.pending_cards[0]
            if not decision.guilt[target]:
                cleared = pairs_holding([target])
                yield Reason(Idea.HOLD_BACK, "innocent", Strength.GOOD, target, ruled_out=cleared)
            elif target not in decision.public.certain_wolves:
                yield Reason(Idea.HOLD_BACK, "unproven", Strength.SLIGHT, target)


def against(decision: Decision, target: Card, means: str) -> Iterator[Reason]:
    """For a killing that the Alpha cannot block. `means` is the key of its clause."""
    if not decision.table.shielded(target):
        yield from _accusation(decision, target, Phrase(f"means.{means}"), certain=True)


def _accusation(
    decision: Decision,
    target: Card,
    clause: Phrase,
    voters: tuple[Card, ...] = (),
    cleared: frozenset[Pair] = frozenset(),
    *,
    certain: bool,
) -> Iterator[Reason]:
    """`certain` is whether the target is sure to die if a wolf."""
    if target in decision.public.certain_wolves:
        strength = Strength.DECISIVE if certain else Strength.GOOD
        shown = cleared | pairs_without(target)
        yield Reason(Idea.CATCH_WOLF, "proven", strength, target, voters, None, clause, shown)
    elif decision.most_suspect(target):
        likely = 2 * decision.guilt[target] >= len(decision.public.suspects)
        strength = Strength.GOOD if certain or likely else Strength.SLIGHT
        rivals = [c for c in decision.table.living if c is not target and decision.most_suspect(c)]
        case = "tied" if rivals else "most"
        yield Reason(Idea.BEST_SUSPECT, case, strength, target, voters, None, clause, cleared)
    elif certain and decision.guilt[target]:
        yield Reason(
            Idea.BEST_SUSPECT, "possible", Strength.SLIGHT, target, voters, None, clause, cleared
        )


def _vote(decision: Decision, vote: Action) -> Iterator[Reason]:
    table, target, voters = decision.table, vote.cards[0], vote.cards[1:]
    means, cleared = _means(decision, vote)
    clause = Phrase(f"means.{means}", card=target, count=len(voters))
    telling = means in ("test", "test_or_veto")

    def test(case: str, strength: Strength) -> Reason:
        return Reason(Idea.TEST_VOTE, case, strength, target, voters, None, clause, cleared)

    if table.shielded(target):
        if telling:
            yield test("shielded", Strength.GOOD)
        return
    certain = means in ("innocent", "no_partner", "badge")
    yield from _accusation(decision, target, clause, voters, cleared, certain=certain)
    if decision.marked(table) == [target] and decision.suspects_reaching(table, target):
        yield test("marked", Strength.GOOD if telling else Strength.SLIGHT)
    if decision.guilt[target] and telling:
        unknown = len({decision.guilt[card] for card in table.living}) == 1
        yield test("no_lead", Strength.GOOD) if unknown else test("suspect", Strength.SLIGHT)
    elif decision.guilt[target]:
        yield Reason(
            Idea.BEST_SUSPECT, "possible", Strength.SLIGHT, target, voters, None, clause, cleared
        )


def _means(decision: Decision, vote: Action) -> tuple[str, frozenset[Pair]]:
    """What these voters are good for, and the pairs that must be ruled out for that to hold."""
    suspects, target, voters = set(decision.public.suspects), vote.cards[0], vote.cards[1:]
    # A Badge that only changes the number of voters has gone back by now.
    holder = decision.after(vote).badge
    blocking = pairs_holding(voters)
    partners = blocking & pairs_holding([target])
    if suspects.isdisjoint(blocking):
        return "innocent_veto" if holder is Seat.ALPHA else "innocent", blocking
    if decision.guilt[target] and suspects.isdisjoint(partners):
        return "veto" if holder is Seat.ALPHA else "no_partner", partners
    if holder is Seat.INVESTIGATOR and decision.most_suspect(target):
        return "badge", frozenset()
    informative = suspects & blocking and suspects - blocking
    test = "test_or_veto" if holder is Seat.ALPHA else "test"
    return test if informative else "free", frozenset()


def _no_vote(decision: Decision, action: Action) -> Iterator[Reason]:
    table, suspects = decision.table, decision.public.suspects
    for shot in shots(decision.after(action)):
        (user, target), then = shot.cards, frozenset({shot})
        if target in decision.public.certain_wolves:
            proof = pairs_without(target)
            yield Reason(
                Idea.CATCH_WOLF, "shot", Strength.GOOD, target, (), user, None, proof, then
            )
        elif decision.most_suspect(target):
            yield Reason(Idea.BEST_SUSPECT, "shot", Strength.GOOD, target, other=user, then=then)

    def may_lose(card: Card) -> bool:
        endings = (outcome(table.without(card), wolves) for wolves in suspects)
        return any(ending and ending.winner is Seat.ALPHA for ending in endings)

    if any(card in table.living for card in decision.public.certain_wolves):
        return
    if any(map(may_lose, table.living)):
        yield Reason(Idea.HOLD_BACK, "fatal", Strength.GOOD)
    else:
        yield Reason(Idea.HOLD_BACK, "no_proof", Strength.SLIGHT)
