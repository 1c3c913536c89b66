from dataclasses import replace

import pytest

from engine import PAIRS, Illegal, Seat, read_action
from engine.ai.search.proof import Finding, prove
from engine.coach import Puzzle, Task, load_puzzles
from engine.coach.solving import rule, rule_on
from engine.formats.deckfile import SHIPPED, shipped_deck
from engine.words import LANGUAGES

from .test_tricks import START

pytestmark = pytest.mark.usefixtures("proofs_are_kept")

# `python -m tools.puzzles --check` proves them all.
SAMPLE = (load_puzzles("classic") + load_puzzles("lantern"))[::3]
NAMING = [puzzle for puzzle in SAMPLE if puzzle.kind is Task.NAME_THE_WOLVES]
FORCING = [puzzle for puzzle in SAMPLE if puzzle.kind is Task.WIN_BY_FORCE]


def by_id(puzzle):
    return puzzle.id


def allows(game, wolves):
    replay = replace(game.rewound(0), wolves=wolves)
    try:
        for action in game.public.actions():
            replay = replay.play(action)
    except Illegal:
        return False
    return replay.outcome is None


def wins_by_the_rules(games, puzzle):
    """Follow the solver against every reply and every pair, with the engine alone as referee."""
    if any(game.outcome and game.outcome.winner is not puzzle.seat for game in games):
        return False
    games = [game for game in games if not game.outcome]
    if not games:
        return True
    if games[0].table.to_move is puzzle.seat:
        action = rule_on(games[0], puzzle).action
        return action and wins_by_the_rules([game.play(action) for game in games], puzzle)
    return games[0].table.turn <= puzzle.last_turn and all(
        wins_by_the_rules([game.play(reply) for game in games if not game.objection(reply)], puzzle)
        for reply in games[0].public.legal()
    )


@pytest.mark.parametrize("deck", SHIPPED)
def test_each_deck_has_puzzles_of_every_grade_for_each_task_and_seat(deck):
    puzzles = load_puzzles(deck)
    assert all(puzzle.game.table.deck == shipped_deck(deck) for puzzle in puzzles)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) == 36
    assert len({(puzzle.kind, puzzle.seat, puzzle.grade) for puzzle in puzzles}) == 3 * 3
    assert [puzzle.grade for puzzle in puzzles] == sorted(puzzle.grade for puzzle in puzzles)
    assert all(puzzle.goal.say(language) for puzzle in puzzles for language in LANGUAGES)


@pytest.mark.parametrize("puzzle", NAMING, ids=by_id)
def test_only_the_answer_could_have_played_a_naming_puzzles_story(puzzle):
    assert [wolves for wolves in PAIRS if allows(puzzle.game, wolves)] == [puzzle.game.wolves]


@pytest.mark.parametrize("puzzle", FORCING, ids=by_id)
def test_a_win_is_forced_in_the_turns_given_and_no_sooner_and_show_me_reaches_it(puzzle):
    assert puzzle.game.table.to_move is puzzle.seat
    assert prove(puzzle.game, puzzle.seat, puzzle.last_turn - 1).finding is Finding.NO_WIN
    ruling = rule(puzzle.game, puzzle.id)
    while ruling.action:
        assert ruling.forced
        ruling = rule(ruling.game.play(ruling.action), puzzle.id)
    assert ruling.solved
    assert ruling.game.outcome.winner is puzzle.seat
    assert ruling.game.table.turn == puzzle.last_turn


@pytest.mark.parametrize("puzzle", [each for each in FORCING if each.turns == 1], ids=by_id)
def test_the_engine_confirms_a_one_turn_win_against_every_pair_and_reply(puzzle):
    game = puzzle.game
    pairs = [game.wolves] if puzzle.seat is Seat.ALPHA else game.public.suspects
    assert wins_by_the_rules([replace(game, wolves=wolves) for wolves in pairs], puzzle)


def test_a_lucky_shot_does_not_solve_an_investigators_puzzle():
    # The Seer is dead and the Hunter can shoot the Guard. They are the wolves, but who knows that?
    story = "omen seer; use piper; novote; use chief; kill seer; omen guard; move girl guard"
    record = START + story
    puzzle = Puzzle("luck", Task.WIN_BY_FORCE, 1, Seat.INVESTIGATOR, 1, record)
    lucky = puzzle.game.play(read_action("novote")).play(read_action("use hunter guard"))
    assert lucky.outcome.winner is Seat.INVESTIGATOR
    ruling = rule_on(lucky, puzzle)
    assert (ruling.forced, ruling.solved, ruling.game.outcome) == (False, False, None)
    assert ruling.game.public.actions() == lucky.public.actions()


def test_every_correct_first_action_is_accepted_and_every_other_refuted():
    puzzle = next(each for each in FORCING if each.seat is Seat.INVESTIGATOR and each.turns == 1)
    worlds = [replace(puzzle.game, wolves=wolves) for wolves in puzzle.game.public.suspects]
    verdicts = set()
    for action in puzzle.game.legal():
        forced = rule(puzzle.game.play(action), puzzle.id).forced
        assert forced == bool(wins_by_the_rules([world.play(action) for world in worlds], puzzle))
        verdicts.add(forced)
    assert verdicts == {True, False}
