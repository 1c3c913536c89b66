from random import Random

import pytest

from tools import crash


def test_a_killed_process_loses_at_most_the_decision_in_hand(tmp_path):
    assert crash.run(tmp_path, kills=6, seed=0)["kills"] == 6


def test_the_inspection_notices_a_lost_decision_and_a_torn_file(tmp_path):
    promises = crash.kill_once(tmp_path, Random(0))
    game_id = next(iter(promises))
    with pytest.raises(crash.Lost, match="lacks a decision"):
        crash.inspect(tmp_path, {game_id: [*promises[game_id], "resign alpha"]})
    (tmp_path / "saves" / f"game-{game_id}.json").write_text("{")
    with pytest.raises(crash.Lost, match="damaged"):
        crash.inspect(tmp_path, promises)
