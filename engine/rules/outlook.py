"""How a position stands: the sums that a player would do at a glance. They decide nothing."""

from collections.abc import Sequence
from dataclasses import replace

from engine.pieces import Card, Colour, Pair, Seat
from engine.rules.actions import Action, Verb
from engine.rules.legality import objection, options
from engine.rules.secret import must_die, outcome
from engine.rules.table import Phase, Spell, Table
from engine.rules.whatif import WhatIf


def threats(table: Table, *, looking_back: bool = False) -> list[Card]:
    """The cards that reach an omen on a living villager; looking back, on a dead one too."""
    bearers = table.omens if looking_back else table.omens - table.dead
    cells = set(map(table.cell, bearers))
    return [card for card in table.living if cells & table.reach(card)]


def omen_stands(table: Table) -> bool:
    """Whether a living villager bears an omen."""
    return bool(table.omens - table.dead)


def in_reach(table: Table, wolves: Sequence[Card]) -> list[Card]:
    """The living cards that a wolf reaches."""
    cells = {cell for wolf in wolves for cell in table.reach(wolf)}
    return [card for card in table.living if table.cell(card) in cells]


def innocents_dead(table: Table, wolves: Pair) -> int:
    """How many of the dead were not wolves."""
    return len(table.dead.difference(wolves))


def deaths_needed(table: Table, wolves: Pair, colour: Colour | None = None) -> int:
    """How many more must die for the Alpha to win by this colour, or by the nearer of the two."""
    in_the_way = min(
        len(must_die(table, wolves, each)) for each in ([colour] if colour else Colour)
    )
    return max(in_the_way, table.deck.rules.deaths - innocents_dead(table, wolves))


def fatal_ghost(table: Table, wolves: Pair) -> Spell | None:
    """The ghost whose leaving will lose the Alpha the game as things stand, if any."""
    for ghost in sorted(table.ghosts, key=lambda ghost: ghost.last_turn):
        table = table.without(ghost.card)
        if ending := outcome(table, wolves):
            return ghost if ending.winner is Seat.INVESTIGATOR else None
    return None


def next_night(before: Table, table: Table) -> Table | None:
    """The start of the night after a move made at `before`, if nothing else were to move.

    None if a ghost leaves first, which may end the game.
    """
    turn = before.turn + (2 if before.whose_turn is Seat.ALPHA else 1)
    if any(ghost.last_turn < turn for ghost in table.ghosts):
        return None
    shields = tuple(shield for shield in table.shields if shield.last_turn > turn)
    return replace(table, phase=Phase.KILL, turn=turn, shields=shields, pending=None)


def attackers(night: Table, *, piping: bool) -> dict[Card, set[Card]]:
    """Each villager who may be killed, with the cards that reach it, if need be by the Pipe."""
    swaps = [each.cards for each in options(night) if each.verb is Verb.PIPE] if piping else []
    tables = [night, *(WhatIf(night).swapped(*swap).table for swap in swaps)]
    return {
        victim: {card for card in night.living if any(t.reaches(card, victim) for t in tables)}
        for victim in night.omens
        if not objection(night, Action(Verb.KILL, (victim,)))
    }


def prey(attacks: dict[Card, set[Card]], wolves: Pair) -> list[Card]:
    """The non-wolves whom these wolves can kill."""
    return [
        card for card, by in attacks.items() if card not in wolves and not by.isdisjoint(wolves)
    ]


def shots(table: Table) -> list[Action]:
    """The killing abilities open to the player whose turn it is, as the cards lie."""
    if table.action_spent:
        return []
    acting = replace(table, phase=Phase.ACTION)
    users = [card for card in table.living if table.deck.abilities[card].kills]
    uses = (Action(Verb.USE, (user, card)) for user in users for card in table.living)
    return [use for use in uses if not objection(acting, use)]
