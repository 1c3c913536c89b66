import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from engine import Problem, read_record
from engine.coach.hints import hint

from .test_tricks import DAY, START

LAST_NIGHT = """
omen medium; use chief; vote medium by cultist piper girl hunter; pass; move girl guard
peace; omen cultist; move girl guard; vote cultist by piper girl hunter chief; pass; move girl guard
peace; omen piper; move girl guard; vote piper by girl hunter chief; pass; move girl guard
peace; omen chief; move girl guard; novote; move girl bartender
"""


def test_the_alpha_is_shown_a_win_and_told_that_it_is_one():
    game = read_record(START + LAST_NIGHT).game
    found = hint(game, seed=0)
    assert str(found.action) == "kill chief"
    assert found.reason.say("en") == "This move wins at once, and the other does not."
    assert pickle.loads(pickle.dumps(found)) == found


def test_the_investigators_hint_is_the_same_whoever_the_wolves_are():
    game = read_record(START + DAY + "novote").game
    found = hint(game.public, seed=1)
    assert game.objection(found.action) is None
    assert hint(replace(game, wolves=game.public.suspects[0]), seed=1) == found


def test_a_hint_in_the_draft_does_not_look_down_the_pile():
    start = "werewolf-village 1; wolves guard seer; draw girl seer {}; place b2"
    one, other = (read_record(start.format(rest)).game for rest in ("guard chief", "chief piper"))
    assert hint(one, seed=0) == hint(other, seed=0)


def test_there_is_no_hint_once_the_game_is_over():
    with pytest.raises(Problem, match="over"):
        hint(read_record(START + "resign alpha").game, seed=0)


def test_what_the_window_imports_of_the_coach_does_not_load_numpy():
    code = "import sys, engine.coach as c; c.load_puzzles()[0].game; exit('numpy' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code], cwd=Path(__file__).parents[3]) == 0
