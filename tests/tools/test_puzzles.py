from engine import Seat
from engine.coach import Task, load_puzzles
from tools import puzzles


def test_the_shipped_file_is_as_the_tool_writes_it():
    assert puzzles.as_toml(load_puzzles()) == puzzles.FILE.read_text("utf-8")


def test_the_tool_gives_the_shipped_positions_their_shipped_grades():
    for puzzle in load_puzzles():
        if puzzle.kind is Task.NAME_THE_WOLVES:
            assert puzzles.naming_puzzle(puzzle.game).puzzle == puzzle
        elif puzzle.turns == 1:
            assert puzzles.forcing_puzzle(puzzle.game).puzzle == puzzle


def test_an_opening_is_no_puzzle():
    opening = next(puzzles.self_play(0, Seat.ALPHA))
    assert puzzles.naming_puzzle(opening) is None
    assert puzzles.forcing_puzzle(opening) is None
