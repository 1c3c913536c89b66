import pytest

from engine import PAIRS, Card
from engine.coach import Task
from engine.coach.chains import chain, live_clues, pointing_at
from engine.coach.puzzles import load_graded
from tests.engine.games import game

STORIES = [puzzle for puzzle in load_graded() if puzzle.kind is Task.NAME_THE_WOLVES]


def allowed(clues):
    return [pair for pair in PAIRS if all(clue.allows(pair) for clue in clues)]


@pytest.mark.parametrize("puzzle", STORIES[::3], ids=lambda puzzle: puzzle.id)
def test_each_link_follows_from_those_before_and_none_is_needless(puzzle):
    links = chain(puzzle.game.public)
    clues = [link.clue for link in links]
    for count, link in enumerate(links, 1):
        left = allowed(clues[:count])
        assert tuple(left) == link.pairs
        assert all(card in pair for card in link.wolves for pair in left)
        assert not any(card in pair for card in link.innocents for pair in left)
        if link.splits:
            assert all(sum(card in pair for card in link.clue.cards) == 1 for pair in left)
        assert len(allowed([each for each in clues if each is not link.clue])) > 1
    assert sorted(card for link in links for card in link.wolves) == list(puzzle.game.wolves)


def test_the_clue_that_points_at_a_card_is_one_that_names_it():
    story = (
        "omen chief; use piper; vote seer by girl guard hunter medium; fail; use seer hunter; no"
    )
    (clue,) = pointing_at(live_clues(game(story).public), Card.GUARD)
    assert clue.source == "failed_vote"
