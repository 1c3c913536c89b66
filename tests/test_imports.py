"""Imports run one way, and the heavy ones stay in their own processes."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ("engine", "engine.ai", "engine.coach", "game", "tools")
# The command line belongs above the AI, which its `bot` command runs.
COMMAND_LINE = {"engine.__main__", "engine.cli.bot"}


def layer(module):
    inside = [at for at, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}.")]
    return 1 if module in COMMAND_LINE else max(inside, default=-1)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_imports_from_a_layer_above_its_own():
    upward = [
        (module, imported)
        for package in ("engine", "game")
        for path in (ROOT / package).rglob("*.py")
        for module in [".".join(path.relative_to(ROOT).with_suffix("").parts)]
        for imported in imports(path)
        if layer(imported) > layer(module)
        or (package == "engine" and imported.startswith("pygame"))
    ]
    assert upward == []


@pytest.mark.parametrize(
    ("modules", "absent"),
    [
        ("engine.__main__, game.main", "pygame"),
        (
            "game.app, game.scenes.play.result, game.scenes.learn.puzzles, game.scenes.menus.games",
            "numpy",
        ),
    ],
)
def test_a_process_does_not_load_what_it_has_no_use_for(modules, absent):
    code = f"import sys, {modules}; sys.exit({absent!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
