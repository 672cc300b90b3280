"""Checks on what a program asks for. Each raises a ValueError that says what is wrong."""

from .terms import FLAG, HIDDEN, MAX_SIDE, QUESTION

TOO_LONG_TO_SHOW = 10**20  # a message does not repeat a number of more than 20 digits


def check_whole(name: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    if not low <= value <= high:
        shown = value if abs(value) < TOO_LONG_TO_SHOW else "a number that long"
        raise ValueError(f"{name} must be from {low} to {high}, not {shown}")


def check_size(rows: int, cols: int, mines: int = 0) -> None:
    check_whole("rows", rows, 1, MAX_SIDE)
    check_whole("columns", cols, 1, MAX_SIDE)
    check_whole(f"mines on {rows}x{cols} (one cell must be safe)", mines, 0, rows * cols - 1)


def check_cell(i: int, j: int, rows: int, cols: int) -> None:
    if type(i) is int and type(j) is int and 0 <= i < rows and 0 <= j < cols:
        return  # every move comes this way several times, so the usual case is kept quick
    check_whole("the row index", i, 0, rows - 1)
    check_whole("the column index", j, 0, cols - 1)


def check_value(value: int) -> None:
    """A value must be from 0 to 255, because `Matrix.flat` gives each cell one byte."""
    check_whole("a value", value, 0, 255)


def check_mark(mark: object) -> None:
    # False equals 0, so it would otherwise pass for HIDDEN.
    if isinstance(mark, bool) or mark not in (None, FLAG, QUESTION, HIDDEN):
        raise ValueError("a mark is Mask.FLAG, Mask.QUESTION or Mask.HIDDEN")


def check_seed(seed: object) -> None:
    if not isinstance(seed, int) or isinstance(seed, bool) or seed < 0:
        raise ValueError("the seed must be a whole number, 0 or more")
