"""The arena's reports: a duel, an attack, and a deck's balance and openings."""

from collections.abc import Iterator, Sequence
from statistics import mean, median

from engine import PAIRS, Card, Seat, Verb, standard_deck
from engine.ai.balance import Balance, Sort, first_actions
from engine.ai.selfplay import self_play
from tools.arena.attack import attacker
from tools.arena.matches import MatchSettings, Played, play_deals, score
from tools.arena.players import Agent, player

_BATCH = 100


def duel(settings: MatchSettings, name: str, rival: str) -> Iterator[str]:
    """How one player does against another, with seats swapped on each deal."""
    return _duel(settings, name, player(name), rival)


def attack(settings: MatchSettings, name: str = "hard") -> Iterator[str]:
    """A lower bound on how far a level can be exploited."""
    return _duel(settings, "the attack", attacker, name)


def _duel(settings: MatchSettings, name: str, one: Agent, rival: str) -> Iterator[str]:
    other = player(rival)
    as_alpha, as_investigator = play_deals([(one, other), (other, one)], settings)
    alpha, investigator = score(as_alpha, Seat.ALPHA), score(as_investigator, Seat.INVESTIGATOR)
    yield f"{name} against {rival}"
    yield f"  as Alpha         {alpha}"
    yield f"  as Investigator  {investigator}"
    yield f"  both seats       {alpha + investigator}"
    yield _lengths([game.rounds for game in as_alpha + as_investigator])
    for who, first in (name, Seat.ALPHA), (rival, Seat.INVESTIGATOR):
        if "@" in who:  # It thinks in a process of its own, which is not timed.
            continue
        seconds = _seconds(as_alpha, first) + _seconds(as_investigator, first.opponent)
        yield f"  {who:16} {mean(seconds):.3f} s a decision, at most {max(seconds):.3f} s"


def _lengths(rounds: Sequence[int]) -> str:
    return f"  {'rounds':16} mean {mean(rounds):.1f}, median {median(rounds):g}, most {max(rounds)}"


def _seconds(games: Sequence[Played], seat: Seat) -> list[float]:
    return [seconds for game in games for who, _, seconds in game.decisions if who is seat]


def balance(settings: MatchSettings, name: str = "") -> Iterator[str]:
    """Who wins, and how, in the workshop's test of a deck, or when a player plays itself."""
    counts, player_name = Balance(), name or "hard"
    if name or settings.draft:
        for game in play_deals([(player(player_name),) * 2], settings)[0]:
            actions = [(seat, action) for seat, action, _ in game.decisions]
            counts.count(game.wolves, game.winner, game.rounds, actions, game.kills)
    else:
        deck = settings.deck or standard_deck()
        for done in range(0, settings.games, _BATCH):
            counts += self_play(deck, min(_BATCH, settings.games - done), settings.seed + done)
    yield f"{player_name} against itself"
    yield from balance_lines(counts)


def balance_lines(counts: Balance) -> Iterator[str]:
    yield f"  the Alpha wins   {counts.alpha_score()}"
    yield _lengths(list(counts.rounds.elements()))
    yield f"  a kill tells     {counts.bits_a_kill:.2f} bits"
    yield f"  and rules out    a pair in {counts.telling_kills:.0%} of kills"

    yield f"\n{'uses a game':18} Alpha  Investigator"
    sorts: tuple[Sort, ...] = (*Card, Verb.MOVE, Verb.PIPE, Verb.VETO, Verb.OVERRULE)
    for sort in sorts:
        alpha, investigator = (counts.uses_a_game(sort, seat) for seat in Seat)
        yield f"  {_name(sort):16} {alpha:5.2f}  {investigator:5.2f}"

    yield "\nthe Alpha's first omen"
    for card, count in counts.first_omens.most_common():
        yield f"  {card:16} {count / counts.games:5.1%}"

    for title, groups in ("one wolf", [(card,) for card in Card]), ("pair of wolves", PAIRS):
        yield f"\nthe Alpha's wins by {title}"
        scores = {" ".join(cards): counts.alpha_score(*cards) for cards in groups}
        for cards, wins in sorted(scores.items(), key=lambda item: -item[1].rate):
            if wins.finished:
                yield f"  {cards:18} {wins}"


def openings(settings: MatchSettings) -> Iterator[str]:
    """The Alpha's wins when hard plays itself, with each first action forced in turn."""
    deck, counts = settings.deck or standard_deck(), Balance()
    for done in range(0, settings.games, _BATCH):
        counts += self_play(deck, 0, settings.seed + done, min(_BATCH, settings.games - done))
    yield "the Alpha's wins by its first action"
    for sort in sorted(first_actions(deck), key=lambda sort: -counts.opening_score(sort).rate):
        yield f"  {_name(sort):16} {counts.opening_score(sort)}"


def _name(sort: Sort) -> str:
    return f"use {sort}" if isinstance(sort, Card) else sort
