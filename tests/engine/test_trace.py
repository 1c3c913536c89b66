"""`python -m engine trace`."""

import json
import os
import subprocess
import sys
from pathlib import Path

from engine import PAIRS, read_record
from engine.cli.trace import positions, trace

from .test_record import EXAMPLE, WOLVES


def test_ruled_out_blames_the_action_after_which_a_pair_is_first_missing():
    blamed = {}
    for number, position in enumerate(positions(read_record(EXAMPLE).game)):
        for wolves in map(" ".join, PAIRS):
            if wolves not in position["suspects"]:
                blamed.setdefault(wolves, number)
        assert position["ruled_out"] == blamed
    assert len(set(blamed.values())) > 1


def test_each_bad_file_gets_one_line_and_no_positions_and_later_files_are_read(tmp_path, capsys):
    texts = {"illegal": EXAMPLE + "kill seer", "public": EXAMPLE.replace(WOLVES, ""), "ok": EXAMPLE}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    assert trace(str(tmp_path / name) for name in ("missing", *texts)) == 2
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == 11
    missing, illegal, public = err.splitlines()
    assert missing.startswith(f"{tmp_path / 'missing'}: ")
    assert illegal.startswith(f"{tmp_path / 'illegal'}: line 14: ")
    assert "no wolves line" in public


def test_the_command_reads_standard_input_and_loads_neither_pygame_nor_numpy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "engine", "trace", "-", "missing"],
        input=EXAMPLE.encode("utf-16"),
        capture_output=True,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        check=False,
    )
    assert done.returncode == 2
    assert json.loads(done.stdout.splitlines()[0])["to_move"] == "alpha"
    assert b"pygame" not in done.stderr
    assert b"numpy" not in done.stderr
