import gzip
from dataclasses import replace

import pytest

from engine import Seat, read_record, standard_deck
from engine.ai.search.proof import Finding, prove
from engine.coach import Puzzle, Task
from engine.coach.puzzles import DAILY, load_daily_stock, load_puzzles
from tools.puzzles import positions
from tools.puzzles.__main__ import FOLDER, main
from tools.puzzles.proving import Find, forcing_puzzle, holds, naming_puzzle
from tools.puzzles.search import PuzzleSort, finds_in
from tools.puzzles.stock import WEEK, as_toml, deal, needed

CLASSIC = load_puzzles("classic")
LAST_WOLF_IS_A_GHOST = """werewolf-village 2
card seer blue xxxxx/xxxxx/x.o.x/xxxxx/xxxxx
card medium blue xx.xx/xxxxx/.xox./xxxxx/xx.xx
card cultist blue star
card piper blue .xxx./xxxxx/xxoxx/xxxxx/.xxx. costly
card guard green .xxx./xxxxx/xxoxx/xxxxx/.xxx.
card hunter green ring tracker
card bartender green xxxxx/xx.xx/xxoxx/xx.xx/xxxxx
card girl green star
card chief both xxxxx/xxxxx/xxoxx/xxxxx/xxxxx quorum
wolves chief medium
board chief hunter seer piper bartender medium cultist girl guard
omen hunter; use chief
vote hunter by bartender girl medium piper seer; pass; use seer cultist; no
peace; omen chief; use piper
vote chief by bartender girl piper seer; pass; use medium hunter
peace; omen cultist; use guard bartender; lift chief
vote cultist by bartender girl guard piper; pass; use hunter 3; no; lift seer
peace; omen piper; move bartender piper
vote bartender by girl guard piper; pass; use seer piper; yes; lift medium
kill piper; omen seer; use medium chief; lift guard
vote medium by chief seer; pass
"""


def test_the_daily_stock_is_as_the_tool_writes_it():
    assert as_toml(load_daily_stock()) == gzip.decompress((FOLDER / DAILY).read_bytes()).decode()


def test_what_self_play_gives_can_be_proved_from_its_record():
    found = {}
    for seed in range(30):
        found |= finds_in(standard_deck(), [sort for sort in PuzzleSort if sort not in found], seed)
        if len(found) == len(PuzzleSort):
            break
    assert [holds(find.puzzle) for find in found.values()] == [True] * len(PuzzleSort)


def test_no_other_puzzle_comes_from_the_game_of_a_story():
    def sorts(seed, *wanted):
        return set(finds_in(standard_deck(), wanted, seed))

    seed = next(s for s in range(30) if sorts(s, PuzzleSort.NAMING) and sorts(s, PuzzleSort.ALPHA))
    assert sorts(seed, PuzzleSort.NAMING, PuzzleSort.ALPHA) == {PuzzleSort.ALPHA}


def test_an_opening_is_no_puzzle():
    opening = positions.self_play(standard_deck(), 0)[0]
    assert naming_puzzle(opening) is None
    assert forcing_puzzle(opening, 1) is None


def test_a_win_that_comes_as_a_ghost_leaves_in_the_night_is_no_puzzle_of_two_turns():
    game = read_record(LAST_WOLF_IS_A_GHOST).game
    assert prove(game, Seat.INVESTIGATOR, game.table.turn + 1).finding is Finding.WIN
    assert forcing_puzzle(game, 2) is None


def test_a_puzzle_with_the_wrong_number_of_turns_or_a_clue_missing_does_not_hold():
    quick, slow = (next(each for each in CLASSIC if each.turns == turns) for turns in (1, 2))
    assert holds(quick)
    assert not holds(replace(quick, turns=2))
    assert forcing_puzzle(quick.game, 2) is None
    assert not holds(replace(slow, turns=1))
    story = CLASSIC[0]
    assert holds(story)
    assert not holds(replace(story, record=story.record.rstrip().rpartition("\n")[0]))


def test_every_find_is_dealt_once_and_a_week_gets_harder():
    def find(sort, rank):
        return Find(Puzzle(f"{sort} {rank}", Task.WIN_BY_FORCE, 0, Seat.ALPHA, 1, ""), (rank,), ())

    wanted = needed(weeks=5)
    finds = {sort: [find(sort, -rank) for rank in range(wanted[sort])] for sort in PuzzleSort}
    daily = deal(finds, weeks=5)
    assert len({puzzle.id for puzzle in daily}) == sum(wanted.values())
    assert [puzzle.id.split()[0] for puzzle in daily] == list(WEEK) * 5
    assert {puzzle.grade for puzzle in daily[0::7]} == {1}
    assert {puzzle.grade for puzzle in daily[6::7]} == {3}


def test_a_search_that_falls_short_writes_nothing(tmp_path, capsys):
    assert main(["--games", "1", "-o", str(tmp_path / "few.toml")]) == 1
    assert "Too few puzzles" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_missing_folder_is_refused_before_the_search(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["-o", str(tmp_path / "nowhere" / "puzzles.toml")])
    assert "a folder that exists" in capsys.readouterr().err
