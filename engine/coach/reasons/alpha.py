"""The Alpha's reasons. They speak of the real wolves, and of the innocents who hide them."""

from collections.abc import Iterator
from dataclasses import replace

from engine import Action, Card, Pair, Phase, Seat, Table, Verb
from engine.coach.ideas import Idea, Reason, Strength
from engine.coach.reasons.decision import Decision
from engine.rules.legality import options
from engine.rules.outlook import attackers, deaths_needed, next_night, prey, shots
from engine.rules.questions import pending_question, question_of
from engine.rules.whatif import WhatIf


def reasons(decision: Decision, wolves: Pair, action: Action) -> Iterator[Reason]:
    table = decision.table
    if table.phase is Phase.DRAFT:
        return
    if winner := WhatIf(table, (wolves,)).played(action).winners.get(wolves):
        if winner is Seat.ALPHA:
            yield Reason(Idea.WIN, "now", Strength.DECISIVE)
        return
    if action in decision.opening:
        giver = decision.opening[action]
        if action.verb is Verb.OMEN:
            yield Reason(Idea.OPENING, "omen", Strength.DECISIVE, action.cards[0], other=giver)
        else:
            yield Reason(Idea.OPENING, "pipe", Strength.DECISIVE, giver)
    match table.phase:
        case Phase.KILL:
            yield from _night(decision, wolves, action)
        case Phase.OMEN:
            yield from _omen(decision, wolves, action)
        case Phase.ACTION:
            yield from _action(decision, wolves, action)
        case Phase.VERDICT:
            yield from _verdict(decision, wolves, action)
        case Phase.ANSWER:
            yield from _answer(decision, wolves, action)


def _killer(decision: Decision, table: Table, wolves: Pair, victim: Card) -> Card | None:
    """A wolf who reaches an innocent, and will still be there on the next night."""
    lasting = decision.lasting(table)
    able = (wolf for wolf in wolves if wolf in lasting and table.reaches(wolf, victim))
    return None if victim in wolves else next(able, None)


def _decoys(decision: Decision, table: Table, wolves: Pair, victim: Card) -> tuple[Card, ...]:
    """The innocents, still suspected, who would share the blame for a kill."""
    # A kill that is only being prepared comes after some ghosts have left.
    night = decision.table.turn + (0 if decision.table.phase is Phase.KILL else 2)
    gone = {ghost.card for ghost in table.ghosts if ghost.last_turn < night}
    suspected = (c for c in table.living if decision.guilt[c] and c not in (*wolves, *gone))
    return tuple(card for card in suspected if table.reaches(card, victim))


def _counts(table: Table, wolves: Pair, victim: Card) -> bool:
    """Whether a death brings the Alpha's win nearer."""
    needed = deaths_needed(table, wolves)
    return victim not in wolves and deaths_needed(table.without(victim), wolves) < needed


def _night(decision: Decision, wolves: Pair, action: Action) -> Iterator[Reason]:
    table, victims = decision.table, prey(attackers(decision.table, piping=False), wolves)
    if action.verb is Verb.KILL:
        yield from _kill(decision, wolves, action)
    elif action.verb is Verb.PIPE:
        after = decision.after(action)
        for victim in prey(attackers(after, piping=False), wolves):
            was, now = (_decoys(decision, each, wolves, victim) for each in (table, after))
            if victim not in victims:
                wolf = next(each for each in wolves if after.reaches(each, victim))
                case = "pipe_hidden" if now else "pipe"
                kill = frozenset({Action(Verb.KILL, (victim,))})
                yield Reason(Idea.INTO_REACH, case, Strength.GOOD, victim, now, wolf, then=kill)
            elif len(now) > len(was):
                yield Reason(Idea.COVER, "swap", Strength.SLIGHT, victim, now)
    elif victims:
        victim = victims[0]
        if decision.pairs_left(Action(Verb.KILL, (victim,))) < decision.total:
            blamed = tuple(card for card in table.living if table.reaches(card, victim))
            yield Reason(Idea.LIE_LOW, "clue", Strength.SLIGHT, victim, blamed)
        elif not _counts(table, wolves, victim):
            yield Reason(Idea.LIE_LOW, "useless", Strength.SLIGHT, victim)
    elif prey(attackers(table, piping=True), wolves):
        yield Reason(Idea.LIE_LOW, "keep_pipe", Strength.SLIGHT)
    else:
        yield Reason(Idea.LIE_LOW, "no_prey", Strength.GOOD)


