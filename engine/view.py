"""What a player may know. The solver and bots get this and nothing more."""

from collections.abc import Iterable

from .checks import check_size, check_whole
from .grid import rows_of, shared_grid
from .looks.notebook import glyph_table
from .terms import Cell, First

DIGITS = "012345678"
UNOPENED = ".F?"
AFTER_LOSS = "X*!"  # the mine that was hit, another mine, a wrong flag

# Tables for `bytes.translate`, which turns all the glyphs of a board into numbers at once.
IS_OPEN = bytes(chr(code) in DIGITS for code in range(256))
NUMBER_SHOWN = bytes(int(chr(code)) if chr(code) in DIGITS else 0 for code in range(256))


class View:
    """A snapshot of the screen and the number of mines. It keeps no link to its game."""

    __slots__ = ("rows", "cols", "mines", "cells", "first", "grid")

    def __init__(
        self, rows: int, cols: int, mines: int | None, cells: str, first: First = First.ANY
    ) -> None:
        self.rows = rows
        self.cols = cols
        self.mines = mines  # None in a puzzle that does not give the total
        self.cells = cells  # one glyph for each cell, row after row
        self.first = first  # what protects the next reveal, which is nothing after the first
        self.grid = shared_grid(rows, cols)

    @classmethod
    def from_rows(cls, rows: Iterable[str], mines: int | None = None) -> "View":
        """A position written as in JSON's `board`: `.` hidden, `0`-`8` open, `F`, `?`."""
        height, width, cells = join_rows(rows, DIGITS + UNOPENED + AFTER_LOSS)
        if mines is not None:
            check_whole("mines", mines, 0, len(cells))
        return cls(height, width, mines, cells)

    def total(self) -> int:
        """The number of mines, for work that cannot do without it."""
        if self.mines is None:
            raise ValueError("odds need the total number of mines, and this view has none")
        return self.mines

    def to_rows(self) -> list[str]:
        return rows_of(self.cells, self.cols)

    def hidden(self) -> list[Cell]:
        """Every unopened cell, marked or not, in reading order."""
        cols = self.cols
        return [divmod(at, cols) for at, glyph in enumerate(self.cells) if glyph not in DIGITS]

    def number(self, i: int, j: int) -> int | None:
        """The number that an open cell shows; None for an unopened one."""
        glyph = self.cells[self.grid.index(i, j)]
        return int(glyph) if glyph in DIGITS else None

    def neighbours(self, i: int, j: int) -> list[Cell]:
        return [self.grid.cell(at) for at in self.grid.around(self.grid.index(i, j))]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in self.to_rows())

    def __repr__(self) -> str:
        return f"View.from_rows({self.to_rows()!r}, mines={self.mines})"

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return glyph_table(self.to_rows())

    def _key(self) -> tuple[int, int | None, str]:
        return self.cols, self.mines, self.cells


def count_unopened(view: View) -> int:
    return view.cells.encode().translate(IS_OPEN).count(0)


def short_of_room(view: View, open_edges: int = 0) -> list[int]:
    """The numbers that have fewer unopened neighbours than mines, away from the open edges."""
    planes = view.grid.planes
    cells = view.cells.encode()
    unopened = planes.ones - planes.pack(cells.translate(IS_OPEN))
    numbers = planes.pack(cells.translate(NUMBER_SHOWN))
    short = planes.indices(planes.exceeding(numbers, planes.around(unopened)))
    return [cell for cell in short if not view.grid.edges[cell] & open_edges]


def join_rows(rows: Iterable[str], glyphs: str) -> tuple[int, int, str]:
    """The height, width and cells of a rectangle of these glyphs; a ValueError if it is not."""
    lines = list(rows)
    if isinstance(rows, str) or not lines or not all(isinstance(line, str) for line in lines):
        raise ValueError("give the rows as a list of strings, one for each row")
    width = len(lines[0])
    check_size(len(lines), width)
    for i, line in enumerate(lines):
        if len(line) != width:
            raise ValueError(f"row {i} has {len(line)} cells, but row 0 has {width}")
        strange = line.strip(glyphs)
        if strange:
            raise ValueError(f"row {i} holds {strange[0]!r}: a cell is one of {glyphs}")
    return len(lines), width, "".join(lines)


# ---- `glyph` in game.py, for a whole board at once

# A row for each mask, and a column for each number. The last column is for a mine.
GLYPHS_IN_PLAY = [
    "..........",  # HIDDEN
    "012345678X",  # OPEN
    "FFFFFFFFFF",  # FLAG
    "??????????",  # QUESTION
]
GLYPHS_AFTER_LOSS = [
    ".........*",
    "012345678X",
    "!!!!!!!!!*",
    "?????????*",
]
COLUMNS = 10


def glyphs(masks: bytes | bytearray, numbers: bytes, lost: bool) -> str:
    """What the player sees of cells that have these masks over these numbers."""
    table = "".join(GLYPHS_AFTER_LOSS if lost else GLYPHS_IN_PLAY).ljust(256).encode()
    # One sum of huge integers gives every cell its place in the table, as planes.py explains.
    keys = COLUMNS * int.from_bytes(masks, "big") + int.from_bytes(numbers, "big")
    return keys.to_bytes(len(masks), "big").translate(table).decode()
