"""Imports run one way, and the heavy ones stay in their own processes."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

from game.scenes.routes import Screen

ROOT = Path(__file__).parent.parent
LAYERS = (
    *("engine", "engine.ai", "engine.coach"),
    *("game.session", "game.campaign", "game.storage", "game.table", "game.scenes", "tools"),
)
# The command line belongs above the AI, which its `bot` command runs.
COMMAND_LINE = ("engine.__main__", "engine.cli")
ROUTES = [route for name, route in vars(Screen).items() if name.isupper()]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("engine", "game", "tools")
    for path in (ROOT / package).rglob("*.py")
}


def inside(module, package):
    return f"{module}.".startswith(f"{package}.")


def layer(module):
    if any(inside(module, package) for package in COMMAND_LINE):
        return LAYERS.index("engine.coach")
    return max((at for at, name in enumerate(LAYERS) if inside(module, name)), default=None)


def imports(path):
    """Every module that a file imports: at its top, in a function, or only for its types."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


@pytest.fixture(scope="module")
def every_import():
    return sorted({(module, each) for module, path in MODULES.items() for each in imports(path)})


@pytest.fixture
def ours(every_import):
    edges = {(module, imported) for module, imported in every_import if imported in MODULES}
    # Screens lead to each other. `routes` names them all, and imports them only for mypy.
    screens = {route.build.dotted.rpartition(".")[0] for route in ROUTES}
    return sorted(edges - {("game.scenes.routes", screen) for screen in screens})


def circle(edges):
    graph = defaultdict(set)
    for importer, imported in edges:
        graph[importer].add(imported)
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


def between_neighbours(edges):
    """Each import as one between two entries of the same folder, be they files or packages."""
    for edge in edges:
        one, other = (module.split(".") for module in edge)
        for depth, (mine, theirs) in enumerate(zip(one, other, strict=False), 1):
            if mine != theirs:
                yield ".".join(one[:depth]), ".".join(other[:depth])
                break


def test_a_circle_between_packages_is_found_where_their_modules_form_none():
    edges = [("game.a.x", "game.b.x"), ("game.b.y", "game.a.y")]
    assert circle(edges) is None
    assert "game.a imports game.b" in circle(between_neighbours(edges))


def test_no_modules_import_each_other_in_a_circle(ours):
    assert circle(ours) is None


@pytest.mark.parametrize("top", ["engine", "game", "tools"])
def test_no_packages_import_each_other_in_a_circle(ours, top):
    assert circle(between_neighbours(edge for edge in ours if inside(edge[0], top))) is None


def test_no_module_imports_from_a_layer_above_its_own(ours):
    ranked = [(edge, *map(layer, edge)) for edge in ours]
    assert [edge for edge, own, other in ranked if None not in (own, other) and other > own] == []


def test_the_engine_knows_nothing_of_the_game_or_of_pygame(every_import):
    above = ("game", "pygame", "pygame_gui")
    found = [
        edge
        for edge in every_import
        if inside(edge[0], "engine") and edge[1].split(".")[0] in above
    ]
    assert found == []


@pytest.mark.parametrize(
    ("packages", "absent"),
    [
        (("engine.__main__", "game.main", "game.session", "game.storage"), "pygame"),
        (("game.loop", "game.scenes"), "numpy"),
    ],
)
def test_a_process_does_not_load_what_it_has_no_use_for(packages, absent):
    modules = [module for module in MODULES if any(inside(module, each) for each in packages)]
    code = f"import sys, {', '.join(modules)}; sys.exit({absent!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
