"""The forecasts, against the referee playing every option with every pair."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine import Action, Card, Game, Phase, Seat, Verb, read_action, standard_deck
from engine.rules import forecast
from engine.rules.abilities.ready_made import READINGS
from engine.rules.forecast import Forecast
from tests.engine.games import QUIET_DAY, SHUFFLE, game, random_game


@cache
def positions(seed, count, phase, **readings):
    """The Investigator's decisions in some random games."""
    random, deck = Random(seed), game(**readings).table.deck if readings else standard_deck()
    return [
        public
        for _ in range(count)
        for public in random_game(random, deck=deck).public.history()
        if public.table.phase is phase and public.table.whose_turn is Seat.INVESTIGATOR
    ]


def winner(position):
    return position.outcome and position.outcome.winner


@pytest.mark.parametrize(
    ("card", "reading"),
    [(card, name) for card in Card for name, ability in READINGS[card].items() if ability.asks],
)
def test_each_pair_gets_the_answers_that_the_referee_allows(card, reading):
    meaning = {("yes",): Forecast.YES, ("no",): Forecast.NO, ("no", "yes"): Forecast.EITHER}
    seen, readings = set(), {card: reading} if len(READINGS[card]) > 1 else {}
    for public in positions(1, 2, Phase.ACTION, **readings)[::3]:
        for use in public.legal():
            if use.verb is Verb.USE and use.cards[0] is card and (use.line or use.cards[1:]):
                allowed = {
                    wolves: meaning[tuple(sorted(map(str, Game(public, wolves).play(use).legal())))]
                    for wolves in public.suspects
                }
                assert forecast.answers(public, use) == allowed
                seen |= set(allowed.values())
    assert seen == set(meaning.values())


@pytest.mark.parametrize("chief", READINGS[Card.CHIEF])
def test_a_vote_wins_fails_and_loses_where_the_referee_says(chief):
    random, seen = Random(2), set()
    for public in positions(2, 6, Phase.VOTE, chief=chief):
        votes = [action for action in public.legal() if action.verb is Verb.VOTE]
        for vote in random.sample(votes, min(1, len(votes))):
            expected = {}
            for wolves in public.suspects:
                called = Game(public, wolves).play(vote)
                if won := winner(called.play(Action(Verb.PASS))):
                    expected[wolves] = Forecast.LOSES if won is Seat.ALPHA else Forecast.WINS
                elif Action(Verb.FAIL) in called.legal():
                    expected[wolves] = Forecast.FAILS
            assert forecast.verdicts(public, vote.cards[0], vote.cards[1:]) == expected
            seen |= set(expected.values())
    assert seen == {Forecast.WINS, Forecast.FAILS, Forecast.LOSES}


def lost_after(public, move):
    """The forecast as it is asked for: after the day's action, and before nightfall."""
    return forecast.lost_tonight(replace(public, table=public.story_of(move, None).events[0].table))


def wins_tonight(position, tried):
    if position.outcome or position.table.whose_turn is not Seat.ALPHA:
        return winner(position) is Seat.ALPHA
    if position.table in tried:
        return False
    tried.add(position.table)
    return any(wins_tonight(position.play(action), tried) for action in position.legal())


@pytest.mark.parametrize(
    ("hunter", "piper"),
    [("reach", "near"), ("anywhere", "costly"), ("martyr", "self"), ("tracker", "any")],
)
def test_the_night_is_lost_with_just_the_pairs_that_can_win_it(hunter, piper):
    random, seen = Random(3), Counter()
    late = positions(3, 12, Phase.ACTION, hunter=hunter, piper=piper)
    for public in [each for each in late if len(each.table.dead) >= 4][::3]:
        move = random.choice([action for action in public.legal() if action.verb is Verb.MOVE])
        lost = lost_after(public, move)
        for wolves in random.sample(public.suspects, min(2, len(public.suspects))):
            assert (wolves in lost) == wins_tonight(Game(public, wolves).play(move), set())
            seen[wolves in lost] += 1
    assert seen[True]
    assert seen[False]


@pytest.mark.parametrize("shot", ["kill no-omen", "kill omen-colour another dies-too"])
def test_so_too_when_a_card_shoots_others_than_the_omen_s_bearer(shot):
    actions = f"omen chief; {QUIET_DAY}; kill chief; omen girl; {SHUFFLE}; novote"
    public = game(actions, piper=shot, hunter="none", deaths=3).public
    move = read_action(SHUFFLE)
    lost, tried = (
        lost_after(public, move),
        [each for each in public.suspects if "guard" in each][:5],
    )
    winning = {w for w in tried if wins_tonight(Game(public, w).play(move), set())}
    assert lost.intersection(tried) == winning
    assert winning
