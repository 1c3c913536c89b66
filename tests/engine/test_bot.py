import subprocess
import sys
from random import Random

from engine import Game, Seat, write_record
from engine.ai import Level
from engine.ai.opponent import choose
from engine.formats.record import MAX_BYTES

BOT = [sys.executable, "-m", "engine", "bot", "--level", "hard", "--seed", "9"]


def line(game):
    return write_record(game).replace("\n", ";").encode() + b"\n"


def test_each_line_gets_one_answer_at_once_and_a_bad_one_does_not_stop_it():
    night = day = Game.shuffled(Random(2))
    while day.table.to_move is Seat.ALPHA:
        day = day.play(day.legal()[0])
    draft = b"werewolf-village 1; wolves seer girl; draw chief guard; place b2\n"
    expected = [
        (line(night), f"{choose(night, Level.HARD, 9)}\n"),
        (b"\n", "error: "),
        (b"\xff\xfe\x00 nonsense\n", "error: "),
        (line(night.public), "error: The Alpha is to move"),
        (line(night).rstrip() + b"resign alpha\n", "error: "),
        (b"#" * (2 * MAX_BYTES + 9) + b"\n", "error: "),
        (draft, "place "),
        (line(day), f"{choose(day.public, Level.HARD, 9)}\n"),
        (line(day.public), f"{choose(day.public, Level.HARD, 9)}\n"),
    ]
    with subprocess.Popen(BOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
        for question, answer in expected:
            bot.stdin.write(question)
            bot.stdin.flush()
            assert bot.stdout.readline().decode().startswith(answer)
        assert bot.communicate()[0] == b""
    assert bot.returncode == 0
