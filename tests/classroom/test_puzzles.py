"""The generator, against the four kinds as plainly as they can be defined."""

from itertools import combinations, islice, product

import pytest

from mines.placement import Dice
from mines.solver.puzzles import KINDS, puzzles


def clues_of(view):
    """Each number as (its neighbours without a flag, the mines that it still needs)."""
    for at, glyph in enumerate(view.cells):
        around = [view.cells[cell] for cell in view.grid.around(at)]
        if glyph.isdigit() and "." in around:
            cells = frozenset(cell for cell in view.grid.around(at) if view.cells[cell] == ".")
            yield cells, int(glyph) - around.count("F")


def layouts(clues):
    """Every set of mines among the clues' cells that fits them all."""
    found, done = [frozenset()], frozenset()
    for cells, mines in clues:
        new = sorted(cells - done)
        tries = [{*pick} for size in range(len(new) + 1) for pick in combinations(new, size)]
        found = [
            old | more for old, more in product(found, tries) if len((old | more) & cells) == mines
        ]
        done |= cells
    return found, done


def proven(found, cells):
    return {cell: cell in found[0] for cell in cells if len({cell in each for each in found}) == 1}


def proven_with_total(view, clues):
    found, cells = layouts(clues)
    outside = [at for at, glyph in enumerate(view.cells) if glyph == "." and at not in cells]
    left = view.mines - view.cells.count("F")
    found = [each for each in found if 0 <= left - len(each) <= len(outside)]
    spare = {left - len(each) for each in found}
    sure = dict.fromkeys(outside, spare != {0}) if spare in ({0}, {len(outside)}) else {}
    return proven(found, cells) | sure


def easiest(view):
    """The first kind of reasoning that proves anything, and all that it proves."""
    clues = list(clues_of(view))
    for kind, size in ("single", 1), ("pair", 2), ("suppose", len(clues)):
        groups = combinations(clues, size)
        if facts := {fact for group in groups for fact in proven(*layouts(group)).items()}:
            return kind, facts
    return "count", set(proven_with_total(view, clues).items())


@pytest.mark.parametrize("kind", KINDS)
def test_the_easiest_deduction_is_of_exactly_the_kind(kind):
    made = list(islice(puzzles(kind, Dice(1)), 15))
    assert len({puzzle.view.cells for puzzle in made}) == len(made)
    for view, layout, answer in made:
        needed, facts = easiest(view)
        assert needed == kind and (answer.cell, answer.verdict == "mine") in facts, str(view)
        assert sum(layout) == view.mines
        for at, glyph in enumerate(view.cells):
            shown = "F" if layout[at] else str(sum(layout[cell] for cell in view.grid.around(at)))
            assert glyph in (".", shown)
        bare = type(view)(view.rows, view.cols, view.mines, view.cells.replace("F", "."))
        by_numbers = proven(*layouts(clues_of(bare)))
        assert all(by_numbers[at] for at, glyph in enumerate(view.cells) if glyph == "F")
