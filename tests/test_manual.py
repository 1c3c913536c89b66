"""The examples in the manual, and in the last release's, do what the pages say."""

import argparse
import io
import json
import re
import runpy
import shlex
import sys
import warnings
from pathlib import Path
from textwrap import dedent

import pytest
import tomlkit

from engine import Card, load_record, read_action, read_deck, read_record, write_record
from engine.__main__ import main as engine_main
from engine.formats.deckfile import shipped_text

ROOT = Path(__file__).parent.parent
RELEASED = "tests/released/manual.md"
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md"), ROOT / RELEASED]
}
FENCE = re.compile(r"(?ms)^ *```(\w*)\n(.*?)^ *```$")
PROGRAM = re.compile(
    r"(?:python3? -m (?P<module>(?:engine|game|tools)[\w.]*)|python3? (?P<script>tools/\w+)\.py"
    r"|(?:python3?|py) play\.py|werewolf-village(?! \d))(?P<arguments> .*|$)"
)
# What to put for a word in capitals, by the word or by the flag before it.
FILLINGS = {"N": "1", "LEVEL": "easy", "FOLDER": ".", "--deck": "deck.toml"}


def blocks(language, *, containing="", pages=PAGES):
    found = [
        pytest.param(dedent(text), id=page)
        for page in sorted(pages)
        for marked, text in FENCE.findall(PAGES[page])
        if marked == language and re.search(containing, text)
    ]
    assert found
    return found


def commands():
    """Each of our commands, in a shell block or in the running text, as a module and arguments."""
    lines = [line for block in blocks("sh") for line in block.values[0].splitlines()]
    lines += re.findall(r"`([^`]+)`", FENCE.sub("", "\n".join(PAGES.values())))
    for line in sorted({" ".join(line.partition("#")[0].split()) for line in lines}):
        if (match := PROGRAM.fullmatch(line)) and match["module"] != "tools.NAME":
            module = match["module"] or (match["script"] or "game").replace("/", ".")
            yield pytest.param(module, list(filled(match["arguments"])), id=line)


def filled(arguments):
    words = shlex.split(re.sub(r"[][]|\.\.\.|\|\w+", "", arguments))
    for before, word in zip(["", *words], words, strict=False):
        yield FILLINGS.get(word, FILLINGS.get(before, "game.txt")) if word.isupper() else word


RECORDS = blocks("", containing=r"\Awerewolf-village \d")


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    """A working folder with the files that the examples name."""
    (record,) = blocks("", containing=r"\Awerewolf-village \d", pages=[RELEASED])
    (tmp_path / "game.txt").write_text(record.values[0], encoding="utf-8")
    (tmp_path / "deck.toml").write_text(shipped_text("lantern"), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)


@pytest.mark.parametrize("text", RECORDS)
def test_a_record_is_legal_and_comes_back_as_the_same_game(text):
    game = read_record(text).game
    again = read_record(write_record(game)).game
    assert (again.table, again.public.actions()) == (game.table, game.public.actions())


@pytest.mark.parametrize("text", blocks("toml", containing=rf"(?m)^\[({'|'.join(Card)})\b"))
def test_a_part_of_a_deck_changes_its_own_cards_and_no_others(text):
    classic, sample = shipped_text("classic"), tomlkit.parse(text).unwrap()
    deck = read_deck(tomlkit.dumps(tomlkit.parse(classic).unwrap() | sample))
    changed = {card for card in Card if deck[card] != read_deck(classic)[card]}
    assert set() < changed <= set(sample)


@pytest.mark.parametrize("code", blocks("python", containing=r"(?m)^ *(from|import) engine"))
def test_a_program_runs(code):
    exec(code, {})


class Parsed(BaseException):
    """Stops a command once it has taken its arguments."""


def optional(parser):
    """The text may name a command without all that it needs."""
    for action in parser._actions:
        action.required = False
        for command in action.choices.values() if isinstance(action.choices, dict) else ():
            optional(command)
    return parser


@pytest.mark.parametrize(("module", "arguments"), list(commands()))
def test_a_command_takes_its_arguments(module, arguments, monkeypatch):
    def parse(parser, *_):
        shown = [word for word in arguments if word not in ("--help", "--version")]
        assert set(arguments) - set(shown) <= set(parser._option_string_actions)
        assert optional(parser).parse_known_args(shown)[1] == []
        raise Parsed

    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", parse)
    # runpy warns if another test has imported the module.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning), pytest.raises(Parsed):
        runpy.run_module(module, run_name="__main__")


def test_a_dealt_game_is_answered_by_the_bot_and_then_traced(monkeypatch, capsys):
    def run(command, given=""):
        monkeypatch.setattr(sys, "argv", ["engine", *command.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        assert engine_main() == 0
        return capsys.readouterr().out

    header = run("deal --deck deck.toml --seed 1")
    answer = run("bot --level easy --seed 1", header.replace("\n", ";") + "\n")
    Path("new.txt").write_text(header + answer, encoding="utf-8")
    before, _ = map(json.loads, run("trace new.txt").splitlines())
    assert answer.strip() in before["legal"]
    assert " ".join(sorted(before)) == "board dead legal ruled_out suspects to_move winner"
    assert load_record(Path("new.txt")).game.public.actions()[-1] == read_action(answer)
