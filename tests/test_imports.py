"""The shape of the program: imports point down, names mean one thing, and little is loaded."""

import ast
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from tests.running import ROOT

ENGINE = ROOT / "engine"
SOURCES = sorted(path for path in ENGINE.rglob("*.py") if not path.name.startswith("__"))
DESIGN = (ROOT / "docs/design.md").read_text("utf-8")
# From the top down, as the design page lists them. The empty name stands for the rules.
LAYERS = re.findall(r"^\| `engine/(\w*)(?:/|\.py)?` \|", DESIGN, re.M)


def name_of(path):
    return ".".join(["mines", *path.relative_to(ENGINE).with_suffix("").parts])


def layer(module):
    first = module.split(".")[1]
    return first if first in LAYERS else ""


@cache
def nodes_of(path):
    return list(ast.walk(ast.parse(path.read_text("utf-8"))))


def imports(path):
    """The full name of all that the file imports, inside its functions too."""
    package = name_of(path).rpartition(".")[0]
    for node in nodes_of(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def own_imports(path):
    return [name for name in imports(path) if name.startswith("mines.")]


def test_the_design_page_lists_every_folder():
    folders = {path.parent.name for path in ENGINE.glob("*/__init__.py")}
    assert folders - set(LAYERS) == set()


def test_imports_point_down():
    for path in SOURCES:
        allowed = LAYERS[LAYERS.index(layer(name_of(path))) :]
        upward = [name for name in own_imports(path) if layer(name) not in allowed]
        assert upward == [], path


def test_rich_is_the_only_dependency():
    used = {name.partition(".")[0] for path in SOURCES for name in imports(path)}
    assert used - sys.stdlib_module_names == {"mines", "rich"}


def test_a_class_name_means_one_thing():
    classes = [node for path in SOURCES for node in nodes_of(path) if type(node) is ast.ClassDef]
    names = Counter(node.name for node in classes)
    assert [name for name, count in names.items() if count > 1] == []


def test_the_solver_never_meets_a_game():
    for path in ENGINE.glob("solver/[a-z]*.py"):
        games = [name for name in imports(path) if name.startswith(("mines.game", "mines.matrix"))]
        assert games == [], path


def test_no_import_leads_round_in_a_circle():
    modules = {name_of(path): path for path in SOURCES}
    needs = {}
    for module, path in modules.items():
        names = own_imports(path)
        needs[module] = {*names, *(name.rpartition(".")[0] for name in names)} & modules.keys()
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("mines.game") < order.index("mines.repl")


def test_handlers_never_print():
    for path in ENGINE.glob("commands/*.py"):
        called = [node.func for node in nodes_of(path) if isinstance(node, ast.Call)]
        assert "print" not in [getattr(function, "id", "") for function in called], path


@pytest.mark.parametrize(
    ("code", "script"),
    [
        ("mines.Minesweeper().reveal(0, 0)", ""),
        ("mines.main(['--json'])", "hint\nprob\nxray\nhelp\nauto all\n"),
    ],
)
def test_a_program_does_not_wait_for_rich(code, script, tmp_path):
    program = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import mines; {code}"
    program += "; sys.exit('rich' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], input=script.encode(), capture_output=True, cwd=tmp_path
    )
    assert (done.returncode, done.stderr) == (0, b"")
