"""How long a hint takes, over every position of Expert games that are played by following hints."""

from time import process_time

from engine.full_game import Game
from engine.solver.advice import hint
from engine.solver.odds.sweep import forget_counts
from engine.terms import PLAYING

GAMES = 40


def hint_times(seed: int) -> list[float]:
    game, times = Game(16, 30, 99, seed), []
    game.reveal(3, 3)
    while game.state() is PLAYING:
        view = game.view()
        forget_counts()
        start = process_time()
        advice = hint(view)
        times.append(process_time() - start)
        game.reveal(*game.grid.cell(advice.cell))
    return times


def measure() -> list[tuple[str, str, str, bool]]:
    times = sorted(1000 * time for seed in range(GAMES) for time in hint_times(seed))
    median, slow = times[len(times) // 2], times[len(times) * 99 // 100]
    work = f"Hint on Expert, 99th percentile of {len(times)} positions"
    figure = f"{slow:.0f} ms (median {median:.1f}, slowest {times[-1]:.0f})"
    return [(work, figure, "100 ms", slow <= 100)]
