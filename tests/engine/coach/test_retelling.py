"""The moments that tell a game's story are true of it."""

from random import Random

from engine.coach.retelling import Role, retell
from engine.rules.events import DEATHS
from tests.engine.games import game, random_game


def told(actions):
    return [(moment.role, moment.position.number, moment.card) for moment in retell(game(actions))]


def test_it_finds_the_lie_the_first_death_and_the_clue_that_told_most():
    # The Guard, a wolf, is beside no wolf. Its "yes" names as many cards as the kill, and
    # comes when more pairs are left to rule out.
    actions = "omen chief; use piper; novote; use seer guard; yes; kill chief; resign alpha"
    assert told(actions) == [
        (Role.LIE, 5, "guard"),
        (Role.CLUE, 5, None),
        (Role.FIRST_DEATH, 6, "chief"),
        (Role.END, 7, None),
    ]


def test_a_game_in_which_nothing_happened_has_a_start_and_an_end():
    assert told("resign alpha") == [(Role.HIDING, 0, None), (Role.END, 1, None)]


def test_the_story_of_a_whole_game_is_true_and_in_order():
    random, roles = Random(0), set()
    for _ in range(25):
        finished = random_game(random)
        moments = retell(finished)
        events = [event for each in finished.public.history() for event in each.events]
        first_death = next(event for event in events if event.kind in DEATHS)
        numbers = [moment.position.number for moment in moments]
        assert len(moments) in (3, 4)
        assert numbers == sorted(numbers)
        assert moments[-1].event is events[-1]
        assert [moment.event is first_death for moment in moments].count(True) == 1
        for moment in moments:
            roles.add(moment.role)
            if moment.role in (Role.LIE, Role.SACRIFICE, Role.WOLF_DOWN):
                assert moment.card in finished.wolves
            if moment.clue:
                assert moment.clue.allows(finished.wolves)
    assert roles >= {Role.FIRST_DEATH, Role.LIE, Role.CLUE, Role.END}
