"""What `mines check` shows: a report for people, and fields for programs and spreadsheets."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Any

from ..screen.figure import Table
from ..screen.report import Part, ReportLine, plain_lines, sentences
from ..screen.wrapping import pad, width
from ..wording.phrases import command_line
from ..wording.text import brief
from ..workers.results import Check, Failure, Mishap, Result, Slip
from .boards import as_mines
from .class_files import FEEDBACK_TITLE, short_names
from .slips import TIPS

# ---- Findings in words

PASSED, FAILED, TO_DO = "ok", "FAIL", "to do"


def status(check: Check) -> str:
    return PASSED if check.ok else TO_DO if check.to_do else FAILED


def first_problem(result: Result) -> str:
    """As much as a row of the class's table has room for."""
    if result.unfit:
        return result.unfit.in_words()
    failure = next((check.failure for check in result.checks if check.failure), None)
    if failure and failure.slip:
        return failure.slip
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
        page.append(ReportLine(f"{check.method:{room}}  {status(check)}", STYLES[status(check)]))
        page += _explained(check.failure) if check.failure else []
    for remark in result.remarks:
        page += sentences(f"This costs no mark, but look into it: {remark.in_words()}")
    total = f"{result.name}: {result.passed()} of {len(result.checks)} pass."
    return [*page, ReportLine(total, "bold")]


def _explained(failure: Failure) -> list[ReportLine]:
    lines = [ReportLine((INDENT + line).rstrip()) for line in example_lines(failure)]
    lines += sentences(failure.note, INDENT) if failure.note else []
    if failure.slip:
        lines.append(ReportLine(f"{INDENT}Likely: {failure.slip}.", "bold"))
        lines += sentences(TIPS[failure.slip], INDENT)
    return lines


def feedback(result: Result) -> bytes:
    page = [ReportLine(FEEDBACK_TITLE + result.student), ReportLine(""), *in_full(result)]
    return "\n".join([*plain_lines(page), ""]).encode()


def of_class(results: Sequence[Result], command: list[str]) -> list[Part]:
    """`command` is what checks one file, when its name is added. A download has none."""
    methods = [check.method for check in results[0].checks]
    headings = [*(method.replace(" ", "\n") for method in methods), "Pass", "First problem"]
    noun, names = "student", [result.student for result in results]
    if command:
        noun, names = "file", short_names([result.name for result in results])
    rows = [
        [name, *map(status, result.checks), str(result.passed()), first_problem(result)]
        for name, result in zip(names, results, strict=True)
    ]
    unfinished = [result for result in results if result.passed() < len(methods)]
    page: list[Part] = [Table(rows, [noun.title(), *headings], styles=STYLES), ReportLine("")]
    passed = len(results) - len(unfinished)
    page.append(ReportLine(f"{passed} of {len(results)} {noun}s pass in full."))
    if unmarked := sum(bool(result.unfit) for result in results):
        page.append(ReportLine(f"{unmarked} could not be run, and may need marking by hand."))
    if unfinished and command:
        page.append(ReportLine("Check one file alone to see its smallest wrong boards:"))
        page.append(ReportLine(f"  {command_line([*command, unfinished[0].name])}"))
    return page


# ---- Drawing a failure: what was given, and the expected answer beside the one that came

Panel = list[str]  # a title, and the lines under it
Numbers = Sequence[Sequence[int]]

ROOM, GAP = 76, 4
MOST_LINES, LONGEST_LINE = 16, 110
LABELS = {"value": "returns", "mine": "leaves in mine", "mask": "leaves in mask"}
COVERS = {0: "HIDDEN", 1: "OPEN", 2: "FLAG"}
STATES = {0: "PLAYING", 1: "LOST", 2: "WON"}


def example_lines(failure: Failure) -> list[str]:
    if failure.subject == "output":
        return _of_program(failure)
    call = f"{failure.call} {LABELS.get(failure.subject, 'makes')}:"
    moves = wrap(f"after {'; '.join(failure.moves)}", ROOM) if failure.moves[1:] else []
    return [*_position(failure), *moves, call, *_answers(failure)]


def _position(failure: Failure) -> list[str]:
    """The matrices before the call. A mask is left out where it is blank and plays no part."""
    if not (failure.board and failure.mask):
        return []
    panels = [["mine", *_cells(as_mines(failure.board), {})]]
    if isinstance(failure.expected, list) or any(map(any, failure.mask)):
        panels.append(["mask", *_cells(failure.mask, COVERS)])
    return _beside(panels)


def _answers(failure: Failure) -> list[str]:
    expected, got = failure.expected, failure.got
    said: Any = got.in_words() if isinstance(got, Mishap) else got
    if failure.subject == "value" and failure.call == "state()":
        return [f"expected {STATES[expected]}, got {STATES.get(said, said)}"]
    if not isinstance(expected, list):
        return [f"expected  {expected}", f"got       {said}"]
    words = COVERS if failure.subject == "mask" else {}
    if not isinstance(said, list):
        return ["expected", *_cells(expected, words), f"got {said}"]
    left, right = _cells(expected, words, got), _cells(got, words, expected)
    return _beside([["expected", *left], ["got", *right]])


def _cells(matrix: Numbers, words: dict[int, str], other: Numbers | None = None) -> Panel:
    """The values that differ from the other matrix's are in brackets."""
    room = max(map(len, words.values()), default=1) + 2

    def cell(i: int, j: int, value: int) -> str:
        is_same = other is None or (i < len(other) and list(other[i][j : j + 1]) == [value])
        word = words.get(value, value)
        return pad(f" {word} " if is_same else f"[{word}]", room)

    return ["".join(cell(i, j, n) for j, n in enumerate(row)) for i, row in enumerate(matrix)]


def _of_program(failure: Failure) -> list[str]:
    given = ["input", *_excerpt(failure.call.splitlines(), 0)]
    expected = failure.expected.splitlines()
    if isinstance(failure.got, Mishap):
        return [*_beside([given, ["expected", *_excerpt(expected, 0)]]), failure.got.in_words()]
    got = [brief(line, LONGEST_LINE) for line in failure.got.split("\n")[:-1]]
    note = []
    is_stray = any(line == "" != wanted for line, wanted in zip_longest(got, expected))
    if is_stray and failure.slip != Slip.EMPTY_LINES:  # it would put every later line out of step
        expected, got = list(filter(None, expected)), list(filter(None, got))
        note = ["(Empty lines are left out here.)"]
    marks = [_carets(*pair) for pair in zip_longest(expected, got)]
    first = next((at for at, mark in enumerate(marks) if mark), 0)
    left, right = (_excerpt(_with_marks(lines, marks), first) for lines in (expected, got))
    return _beside([given, ["expected", *left], ["got", *right]]) + note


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
        "student": result.student,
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
        "likely": TO_DO if check.to_do else failure.slip,
        "moves": failure.moves or None,
        "note": failure.note or None,
    }


def csv_row(result: Result) -> dict[str, Any]:
    row = {"name": result.name, "passed": result.passed(), "total": len(result.checks)}
    marks = {check.method: status(check) for check in result.checks}
    return row | marks | {"problem": first_problem(result), "student": result.student}
