"""What a player may know. The solver and bots get this and nothing more."""

from collections.abc import Iterable

from engine.grid import rows_of, shared_grid
from engine.palette import notebook_table
from engine.terms import FLAG, MINE, OPEN, QUESTION, Cell, Mask, check_size, check_whole

DIGITS = "012345678"
UNOPENED = ".F?"
AFTER_LOSS = "X*!"  # the mine that was hit, another mine, a wrong flag
# For `bytes.translate`, which turns all the glyphs of a board into these at once.
IS_OPEN = bytes(chr(code) in DIGITS for code in range(256))
NUMBER_SHOWN = bytes(max(DIGITS.find(chr(code)), 0) for code in range(256))


class View:
    """A snapshot of the screen and the number of mines. It keeps no link to its game."""

    __slots__ = ("rows", "cols", "mines", "cells", "grid")

    def __init__(self, rows: int, cols: int, mines: int | None, cells: str) -> None:
        self.rows, self.cols = rows, cols
        self.mines = mines  # None in a puzzle that does not give the total
        self.cells = cells  # one glyph for each cell, row after row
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
        return notebook_table(self.to_rows(), colour_by=str)  # a glyph is its own role

    def _key(self) -> tuple[int, int | None, str]:
        return self.cols, self.mines, self.cells


def count_unopened(view: View) -> int:
    return view.cells.encode().translate(IS_OPEN).count(0)


def short_of_room(view: View, open_edges: int = 0) -> list[int]:
    """The numbers that have fewer unopened neighbours than mines, away from the open edges."""
    planes, cells = view.grid.planes, view.cells.encode()
    room = planes.around(planes.ones ^ planes.pack(cells.translate(IS_OPEN)))
    short = planes.exceeding(planes.pack(cells.translate(NUMBER_SHOWN)), room)
    return [at for at in planes.indices(short) if not view.grid.edges[at] & open_edges]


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
        if strange := line.strip(glyphs):
            raise ValueError(f"row {i} holds {strange[0]!r}: a cell is one of {glyphs}")
    return len(lines), width, "".join(lines)


def glyph(mask: int, number: int, lost: bool) -> str:
    """What the player sees of a cell with this mask over this number (or MINE)."""
    if mask == OPEN:
        return "X" if number == MINE else str(number)
    if lost and number == MINE:
        return "*"
    if mask == FLAG:
        return "!" if lost else "F"
    return "?" if mask == QUESTION else "."


def _glyph_table(lost: bool) -> str:
    table = "".join(glyph(mask, min(number, MINE), lost) for mask in Mask for number in range(16))
    return table.ljust(256)


# `glyph` worked out in advance: GLYPHS[lost][16 * mask + number].
GLYPHS = _glyph_table(lost=False), _glyph_table(lost=True)


def glyphs(masks: bytes | bytearray, numbers: bytes, lost: bool) -> str:
    """`glyph` for a whole board at once, with the board as one integer, a byte to a cell."""
    keys = 16 * int.from_bytes(masks, "big") + int.from_bytes(numbers, "big")
    return keys.to_bytes(len(masks), "big").translate(GLYPHS[lost].encode()).decode()
