"""How a position stands: the sums that a player would do at a glance. They decide nothing."""

from collections.abc import Sequence
from dataclasses import replace

from engine.pieces import Card, Colour, Pair, Seat
from engine.rules.actions import Action
from engine.rules.effects import carry_out
from engine.rules.public import PublicGame
from engine.rules.secret import first_ending, must_die, outcome
from engine.rules.table import Spell, Table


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


def after_swap(table: Table, one: Card, other: Card) -> Table:
    """The table as it would be with two cards swapped."""
    return replace(table, board=table.swapped(one, other))


def after_omen(table: Table, card: Card) -> Table:
    """The table as it would be with the omen put on a card."""
    return replace(table, omens=frozenset({card}))


def innocents_dead(table: Table, wolves: Pair) -> int:
    """How many of the dead were not wolves."""
    return len(table.dead.difference(wolves))


def deaths_needed(table: Table, wolves: Pair, colour: Colour) -> int:
    """How many more must die for the Alpha to win by this colour."""
    too_few = table.deck.rules.deaths - innocents_dead(table, wolves)
    return max(len(must_die(table, wolves, colour)), too_few)


def fatal_ghost(table: Table, wolves: Pair) -> Spell | None:
    """The ghost whose leaving will lose the Alpha the game as things stand, if any."""
    for ghost in sorted(table.ghosts, key=lambda ghost: ghost.last_turn):
        table = table.without(ghost.card)
        if ending := outcome(table, wolves):
            return ghost if ending.winner is Seat.INVESTIGATOR else None
    return None


def winner_after(table: Table, wolves: Pair, action: Action) -> Seat | None:
    """Who would have won once a legal action had been carried out, if anybody."""
    ended = first_ending(carry_out(table, action).events, wolves)
    return ended[1].winner if ended else None


def suspects_after(public: PublicGame, action: Action) -> tuple[Pair, ...]:
    """The pairs that would be left if the game went on after a legal action."""
    return public.continued(action, carry_out(public.table, action)).suspects
