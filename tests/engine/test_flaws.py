"""The warnings that a deck earns, held against the rules themselves."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engine import PAIRS, Card, Colour, Deck, Game, Verb, standard_deck
from engine.rules.abilities import READY_MADE
from engine.rules.flaws import fewest_deaths, flaws
from engine.rules.grid import NAMED_REACHES
from engine.rules.random_decks import random_deck
from engine.rules.secret import outcome
from engine.words import LANGUAGES

CLASSIC = standard_deck()
BLUE, BOTH = frozenset({Colour.BLUE}), frozenset(Colour)


def changed(cards=tuple(Card), deck=CLASSIC, **fields):
    faces = (replace(deck[card], **fields) if card in cards else deck[card] for card in Card)
    return Deck(tuple(faces))


NO_REACH = changed(reach=frozenset())
CASES = {
    "the classic deck": (CLASSIC, []),
    "no reach at all": (NO_REACH, ["no_kills"]),
    "nor can a martyr aim": (
        changed([Card.HUNTER], NO_REACH, ability=READY_MADE["hunter.martyr"]),
        ["no_kills"],
    ),
    "but this Hunter can": (
        changed([Card.HUNTER], NO_REACH, ability=READY_MADE["hunter.anywhere"]),
        ["only_shots"],
    ),
    "one card without": (changed([Card.SEER], reach=frozenset()), ["harmless_card"]),
    "two without": (changed([Card.SEER, Card.GIRL], reach=frozenset()), ["harmless_pairs"]),
    "nobody reaches the centre": (changed(reach=NAMED_REACHES["far"]), ["safe_cells"]),
    "all blue": (changed(colours=BLUE), ["one_colour"]),
    "all blue but the Chief": (changed(list(Card)[:-1], colours=BLUE), []),
    "all of both colours": (changed(colours=BOTH), ["many_deaths"]),
    "five of both": (changed(list(Card)[::2], colours=BOTH), ["many_deaths_for_some"]),
    "a name that another card has": (changed([Card.SEER], name="guard"), ["same_name"]),
    "or has in Chinese": (changed([Card.SEER], name="村长"), ["same_name"]),
    "another card's portrait": (changed([Card.SEER], picture="guard"), ["same_picture"]),
}


@pytest.mark.parametrize("case", CASES)
def test_a_deck_gets_the_warnings_that_it_earns_in_both_languages(case):
    deck, kinds = CASES[case]
    found = flaws(deck)
    assert [flaw.kind for flaw in found] == kinds
    for language in LANGUAGES:
        assert all(flaw.headline.say(language) != flaw.reason.say(language) for flaw in found)


def test_a_warning_names_the_cards_and_the_cells():
    (pairs,) = flaws(changed([Card.SEER, Card.GUARD, Card.GIRL], reach=frozenset()))
    assert "Seer, Guard and Little Girl reach no cell. That leaves 3 of" in pairs.reason.say("en")
    (cells,) = flaws(changed(reach=frozenset({(0, 1)})))
    assert "top left, top middle and top right." in cells.reason.say("en")


@pytest.mark.parametrize("seed", range(4))
def test_the_fewest_deaths_are_those_after_which_the_rules_end_the_game(seed):
    random = Random(seed)
    deck = changed(random.sample(list(Card), 2 * seed), random_deck(random), colours=BOTH)
    start = Game.shuffled(random, deck).table

    def wins(wolves, dead):
        table = start
        for card in dead:
            table = table.without(card)
        return outcome(table, wolves) is not None

    for wolves in random.sample(PAIRS, 6):
        others = [card for card in Card if card not in wolves]
        ways = (dead for size in range(8) for dead in combinations(others, size))
        assert fewest_deaths(deck, wolves) == len(next(dead for dead in ways if wins(wolves, dead)))


def test_where_no_kill_is_possible_no_non_wolf_dies_without_a_vote():
    random = Random(0)
    game = Game.shuffled(
        random, changed([Card.HUNTER], NO_REACH, ability=READY_MADE["hunter.martyr"])
    )
    for _ in range(300):
        harmful = (Verb.VOTE, Verb.KILL)
        legal = game.legal()
        assert all(action.cards[0] in game.wolves for action in legal if action.verb is Verb.KILL)
        game = game.play(random.choice([action for action in legal if action.verb not in harmful]))
    assert not game.table.dead
    assert game.outcome is None
