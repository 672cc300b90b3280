"""Reading rows and columns: single cells such as `3 4`, and ranges such as `4 6-12`.

Players count from 1. A pasted position may have labels of its own, such as letters.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..grid import Grid
from ..terms import Refusal
from ..wording.text import brief, quote

SPAN = re.compile(r"(-?\w+)|(\w+)-(\w+)", re.ASCII)  # one label, or two with a dash between
MOST_SUGGESTED = 12  # words: a longer line would have to be cut, and could not then be typed


class Typed(NamedTuple):
    """A command as it was typed."""

    name: str  # as the player spelled it, for messages
    words: list[str]  # what followed the name, in lower case and without the comment
    rest: str = ""  # all that followed the name, as it was typed. It is empty for a move

    def is_entry(self) -> bool:
        """Whether it is a line such as `3 4 = 2` in `mines solve`, where the cell comes first.

        Then `words` is what stood before the =, and `rest` is what stood after it.
        """
        return self.name == "="


class Block(NamedTuple):
    """The cells that a row and a column name. Either may be a range."""

    cells: list[int]
    is_range: bool


def bad_arguments(message: str) -> Refusal:
    return Refusal("bad_arguments", message)


class Axis:
    """The rows of a board, or its columns, by their labels.

    A place is the position of a row or column, counted from 0. `own` holds the places that a player
    may name, which leaves out the line that a `PastedGrid` adds beyond an open edge.
    """

    def __init__(self, noun: str, labels: Sequence[str], own: range) -> None:
        self.noun = noun  # "row" or "column"
        self.extent = f"{labels[own[0]]}-{labels[own[-1]]}"  # such as "1-9"
        self.is_lettered = not labels[own[0]].isdigit()
        # The place of each label. Leading zeros are dropped, so that 03 is the same as 3.
        self.places = {labels[place].lower().lstrip("0"): place for place in own}

    def span(self, word: str) -> range | None:
        """The places that "3" or "6-12" names, in that order. None unless all are on the board."""
        start, dash, end = word.partition("-")
        # "-3" and "3-" lack a label. They must not be looked up, since the label 0 is kept as "".
        if start == "" or (dash and end == ""):
            return None
        first = self.places.get(start.lstrip("0"))
        last = self.places.get(end.lstrip("0")) if dash else first
        if first is None or last is None:
            return None
        if first <= last:
            return range(first, last + 1)
        return range(first, last - 1, -1)


@lru_cache(maxsize=1)
def axes(grid: Grid) -> tuple[Axis, Axis]:
    rows = Axis("row", grid.labels.rows, grid.own_rows)
    cols = Axis("column", grid.labels.cols, grid.own_cols)
    return rows, cols


def read_blocks(typed: Typed, grid: Grid) -> Iterator[Block]:
    """Pairs of row and column, all on the board."""
    words = typed.words
    if not words or len(words) % 2 == 1:
        raise _not_pairs(typed, grid)
    row_axis, col_axis = axes(grid)
    for at in range(0, len(words), 2):
        rows = row_axis.span(words[at])
        cols = col_axis.span(words[at + 1])
        if rows is None or cols is None:
            raise _not_on_board(typed, at, grid)
        cells = [i * grid.cols + j for i in rows for j in cols]
        yield Block(cells, is_range="-" in words[at] or "-" in words[at + 1])


def are_cells(words: Sequence[str], grid: Grid) -> bool:
    """Whether these are pairs of a row and a column on the board, and so worth suggesting."""
    row_axis, col_axis = axes(grid)
    has_rows = all(row_axis.span(word) for word in words[0::2])
    has_cols = all(col_axis.span(word) for word in words[1::2])
    return len(words) % 2 == 0 and has_rows and has_cols


# ---- Saying what is wrong


def _not_pairs(typed: Typed, grid: Grid) -> Refusal:
    words = typed.words
    for word in words:
        if not _could_be_label(word, grid):
            return _not_a_label(word, typed, grid)
    fix = f"Try {_example(typed, grid.example_cell())}"
    if len(words) > 1:
        return bad_arguments(f"{quote(words[-1])} is left over: cells come in pairs. {fix}")
    if words and len(words[0]) == 2:  # perhaps "34" for "3 4"
        row, col = words[0][0], words[0][1]
        if are_cells([row, col], grid):
            fix = f"Did you mean {_example(typed, f'{row} {col}')}?"
    return bad_arguments(f"{typed.name} needs a row and a column. {fix}")


def _not_on_board(typed: Typed, at: int, grid: Grid) -> Refusal:
    """The refusal of the pair that starts at this word."""
    row, col = typed.words[at : at + 2]
    for word in (row, col):
        if not _could_be_label(word, grid):
            return _not_a_label(word, typed, grid)
    row_axis, col_axis = axes(grid)
    if row_axis.span(row) is None:
        message = _off_board(row, row_axis)
    else:
        message = _off_board(col, col_axis)
    swapped = [*typed.words[:at], col, row, *typed.words[at + 2 :]]
    if len(swapped) <= MOST_SUGGESTED and not typed.is_entry() and are_cells(swapped, grid):
        message += f" Did you mean {typed.name} {' '.join(swapped)}?"
    return Refusal("off_board", message)


def _off_board(word: str, axis: Axis) -> str:
    return f"{axis.noun} {brief(word)} is off the board: {axis.noun}s are {axis.extent}."


def has_letters(grid: Grid) -> bool:
    return any(axis.is_lettered for axis in axes(grid))


def _could_be_label(word: str, grid: Grid) -> bool:
    if not SPAN.fullmatch(word):
        return False
    return has_letters(grid) or word.replace("-", "").isdigit()


def _not_a_label(word: str, typed: Typed, grid: Grid) -> Refusal:
    wanted = "labels" if has_letters(grid) else "digits"
    fix = f"Type {wanted}, row first: {_example(typed, grid.example_cell())}"
    return bad_arguments(f"{quote(word)} is not a row or column number. {fix}")


def _example(typed: Typed, cell: str) -> str:
    """The command that was typed, on this cell."""
    if typed.is_entry():
        return f"{cell} = 2"
    return f"{typed.name} {cell}"
