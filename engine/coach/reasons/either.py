"""What counts alike in both seats: the tokens, and the abilities kept from the opponent."""

from engine import Card, Seat, Table
from engine.coach.facts import Counts, Measure
from engine.coach.sequel import Sequel, markers_known, shooter
from engine.rules.abilities import Effect


def counts(before: Table, sequel: Sequel, seat: Seat) -> Counts:
    table, holders = sequel.table, {seat: 1, None: 0, seat.opponent: -1}
    found = {Measure.PIPE: holders[table.pipe], Measure.BADGE: holders[table.badge]}
    if markers_known(before, sequel):
        for measure, card in subjects(table).items():
            found[measure] = card in table.dead or table.rest_on(card) is not None
        if table.pipe is seat.opponent:
            del found[Measure.PIPE_BLOCKED]
    return found


def subjects(table: Table) -> dict[Measure, Card]:
    """The cards whose abilities are most worth keeping from an opponent."""
    cards = {
        Measure.SHOOTER_BLOCKED: shooter(table),
        Measure.PIPE_BLOCKED: next(iter(table.deck.givers(Effect.PIPE)), None),
    }
    return {measure: card for measure, card in cards.items() if card}
