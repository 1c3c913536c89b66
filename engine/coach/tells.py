"""Which of the Alpha's moves gave the wolves away to an AI that reads behaviour."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from engine import Action, Card, Pair, Phrase, PublicGame, Seat, Verb
from engine.ai import Level
from engine.ai.judge import beliefs
from engine.coach.results import Tell

# The least rise in the suspicion of a wolf, as a probability, that is worth a word.
_SMALLEST_RISE = 0.1
_MOST_TELLS = 3
# The other levels only cross out pairs.
_READERS = (Level.HARD, Level.EXPERT)


def tells(history: Sequence[PublicGame], wolves: Pair, level: Level) -> tuple[Tell, ...]:
    """The moves that raised the suspicion of a wolf most, beyond what their clues explain."""
    if level not in _READERS:
        return ()
    found = sorted(_rises(history, wolves), key=lambda tell: tell.by_logic - tell.by_habit)
    return tuple(sorted(found[:_MOST_TELLS], key=lambda tell: tell.number))


def _rises(history: Sequence[PublicGame], wolves: Pair) -> Iterator[Tell]:
    for before, after in pairwise(history):
        if after.outcome or after.action is None or before.table.to_move is not Seat.ALPHA:
            continue
        prior, posterior = beliefs(before), beliefs(after)
        # What the AI would believe if it only crossed out the pairs that the move rules out.
        crossed_out = {pair: prior[pair] for pair in after.suspects}
        wolf = max(wolves, key=lambda w: _share(posterior, w) - _share(crossed_out, w))
        by_logic, by_habit = _share(crossed_out, wolf), _share(posterior, wolf)
        if by_habit - by_logic >= _SMALLEST_RISE:
            link = _link(before, after, after.action, wolf)
            yield Tell(after.number, after.action, wolf, by_logic, by_habit, link)


def _share(weights: Mapping[Pair, float], card: Card) -> float:
    return sum(weight for pair, weight in weights.items() if card in pair) / sum(weights.values())


def _link(before: PublicGame, after: PublicGame, action: Action, wolf: Card) -> Phrase:
    was, now = before.table, after.table
    marked = [card for card in now.living if card in now.omens]
    reached = [card for card in marked if now.reaches(wolf, card)]
    if gained := [card for card in reached if card not in was.omens or not was.reaches(wolf, card)]:
        return Phrase("tell.reach", wolf=wolf, card=gained[0])
    if action.verb is Verb.PEACE and marked and not reached:
        return Phrase("tell.no_reach", wolf=wolf, card=marked[0])
    if action.verb in (Verb.FAIL, Verb.VETO) and was.pending_cards[0] is wolf:
        return Phrase("tell.saved", wolf=wolf)
    if action.verb is Verb.PASS and wolf not in was.pending_cards[1:]:
        return Phrase("tell.no_voter", wolf=wolf)
    if now.shielded(wolf) and not was.shielded(wolf):
        return Phrase("tell.shielded", wolf=wolf)
    if wolf in was.dead - now.dead:
        return Phrase("tell.revived", wolf=wolf)
    return Phrase("tell.suits", wolf=wolf)
