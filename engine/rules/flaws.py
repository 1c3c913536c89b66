"""What can be told against a deck from the rules alone, without playing it.

No deck keeps the Investigator from winning: a vote by non-wolves passes whatever the cards say.
The Alpha needs deaths, so needs reaches that can deal them and colours that do not ask too many.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

from engine.pieces import PAIRS, Card, Colour, Pair
from engine.rules.deck import Deck
from engine.rules.grid import CELL_NAMES, CELLS, cells_in_reach
from engine.words import LANGUAGES, Phrase

# Of the seven non-wolves. Long before so many have died, the votes have found the wolves.
_TOO_MANY_DEATHS = 6


@dataclass(frozen=True)
class Flaw:
    """A warning in a few words, and its reason."""

    kind: str
    headline: Phrase
    reason: Phrase


def flaws(deck: Deck) -> list[Flaw]:
    """The warnings that a deck earns, the worst first."""
    return [*_of_reaches(deck), *_of_colours(deck), *_of_names(deck), *_of_pictures(deck)]


def fewest_deaths(deck: Deck, wolves: Pair) -> int:
    """How many non-wolves must die, at the least, for these wolves to win."""
    others = [deck[card].colours for card in Card if card not in wolves]
    of_one_colour = min(sum(colour in each for each in others) for colour in Colour)
    return max(deck.rules.deaths, of_one_colour)


def _flaw(kind: str, **details: object) -> Flaw:
    headline, reason = (Phrase(f"flaw.{kind}.{part}", **details) for part in ("headline", "reason"))
    return Flaw(kind, headline, reason)


def _can_shoot(deck: Deck, card: Card) -> bool:
    ability = deck.abilities[card]
    return ability.kills and bool(deck[card].reach or not ability.in_reach)


def _of_reaches(deck: Deck) -> Iterator[Flaw]:
    # Every offset fits on the table from some cell, so only an empty reach can never attack.
    harmless = [card for card in Card if not deck[card].reach]
    if len(harmless) == len(Card):
        shooters = [card for card in Card if _can_shoot(deck, card)]
        yield _flaw("only_shots", cards=shooters) if shooters else _flaw("no_kills")
        return
    if len(harmless) > 1:
        yield _flaw("harmless_pairs", cards=harmless, count=comb(len(harmless), 2))
    elif harmless:
        yield _flaw("harmless_card", card=harmless[0])
    attacked = {
        cell for face in deck.faces for at in CELLS for cell in cells_in_reach(face.reach, at)
    }
    if safe := [Phrase(f"cell.{CELL_NAMES[cell]}") for cell in CELLS if cell not in attacked]:
        yield _flaw("safe_cells", cells=safe)


def _of_colours(deck: Deck) -> Iterator[Flaw]:
    for colour in Colour:
        if not any(colour in face.colours for face in deck.faces):
            yield _flaw("one_colour", colour=colour, deaths=deck.rules.deaths)
    needs = [fewest_deaths(deck, wolves) for wolves in PAIRS]
    if deck.rules.deaths >= _TOO_MANY_DEATHS:
        yield _flaw("many_deaths_by_rule", deaths=deck.rules.deaths)
    elif min(needs) >= _TOO_MANY_DEATHS:
        yield _flaw("many_deaths", deaths=min(needs))
    elif unlucky := sum(need >= _TOO_MANY_DEATHS for need in needs):
        yield _flaw("many_deaths_for_some", deaths=_TOO_MANY_DEATHS, count=unlucky)


def _of_names(deck: Deck) -> Iterator[Flaw]:
    for language in LANGUAGES:
        shown = [Phrase(f"name.{card}").say(language, deck.names) for card in Card]
        folded = [name.casefold() for name in shown]
        if twice := [name for name in shown if folded.count(name.casefold()) > 1]:
            yield _flaw("same_name", name=twice[0])
            return


def _of_pictures(deck: Deck) -> Iterator[Flaw]:
    shown = {card: deck[card].picture or card for card in Card}
    if twins := [card for card in Card if list(shown.values()).count(shown[card]) > 1]:
        yield _flaw("same_picture", cards=[c for c in twins if shown[c] == shown[twins[0]]])
