"""The checker on its corpus: right programs pass, and a slip gets its own name or none."""

from contextlib import closing
from itertools import zip_longest

import pytest

from mines.check.assignment import mark_file
from mines.check.calls import METHODS, Way, as_mines, departures
from mines.check.cases import cases_for, expected_of, mask_before, whole_games
from mines.check.plain_rules import Right
from mines.check.slips import Slip, slip_entries
from mines.check.student import Student
from mines.workers.pool import WorkerPool
from mines.workers.submission import Submission
from tests.check.corpus import RIGHT, program
from tests.check.corpus.slips import SLIPS
from tests.check.running import ONE_MARK, examined, failures
from tests.running import ROOT
from tests.workers.running import bot

SAMPLE = "random.sample(cells, count)"
START_OF_RESET = "    def reset(self, rows, cols, count):\n"


def slips(result):
    return {method: failure.slip for method, failure in failures(result).items()}


def remarks(result):
    return [remark.in_words() for remark in result.remarks]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_passes(name):
    result = examined(program(name))
    assert failures(result) == {}
    assert result.remarks == []


@pytest.mark.parametrize("edits", list(zip_longest(*SLIPS.values())))
def test_a_slip_costs_its_own_method_and_is_named_rightly(edits):
    """Each of these programs has a slip in several methods, and is right in the others."""
    made = {method: slip for method, slip in zip(SLIPS, edits, strict=True) if slip}
    result = examined(program("recursive", *(slip[1:] for slip in made.values())))
    assert slips(result) == {method: slip[0] for method, slip in made.items()}
    assert all(len("".join(failure.board or "")) <= 9 for failure in failures(result).values())


def test_a_slip_in_a_helper_shows_in_both_methods_that_use_it():
    source = program("queue", ("if 0 <= i + di <", "if i + di <"))
    source = source.replace("covers[r][c] is", "mask[r][c] ==").replace("covers", "mask")
    wrapping = "an index of -1 wrapping round"
    assert slips(examined(source)) == {"number": wrapping, "reveal": wrapping}


# ---- Laying our board


@pytest.mark.parametrize(
    "laying",
    [
        "[divmod(at, cols) for at in sample(range(rows * cols), count)]",
        "shuffle(cells) or cells[:count]",
        "random.shuffle(cells) or [cells.pop() for _ in range(count)]",
        "[cells.pop(random.randrange(len(cells))) for _ in range(count)]",
        "sorted(cells, key=lambda cell: random.random())[:count]",
        "until(count, lambda: choice(cells))",
        "until(count, lambda: (randint(1, cols) - 1, randint(1, rows) - 1)[::-1])",
        "until(count, lambda: (int(random.random() * rows), int(random.random() * cols)))",
        "random.seed() or random.Random().sample(cells, count)",
    ],
)
def test_any_usual_way_to_lay_mines_is_steered_to_every_board(laying):
    source = program("storing", (SAMPLE, laying))
    games = whole_games(frozenset())
    with WorkerPool(1) as pool, closing(Student(pool, bot(source), source)) as student:
        evidence = student.attempt(games, Way.PLAYED)
    assert list(evidence) == games
    assert departures(evidence) == {}


@pytest.mark.parametrize(
    "laying, remarked",
    [
        ("sorted(cells, key=lambda cell: os.urandom(4))[:count]", []),
        ("cells[:count]", ["reset lays the same mines every time"]),
    ],
)
def test_a_class_that_stores_its_numbers_passes_even_if_it_cannot_be_steered(laying, remarked):
    result = examined(program("storing", (SAMPLE, laying)))
    assert failures(result) == {}
    assert remarks(result) == remarked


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


def test_a_reset_that_calls_an_unwritten_number_is_lent_one():
    table = ("[[self.count(i, j) for", "[[self.number(i, j) for")
    result = examined(program("storing", table, ("return self.table[i][j]", "raise KeyError")))
    assert list(failures(result)) == ["number"]


def test_a_wrong_move_is_found_although_reset_lays_no_board():
    edits = ("self.rows, self.cols = rows, cols", "1 / 0")
    found = failures(examined(program("recursive", edits, SLIPS["reveal"][0][1:])))
    assert list(found) == ["reset", "reveal"]
    assert "wrote this into" in found["reveal"].note


# ---- Habits that are no slips


