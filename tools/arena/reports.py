"""The two reports that only count games: a duel, and the balance of a deck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean, median

from engine import PAIRS, Action, Card, Seat, Verb
from tools.arena.matches import Played, Score, Terms, play_deals
from tools.arena.players import player

_OPENINGS_SHOWN = 8


def duel(name: str, rival: str, terms: Terms) -> Iterator[str]:
    """How one player does against another, with seats swapped on each deal."""
    one, other = player(name), player(rival)
    as_alpha, as_investigator = play_deals([(one, other), (other, one)], terms)
    alpha, investigator = (
        Score.of(as_alpha, Seat.ALPHA),
        Score.of(as_investigator, Seat.INVESTIGATOR),
    )
    yield f"{name} against {rival}"
    yield f"  as Alpha         {alpha}"
    yield f"  as Investigator  {investigator}"
    yield f"  both seats       {alpha + investigator}"
    yield _lengths(as_alpha + as_investigator)
    for who, first in (name, Seat.ALPHA), (rival, Seat.INVESTIGATOR):
        seconds = _seconds(as_alpha, first) + _seconds(as_investigator, first.opponent)
        yield f"  {who:16} {mean(seconds):.3f} s a decision, at most {max(seconds):.3f} s"


def _lengths(games: Sequence[Played]) -> str:
    rounds = [game.rounds for game in games]
    return f"  {'rounds':16} mean {mean(rounds):.1f}, median {median(rounds):g}, most {max(rounds)}"


def _seconds(games: Sequence[Played], seat: Seat) -> list[float]:
    return [seconds for game in games for who, _, seconds in game.decisions if who is seat]


def balance(terms: Terms) -> Iterator[str]:
    """Who wins when hard plays itself, and how."""
    (games,) = play_deals([(player("hard"), player("hard"))], terms)
    yield "hard against itself"
    yield f"  the Alpha wins   {Score.of(games, Seat.ALPHA)}"
    yield _lengths(games)

    yield f"\n{'uses a game':18} Alpha  Investigator"
    uses = Counter((seat, _sort(action)) for game in games for seat, action, _ in game.decisions)
    for sort in *(f"use {card}" for card in Card), Verb.MOVE, Verb.PIPE, Verb.VETO, Verb.OVERRULE:
        alpha, investigator = (uses[seat, sort] / len(games) for seat in Seat)
        yield f"  {sort:16} {alpha:5.2f}  {investigator:5.2f}"

    for title, verbs in ("omen", (Verb.OMEN,)), ("action", (Verb.MOVE, Verb.USE)):
        yield f"\nthe Alpha's first {title}"
        firsts = Counter(
            _sort(next(action for _, action, _ in game.decisions if action.verb in verbs))
            for game in games
        )
        for sort, count in firsts.most_common(_OPENINGS_SHOWN):
            yield f"  {sort:16} {count / len(games):5.1%}"

    for title, groups in ("one wolf", [(card,) for card in Card]), ("pair of wolves", PAIRS):
        yield f"\nthe Alpha's wins by {title}"
        scores = {
            " ".join(cards): Score.of([g for g in games if set(cards) <= set(g.wolves)], Seat.ALPHA)
            for cards in groups
        }
        for cards, score in sorted(scores.items(), key=lambda item: -item[1].rate):
            if score.finished:
                yield f"  {cards:18} {score}"


def _sort(action: Action) -> str:
    named = action.cards[:1] if action.verb in (Verb.USE, Verb.OMEN) else ()
    return " ".join((action.verb, *named))
