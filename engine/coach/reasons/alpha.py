"""What the Alpha can count: what the true pair gains, and how many false ones stay to hide it."""

from dataclasses import replace

from engine import Action, Pair, Phase, PublicGame, Seat, Table, Verb
from engine.coach.facts import Counts, Measure
from engine.coach.sequel import (
    Sequel,
    attackers,
    deaths_needed,
    markers_known,
    next_night,
    prey,
    ruled_out,
    sequels,
    shots,
)
from engine.rules.effects import carry_out
from engine.rules.legality import options


def counts(public: PublicGame, wolves: Pair, sequel: Sequel) -> Counts:
    before, table, action = public.table, sequel.table, sequel.steps[0]
    winner = sequel.winner(wolves)
    found: Counts = {Measure.WON: winner is Seat.ALPHA, Measure.LOST: winner is Seat.INVESTIGATOR}
    if winner:
        return found
    if before.phase is Phase.KILL:
        piped = action.verb is Verb.PIPE
        victims = prey(attackers(table, piping=False), wolves) if piped else action.cards
        found[Measure.KILL_TONIGHT] = any(card not in wolves for card in victims)
        if piped:
            return found
    found[Measure.PAIRS_LEFT] = len(sequel.position(public).suspects)
    if before.phase is Phase.VERDICT:
        found[Measure.COSTS_BADGE] = table.phase is Phase.APPEAL
        if table.phase is Phase.APPEAL:
            # The vote may yet be overruled, so nobody is known to live.
            del found[Measure.LOST]
            return found
    found[Measure.DEATHS_NEEDED] = deaths_needed(table, wolves)
    found[Measure.WOLVES_ALIVE] = sum(wolf in table.living for wolf in wolves)
    if before.phase is Phase.OMEN and table.phase is Phase.ACTION:
        found[Measure.SHOT_TONIGHT] = any(card not in wolves for card in shots(table))
    if before.whose_turn is Seat.ALPHA and table.turn > before.turn:
        found[Measure.BARS_VOTE] = table.vote_barred
        found[Measure.SHIELDS_WOLF] = any(map(table.shielded, wolves))
    if before.phase is not Phase.KILL and (night := next_night(before, table)):
        found |= _omen(night, public.suspects, wolves)
    return found


def _omen(night: Table, suspects: tuple[Pair, ...], wolves: Pair) -> Counts:
    attacks, needed = attackers(night, piping=False), deaths_needed(night, wolves)
    return {
        Measure.THREAT: _threatens(night, wolves),
        Measure.OMEN_IN_REACH: bool(prey(attacks, wolves)),
        Measure.OMEN_FEARED: sum(bool(prey(attacks, others)) for others in suspects),
        Measure.OMEN_COUNTS: any(deaths_needed(night.without(v), wolves) < needed for v in attacks),
    }


def _threatens(night: Table, wolves: Pair) -> bool:
    return bool(prey(attackers(night, piping=True, among=wolves), wolves))


def replies(public: PublicGame, wolves: Pair, sequel: Sequel) -> Counts:
    """What the Investigator's next action could do. It takes too long to count for every move."""
    table, found = sequel.table, Counts()
    if table.phase is Phase.ACTION and public.table.phase is Phase.OMEN and not table.ghosts:
        # The Alpha has an action to come, so these are the ways out as the cards now lie.
        day = replace(table, turn=table.turn + 1, shields=())
    elif markers_known(public.table, sequel) and not sequel.winner(wolves):
        day = replace(table, phase=Phase.ACTION)
        suspects = sequel.position(public).suspects
        found[Measure.WOLF_EXPOSED] = any(card in wolves for card in shots(day))
        found[Measure.BEST_QUESTION] = max(ruled_out(day, suspects, each) for each in options(day))
    else:
        return found
    night = next_night(day, day)
    if night and _threatens(night, wolves):
        nights = (sequels(day, action)[0] for action in options(day))
        found[Measure.ESCAPES] = sum(
            each.winner(wolves) is not Seat.ALPHA
            and (each.winner(wolves) is not None or not _threatens(each.table, wolves))
            for each in nights
        )
    return found


def placing(table: Table, wolves: Pair, action: Action) -> Counts:
    """In the draft, only a wolf's reach is plainly worth something."""
    if table.drawn is None or table.drawn not in wolves:
        return {}
    return {Measure.WOLF_REACH: len(carry_out(table, action).table.reach(table.drawn))}