def test_a_constructor_with_the_size_a_pause_and_a_missing_library_cost_no_mark():
    constructor = "    def __init__(self, rows, cols, count): self.reset(rows, cols, count)\n"
    source = program(
        "recursive",
        ("import random", "import no_such_colours, random\nname = input()"),
        (START_OF_RESET, constructor + START_OF_RESET),
        ("self.mask[i][j] = 1\n", "self.mask[i][j] = 1\n        input(name)\n"),
    )
    result = examined(source)
    assert failures(result) == {}
    assert remarks(result) == [
        "a statement was passed over: ModuleNotFoundError: No module named 'no_such_colours'"
        " (line 1)",
        "a method waits for input, so the checker pressed Enter (line 29)",
    ]


def test_a_missing_library_costs_the_method_that_needs_it():
    source = f"from no_such_colours import RED\n{ONE_MARK}    def state(self): print(RED)"
    result = examined(source)
    assert result.passed() == 1
    assert failures(result)["state"].slip == Slip.LIBRARY


def test_a_missing_library_that_reset_needs_leaves_the_work_to_the_teacher():
    result = examined(f"import no_numpy as np\n{ONE_MARK}    def reset(self, *size): np.zeros()")
    assert result.needs_look()
    assert "No module named 'no_numpy'" in result.unfit.message


def test_a_reset_that_keeps_the_size_from_its_constructor_fails():
    constructor = "    def __init__(self, rows, cols): self.size = rows, cols\n"
    ignoring = f"{constructor}{START_OF_RESET}        rows, cols = self.size\n"
    assert list(failures(examined(program("recursive", (START_OF_RESET, ignoring))))) == ["reset"]


LATE = [
    ("self.mines = set(random.sample(cells, count))", "self.mines, self.due = set(), count"),
    (
        "        todo = [(i, j)]\n",
        """        if self.due and not self.mask[i][j]:
            rows, cols = range(len(self.mask)), range(len(self.mask[0]))
            cells = [(r, c) for r in rows for c in cols if (r, c) != (i, j)]
            self.mines, self.due = set(sample(cells, self.due)), 0
            self.mine = [[int((r, c) in self.mines) for c in cols] for r in rows]
            self.table = [[self.count(r, c) for c in cols] for r in rows]
        todo = [(i, j)]
""",
    ),
]


def test_laying_the_mines_at_the_first_reveal_fails_reset_alone():
    assert slips(examined(program("storing", *LATE))) == {"reset": Slip.LAID_LATE}


def test_so_does_the_class_of_our_own_lessons():
    source = (ROOT / "engine/game.py").read_text("utf-8").replace("from .", "from _mines.")
    assert slips(examined(source)) == {"reset": Slip.LAID_LATE}


def test_a_slip_is_still_found_where_the_mines_are_laid_late():
    four_ways = ("for b in (-1, 0, 1)]", "for b in (-1, 0, 1) if not a or not b]")
    assert list(failures(examined(program("storing", *LATE, four_ways)))) == ["reset", "reveal"]


# ---- What only a whole game or an earlier one shows


def with_visited(key):
    """It notes each cell under this key before it looks at the mask."""
    notes = f"        if {key} in self.seen: return\n        self.seen.add({key})\n"
    return program(
        "recursive",
        (START_OF_RESET, f"{START_OF_RESET}        self.seen = set()\n"),
        ("    def reveal(self, i, j):\n", f"    def reveal(self, i, j):\n{notes}"),
    )


def test_a_flag_that_is_put_on_and_off_is_shrunk_to_four_moves():
    failure = failures(examined(with_visited("(i, j)")))["reveal"]
    assert failure.moves == ["reset(1, 1, 0)", "mark(0, 0)", "reveal(0, 0)", "mark(0, 0)"]
    assert failure.slip == "a cell remembered although it stayed shut"


def test_a_slip_that_needs_a_large_board_is_found():
    """(1, 10) and (11, 0) get the same key. A cell with a flag gets a key of its own."""
    key = "(f'{i}{j}' if 0 <= i < self.rows and 0 <= j < self.cols and not self.mask[i][j] else '')"
    found = failures(examined(with_visited(key)))
    assert list(found) == ["reveal"]
    assert len(found["reveal"].board) >= 12


def test_a_fault_of_large_boards_is_shrunk_to_the_smallest():
    source = program("recursive", ("return total", "return total * (j < 11)"))
    failure = failures(examined(source))["number"]
    assert failure.call == "number(0, 11)"
    assert failure.board in [("..........*.",), ("............*",)]


def test_an_example_that_needs_earlier_games_says_so():
    tires = "Minesweeper.calls = getattr(self, 'calls', 0) + 1; return total + (self.calls > 40)"
    failure = failures(examined(program("recursive", ("return total", tires))))["number"]
    assert "only after other games" in failure.note
    assert failure.slip is None


