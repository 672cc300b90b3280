"""What to draw, with no word yet on where or in which colours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.grid import Grid

# A marked cell is drawn between these, so that the mark shows without colour too.
LAST, CLUE = "[]", "()"


class Panel(NamedTuple):
    """A grid of cells with numbered rows and columns."""

    grid: Grid
    texts: Sequence[str]  # what each cell says
    roles: Sequence[str]  # what each cell is, which the palette turns into colours
    marks: Mapping[int, str]
    title: str = ""
    width: int = 1  # of the longest text


class Figure(NamedTuple):
    panels: Sequence[Panel]
    notes: Sequence[str]  # short lines under the panels: the status, or a key
    focus: int  # the cell to keep in sight when the screen is too small for all
    roomy: bool = False  # never squeeze the cells to two characters
    narrow: "Figure | None" = None  # a terser version, for a screen that this one overflows
