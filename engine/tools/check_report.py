"""What `mines check` shows: a report for people, and fields for programs and spreadsheets."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from engine.console.reply import Part, Words, report_line, sentences
from engine.marking.boards import as_mines
from engine.marking.cases import METHODS
from engine.marking.results import Check, Failure, Mishap, Result, Slip
from engine.marking.tasks import NUMBERS_PARTS, PLAY_PARTS
from engine.screen.figure import Table
from engine.text import brief, pad, width
from engine.tools.class_files import short_names
from engine.wording.phrases import command_line

# ---- Findings in words. A tip says where to look, and never gives the code.

PASSED, FAILED, TO_DO = "ok", "FAIL", "to do"

TIPS = {
    Slip.SHARED_ROWS: "Multiplying, assigning or copying a list of lists does not copy the rows in "
    "it, so a change to one row shows in the other.",
    Slip.FEWER_MINES: "Count the mines that really get laid. What happens, for one thing, when "
    "the same cell is drawn twice?",
    Slip.SWAPPED: "The first index is the row, and the second is the column. On a board that is "
    "not square, each has a limit of its own.",
    Slip.WRAP: "In Python an index of -1 is no error: it means the last item, so the top and left "
    "edges reach round to the far side.",
    Slip.EDGE_MISSED: "Some cells are never reached. The first row and column are 0, the last are "
    "one less than their count, and a range stops before its end.",
    Slip.PAST_THE_END: "A cell in the last row or column has no neighbour beyond it.",
    Slip.NO_DIAGONALS: "Cells that touch by a corner are neighbours too.",
    Slip.COUNTS_ITSELF: "Of the nine cells in a block, only eight are neighbours.",
    Slip.FOUR_WAY_FLOOD: "A 0 opens all eight of its neighbours, and four of them are diagonal.",
    Slip.THROUGH_FLAGS: "A flag is neither open nor hidden, and the flood must stop there.",
    Slip.ENDLESS_FLOOD: "Two 0s side by side are each other's neighbours. What keeps the flood "
    "from going back to a cell where it has been?",
    Slip.FLOOD_FROM_MINE: "A mine may have no mine beside it, but only a safe cell starts a flood.",
    Slip.HIDDEN_STATE: "It works in your own game, but the checker puts its boards into mine and "
    "mask alone. Work the answer out from those two, at each call.",
    Slip.EMPTY_LINES: "An empty line goes between two fields, and nowhere else.",
    Slip.LEFT_OVER: "Each of these fields comes out right alone. What is still in your arrays when "
    "the next one is read?",
}


def status(check: Check) -> str:
    return PASSED if check.ok else TO_DO if check.to_do else FAILED


def first_problem(result: Result) -> str:
    """As much as a row of the class's table has room for."""
    if result.unfit:
        return result.unfit.in_words()
    failure = next((check.failure for check in result.checks if check.failure), None)
    if failure and failure.slip:
        return failure.slip.value
    if failure and isinstance(failure.got, Mishap):
        return failure.got.in_words()
    if failure:
        return "wrong output" if failure.subject == "output" else f"{failure.call} is wrong"
    return result.remarks[0].in_words() if result.remarks else ""


# ---- The report on one file, for its author, and the table of a class, for its teacher

STYLES = {PASSED: "green", FAILED: "bold red", TO_DO: "yellow"}
INDENT = "    "


def in_full(result: Result) -> list[Part]:
    page: list[Part] = []
    if result.unfit:
        page += sentences(f"It could not be run: {result.unfit.in_words()}")
    room = max(len(check.method) for check in result.checks)
    for check in () if result.unfit else result.checks:
        page.append(report_line(f"{check.method:{room}}  {status(check)}", STYLES[status(check)]))
        page += _explained(check.failure) if check.failure else []
    for remark in result.remarks:
        page += sentences(f"This costs no mark, but look into it: {remark.in_words()}")
    return [
        *page,
        report_line(f"{result.name}: {result.passed()} of {len(result.checks)} pass.", "bold"),
    ]


def _explained(failure: Failure) -> list[Words]:
    lines = [report_line((INDENT + line).rstrip()) for line in example_lines(failure)]
    if failure.slip:
        lines.append(report_line(f"{INDENT}Likely: {failure.slip.value}.", "bold"))
        lines += sentences(TIPS[failure.slip], INDENT)
    return lines


def of_class(results: Sequence[Result], command: list[str]) -> list[Part]:
    """`command` is what checks one file, when its name is added."""
    methods = [check.method for check in results[0].checks]
    headings = ["File", *(method.replace(" ", "\n") for method in methods), "Pass", "First problem"]
    names = short_names([result.name for result in results])
    rows = [
        [name, *map(status, result.checks), str(result.passed()), first_problem(result)]
        for name, result in zip(names, results, strict=True)
    ]
    unfinished = [result for result in results if result.passed() < len(methods)]
    page: list[Part] = [Table(rows, headings, styles=STYLES), report_line("")]
    page.append(
        report_line(f"{len(results) - len(unfinished)} of {len(results)} files pass in full.")
    )
    if unfinished:
        page.append(report_line("Check one file alone to see its smallest wrong boards:"))
        page.append(report_line(f"  {command_line([*command, unfinished[0].name])}"))
    return page


# ---- Drawing a failure: what was given, and the expected answer beside the one that came

