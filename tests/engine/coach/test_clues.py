"""The clue cards: what each says, and that together they say all that can be known."""

from random import Random

from engine import PAIRS, Card
from engine.coach.clues import Claim, Inference, Source, clues, learned, superseded
from engine.rules.random_decks import random_deck
from engine.words import LANGUAGES
from tests.engine.games import QUIET_DAY, SHUFFLE, cards, game, random_game

FAILED_VOTE = f"omen seer; {SHUFFLE}; vote chief by girl guard medium piper; fail"


def test_together_the_clues_allow_exactly_the_suspects_on_random_decks():
    met = set()
    for seed in range(60):
        random = Random(seed)
        allowed = set(PAIRS)
        for position in random_game(random, deck=random_deck(random)).public.history()[:-1]:
            for clue in learned(position):
                allowed &= clue.pairs
                met.add((clue.source, clue.claim))
                for language in LANGUAGES:
                    assert "None" not in clue.words.say(language) + clue.spelled_out.say(language)
            assert allowed == set(position.suspects), seed
    assert {source for source, _ in met} == set(Source)
    assert {claim for _, claim in met} == set(Claim)


def test_a_kill_points_at_the_victim_and_at_those_who_reached_them():
    (clue,) = clues(game(f"omen girl; {QUIET_DAY}; kill girl").public)
    assert (clue.subject, set(clue.group)) == (
        Card.GIRL,
        cards("seer medium chief guard hunter"),
    )
    assert clue.words.say("en") == (
        "The Little Girl was killed, so a wolf is among these five, or a wolf was sacrificed."
    )


def test_a_no_clears_the_neighbours_only_once_the_speaker_is_trusted():
    (clue,) = clues(game("omen seer; use seer hunter; no").public)
    assert clue.given() == Inference()
    assert set(clue.given(innocents=[Card.HUNTER]).innocents) == cards("piper bartender")
    assert clue.given(wolves=[Card.PIPER]).wolves == (Card.HUNTER,)
    assert clue.given(wolves=[Card.HUNTER]).satisfied


def test_marks_leave_a_last_face_standing_and_then_contradict_the_clue():
    (clue,) = clues(game(FAILED_VOTE).public)
    assert clue.given(innocents=cards("girl medium piper")).wolves == (Card.GUARD,)
    assert clue.given(innocents=cards("girl medium piper guard")).contradicted
    assert clue.given(wolves=cards("seer chief")).contradicted
    assert clue.given(wolves=cards("guard")).satisfied


def test_a_clue_that_leaves_a_choice_of_two_still_has_something_to_say():
    (clue,) = clues(game(FAILED_VOTE).public)
    cleared = set(Card) - cards("seer girl guard")
    assert clue.given(wolves=[Card.SEER], innocents=cleared) == Inference()


def test_a_clue_that_repeats_another_is_superseded():
    again = f"{FAILED_VOTE}; {SHUFFLE}; peace; {FAILED_VOTE}"
    first, second = clues(game(again).public)
    assert superseded([first, second]) == {second}


def test_a_peaceful_night_and_a_first_death_by_vote_are_no_clue():
    passed = FAILED_VOTE.replace("fail", "pass")
    assert clues(game(f"{passed}; {SHUFFLE}; peace").public) == []
