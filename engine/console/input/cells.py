"""Reading rows and columns: single cells such as `3 4`, and ranges such as `4 6-12`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.console.input.words import brief, quote
from engine.console.reply import Refusal
from engine.grid import Grid

SPAN = re.compile(r"(-?[0-9]+)|([0-9]+)-([0-9]+)")


class Typed(NamedTuple):
    """What followed a command's name."""

    name: str  # the name as it was typed, for messages
    words: list[str]  # in lower case, without the comment
    rest: str = ""  # untouched


class Block(NamedTuple):
    """The cells that a row and a column name. Either may be a range."""

    cells: list[int]
    is_range: bool


def bad_arguments(message: str) -> Refusal:
    return Refusal("bad_arguments", message)


def example_place(grid: Grid) -> tuple[int, int]:
    return min(3, grid.rows), min(4, grid.cols)


def example_cell(grid: Grid) -> str:
    row, col = example_place(grid)
    return f"{row} {col}"


def read_blocks(typed: Typed, grid: Grid) -> Iterator[Block]:
    """Pairs of row and column, all on the board."""
    if not typed.words or len(typed.words) % 2:
        raise _not_pairs(typed, grid)
    for at in range(0, len(typed.words), 2):
        rows, cols = _ends(typed, at, grid), _ends(typed, at + 1, grid)
        if not _fit(rows, cols, grid):
            raise _off_board(typed, at, rows, cols, grid)
        cells = [grid.index(row - 1, col - 1) for row in _span(rows) for col in _span(cols)]
        yield Block(cells, len(rows) + len(cols) > 2)


def _ends(typed: Typed, at: int, grid: Grid) -> list[int]:
    """The number there, or the two ends of a range. One that no board could hold counts as 0."""
    match = SPAN.fullmatch(typed.words[at])
    if not match:
        raise bad_arguments(
            f"{quote(typed.words[at])} is not a row or column number. "
            f"Type digits, row first: {typed.name} {example_cell(grid)}"
        )
    numbers = [end.lstrip("0") for end in match.groups() if end]
    return [int(digits) if len(digits) <= 4 and digits.isdigit() else 0 for digits in numbers]


def _span(ends: list[int]) -> range:
    step = 1 if ends[0] <= ends[-1] else -1
    return range(ends[0], ends[-1] + step, step)


def _within(ends: list[int], last: int) -> bool:
    return all(1 <= end <= last for end in ends)


def _fit(rows: list[int], cols: list[int], grid: Grid) -> bool:
    return _within(rows, grid.rows) and _within(cols, grid.cols)


def _off_board(typed: Typed, at: int, rows: list[int], cols: list[int], grid: Grid) -> Refusal:
    words = typed.words.copy()
    if _within(rows, grid.rows):
        message = f"column {brief(words[at + 1])} is off the board: columns are 1-{grid.cols}."
    else:
        message = f"row {brief(words[at])} is off the board: rows are 1-{grid.rows}."
    if _fit(cols, rows, grid):
        words[at : at + 2] = words[at + 1], words[at]
        message += f" Did you mean {typed.name} {brief(' '.join(words), 40)}?"
    return Refusal("off_board", message)


def _not_pairs(typed: Typed, grid: Grid) -> Refusal:
    for at in range(len(typed.words)):
        _ends(typed, at, grid)
    fix = f"Try {typed.name} {example_cell(grid)}"
    if len(typed.words) == 1 and re.fullmatch("[1-9][1-9]", typed.words[0]):
        fix = f"Did you mean {typed.name} {' '.join(typed.words[0])}?"
    if len(typed.words) > 1:
        return bad_arguments(f"{quote(typed.words[-1])} is left over: cells come in pairs. {fix}")
    return bad_arguments(f"{typed.name} needs a row and a column. {fix}")
