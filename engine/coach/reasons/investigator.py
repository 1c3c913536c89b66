"""What the Investigator can count about a move, over the pairs still possible."""

from engine import Action, Pair, Phase, PublicGame, Seat, Table, Verb
from engine.coach.facts import Counts, Measure
from engine.coach.sequel import (
    Sequel,
    attackers,
    deaths_needed,
    next_night,
    prey,
    ruled_out,
    shots,
)
from engine.rules.events import DEATHS, Happening
from engine.rules.secret import outcome


def counts(public: PublicGame, sequel: Sequel) -> Counts:
    table, suspects, action = public.table, public.suspects, sequel.steps[0]
    found = _night(public, sequel)
    if table.phase is Phase.VOTE and action.verb is not Verb.VOTE:
        targets = shots(sequel.table)
        guilt = (sum(card in wolves for wolves in suspects) for card in targets)
        found[Measure.SHOT_AT_WOLF] = max(guilt, default=0)
    # After the Pipe, the vote is still to come.
    if action.verb is not Verb.PIPE:
        found |= _deaths(public, sequel)
        found[Measure.RULES_OUT] = ruled_out(table, suspects, action)
    return found


def _deaths(public: PublicGame, sequel: Sequel) -> Counts:
    table, suspects, action = public.table, public.suspects, sequel.steps[0]
    deaths = [event for event in sequel.events if event.kind in DEATHS]
    aimed = [e.cards[0] for e in deaths if e.kind in (Happening.VOTED_OUT, Happening.SHOT)]
    winners = {wolves: sequel.winner(wolves) for wolves in suspects} if deaths else {}
    found = {
        Measure.WINS: sum(
            winner is Seat.INVESTIGATOR and not _stoppable(table, action, wolves)
            for wolves, winner in winners.items()
        ),
        Measure.LOSES: sum(winner is Seat.ALPHA for winner in winners.values()),
        Measure.AIMS_AT_WOLF: sum(card in wolves for card in aimed for wolves in suspects),
        Measure.HELPS_ALPHA: sum(
            winner is not Seat.INVESTIGATOR
            and deaths_needed(sequel.table, wolves) < deaths_needed(table, wolves)
            for wolves, winner in winners.items()
        ),
    }
    if action.verb is Verb.VOTE:
        found[Measure.CATCHES_WOLF] = caught(public, action) if aimed else 0
    return found


def caught(public: PublicGame, vote: Action) -> int:
    """In how many pairs the target is a wolf and no voter is."""
    target, *voters = vote.cards
    return sum(
        wolves[0] not in voters and wolves[1] not in voters
        for wolves in public.suspects
        if target in wolves
    )


def _stoppable(table: Table, action: Action, wolves: Pair) -> bool:
    """Whether the Alpha can keep a vote from passing."""
    if action.verb is not Verb.VOTE:
        return False
    if table.badge and not table.quorum:
        return table.badge is Seat.ALPHA
    return any(voter in wolves for voter in action.cards[1:])


def _night(public: PublicGame, sequel: Sequel) -> Counts:
    night = next_night(public.table, sequel.table)
    if night is None:
        return {}
    attacks = attackers(night, piping=True)
    after = {victim: night.without(victim) for victim in attacks}
    died = any(event.kind in DEATHS for event in sequel.events)
    kills = wins = 0
    for wolves in public.suspects:
        if (victims := prey(attacks, wolves)) and not (died and sequel.winner(wolves)):
            kills += 1
            wins += any(outcome(after[victim], wolves) for victim in victims)
    return {Measure.NIGHT_KILLS: kills, Measure.NIGHT_WINS: wins}
