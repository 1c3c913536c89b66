"""`python -m engine bot`: answers each record on standard input with an action."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

from engine.ai import Level
from engine.ai.worker import use_one_thread
from engine.formats.reading import decode
from engine.formats.record import MAX_BYTES, read_record
from engine.problems import Problem


def serve(level: Level, seed: int) -> int:
    """Answer every line with one line, until the input ends. Returns the exit status."""
    use_one_thread()
    from engine.ai.opponent import choose  # numpy reads its thread limit as it loads.

    for line in _lines(sys.stdin.buffer):
        try:
            answer = str(choose(read_record(decode(line, MAX_BYTES)).game, level, seed))
        except Problem as problem:
            answer = "error: " + " ".join(str(problem).split())
        sys.stdout.buffer.write(answer.encode(errors="replace") + b"\n")
        sys.stdout.buffer.flush()
    return 0


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line, or just enough of an overlong one to have it refused."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_BYTES)
        yield line
