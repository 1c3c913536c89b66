"""Things to count about a position."""

from collections.abc import Callable

from engine import Action, Card, Colour, Pair, Phrase, PublicGame, Table
from engine.rules.effects import carry_out
from engine.rules.secret import DEATHS_TO_WIN, must_die, wolves_reach


def count(public: PublicGame, holds: Callable[[Pair], object]) -> int:
    """For how many of the possible pairs something holds."""
    return sum(bool(holds(wolves)) for wolves in public.suspects)


def share(public: PublicGame, holds: Callable[[Pair], object]) -> Phrase:
    """The same in words: "14 of the 19 possible pairs"."""
    some, total = count(public, holds), len(public.suspects)
    if some == 0:
        return Phrase("hint.share.none")
    if some == total:
        return Phrase("hint.share.all", count=total)
    return Phrase("hint.share.some", count=some, total=total)


def pairs_after(public: PublicGame, action: Action) -> int:
    """How many pairs the Investigator would be left with, if the game went on."""
    return len(public.continued(action, carry_out(public.table, action)).suspects)


def in_reach(table: Table, wolves: Pair, card: Card) -> bool:
    """Whether a card is a non-wolf that these wolves can attack."""
    return card not in wolves and table.cell(card) in wolves_reach(table, wolves)


def marked(table: Table) -> list[Card]:
    """The living villagers who bear an omen."""
    return [card for card in table.living if card in table.omens]


def deaths_needed(table: Table, wolves: Pair) -> int:
    """The fewest further deaths with which the Alpha can win."""
    shortest_route = min(len(must_die(table, wolves, colour)) for colour in Colour)
    return max(shortest_route, DEATHS_TO_WIN - len(table.dead.difference(wolves)))
