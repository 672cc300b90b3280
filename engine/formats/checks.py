"""What every format asks of a board before it is believed."""

from engine.formats.results import FormatError
from engine.formats.text import Line, quote
from engine.grid import grid_of
from engine.limits import MAX_SIDE
from engine.terms import Board, Layout
from engine.wording.phrases import counted

NUMBER = "[0-9]{1,18}"  # a pattern for a size or a count; `int` chokes on thousands of digits


def check_sides(line: Line, rows: int, cols: int) -> None:
    for side, noun in (rows, "row"), (cols, "column"):
        if not 1 <= side <= MAX_SIDE:
            raise line.fault(f"a board has 1 to {MAX_SIDE} {noun}s, not {side}")


def check_count(line: Line, mines: int, layout: Layout) -> None:
    if mines != layout.count(1):
        raise line.fault(f"this says {counted(mines, 'mine')}, but the board has {layout.count(1)}")


def check_glyphs(row: Line, glyphs: str, legend: str) -> None:
    if strange := row.text.lstrip(glyphs):
        column = len(row.text) - len(strange) + 1
        raise row.fault(f"{quote(strange[0])} in column {column} is not a cell: {legend}")


def check_rows(header: Line, rows: list[Line], height: int, width: int) -> None:
    """The rows, a character to a cell, must have the shape that the header promises."""
    for row in rows[:height]:
        if len(row.text) != width:
            cells = counted(len(row.text), "cell")
            raise row.fault(f"this row has {cells}, but the board is said to be {width} wide")
    if len(rows) != height:
        raise header.fault(f"this says {counted(height, 'row')}, but the board has {len(rows)}")


def check_numbers(rows: list[Line], layout: Layout, glyphs: str = "012345678") -> None:
    """Each digit among the rows must count the mines around it. `glyphs` spells 0 to 8."""
    width = len(rows[0].text)
    counts = grid_of(len(rows), width).count_around(layout)
    for i, row in enumerate(rows):
        for j, glyph in enumerate(row.text):
            count = counts[i * width + j]
            if glyph != glyphs[count] and glyph in glyphs:
                shown = "is blank" if glyph == " " else f"shows {glyph}"
                raise row.fault(f"column {j + 1} {shown}, but touches {counted(count, 'mine')}")


def playable(board: Board) -> Board:
    if 0 not in board.layout:
        raise FormatError("every cell is a mine: a board needs at least one safe cell")
    return board


def marked(cells: str, glyphs: str) -> bytes:
    """A byte for each cell: 1 where it is one of these glyphs, else 0."""
    return cells.translate({ord(glyph): glyph in glyphs for glyph in set(cells)}).encode()


def joined(rows: list[Line]) -> str:
    return "".join(row.text for row in rows)


def lines_of(cells: str, width: int) -> str:
    return "".join(cells[at : at + width] + "\n" for at in range(0, len(cells), width))
