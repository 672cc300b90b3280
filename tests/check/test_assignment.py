"""The checker on its corpus: right programs pass, and a slip gets its own name or none."""

from itertools import zip_longest

import pytest

from mines.check.assignment import mark_file
from mines.check.cases import METHODS, answer, cases_for
from mines.check.slips import TIPS, Right
from mines.check.student import Student, failing
from mines.workers.pool import WorkerPool
from mines.workers.results import Slip, Submission
from tests.check.corpus import program
from tests.check.corpus.slips import SLIPS
from tests.check.running import bot, examined


def failures(result):
    return {check.method: check.failure for check in result.checks if not check.ok}


@pytest.mark.parametrize("name", ["recursive", "queue", "stack", "sweeping", "storing"])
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
        "number": "an index of -1 wrapping round",
        "reveal": "an index of -1 wrapping round",
    }


SAMPLE = "random.sample(cells, count)"
STEERED = [
    "[divmod(at, cols) for at in sample(range(rows * cols), count)]",
    "shuffle(cells) or cells[:count]",
    "random.shuffle(cells) or [cells.pop() for _ in range(count)]",
    "[cells.pop(random.randrange(len(cells))) for _ in range(count)]",
    "sorted(cells, key=lambda cell: random.random())[:count]",
    "until(count, lambda: choice(cells))",
    "until(count, lambda: (randint(1, cols) - 1, randint(1, rows) - 1)[::-1])",
    "until(count, lambda: (int(random.random() * rows), int(random.random() * cols)))",
    "random.seed() or random.Random().sample(cells, count)",
]
UNSTEERED = ["sorted(cells, key=lambda cell: os.urandom(4))[:count]", "cells[:count]"]


@pytest.mark.parametrize("laying", STEERED)
def test_any_usual_way_to_lay_mines_is_steered_to_every_case(laying):
    with WorkerPool(1) as pool:
        student = Student(pool, bot(program("storing", (SAMPLE, laying))))
        evidence = student.attempt(cases_for("mark"))
    assert list(evidence) == cases_for("mark") and not failing(evidence)


@pytest.mark.parametrize("laying", UNSTEERED)
def test_a_class_that_stores_its_numbers_passes_even_if_it_cannot_be_steered(laying):
    assert failures(examined(program("storing", (SAMPLE, laying)))) == {}


@pytest.mark.parametrize(
    "method, old, new",
    [
        ("reset", "[[0] * cols for _ in range(rows)]", "[[0] * cols] * rows"),
        ("reset", SAMPLE, "random.choices(cells, k=count)"),
        ("number", "range(i - 1, i + 2) for c", "range(i - 1, i + 1) for c"),
        ("reveal", "self.table[r][c] == 0", "False"),
        ("mark", "self.flags ^= {(i, j)}", "self.flags |= {(i, j)}"),
        ("state", "self.left -= 1", "self.left -= 2"),
        ("state", "self.lost = False", "self.lost = getattr(self, 'lost', False)"),
    ],
)
def test_a_slip_in_a_class_that_stores_things_costs_one_mark(method, old, new):
    assert list(failures(examined(program("storing", (old, new))))) == [method]


def test_a_wrong_move_is_found_although_reset_lays_no_board():
    edits = ("self.rows, self.cols = rows, cols", "self.rows, self.cols = rows, cols; 1 / 0")
    found = failures(examined(program("recursive", edits, SLIPS["reveal"][0][1:])))
    assert list(found) == ["reset", "reveal"] and "wrote this into" in found["reveal"].note


def test_an_example_that_needs_earlier_games_says_so():
    tires = "Minesweeper.calls = getattr(self, 'calls', 0) + 1; return total + (self.calls > 40)"
    failure = failures(examined(program("recursive", ("return total", tires))))["number"]
    assert "only after other games" in failure.note and not failure.slip


def test_flaws_that_cost_no_mark_are_remarked_on():
    clumped = "(cells[(at := randint(0, len(cells) - 1)) :] + cells[:at])[:count]"
    source = b"# \xc9\xa8\xc0\xd7\n" + program("storing", (SAMPLE, clumped)).encode()
    with WorkerPool(1) as pool:
        result = mark_file(pool, Submission("a.py", source))
    assert result.passed() == 5 or result.unfit  # a later Python may refuse those bytes
    assert result.unfit or [remark.kind for remark in result.remarks] == ["encoding", "uneven"]


def test_every_slip_has_a_tip():
    assert {name for key, name in vars(Slip).items() if key.isupper()} <= TIPS.keys()
    assert all(tip.endswith((".", "?")) for tip in TIPS.values())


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
        rules = Right(*case.matrices())
        assert (getattr(rules, method)(*case.args), rules.mine, rules.mask) == answer(case)[:3]