def _kill(decision: Decision, wolves: Pair, kill: Action) -> Iterator[Reason]:
    table, victim = decision.table, kill.cards[0]
    decoys = _decoys(decision, table, wolves, victim)
    if victim in wolves:
        if decoys:
            yield Reason(Idea.BLUFF, "sacrifice", Strength.SLIGHT, victim, decoys)
    elif not _counts(table, wolves, victim):
        yield Reason(Idea.KILL, "voter", Strength.SLIGHT, victim)
    elif decision.pairs_left(kill) == decision.total:
        yield Reason(Idea.KILL, "free", Strength.DECISIVE, victim)
    else:
        yield Reason(Idea.KILL, "hidden" if decoys else "open", Strength.GOOD, victim, decoys)


def _omen(decision: Decision, wolves: Pair, action: Action) -> Iterator[Reason]:
    before, after, card = decision.table, decision.after(action), action.cards[0]
    if card in wolves:
        if card not in decision.public.certain_wolves:
            yield Reason(Idea.BLUFF, "own_wolf", Strength.SLIGHT, card)
        return
    strength = Strength.GOOD if _counts(before, wolves, card) else Strength.SLIGHT
    if after.phase is Phase.ACTION:
        unmarked = shots(replace(after, omens=frozenset()))
        for shot in (s for s in shots(after) if s.cards[-1] is card and s not in unmarked):
            then = frozenset({shot})
            yield Reason(Idea.THREAT, "shot", strength, card, other=shot.cards[0], then=then)
    yield from _marking(decision, wolves, after, card)


def _marking(decision: Decision, wolves: Pair, after: Table, card: Card) -> Iterator[Reason]:
    """For a new omen on an innocent."""
    before, decoys = decision.table, _decoys(decision, after, wolves, card)
    strength = Strength.GOOD if _counts(before, wolves, card) else Strength.SLIGHT
    if card not in decision.lasting(after):
        return
    night = next_night(before, after)
    if wolf := _killer(decision, after, wolves, card):
        yield Reason(Idea.THREAT, "hidden" if decoys else "open", strength, card, decoys, wolf)
    elif any(after.reaches(wolf, card) for wolf in wolves):
        return
    elif night and card in prey(attackers(night, piping=True), wolves):
        yield Reason(Idea.THREAT, "pipe", strength, card)
    else:
        if swaps := _swaps_into_reach(decision, wolves, after, card):
            yield Reason(Idea.THREAT, "swap", Strength.SLIGHT, card, then=swaps)
        if decoys:
            yield Reason(Idea.BLUFF, "omen", Strength.SLIGHT, card, decoys)


def _swaps_into_reach(
    decision: Decision, wolves: Pair, table: Table, victim: Card
) -> frozenset[Action]:
    """The actions that would follow an omen by bringing its bearer into a wolf's reach."""
    if table.phase is not Phase.ACTION or decision.table.phase is not Phase.OMEN:
        return frozenset()
    swaps = (
        action
        for action in options(table)
        if action.verb is Verb.MOVE or table.deck.abilities[action.cards[0]].swaps
    )
    return frozenset(
        swap
        for swap in swaps
        if len(swap.cards) > 1
        and _killer(decision, replace(table, board=table.swapped(*swap.cards[-2:])), wolves, victim)
    )


def _action(decision: Decision, wolves: Pair, action: Action) -> Iterator[Reason]:
    before, after, card = decision.table, decision.after(action), action.cards[-1]
    if action in decision.shots:
        if _counts(before, wolves, card):
            yield Reason(Idea.KILL, "shot", Strength.GOOD, card)
    elif after.phase is Phase.ANSWER:
        question = question_of(before, action)
        if question.allows(wolves, yes=False) and before.deck.abilities[action.cards[0]].bars_vote:
            case = "wolf" if question.asked in wolves else "true"
            yield Reason(Idea.BAR_VOTE, case, Strength.GOOD, question.asked)
    elif action in decision.shields and card in wolves and card in decision.lasting(after):
        strength = Strength.GOOD if decision.most_suspect(card) else Strength.SLIGHT
        yield Reason(Idea.SAVE_WOLF, "shield", strength, card)
    for ghost in before.dead - after.dead:
        if ghost in wolves and ghost in decision.lasting(after):
            yield Reason(Idea.SAVE_WOLF, "revive", Strength.GOOD, ghost)
    for victim in decision.marked(after):
        if wolf := _killer(decision, after, wolves, victim):
            yield from _new_threat(decision, wolves, after, victim, wolf)
        elif victim not in before.omens and victim not in wolves:
            yield from _marking(decision, wolves, after, victim)
    for user, target in (shot.cards for shot in decision.shots):
        if target in wolves and after.board != before.board and not after.reaches(user, target):
            yield from _dodge(after, user, target)


