"""Drawing a failure: what was given, and the expected answer beside the one that came."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from ..screen.wrapping import pad, width
from ..terms import Mask, State
from ..wording.text import brief
from .calls import as_mines
from .results import Failure
from .slips import Slip

Column = list[str]  # a title, and the lines under it
Numbers = Sequence[Sequence[int]]

ROOM = 76  # columns
GAP = 4
MOST_LINES = 16  # of a program's input or output
LONGEST_LINE = 110
WIDEST_IN_WORDS = 9  # cells. A wider mask is drawn in its numbers.
VERBS = {"value": "returns", "mine": "leaves in mine", "mask": "leaves in mask"}
COVERS = {int(cover): cover.name for cover in (Mask.HIDDEN, Mask.OPEN, Mask.FLAG)}
STATES = {int(state): state.name for state in State}


def example_lines(failure: Failure) -> list[str]:
    if failure.subject == "output":
        return _of_program(failure)
    verb = VERBS.get(failure.subject, "makes")
    return [*_position(failure), *_moves(failure), f"{failure.call} {verb}:", *_answers(failure)]


def _beside(columns: list[Column]) -> list[str]:
    """Side by side, or one below another if they are too wide for that."""
    widths = [max(map(width, column)) + GAP for column in columns]
    if sum(widths) - GAP > ROOM:
        return [line.rstrip() for column in columns for line in column]
    lines = []
    for row in zip_longest(*columns, fillvalue=""):
        lines.append("".join(map(pad, row, widths)).rstrip())
    return lines


# ---- A method of the assignment


def _position(failure: Failure) -> list[str]:
    """The matrices before the call. A mask is left out where it is blank and plays no part."""
    if not failure.board or not failure.mask:
        return []
    columns = [["mine", *_cells(as_mines(failure.board), {})]]
    is_blank = not any(any(row) for row in failure.mask)  # HIDDEN is 0
    # Even a blank mask is drawn if the answers below are matrices, unless it is a wide one.
    is_for_comparing = isinstance(failure.expected, list) and _is_narrow(failure.mask)
    if not is_blank or is_for_comparing:
        columns.append(["mask", *_cells(failure.mask, _covers_for(failure.mask))])
    return _beside(columns)


def _is_narrow(mask: Numbers) -> bool:
    return len(mask[0]) <= WIDEST_IN_WORDS


def _covers_for(mask: Numbers) -> Mapping[int, str]:
    """The word to draw for each value of a mask, such as "FLAG" for 2. A wide mask gets none."""
    return COVERS if _is_narrow(mask) else {}


def _moves(failure: Failure) -> list[str]:
    """A line breaks only between two calls. A `reset` alone is not worth telling."""
    if len(failure.moves) <= 1:
        return []
    lines = ["after"]
    for move in failure.moves:
        if len(lines[-1]) + len(move) + 2 > ROOM:
            lines.append(" " * len("after"))
        lines[-1] += f" {move};"
    lines[-1] = lines[-1].removesuffix(";")
    return lines


def _answers(failure: Failure) -> list[str]:
    expected = failure.expected
    mishap = failure.mishap()
    got: Any = mishap.in_words() if mishap else failure.got
    if failure.subject == "value" and failure.call == "state()":
        return [f"expected {STATES[expected]}, got {STATES.get(got, got)}"]
    if not isinstance(expected, list):
        return [f"expected  {expected}", f"got       {got}"]
    words = _covers_for(expected) if failure.subject == "mask" else {}
    if not isinstance(got, list):
        return ["expected", *_cells(expected, words), f"got {got}"]
    left = ["expected", *_cells(expected, words, got)]
    right = ["got", *_cells(got, words, expected)]
    return _beside([left, right])


def _cells(matrix: Numbers, words: Mapping[int, str], other: Numbers | None = None) -> Column:
    """The values that differ from the other matrix's are in brackets."""
    room = max(map(len, words.values()), default=1) + len("[]")
    lines = []
    for i, row in enumerate(matrix):
        line = ""
        for j, value in enumerate(row):
            word = words.get(value, value)
            if other is None or _value_at(other, i, j) == value:
                line += pad(f" {word} ", room)
            else:
                line += pad(f"[{word}]", room)
        lines.append(line)
    return lines


def _value_at(matrix: Numbers, i: int, j: int) -> int | None:
    if i < len(matrix) and j < len(matrix[i]):
        return matrix[i][j]
    return None


# ---- A whole program


def _of_program(failure: Failure) -> list[str]:
    given = ["input", *_excerpt(failure.call.splitlines(), focus=0)]
    expected = failure.expected.splitlines()
    mishap = failure.mishap()
    if mishap:
        return [*_beside([given, ["expected", *_excerpt(expected, focus=0)]]), mishap.in_words()]

    printed = failure.got.split("\n")[:-1]  # every line ends in \n, so the last piece is no line
    got = [brief(line, LONGEST_LINE) for line in printed]
    note = []
    # A stray line is an empty one where the right output has none.
    has_stray_line = any(line == "" and right != "" for line, right in zip_longest(got, expected))
    if has_stray_line and failure.slip != Slip.EMPTY_LINES:  # every later line would be out of step
        expected = [line for line in expected if line]
        got = [line for line in got if line]
        note = ["(Empty lines are left out here.)"]
    return _beside([given, *_compared(expected, got)]) + note


def _compared(expected: list[str], got: list[str]) -> list[Column]:
    """A column for each, with carets under what differs, cut to show the first difference."""
    carets = [_carets(right, line) for right, line in zip_longest(expected, got)]
    differing = [at for at, under in enumerate(carets) if under]
    focus = differing[0] if differing else 0
    return [
        ["expected", *_excerpt(_with_carets(expected, carets), focus)],
        ["got", *_excerpt(_with_carets(got, carets), focus)],
    ]


def _carets(expected: str | None, got: str | None) -> str:
    """What to put under two lines, to mark where they differ. None is a line that is missing."""
    if expected is None or got is None:
        only_line = expected or got or ""
        return "^" * max(1, len(only_line))
    return "".join(" " if a == b else "^" for a, b in zip_longest(expected, got)).rstrip()


def _with_carets(lines: list[str], carets: list[str]) -> list[str]:
    marked = []
    for line, under in zip_longest(lines, carets):
        if not under:
            marked.append(line)
        elif line is None:
            marked += ["(no line)", ""]
        elif line == "":
            marked += ["(empty line)", ""]
        else:
            marked += [line, under[: len(line) + 1]]  # one caret past its end shows what it lacks
    return marked


def _excerpt(lines: list[str], focus: int) -> list[str]:
    """As many as there is room for, with the one at `focus` among them."""
    context = 2
    start = 0 if focus < MOST_LINES - context else focus - context
    shown = lines[start : start + MOST_LINES]
    if start > 0:
        shown.insert(0, f"(from line {start + 1})")
    if len(lines) > start + MOST_LINES:
        shown.append("(and more)")
    return shown
