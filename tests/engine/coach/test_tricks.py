import pytest

from engine import read_record
from engine.coach import Trick, tricks_of

START = """
werewolf-village 1
wolves guard seer
board seer medium cultist piper chief guard hunter bartender girl
"""
DAY = "omen chief; use piper;"


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (DAY + "novote; use seer guard; yes", {5: Trick.LIE}),
        (DAY + "novote; use seer guard; no", {}),
        (DAY + "novote; use chief; peace", {5: Trick.BLUFFED_PEACE}),
        (DAY + "novote; use guard chief; peace", {}),
        ("omen piper; use piper; novote; use chief; peace", {}),
        ("omen seer; use piper; novote; use chief; peace", {}),
        ("omen seer; use piper; novote; use chief; kill seer", {5: Trick.SACRIFICE}),
        (DAY + "novote; use chief; kill chief", {}),
        ("omen seer; use hunter seer", {2: Trick.SACRIFICE}),
        ("omen seer; use piper; novote; use hunter seer", {}),
        (DAY + "vote seer by guard girl chief piper; pass", {4: Trick.SACRIFICE}),
        (DAY + "vote seer by hunter girl chief piper; pass", {}),
        (DAY + "vote girl by guard seer chief piper; pass", {}),
    ],
)
def test_only_what_the_alpha_chose_in_order_to_mislead_is_marked(actions, expected):
    assert tricks_of(read_record(START + actions).game) == expected
