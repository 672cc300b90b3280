"""Imports point one way, and nothing heavy is loaded without need."""

import ast
import re
import subprocess
import sys

import pytest

from tests.running import ROOT

MAY_IMPORT = {
    "rules": set(),
    "solver": {"rules", "wording"},
    "wording": {"rules", "solver"},
    "formats": {"rules", "wording"},
    "storage": {"rules"},
    "marking": {"rules", "solver"},
    "console": {"rules", "solver", "formats", "storage", "marking", "wording", "rich"},
}
SOURCES = sorted((ROOT / "engine").rglob("*.py"))


def layer(module):
    top, *rest = module.split(".")
    if top != "engine":
        return top
    return rest[0] if rest and rest[0] in MAY_IMPORT else "rules"


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_one_way():
    for path in SOURCES:
        own = layer(".".join(path.relative_to(ROOT).with_suffix("").parts))
        used = {layer(module) for module in imports(path)} - sys.stdlib_module_names
        assert used <= MAY_IMPORT[own] | {own}, path


def test_the_solver_never_meets_a_game():
    for path in (ROOT / "engine" / "solver").rglob("*.py"):
        assert not [m for m in imports(path) if m.startswith(("engine.game", "engine.matrix"))]


def test_only_the_edges_print():
    printers = {
        p.relative_to(ROOT).parts[1]
        for p in SOURCES
        if re.search(r"\bprint\(", p.read_text("utf-8"))
    }
    assert printers == {"console"}


@pytest.mark.parametrize(
    ("code", "script", "absent"),
    [
        (
            "mines.Minesweeper().reveal(0, 0)",
            "",
            ["rich", "engine.console", "engine.solver.odds.chances"],
        ),
        ("mines.main(['--json'])", "f 1 1\n", ["rich", "sqlite3", "engine.solver.odds.chances"]),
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
