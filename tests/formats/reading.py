"""Shorthand for the tests of the readers."""

import pytest

from mines.formats.detect import read_board
from mines.formats.results import FormatError
from mines.terms import Board

EXAMPLE = ["*...", "....", "..*."]


def found(source):
    return read_board(source.encode() if isinstance(source, str) else source)


def picture(board):
    cells = "".join(".*"[mine] for mine in board.layout)
    assert len(cells) == board.rows * board.cols
    return [cells[at : at + board.cols] for at in range(0, len(cells), board.cols)]


def rows_in(source):
    return picture(found(source).content)


def board_of(rows, **more):
    return Board(len(rows), len(rows[0]), bytes(cell == "*" for cell in "".join(rows)), **more)


def refusal(source):
    with pytest.raises(FormatError) as caught:
        found(source)
    return str(caught.value)
