"""Drawing a failure: what was given, and the expected answer beside the one that came."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from engine.console.input.words import brief
from engine.marking.boards import as_mines
from engine.marking.results import Failure
from engine.marking.workers.submission import Mishap
from engine.wording.width import pad, width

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
