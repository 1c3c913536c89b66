import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from engine import Game, Phase, Problem, Seat, read_action, read_record
from engine.coach import hints
from engine.coach.hints import hint
from engine.coach.ideas import Idea
from engine.formats.deckfile import default_deck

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
    assert found.reason.words.say("en").endswith("You win at once.")
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("seed", range(3))
def test_the_first_night_is_an_omen_on_an_innocent_and_then_the_pipe(seed):
    game = Game.shuffled(Random(seed), default_deck())
    for _ in range(2):
        found = hint(game, seed)
        assert found.reason.idea is Idea.OPENING
        game = game.play(found.action)
    assert game.table.omens.isdisjoint(game.wolves)
    assert game.table.pipe is Seat.ALPHA


def test_a_reason_does_not_announce_a_shot_that_the_next_hint_would_not_give(monkeypatch):
    game = read_record(START + DAY + "novote; move seer medium; peace").game
    omen = read_action("omen piper")

    def advised(then):
        moves = {Phase.OMEN: omen, Phase.ACTION: read_action(then)}
        monkeypatch.setattr(hints, "choose", lambda game, *_: moves[game.table.phase])
        monkeypatch.setattr(hints, "rate", lambda _, move: {move: 0.5})
        return hint(game, seed=0).reason.case

    assert advised("use hunter piper") == "shot"
    assert advised("move girl guard") != "shot"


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
