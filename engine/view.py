"""What a player may know. The solver and bots get this and nothing more."""

from collections.abc import Iterable

from .checks import check_size, check_whole
from .grid import rows_of, shared_grid
from .looks.notebook import glyph_table
from .terms import Cell, First

DIGITS = "012345678"
UNOPENED = ".F?"
AFTER_LOSS = "X*!"  # the mine that was hit, another mine, a wrong flag

# `cells.translate(table)` replaces every byte b with table[b], for a whole board at once.
# With IS_OPEN, the glyphs "2.0F" become 1 0 1 0. With NUMBER_SHOWN, they become 2 0 0 0.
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
        self.first = first  # what protects the next reveal. It is ANY once the mines are laid.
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
        """Every cell that shows no number, marked or not, in reading order."""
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
        """Views are equal if they look the same and have the same total. `first` is left out."""
        return self.cols, self.mines, self.cells


def count_unopened(view: View) -> int:
    is_open = view.cells.encode().translate(IS_OPEN)  # 1 for an open cell, and 0 for any other
    return is_open.count(0)


def short_of_room(view: View, open_edges: int = 0) -> list[int]:
    """The open cells whose number is too large, such as a 3 with two unopened neighbours.

    A number on an open edge is left out, since its mines may lie beyond that edge.
    """
    planes = view.grid.planes
    cells = view.cells.encode()
    numbers = planes.pack(cells.translate(NUMBER_SHOWN))
    opened = planes.pack(cells.translate(IS_OPEN))
    unopened = planes.ones - opened
    room = planes.around(unopened)  # for an open cell, how many of its neighbours are unopened
    too_large = planes.indices(planes.exceeding(numbers, room))
    return [cell for cell in too_large if not view.grid.edges[cell] & open_edges]


def join_rows(rows: Iterable[str], allowed: str) -> tuple[int, int, str]:
    """The height, width and cells of a rectangle of allowed glyphs; a ValueError if it is not."""
    lines = list(rows)
    if isinstance(rows, str) or not lines or not all(isinstance(line, str) for line in lines):
        raise ValueError("give the rows as a list of strings, one for each row")
    width = len(lines[0])
    check_size(len(lines), width)
    for i, line in enumerate(lines):
        if len(line) != width:
            raise ValueError(f"row {i} has {len(line)} cells, but row 0 has {width}")
        rest = line.lstrip(allowed)  # the line from its first glyph that is not allowed, if any
        if rest:
            raise ValueError(f"row {i} holds {rest[0]!r}: a cell is one of {allowed}")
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
GLYPHS_PER_MASK = 10


def glyphs(masks: bytes | bytearray, numbers: bytes, lost: bool) -> str:
    """What the player sees of cells that have these masks over these numbers."""
    rows = GLYPHS_AFTER_LOSS if lost else GLYPHS_IN_PLAY
    table = "".join(rows).ljust(256).encode()  # `translate` wants an entry for every byte
    # With the rows laid end to end, a cell's glyph is at 10 * mask + number: an open 3 is at 13.
    # One sum of huge integers works that out for every cell, as planes.py explains.
    mask_plane = int.from_bytes(masks, "big")
    number_plane = int.from_bytes(numbers, "big")
    place_plane = GLYPHS_PER_MASK * mask_plane + number_plane
    places_in_table = place_plane.to_bytes(len(masks), "big")
    return places_in_table.translate(table).decode()
