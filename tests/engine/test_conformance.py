"""The engine against games made by a separate implementation of the rules."""

import json
from hashlib import sha1
from pathlib import Path

import pytest

from engine import load_record, read_record
from engine.cli.trace import positions

FOLDER = Path(__file__).parent / "conformance"
GAMES = [json.loads(line) for line in (FOLDER / "games.jsonl").read_text().splitlines()]


def digest(items):
    joined = "\n".join(items).encode()
    return f"{len(items)} {sha1(joined, usedforsecurity=False).hexdigest()[:8]}"


@pytest.mark.parametrize("sample", GAMES, ids=map(str, range(len(GAMES))))
def test_every_position_has_the_same_legal_actions_and_suspects(sample):
    traced = list(positions(read_record(sample["record"]).game))
    found = [f"{digest(each['legal'])} {digest(each['suspects'])}" for each in traced]
    assert found == sample["positions"]
    assert traced[-1]["winner"] == sample["winner"]


def test_the_example_traces_as_published():
    expected = map(json.loads, (FOLDER / "example.trace.jsonl").read_text().splitlines())
    traced = positions(load_record(FOLDER / "example.txt").game)
    for ours, theirs in zip(traced, expected, strict=True):
        assert json.loads(json.dumps({key: ours[key] for key in theirs})) == theirs
