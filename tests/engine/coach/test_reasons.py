from dataclasses import replace
from random import Random

import pytest

from engine import Game, Phrase, Seat, Unreadable, read_action, read_record
from engine.coach.reasons import reason
from engine.words import LANGUAGES, catalogue

from .test_tricks import DAY, START

APPEAL = (
    DAY
    + """novote; use chief; peace; omen girl; use guard seer
vote girl by seer chief piper guard; fail"""
)


def keys_in(phrase):
    yield phrase.key
    for detail in phrase.details.values():
        if isinstance(detail, Phrase):
            yield from keys_in(detail)


@pytest.fixture(scope="module")
def decisions():
    """A few legal actions at each position of some random games, every verb equally often."""
    random, found = Random(0), []
    for number in range(40):
        game = Game.shuffled(random, draft=number % 8 == 0)
        while not game.outcome:
            legal = game.legal()
            random.shuffle(legal)
            by_verb = list({action.verb: action for action in legal}.values())
            found += [(game, action) for action in legal[:2] + by_verb]
            game = game.play(random.choice(by_verb))
    appeal = read_record(START + APPEAL).game
    return found + [(appeal, action) for action in appeal.legal()]


@pytest.mark.parametrize(
    ("actions", "action", "words"),
    [
        (DAY + "novote", "use guard chief", "The Chief bears an omen and is in reach for"),
        (DAY, "vote guard by girl hunter piper chief", "wolf in 8 of the 36 possible pairs"),
        (DAY, "vote guard by girl hunter piper chief", "must pass for 10 of the 36 possible"),
        # The Seer stands in a corner: 15 pairs hold a neighbour, and 8 hold the Seer, who may lie.
        (DAY + "novote", "use seer seer", "a yes would leave 21 and a no would leave 23"),
        (DAY + "novote; use seer chief", "yes", "The Chief is no wolf, so the answer must be true"),
        (DAY + "novote; use chief", "kill chief", "you are 3 deaths from winning"),
        (DAY + "vote guard by girl hunter piper chief", "pass", "No voter is a wolf"),
        ("omen piper", "move chief piper", "brings the Piper, who bears an omen, into your"),
    ],
)
def test_a_reason_gives_the_figures_that_a_player_would_count(actions, action, words):
    assert words in reason(read_record(START + actions).game, read_action(action)).say("en")


def test_every_legal_action_has_a_reason_and_every_reason_is_used(decisions):
    used = set()
    for game, action in decisions:
        phrase = reason(game, action)
        assert all(phrase.say(language)[-1] in ".。" for language in LANGUAGES)
        used.update(keys_in(phrase))
    assert used == {key for key in catalogue() if key.startswith("hint.")}


def test_a_claimed_win_is_a_win_for_every_pair_that_the_mover_must_reckon_with(decisions):
    claims = [each for each in decisions if reason(*each).key == "hint.wins"]
    assert {game.table.to_move for game, _ in claims} == set(Seat)
    for game, action in claims:
        seat = game.table.to_move
        for wolves in [game.wolves] if seat is Seat.ALPHA else game.public.suspects:
            assert replace(game, wolves=wolves).play(action).outcome.winner is seat


def test_the_investigators_reasons_need_only_the_public_game_and_the_alphas_need_more(decisions):
    for game, action in decisions[::10]:
        if game.table.to_move is Seat.INVESTIGATOR:
            assert reason(game.public, action) == reason(game, action)
        else:
            with pytest.raises(Unreadable, match="full record"):
                reason(game.public, action)