def test_numbers_that_are_remembered_from_another_board_are_found():
    remembers = "return vars(self).setdefault(f'at {i} {j}', total)"
    assert slips(examined(program("recursive", ("return total", remembers)))) == {
        "number": Slip.EARLIER_GAME
    }


# ---- Code that does not come back


def test_a_crash_or_a_hang_costs_one_method_and_names_its_line():
    source = program(
        "recursive",
        ("total = 0", "import os; os._exit(1)"),
        ("won = True", "import time; time.sleep(999)"),
        ("elif self.mask[i][j] == 2", "elif 1 / 0"),
    )
    found = {method: (f.got.kind, f.got.line) for method, f in failures(examined(source)).items()}
    assert found == {"number": ("crash", None), "mark": ("exception", 35), "state": ("endless", 39)}


def test_a_move_that_ends_the_process_on_the_way_to_a_position_costs_only_its_own_mark():
    source = program("recursive", ("self.mask[i][j] = 2", "import os; os._exit(1)"))
    assert list(failures(examined(source))) == ["mark"]


@pytest.mark.parametrize("at_reset", [1, 100], ids=["first", "in the sample"])
def test_a_reset_that_ends_the_process_only_once_costs_no_mark(monkeypatch, at_reset):
    """Only the first process has the variable, and so only that one ends."""
    close = Student.close

    def close_and_recover(student):
        monkeypatch.delenv("STUMBLE", raising=False)
        close(student)

    monkeypatch.setenv("STUMBLE", "1")
    monkeypatch.setattr(Student, "close", close_and_recover)
    stumble = f"        if next(RESETS) == {at_reset} and os.getenv('STUMBLE'): os._exit(1)\n"
    source = program("recursive", (START_OF_RESET, START_OF_RESET + stumble))
    result = examined(f"import itertools, os\nRESETS = itertools.count(1)\n{source}")
    assert failures(result) == {}
    assert remarks(result) == ["reset went wrong, but not when tried again"]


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
    ''')
    assert [check.to_do for check in result.checks] == [True, True, True, False, True]
    assert result.passed() == 1


@pytest.mark.parametrize(
    "statement, words",
    [
        ("while True: pass", "it never ends (line 1)"),
        ("open('gone.txt')", "FileNotFoundError"),
        ("import os; os._exit(0)", "its process ended without warning"),
    ],
)
def test_a_statement_that_fails_is_passed_over(statement, words):
    result = examined(f"{statement}\n{ONE_MARK}")
    assert result.passed() == 1
    assert words in remarks(result)[0]


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_a_file_in_another_encoding_is_marked_with_a_remark(encoding):
    source = f"\n\n# \u626b\u96f7\n{ONE_MARK}".encode(encoding)
    with WorkerPool(1) as pool:
        result = mark_file(pool, Submission("a.py", source, place="a.py"))
    assert result.passed() == 1
    assert remarks(result) == ["Python itself refuses this file: save it as UTF-8"]


@pytest.mark.parametrize(
    "source, words",
    [
        ("x = 1\nclass Minesweeper\n", "SyntaxError: expected ':' (line 2)"),
        (f"{ONE_MARK}class Minesweeper:\n    return", "'return' outside function (line 4)"),
        ("import gone\nclass Minesweeper(gone.Frame): pass", "No module named 'gone' (line 2)"),
        ("class MineSweeper: pass", "there is no class Minesweeper"),
    ],
)
def test_a_file_that_cannot_be_run_needs_a_look(source, words):
    result = examined(source)
    assert result.needs_look()
    assert words in result.unfit.in_words()
    assert [check.ok for check in result.checks] == [False] * 5


# ---- The checker's own material


def test_every_slip_has_a_tip():
    assert {name for key, name in vars(Slip).items() if key.isupper()} <= slip_entries().keys()
    assert all(entry.tip.endswith((".", "?")) for entry in slip_entries().values())


@pytest.mark.parametrize("method", METHODS[1:])
def test_the_plain_rules_answer_as_our_game_does(method):
    for case in cases_for(method) + whole_games(frozenset({method})):
        rules = Right(as_mines(case.board), mask_before(case, 0))
        for call, expected in zip(case.calls, expected_of(case), strict=True):
            assert getattr(rules, call.method)(*call.args) == expected.value
            assert rules.mask == expected.mask


def test_whole_games_are_won_and_lost_on_boards_up_to_16_by_16():
    games = whole_games(frozenset())
    assert {expected_of(game)[-1].value for game in games} >= {1, 2}
    assert max((len(game.board), len(game.board[0])) for game in games) == (16, 16)
