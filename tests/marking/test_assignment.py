"""The checker on its corpus: right programs pass, and a slip gets its own name or none."""

from itertools import zip_longest

import pytest

from engine.marking.cases import METHODS, answer, cases_for
from engine.marking.results import Slip
from engine.marking.slips import BuggyRules
from tests.marking.corpus import program
from tests.marking.corpus.slips import SLIPS
from tests.marking.running import examined


def failures(result):
    return {check.method: check.failure for check in result.checks if not check.ok}


@pytest.mark.parametrize("name", ["recursive", "queue", "stack", "sweeping"])
def test_a_right_program_passes(name):
    result = examined(program(name))
    assert (failures(result), result.remarks) == ({}, [])


@pytest.mark.parametrize("slips", list(zip_longest(*SLIPS.values())))
def test_a_slip_costs_its_own_method_and_is_named_rightly(slips):
    """Each of these programs has a slip in several methods, and is right in the others."""
    made = {method: slip for method, slip in zip(SLIPS, slips, strict=True) if slip}
    found = failures(examined(program("recursive", *(slip[1:] for slip in made.values()))))
    assert {method: failure.slip for method, failure in found.items()} == {
        method: slip[0] for method, slip in made.items()
    }
    assert all(len("".join(failure.board or "")) <= 9 for failure in found.values())


def test_a_slip_in_a_helper_shows_in_both_methods_that_use_it():
    source = program("queue", ("if 0 <= i + di <", "if i + di <"))
    found = failures(
        examined(source.replace("covers[r][c] is", "mask[r][c] ==").replace("covers", "mask"))
    )
    assert {method: failure.slip for method, failure in found.items()} == {
        "number": Slip.WRAP,
        "reveal": Slip.WRAP,
    }


def test_state_that_is_kept_outside_the_matrices_is_pointed_out():
    source = program(
        "recursive",
        ("rows, cols\n", "rows, cols\n        self.left = rows * cols - count\n"),
        ("self.mask[i][j] = 1\n", "self.mask[i][j] = 1\n        self.left -= 1\n"),
        ("2 if won", "2 if self.left == 0"),
    )
    assert failures(examined(source))["state"].slip is Slip.HIDDEN_STATE


def test_numbers_that_are_stored_by_reset_are_pointed_out():
    store = "        self.kept = {(i, j): self.count(i, j) for i in range(12) for j in range(12)}"
    fetch = "    def number(self, i, j): return self.kept[i, j]\n    def count("
    source = program("recursive", ("\n    def number(", f"{store}\n{fetch}"))
    assert {method: f.slip for method, f in failures(examined(source)).items()} == {
        "number": Slip.HIDDEN_STATE
    }


def test_a_fault_of_large_boards_is_shrunk_to_the_smallest():
    source = program("recursive", ("return total", "return total * (j < 5)"))
    failure = failures(examined(source))["number"]
    assert (failure.board, failure.call) == (("....*.",), "number(0, 5)")
    assert (failure.expected, failure.got) == (1, 0)


def test_a_crash_or_a_hang_costs_one_method_and_names_its_line():
    source = program(
        "recursive",
        ("total = 0", "import os; os._exit(1)"),
        ("won = True", "import time; time.sleep(999)"),
        ("elif self.mask[i][j] == 2", "elif 1 / 0"),
    )
    found = {method: (f.got.kind, f.got.line) for method, f in failures(examined(source)).items()}
    assert found == {"number": ("crash", None), "mark": ("exception", 35), "state": ("endless", 39)}


def test_methods_that_are_missing_empty_or_unfinished_are_to_do():
    result = examined('''
        class Minesweeper:
            def reset(self, rows, cols, count):
                """Later."""
            def number(self, i, j):
                raise NotImplementedError
            def reveal(self, i, j):
                pass
            def mark(self, i, j):
                self.mask[i][j] = 2 - self.mask[i][j]
        while True:
            pass
    ''')
    assert [check.to_do for check in result.checks] == [True, True, True, False, True]
    assert result.passed() == 1 and result.remarks == [("endless", "it never ends", 11)]


@pytest.mark.parametrize(
    "source, words",
    [
        ("x = 1\nclass Minesweeper\n", "SyntaxError: expected ':' (line 2)"),
        ("\nreturn", "SyntaxError: 'return' outside function (line 2)"),
        ("import gone\nclass Minesweeper: pass", "No module named 'gone' (line 1)"),
        ("class MineSweeper: pass", "there is no class Minesweeper"),
    ],
)
def test_a_file_that_cannot_be_run_fails_every_check(source, words):
    result = examined(source)
    assert words in result.unfit.in_words() and (result.passed(), len(result.checks)) == (0, 5)


@pytest.mark.parametrize("method", METHODS[1:])
def test_the_rules_without_bad_habits_are_our_engines(method):
    for case in cases_for(method):
        rules = BuggyRules(*case.matrices())
        assert (getattr(rules, method)(*case.args), rules.mine, rules.mask) == answer(case)[:3]
