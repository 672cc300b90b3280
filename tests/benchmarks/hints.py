"""How long a hint takes: in Expert games, and on positions of that size made to be hard."""

import subprocess
import sys
from itertools import product
from random import Random
from time import process_time

from mines.grid import shared_grid
from mines.play.game import Game
from mines.solver.advice import hint, wrong_flags
from mines.solver.deduction import Reasoning
from mines.solver.nearby_clues import all_clues
from mines.solver.odds import analyse, proven_by_numbers
from mines.solver.sweep import forget_counts
from mines.terms import PLAYING
from mines.view import View
from mines.wording.advice import tell
from tests.benchmarks.timing import compare

ROWS, COLS = 16, 30
GAMES = 20
DENSITIES = 0.25, 0.4, 0.55

# Which cells may be open. Numbers that are spread out all share cells, and settle few of them.
OPENINGS = {
    "lattice": lambda i, j, chance: i % 2 == 1 and j % 2 == 1,
    "lattice to the edges": lambda i, j, chance: i % 2 == 0 and j % 2 == 0,
    "chessboard": lambda i, j, chance: (i + j) % 2 == 0,
    "stripes": lambda i, j, chance: i % 2 == 1,
    "wide stripes": lambda i, j, chance: i % 3 == 1,
    "diagonals": lambda i, j, chance: (i + j) % 3 == 0,
    "knight's moves": lambda i, j, chance: (2 * i + j) % 5 == 0,
    "bricks": lambda i, j, chance: i % 2 == 1 and (j + i // 2) % 2 == 0,
    "speckles": lambda i, j, chance: chance() < 0.3,
}


def view_of(rows, cols, mines, opened, flags=()):
    grid = shared_grid(rows, cols)
    glyphs = dict.fromkeys(flags, "F")
    glyphs |= {at: str(len(mines.intersection(grid.around(at)))) for at in opened}
    return View(rows, cols, len(mines), "".join(glyphs.get(at, ".") for at in range(grid.size)))


def ten_row_lattice():
    signs = ("o*o*o*o*o*o*o*o*o*o*o" + ".*...*...*...*...*.*.") * 5
    mines, opened = ({at for at, sign in enumerate(signs) if sign == kind} for kind in "*o")
    return view_of(10, 21, mines, opened)


def giveaways(view):
    """The numbers at which a chain of easy steps first finds a safe cell."""
    reasoning = Reasoning(all_clues(view, view.grid.size))
    finds = (step for step in reasoning if not all(step.proved.values()))
    return {step.clues[0] for step in finds if all(map(reasoning.known.get, step.premises))}


def contrived_positions():
    """Each has no easy safe cell. It comes plain, with every mine flagged, and with no total."""
    yield "a lattice of ten rows", ten_row_lattice()
    for (name, is_open), density in product(OPENINGS.items(), DENSITIES):
        chance, cells = Random(1).random, range(ROWS * COLS)
        opened = {at for at in cells if is_open(*divmod(at, COLS), chance)}
        mines = {at for at in cells if at not in opened and chance() < density}
        while easy := giveaways(view_of(ROWS, COLS, mines, opened)):
            opened -= easy
        plain = view_of(ROWS, COLS, mines, opened)
        flagged = view_of(ROWS, COLS, mines, opened, mines)
        yield f"{name}, {density:.0%} mines", plain
        yield f"{name}, {density:.0%} flagged", flagged
        yield f"{name}, {density:.0%} flagged, no total", View(ROWS, COLS, None, flagged.cells)


def timed_hint(view):
    """The seconds for all that the command works out, and its advice."""
    forget_counts()
    analyse.cache_clear()
    proven_by_numbers.cache_clear()
    start = process_time()
    advice = hint(view)
    if advice:
        tell(advice)
    wrong_flags(view)
    return process_time() - start, advice


def game_times(seed):
    game = Game(ROWS, COLS, 99, seed)
    game.reveal(3, 3)
    while game.state() is PLAYING:
        seconds, advice = timed_hint(game.view())
        yield seconds
        game.reveal(*divmod(advice.cell, COLS))


def in_games():
    times = sorted(1000 * seconds for seed in range(GAMES) for seconds in game_times(seed))
    median, slow = times[len(times) // 2], times[len(times) * 99 // 100]
    work = f"Hint on Expert, 99th percentile of {len(times)} positions"
    figure = f"{slow:.0f} ms (median {median:.1f}, slowest {times[-1]:.0f})"
    return work, figure, "100 ms", slow <= 100


def on_contrived_positions():
    positions = dict(contrived_positions())
    name = max(positions, key=lambda name: timed_hint(positions[name])[0])
    return compare(
        f"Slowest hint of {len(positions)} contrived positions ({name}), against importing rich",
        lambda: timed_hint(positions[name]),
        lambda: subprocess.run([sys.executable, "-c", "import rich.console, rich.table"]),
        12,
        rounds=5,
    )


def measure():
    return [in_games(), on_contrived_positions()]
