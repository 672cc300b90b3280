"""Positions for the solver's tests, and the plain, slow way to find out the truth about them.

A layout here is the set of the cells that are mines.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from mines.grid import shared_grid
from mines.moves import REVEAL, Move
from mines.placement import Dice, random_layout
from mines.play.game import Game
from mines.solver.odds import analyse
from mines.solver.player import STRATEGIES
from mines.terms import PLAYING, First, Size
from mines.view import DIGITS, View

SMALL_SHAPES = [(1, 12), (2, 8), (8, 2), (3, 5), (4, 4), (3, 6), (1, 3)]

# ---- Brute force


def unopened(view):
    return [at for at, glyph in enumerate(view.cells) if glyph not in DIGITS]


def shown(view, layout, cell):
    """The number that this cell would show."""
    return len(layout.intersection(view.grid.around(cell)))


def fits(view, layout):
    for at, glyph in enumerate(view.cells):
        if glyph in DIGITS and shown(view, layout, at) != int(glyph):
            return False
    return True


@cache
def all_layouts(view):
    """Every set of mines that fits the view, found by trying them all."""
    tries = map(frozenset, combinations(unopened(view), view.mines))
    return [layout for layout in tries if fits(view, layout)]


def share_with_a_mine(layouts, cell):
    mined = [layout for layout in layouts if cell in layout]
    return Fraction(len(mined), len(layouts))


def true_chances(view):
    return {cell: share_with_a_mine(all_layouts(view), cell) for cell in unopened(view)}


def sorted_by_number(view, layouts, cell):
    """The layouts in which this cell is safe, under the number that it shows in them."""
    sorts = defaultdict(list)
    for layout in layouts:
        if cell not in layout:
            sorts[shown(view, layout, cell)].append(layout)
    return dict(sorts)


def wins_by_cell(view):
    """On how many layouts each first move wins with perfect play, trying every move in turn."""

    def wins_after(cell, layouts, cells):
        sorts = sorted_by_number(view, layouts, cell)
        return sum(wins(frozenset(sort), cells - {cell}) for sort in sorts.values())

    @cache
    def wins(layouts, cells):
        if len(layouts) == 1:
            return 1
        return max(wins_after(cell, layouts, cells) for cell in cells)

    cells = frozenset(unopened(view))
    return {cell: wins_after(cell, all_layouts(view), cells) for cell in cells}


# ---- Positions made at random


def scattered(rows, cols, mines, opened, seed):
    """A view with this share of its safe cells open, picked at random; and the mines under it."""
    layout = random_layout(Size(rows, cols, mines), [], Dice(seed))
    numbers = shared_grid(rows, cols).numbers(layout)
    random = Random(1 + seed * 2**40)  # far from the seed of the mines, so the two are unrelated
    cells = ""
    for is_mine, number in zip(layout, numbers, strict=True):
        if is_mine or random.random() > opened:
            cells += "."
        else:
            cells += str(number)
    return View(rows, cols, mines, cells), layout


def small_position(seed):
    """A board of up to 18 cells, of any density, with some of its safe cells open."""
    random = Random(seed)
    rows, cols = random.choice(SMALL_SHAPES)
    mines = random.randint(0, rows * cols * 2 // 3)
    view, _ = scattered(rows, cols, mines, random.uniform(0.2, 0.7), seed)
    return view


def small_positions(how_many):
    return [small_position(seed) for seed in range(how_many)]


def undecided_positions():
    """Small positions in which single clues decide nothing."""
    undecided = []
    for view in small_positions(300):
        unknown = analyse(view).census.unknown
        if unknown > 1 and unknown == len(unopened(view)):
            undecided.append(view)
    return undecided


def with_glyph(cells, at, glyph):
    """The cells of a view, with one of them changed."""
    return cells[:at] + glyph + cells[at + 1 :]


# ---- Positions from real games


def best_guess(view, first=First.ZERO):
    decision = STRATEGIES["best"](view, First(first), Dice(0))
    return decision.cells[0]


def play(game, strategy, dice=None):
    """Play a game out, giving each view and the decision that was made on it."""
    while game.state() is PLAYING:
        view = game.view()
        decision = STRATEGIES[strategy](view, game.first, dice or Dice(0))
        yield view, decision
        game.play_move(Move(REVEAL, decision.cells))


def guessing_positions(rows, cols, mines, seeds):
    """The views on which `best` has to guess, in the games with these seeds."""
    views = []
    for seed in seeds:
        game = Game(rows, cols, mines, seed, first="safe")
        for view, decision in play(game, "best"):
            if not decision.sure:
                views.append(view)
    return views
