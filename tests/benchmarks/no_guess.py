"""How long a no-guess board takes to deal, beside ms_toollib in the same run."""

from collections.abc import Callable
from statistics import mean
from time import process_time

import ms_toollib

from mines.grid import shared_grid
from mines.placement import Dice
from mines.play.no_guess import no_guess_layout


def milliseconds(deal: Callable[[int], object], boards: int) -> list[float]:
    times = []
    for seed in range(boards):
        start = process_time()
        deal(seed)
        times.append(1000 * (process_time() - start))
    return times


def ours(rows: int, cols: int, mines: int, boards: int) -> list[float]:
    grid = shared_grid(rows, cols)
    start = grid.index(rows // 2, cols // 2)
    return milliseconds(lambda seed: no_guess_layout(grid, mines, start, Dice(seed)), boards)


def measure() -> list[tuple[str, str, str, bool]]:
    expert = mean(ours(16, 30, 99, 300))
    peer = mean(milliseconds(lambda _: ms_toollib.laymine_solvable(16, 30, 99, 8, 15), 300))
    crowded, large = max(ours(16, 30, 170, 30)), max(ours(100, 100, 2063, 10))
    return [
        (
            "No-guess Expert board, mean of 300",
            f"{expert:.1f} ms (ms_toollib {peer:.1f} ms)",
            "3 times ms_toollib",
            expert <= 3 * peer,
        ),
        ("No-guess 16x30/170, slowest of 30", f"{crowded:.0f} ms", "1 s", crowded < 1000),
        ("No-guess 100x100/2063, slowest of 10", f"{large:.0f} ms", "5 s", large < 5000),
    ]
