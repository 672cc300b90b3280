"""The truth about a position by trying every layout. It shares no code with the solver.

A layout here is a dict from cells to True for a mine and False for a safe cell.
"""

import random
from itertools import combinations
from typing import NamedTuple

from mines.grid import shared_grid
from mines.view import View

SHAPES = [(1, 9), (2, 7), (3, 4), (6, 3), (4, 4), (4, 5), (5, 5)]


def position(rows, mines=None):
    """The view of rows that are written with spaces between them."""
    return View.from_rows(rows.split(), mines)


def speckled(seed, shapes=SHAPES, flags=0.0):
    """A position with safe cells opened at random, which is far trickier than one from play.

    This share of its mines is flagged, and a quarter as large a share of its safe cells.
    """
    chance = random.Random(seed).random
    rows, cols = shapes[seed % len(shapes)]
    grid = shared_grid(rows, cols)
    density = 0.1 + 0.35 * chance()
    share_opened = 0.25 + 0.5 * chance()
    mines = {cell for cell in range(grid.size) if chance() < density}
    cells = ["."] * grid.size
    for cell in range(grid.size):
        if cell not in mines and chance() < share_opened:
            cells[cell] = str(len(mines.intersection(grid.around(cell))))
    for cell in range(grid.size):
        share_flagged = flags if cell in mines else flags / 4
        if cells[cell] == "." and chance() < share_flagged:
            cells[cell] = "F"
    return View(rows, cols, len(mines), "".join(cells))


def without_total(view):
    return View(view.rows, view.cols, None, view.cells)


def unopened(view):
    return [cell for cell, glyph in enumerate(view.cells) if not glyph.isdigit()]


def open_cells(view):
    return [cell for cell, glyph in enumerate(view.cells) if glyph.isdigit()]


def touched(view, clue):
    """The unopened neighbours of this number."""
    return [cell for cell in view.grid.around(clue) if not view.cells[cell].isdigit()]


def count_mines(layout):
    return list(layout.values()).count(True)


class Claim(NamedTuple):
    """The number of mines among these cells is one of these counts."""

    cells: list[int]
    counts: list[int]


def claim_of(view, clue):
    return Claim(cells=touched(view, clue), counts=[int(view.cells[clue])])


def fillings(claims, given):
    """Every way to add to the given cells so that each claim holds."""
    if not claims:
        yield given
        return
    claim = claims[0]
    free = [cell for cell in claim.cells if cell not in given]
    found = [cell for cell in claim.cells if given.get(cell)]
    for count in claim.counts:
        if count < len(found):
            continue
        for mines in combinations(free, count - len(found)):
            filled = given | {cell: cell in mines for cell in free}
            yield from fillings(claims[1:], filled)


def layouts(view, clues, given):
    return fillings([claim_of(view, clue) for clue in clues], given)


def possible(view, clues, given, total):
    """Whether a layout fits. With `total`, the other cells must be able to make that up."""
    size = len(unopened(view))
    for layout in layouts(view, clues, given):
        if not total:
            return True
        other_mines = view.mines - count_mines(layout)
        other_cells = size - len(layout)
        if 0 <= other_mines <= other_cells:
            return True
    return False


def truth(view, cell):
    """The right verdict."""
    total = view.mines is not None
    if not possible(view, open_cells(view), {cell: False}, total):
        return "mine"
    if not possible(view, open_cells(view), {cell: True}, total):
        return "safe"
    return "guess"


def opposite_of(advice):
    return {advice.cell: advice.verdict == "safe"}


def check_proof(advice):
    """The clues prove the verdict alone. Unless flags stood in for some, nothing is spare."""
    view = advice.view
    opposite = opposite_of(advice)
    assert advice.chance == (1 if advice.verdict == "mine" else 0)
    assert not possible(view, advice.clues, opposite, total=advice.uses_total)
    if advice.basis.flags:
        return
    if advice.uses_total:
        assert possible(view, open_cells(view), opposite, total=False), "the total is spare"
    else:
        check_none_is_spare(view, advice.clues, opposite, total=False)


def check_none_is_spare(view, clues, given, total):
    """Without any one of these clues, a layout fits."""
    for left_out in clues:
        others = [at for at in clues if at != left_out]
        assert possible(view, others, given, total), f"the clue at {left_out} is spare"
