"""The generator, against the four kinds as plainly as they can be defined.

A fact is a pair: a cell, and whether it is a mine.
"""

from itertools import combinations, islice

import pytest

from mines.placement import Dice
from mines.solver.puzzles import KINDS, puzzles
from tests.solver.proof_checker import layouts, open_cells, possible, touched, unopened


def cells_showing(view, glyph):
    return [cell for cell in unopened(view) if view.cells[cell] == glyph]


def proven_by(view, clues, given):
    """The facts, beyond the given ones, that hold in every layout that fits these clues."""
    fitting = [set(layout.items()) for layout in layouts(view, clues, given)]
    return set.intersection(*fitting) - given.items()


def clues_of(view):
    return [at for at in open_cells(view) if touched(view, at)]


def proven_with_total(view, clues):
    """For each hidden cell that these clues and the mine total settle, whether it is a mine."""
    proven = {}
    for cell in cells_showing(view, "."):
        if not possible(view, clues, {cell: False}, total=True):
            proven[cell] = True
        elif not possible(view, clues, {cell: True}, total=True):
            proven[cell] = False
    return proven


def easiest(view):
    """The first kind of reasoning that proves anything, and all the facts that it proves."""
    flags = dict.fromkeys(cells_showing(view, "F"), True)
    clues = clues_of(view)
    clues_at_once = {"single": 1, "pair": 2, "suppose": len(clues)}
    for kind, size in clues_at_once.items():
        facts = set()
        for group in combinations(clues, size):
            facts |= proven_by(view, group, flags)
        if facts:
            return kind, facts
    return "count", set(proven_with_total(view, clues).items())


@pytest.fixture(scope="module", params=KINDS)
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def made(kind):
    return list(islice(puzzles(kind, Dice(1)), 15))


def test_the_easiest_deduction_is_of_exactly_the_kind(kind, made):
    for puzzle in made:
        needed, facts = easiest(puzzle.view)
        answer = (puzzle.answer.cell, puzzle.answer.verdict == "mine")
        assert needed == kind, str(puzzle.view)
        assert answer in facts, str(puzzle.view)


def test_the_puzzles_all_differ(made):
    assert len({puzzle.view.cells for puzzle in made}) == len(made)


def test_a_puzzle_agrees_with_its_layout(made):
    for puzzle in made:
        view = puzzle.view
        mines = {cell for cell, mine in enumerate(puzzle.layout) if mine}
        assert len(mines) == view.mines
        for cell, glyph in enumerate(view.cells):
            if cell in mines:
                assert glyph in (".", "F")
            else:
                number = len(mines.intersection(view.grid.around(cell)))
                assert glyph in (".", str(number))


def test_the_numbers_prove_every_flag(made):
    for puzzle in made:
        facts = proven_by(puzzle.view, clues_of(puzzle.view), given={})
        for flag in cells_showing(puzzle.view, "F"):
            assert (flag, True) in facts
