"""Shorthand for the tests of the readers."""

import pytest

from mines.formats.detect import read_board, read_position
from mines.formats.results import FormatError, Unclear
from mines.formats.told import merged
from mines.terms import Board

EXAMPLE = ["*...", "....", "..*."]


def found(source, **options):
    return read_board(source.encode() if isinstance(source, str) else source, options=options)


def picture(board):
    cells = "".join(".*"[mine] for mine in board.layout)
    assert len(cells) == board.rows * board.cols
    return [cells[at : at + board.cols] for at in range(0, len(cells), board.cols)]


def rows_in(source, **options):
    return picture(found(source, **options).content)


def position(text, **options):
    return read_position(text.encode(), options=options)


def rows_seen(text, **options):
    return position(text, **options).view.to_rows()


def readings_of(text, read=rows_seen, **options):
    """The one reading, or else those that the options in the refusal give. They must all work."""
    try:
        return [read(text, **options)]
    except Unclear as error:
        return [read(text, **merged(options, remedy)) for remedy in error.remedies]
    except FormatError:
        return []


def board_of(rows, **more):
    return Board(len(rows), len(rows[0]), bytes(cell == "*" for cell in "".join(rows)), **more)


def refusal(source, read=found, **options):
    with pytest.raises(FormatError) as caught:
        read(source, **options)
    return str(caught.value)