Panel = list[str]  # a title, and the lines under it

ROOM, GAP = 76, 4
MOST_LINES, LONGEST_LINE = 16, 110
LABELS = {"value": "returns", "mine": "leaves in mine", "mask": "leaves in mask"}


def example_lines(failure: Failure) -> list[str]:
    if failure.subject == "output":
        return _of_program(failure)
    call = f"{failure.call} {LABELS.get(failure.subject, 'makes')}:"
    return [*_position(failure), call, *_answers(failure.expected, failure.got)]


def _position(failure: Failure) -> list[str]:
    """The matrices before the call. A mask is left out where it is blank and plays no part."""
    if not (failure.board and failure.mask):
        return []
    panels = [["mine", *_cells(as_mines(failure.board))]]
    if isinstance(failure.expected, list) or any(map(any, failure.mask)):
        panels.append(["mask", *_cells(failure.mask)])
    return _beside(panels)


def _answers(expected: Any, got: Any) -> list[str]:
    said = got.in_words() if isinstance(got, Mishap) else got
    if not isinstance(expected, list):
        return [f"expected  {expected}", f"got       {said}"]
    if not isinstance(said, list):
        return ["expected", *_cells(expected), f"got {said}"]
    return _beside([["expected", *_cells(expected, got)], ["got", *_cells(got, expected)]])


def _cells(matrix: Sequence[Sequence[int]], other: Sequence[Sequence[int]] | None = None) -> Panel:
    """The values that differ from the other matrix's are in brackets."""

    def cell(i: int, j: int, value: int) -> str:
        is_same = other is None or (i < len(other) and list(other[i][j : j + 1]) == [value])
        return f" {value} " if is_same else f"[{value}]"

    return ["".join(cell(i, j, n) for j, n in enumerate(row)) for i, row in enumerate(matrix)]


def _of_program(failure: Failure) -> list[str]:
    given = ["input", *_excerpt(failure.call.splitlines(), 0)]
    expected = failure.expected.splitlines()
    if isinstance(failure.got, Mishap):
        return [*_beside([given, ["expected", *_excerpt(expected, 0)]]), failure.got.in_words()]
    got = [brief(line, LONGEST_LINE) for line in failure.got.split("\n")[:-1]]
    marks = [_carets(*pair) for pair in zip_longest(expected, got)]
    first = next((at for at, mark in enumerate(marks) if mark), 0)
    left, right = (_excerpt(_with_marks(lines, marks), first) for lines in (expected, got))
    return _beside([given, ["expected", *left], ["got", *right]])


def _carets(expected: str | None, got: str | None) -> str:
    """What to put under two lines, to mark where they differ."""
    if expected is None or got is None:
        return "^" * len(expected or got or " ")
    return "".join(" " if a == b else "^" for a, b in zip_longest(expected, got)).rstrip()


def _with_marks(lines: list[str], marks: list[str]) -> list[str]:
    marked = []
    for line, mark in zip_longest(lines, marks):
        if not mark:
            marked.append(line)
        elif line:
            marked += [line, mark[: len(line) + 1]]
        else:
            marked += ["(no line)" if line is None else "(empty line)", ""]
    return marked


def _excerpt(lines: list[str], focus: int) -> list[str]:
    start = 0 if focus < MOST_LINES - 2 else focus - 2
    before = [f"(from line {start + 1})"] if start else []
    after = ["(and more)"] if len(lines) > start + MOST_LINES else []
    return before + lines[start : start + MOST_LINES] + after


def _beside(panels: list[Panel]) -> list[str]:
    """Side by side, or one below another if they are too wide for that."""
    widths = [max(map(width, panel)) + GAP for panel in panels]
    if sum(widths) - GAP > ROOM:
        return [line.rstrip() for panel in panels for line in panel]
    return ["".join(map(pad, row, widths)).rstrip() for row in zip_longest(*panels, fillvalue="")]


# ---- The results as JSON, and as the rows of a spreadsheet

NO_FAILURE = Failure(None, "", "", None, None)


def json_fields(result: Result) -> dict[str, Any]:
    return {
        "name": result.name,
        "passed": result.passed(),
        "total": len(result.checks),
        "error": result.unfit and result.unfit.in_words(),
        "remarks": [remark.in_words() for remark in result.remarks],
        "checks": [_check_fields(check) for check in result.checks],
    }


def _check_fields(check: Check) -> dict[str, Any]:
    failure = check.failure or NO_FAILURE
    mishap = failure.got if isinstance(failure.got, Mishap) else None
    return {
        "method": check.method,
        "ok": check.ok,
        "board": failure.board,
        "mask": failure.mask,
        "call": failure.call or None,
        "expected": failure.expected,
        "got": mishap.in_words() if mishap else failure.got,
        "line": mishap and mishap.line,
        "likely": TO_DO if check.to_do else failure.slip and failure.slip.value,
    }


def csv_columns() -> set[str]:
    """Those of the assignment and of every task."""
    parts = [*METHODS, *NUMBERS_PARTS, *PLAY_PARTS]
    return set(csv_row(Result("", [Check(part) for part in parts])))


def csv_row(result: Result) -> dict[str, Any]:
    row = {"name": result.name, "passed": result.passed(), "total": len(result.checks)}
    marks = {check.method: status(check) for check in result.checks}
    return row | marks | {"problem": first_problem(result)}
