"""Positions for the solver's tests, and the plain, slow way to find out the truth about them."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from mines.moves import REVEAL, Move
from mines.placement import Dice, random_layout
from mines.play.game import Game
from mines.solver.odds import analyse
from mines.solver.player import STRATEGIES
from mines.terms import PLAYING, First, Size
from mines.view import DIGITS, View


def unopened(view):
    return [at for at, glyph in enumerate(view.cells) if glyph not in DIGITS]


def shown(view, layout, cell):
    return len(layout.intersection(view.grid.around(cell)))


def fits(view, layout):
    numbers = ((at, int(glyph)) for at, glyph in enumerate(view.cells) if glyph in DIGITS)
    return all(shown(view, layout, at) == number for at, number in numbers)


@cache
def all_layouts(view):
    """Every set of mines that fits the view, found by trying them all."""
    tries = map(frozenset, combinations(unopened(view), view.mines))
    return [layout for layout in tries if fits(view, layout)]


def true_chances(view):
    layouts = all_layouts(view)
    return {
        cell: Fraction(sum(cell in layout for layout in layouts), len(layouts))
        for cell in unopened(view)
    }


def wins_by_cell(view):
    """On how many layouts each first move wins with perfect play, trying every move in turn."""

    def wins_after(cell, layouts, cells):
        sorts = defaultdict(set)
        for layout in layouts:
            if cell not in layout:
                sorts[shown(view, layout, cell)].add(layout)
        return sum(wins(frozenset(sort), cells - {cell}) for sort in sorts.values())

    @cache
    def wins(layouts, cells):
        return 1 if len(layouts) == 1 else max(wins_after(at, layouts, cells) for at in cells)

    cells = frozenset(unopened(view))
    return {cell: wins_after(cell, all_layouts(view), cells) for cell in cells}


def small_position(seed):
    """A board of up to 18 cells, of any density, with some of its safe cells open."""
    random = Random(seed)
    rows, cols = random.choice([(1, 12), (2, 8), (8, 2), (3, 5), (4, 4), (3, 6), (1, 3)])
    mines = random.randint(0, rows * cols * 2 // 3)
    return scattered(rows, cols, mines, random.uniform(0.2, 0.7), seed)[0]


def undecided_positions():
    """Small positions in which single clues decide nothing."""
    views = map(small_position, range(300))
    return [view for view in views if analyse(view).census.unknown == len(unopened(view)) > 1]


def scattered(rows, cols, mines, opened, seed):
    """A view with this share of its safe cells open, picked at random; and the layout under it."""
    grid, random = View(rows, cols, mines, "").grid, Random(-1 - seed * 2**40).random
    layout = random_layout(Size(grid.rows, grid.cols, mines), [], Dice(seed))
    numbers = grid.numbers(layout)
    cells = (
        "." if mine or random() > opened else str(number)
        for mine, number in zip(layout, numbers, strict=True)
    )
    return View(rows, cols, mines, "".join(cells)), layout


def best_guess(view, first=First.ZERO):
    return STRATEGIES["best"](view, First(first), Dice(0)).cells[0]


def play(game, strategy, dice=None):
    """Play a game out, giving each view and the turn that was chosen on it."""
    while game.state() is PLAYING:
        view = game.view()
        turn = STRATEGIES[strategy](view, game.first, dice or Dice(0))
        yield view, turn
        game.play_move(Move(REVEAL, turn.cells))


def guessing_positions(rows, cols, mines, seeds):
    """The views on which `best` has to guess, in the games with these seeds."""
    games = (Game(rows, cols, mines, seed, first="safe") for seed in seeds)
    return [view for game in games for view, turn in play(game, "best") if not turn.sure]
