"""The pace of the `best` player on Expert. Its win rates need `mines simulate`, and minutes."""

from itertools import pairwise
from time import process_time

from engine.full_game import Game
from tests.solver.positions import play

GAMES = 400


def move_times(first):
    """The processor time of every move, with the rules' share, in games under this rule."""
    games = (Game(16, 30, 99, seed, first=first) for seed in range(GAMES))
    stamps = [process_time()]
    stamps += (process_time() for game in games for _ in play(game, "best"))
    return [later - earlier for earlier, later in pairwise(stamps)]


def measure():
    rows, slowest = [], 0.0
    for first in "safe", "opening":
        times = move_times(first)
        pace, slowest = GAMES / sum(times), max(slowest, *times)
        work = f"Expert games a second on one core, --first {first}"
        rows.append((work, f"{pace:.0f}", "at least 13", pace >= 13))
    work = f"Slowest move in {2 * GAMES} Expert games"
    return [*rows, (work, f"{slowest:.2f} s", "at most 1 s", slowest <= 1)]
