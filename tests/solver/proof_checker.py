"""The truth about a position by trying every layout. It shares no code with the solver."""

import random
from itertools import combinations

from mines.grid import shared_grid
from mines.view import View

SHAPES = [(1, 9), (2, 7), (3, 4), (6, 3), (4, 4), (4, 5), (5, 5)]


def position(rows, mines=None):
    return View.from_rows(rows.split(), mines)


def speckled(seed, shapes=SHAPES, flags=0.0):
    """A position with safe cells opened at random, which is far trickier than one from play.

    This share of its mines is flagged, and a quarter as many of its safe cells.
    """
    chance = random.Random(seed).random
    grid = shared_grid(*shapes[seed % len(shapes)])
    density, shown = 0.1 + 0.35 * chance(), 0.25 + 0.5 * chance()
    layout = [chance() < density for _ in range(grid.size)]
    cells = [
        str(sum(layout[c] for c in grid.around(at))) if not mine and chance() < shown else "."
        for at, mine in enumerate(layout)
    ]
    for at, mine in enumerate(layout):
        if cells[at] == "." and chance() < (flags if mine else flags / 4):
            cells[at] = "F"
    return View(grid.rows, grid.cols, sum(layout), "".join(cells))


def without_total(view):
    return View(view.rows, view.cols, None, view.cells)


def unopened(view):
    return [cell for cell, glyph in enumerate(view.cells) if not glyph.isdigit()]


def open_cells(view):
    return [cell for cell, glyph in enumerate(view.cells) if glyph.isdigit()]


def touched(view, clue):
    return [cell for cell in view.grid.around(clue) if not view.cells[cell].isdigit()]


def fillings(claims, given):
    """Every way to fill cells so that each (cells, possible numbers of mines) holds."""
    if not claims:
        yield given
        return
    cells, counts = claims[0]
    free = [cell for cell in cells if cell not in given]
    found = sum(given.get(cell, 0) for cell in cells)
    for count in (count for count in counts if count >= found):
        for mines in combinations(free, count - found):
            yield from fillings(claims[1:], given | {cell: cell in mines for cell in free})


def claim_of(view, clue):
    return touched(view, clue), [int(view.cells[clue])]


def layouts(view, clues, given):
    return fillings([claim_of(view, clue) for clue in clues], given)


def possible(view, clues, given, total):
    """Whether a layout fits. With `total`, the other cells must be able to make that up."""
    size = len(unopened(view))
    return any(
        not total or 0 <= view.mines - sum(layout.values()) <= size - len(layout)
        for layout in layouts(view, clues, given)
    )


def truth(view, cell):
    """The right verdict."""
    total = view.mines is not None
    can_be = [possible(view, open_cells(view), {cell: mine}, total) for mine in (False, True)]
    return "guess" if all(can_be) else "safe" if can_be[0] else "mine"


def check_proof(advice):
    """The clues prove the verdict alone. Unless flags stood in for some, nothing is spare."""
    view, opposite, clues = advice.view, {advice.cell: advice.verdict == "safe"}, advice.clues
    assert advice.chance == (advice.verdict == "mine")
    assert not possible(view, clues, opposite, advice.uses_total)
    if advice.basis.flags:
        return
    if advice.uses_total:
        assert possible(view, open_cells(view), opposite, False), "the total is spare"
    else:
        for spare in clues:
            assert possible(view, [at for at in clues if at != spare], opposite, False)
