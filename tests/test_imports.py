"""The shape of the program: imports point down, names mean one thing, and little is loaded."""

import ast
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

import pytest

from tests.running import ROOT

# From the top down, as in docs/design.md. "rules" stands for the files in engine/ itself.
FOLDERS = "tools classroom commands console screen marking formats storage wording solver rules"
LAYERS = FOLDERS.split()
SOURCES = sorted(path for path in ROOT.glob("engine/**/*.py") if path.parent.name != "packaging")


def layer(module):
    top, *rest = module.split(".")
    if top != "engine":
        return top
    return rest[0] if rest and rest[0] in LAYERS else "rules"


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


def test_imports_point_down():
    for path in SOURCES:
        own = layer(name_of(path))
        used = {layer(module) for module in imports(path)} - sys.stdlib_module_names
        assert used <= {*LAYERS[LAYERS.index(own) :], "rich"}, path


def test_the_design_page_lists_the_folders_in_that_order():
    page = (ROOT / "docs/design.md").read_text("utf-8")
    assert re.findall(r"^\| `engine/(\w*)/?` \|", page, re.M) == [*LAYERS[:-1], ""]


def test_two_files_import_rich():
    users = [path.name for path in SOURCES if any(m.startswith("rich.") for m in imports(path))]
    assert users == ["terminal.py", "rich_tables.py"]


def engine_lines():
    return sum(len(path.read_bytes().splitlines()) for path in ROOT.glob("engine/**/*.py"))


def test_the_engine_has_few_files_in_one_level_of_folders():
    files = list(ROOT.glob("engine/**/*.py"))
    assert all(len(path.relative_to(ROOT).parts) <= 3 for path in files) and len(files) <= 140


def test_the_engine_is_within_its_limit():
    assert engine_lines() <= 21_000


def test_a_class_name_means_one_thing():
    nodes = (node for path in SOURCES for node in ast.walk(tree_of(path)))
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    # The class that programs get is the rules with more added, and goes by their name.
    assert [name for name, count in names.items() if count > 1] == ["Minesweeper"]


def test_the_solver_never_meets_a_game():
    """Only review.py does, to turn it into the views that its player saw."""
    games = "engine.game.", "engine.matrix.", "engine.history."
    solver = [path for path in SOURCES if layer(name_of(path)) == "solver"]
    meeting = [path.name for path in solver if any(m.startswith(games) for m in imports(path))]
    assert meeting == ["review.py"]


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

    assert {layer(name_of(path)) for path in SOURCES if prints(path)} == {"console", "tools"}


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
