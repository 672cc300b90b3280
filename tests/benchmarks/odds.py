"""Exact odds on positions from played Expert games, beside ms_toollib (Rust)."""

from itertools import count, islice
from statistics import median
from time import process_time

import ms_toollib

from mines import probabilities
from mines.play.game import Game
from mines.solver.sweep import forget_counts
from mines.view import View
from tests.solver.positions import play

POSITIONS = 1000
THEIR_HIDDEN = 10


def played_positions():
    """Every third position of each game, from after the first reveal to the end."""
    for seed in count():
        for view, _ in islice(play(Game(16, 30, 99, seed), "best"), 1, None, 3):
            yield view.to_rows()


def ours(rows):
    view = View.from_rows(rows, mines=99)
    forget_counts()
    vars(view.grid).pop("planes", None)
    start = process_time()
    return probabilities(view), process_time() - start


def theirs(rows):
    board = [[THEIR_HIDDEN if glyph == "." else int(glyph) for glyph in row] for row in rows]
    start = process_time()
    return ms_toollib.cal_probability_onboard(board, 99)[0], process_time() - start


def measure():
    positions = list(islice(played_positions(), POSITIONS))
    theirs(positions[0])  # its first call is slow
    gap, times = 0.0, []
    for rows in positions:
        (chances, our_time), (board, their_time) = ours(rows), theirs(rows)
        gap = max(gap, *(abs(chance - board[i][j]) for (i, j), chance in chances.items()))
        times.append((our_time, their_time))
    mine, peer = (1000 * median(column) for column in zip(*times, strict=True))
    return [
        (
            f"Odds of {POSITIONS:,} Expert positions: largest difference from ms_toollib",
            f"{gap:.1e}",
            "at most 1e-9",
            gap <= 1e-9,
        ),
        (
            "Odds from a fresh view, median, against ms_toollib",
            f"{mine / peer:.2f}x ({mine:.2f} ms against {peer:.2f} ms)",
            "at most 1x",
            mine <= peer,
        ),
    ]
