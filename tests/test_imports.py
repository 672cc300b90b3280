"""Imports point one way, and nothing heavy is loaded without need."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.running import ROOT

MAY_IMPORT = {
    "rules": set(),
    "solver": {"rules"},
    "wording": {"rules", "solver"},
    "formats": {"rules", "wording"},
    "storage": {"rules"},
    "marking": {"rules", "looking_back", "solver", "wording"},
    "packaging": {"setuptools"},
    "looking_back": {"rules", "solver"},
    "notebooks": {"rules", "console"},
    "library": {"rules", "solver", "formats", "storage", "wording"},
    "console": {
        "rules",
        "looking_back",
        "solver",
        "formats",
        "storage",
        "marking",
        "wording",
        "library",
        "rich",
    },
}
SOURCES = sorted((ROOT / "engine").rglob("*.py"))


def layer(module):
    top, *rest = module.split(".")
    if top != "engine":
        return top
    return rest[0] if rest and rest[0] in MAY_IMPORT else "rules"


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


@cache
def tree_of(path):
    return ast.parse(path.read_text("utf-8"))


def imports(path):
    for node in ast.walk(tree_of(path)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_one_way():
    for path in SOURCES:
        own = layer(name_of(path))
        used = {layer(module) for module in imports(path)} - sys.stdlib_module_names
        assert used <= MAY_IMPORT[own] | {own}, path


def test_the_solver_never_meets_a_game():
    games = "game", "matrix", "history", "full_game", "library"
    solver = [path for path in SOURCES if layer(name_of(path)) == "solver"]
    assert {path.parent.name for path in solver} >= {"solver"}
    for path in solver:
        assert not [m for m in imports(path) if m.startswith(tuple(f"engine.{g}." for g in games))]


def test_no_import_leads_round_in_a_circle():
    """Imports inside functions and those for type hints count too."""
    modules = {name_of(path): path for path in SOURCES}
    needs = {
        name: {part for full in imports(path) for part in (full, full.rpartition(".")[0])}
        for name, path in modules.items()
    }
    order = list(
        TopologicalSorter({name: needs[name] & modules.keys() for name in needs}).static_order()
    )
    assert order.index("engine.game") < order.index("engine.commands.moves")


def test_only_the_edges_print():
    def prints(path):
        calls = [node.func for node in ast.walk(tree_of(path)) if isinstance(node, ast.Call)]
        return any(getattr(called, "id", "") == "print" for called in calls)

    printers = [name_of(path) for path in SOURCES if prints(path)]
    assert printers and all(layer(name) == "console" for name in printers)
    assert not [name for name in printers if ".handlers." in name]


@pytest.mark.parametrize(
    ("code", "script", "absent"),
    [
        (
            "mines.Minesweeper().reveal(0, 0)",
            "",
            ["rich", "engine.console", "engine.solver.odds"],
        ),
        ("mines.main(['--json'])", "f 1 1\n", ["rich", "sqlite3", "engine.solver.odds"]),
        ("mines.main(['--json'])", "hint\nprob\nxray\nhelp\nexport a.svg\nauto all\n", ["rich"]),
    ],
)
def test_what_is_not_loaded(code, script, absent, tmp_path):
    program = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import mines; {code}"
    program += f"; sys.exit(sum(name in sys.modules for name in {absent}))"
    done = subprocess.run(
        [sys.executable, "-c", program], input=script.encode(), capture_output=True, cwd=tmp_path
    )
    assert (done.returncode, done.stderr) == (0, b"")