def _dodge(after: Table, user: Card, wolf: Card) -> Iterator[Reason]:
    if all(shot.cards[-1] is not wolf for shot in shots(after)):
        yield Reason(Idea.SAVE_WOLF, "dodge", Strength.GOOD, wolf, other=user)


def _new_threat(
    decision: Decision, wolves: Pair, after: Table, victim: Card, wolf: Card
) -> Iterator[Reason]:
    before = decision.table
    if victim not in before.omens:
        both = sum(bool(_killer(decision, after, wolves, c)) for c in decision.marked(after)) > 1
        yield Reason(Idea.THREAT, "second" if both else "moved", Strength.GOOD, victim, other=wolf)
    elif after.board == before.board:
        return
    elif not _killer(decision, before, wolves, victim):
        yield Reason(Idea.INTO_REACH, "swap", Strength.GOOD, victim, other=wolf)
    elif len(now := _decoys(decision, after, wolves, victim)) > len(
        _decoys(decision, before, wolves, victim)
    ):
        yield Reason(Idea.COVER, "swap", Strength.SLIGHT, victim, now)


def _verdict(decision: Decision, wolves: Pair, action: Action) -> Iterator[Reason]:
    table = decision.table
    target = table.pending_cards[0]
    if len(decision.legal) == 1:
        return
    saves = target in wolves and not table.shielded(target)
    could_fail = Action(Verb.FAIL) in decision.legal
    tells = could_fail and decision.pairs_left(Action(Verb.FAIL)) < decision.total
    if action.verb is Verb.PASS:
        if table.shielded(target):
            yield Reason(Idea.PASS_TO_HIDE, "shielded", Strength.GOOD, target)
        elif _counts(table, wolves, target):
            yield Reason(Idea.PASS_TO_HIDE, "hides" if tells else "helps", Strength.GOOD, target)
        elif tells:
            case = "give_up" if saves else "spare"
            yield Reason(Idea.PASS_TO_HIDE, case, Strength.SLIGHT, target)
        elif not could_fail:
            yield Reason(Idea.PASS_TO_HIDE, "keep_badge", Strength.SLIGHT, target)
    elif action.verb is Verb.VETO and saves:
        yield Reason(Idea.SAVE_WOLF, "veto", Strength.GOOD, target)
    elif saves and decision.after(action).phase is Phase.APPEAL:
        yield Reason(Idea.SAVE_WOLF, "costs_badge", Strength.GOOD, target)
    elif saves:
        yield Reason(Idea.SAVE_WOLF, "block", Strength.GOOD, target)
    elif target in wolves or table.shielded(target):
        return
    elif table.deck.abilities[target].kills:
        yield Reason(Idea.BLUFF, "keep_shooter", Strength.SLIGHT, target)
    elif target in decision.marked(table) and _killer(decision, table, wolves, target):
        yield Reason(Idea.BLUFF, "keep_victim", Strength.SLIGHT, target)
    elif decision.guilt[target]:
        yield Reason(Idea.BLUFF, "frame", Strength.SLIGHT, target)


def _answer(decision: Decision, wolves: Pair, action: Action) -> Iterator[Reason]:
    question, yes = pending_question(decision.table), action.verb is Verb.YES
    asked, table = question.asked, decision.table
    if asked not in wolves:
        return
    if decision.after(action).vote_barred and table.whose_turn is Seat.ALPHA:
        yield Reason(Idea.BAR_VOTE, "answer", Strength.GOOD, asked)
    covered = tuple(card for card in table.living if card in question.covered - {asked})
    mine, other = (
        decision.pairs_left(Action(verb)) for verb in (action.verb, Verb.NO if yes else Verb.YES)
    )
    strength = Strength.GOOD if mine >= other else Strength.SLIGHT
    if question.truth(wolves) is yes:
        yield Reason(Idea.ANSWER, "wider" if mine > other else "truth", strength, asked)
    elif yes and covered:
        yield Reason(Idea.ANSWER, "frame", strength, asked, covered)
    elif partner := next((card for card in covered if card in wolves), None):
        yield Reason(Idea.ANSWER, "clear", strength, asked, other=partner)
    elif mine > other:
        yield Reason(Idea.ANSWER, "wider", strength, asked)
