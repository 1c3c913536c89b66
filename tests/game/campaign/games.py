"""A stored win for each feat, from `python -m tools.campaign --keep`. No test runs a search."""

from dataclasses import replace
from pathlib import Path
from random import Random

from engine import Seat, load_record
from game.campaign.cases import load_cases

MILL, WELL = (load_cases()[f"investigator-{name}"] for name in ("1-mill", "2-well"))
FOLD = load_cases()["alpha-1-fold"]


def win(case, feat):
    return load_record(Path(__file__).parent / "wins" / f"{case.id}-{feat.measure}.txt").game


def playing(case, game, **fields):
    """A session of a case, with all of this game already seen."""
    number = game.public.number
    seen = {"briefed": True, "watched": dict.fromkeys(Seat, number), "settled": number}
    return replace(case.deal(Random(0)), game=game, **seen | fields)
