"""`python -m engine deal`: the header of a new full record."""

import sys
from pathlib import Path
from random import Random

from engine.formats.deckfile import default_deck, load_deck
from engine.formats.record import write_record
from engine.problems import Problem
from engine.rules.referee import Game


def deal(deck_file: Path | None, seed: int | None) -> int:
    """Print a header, or one line on why not. Returns the exit status."""
    try:
        deck = load_deck(deck_file) if deck_file else default_deck()
    except Problem as problem:
        print(f"{deck_file}: {problem}", file=sys.stderr)
        return 2
    sys.stdout.buffer.write(write_record(Game.shuffled(Random(seed), deck)).encode())
    return 0
