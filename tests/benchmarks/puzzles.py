"""How much typing a puzzle takes, and how long it takes to deal."""

from statistics import median
from time import process_time

from mines import State, hint
from mines.play.puzzle import CHORES, PuzzleDealer
from mines.terms import LEVELS

PUZZLES = 100


def keys_to_solve(game):
    """A player types the row and column of the safe cell with the easiest proof, and Enter."""
    keys = 0
    while game.state() is State.PLAYING:
        advice = hint(game.view())
        keys += len(f"{advice['row'] + 1} {advice['col'] + 1}\n")
        game.reveal(advice["row"], advice["col"])
        game.play([CHORES])
    return keys


def measure():
    seconds = []
    keys = []
    for seed in range(PUZZLES):
        start = process_time()
        game = PuzzleDealer(LEVELS["expert"], kind=None, seed=seed).deal()
        seconds.append(process_time() - start)
        keys.append(keys_to_solve(game))
    work = f"Keys for the median of {PUZZLES} Expert puzzles"
    yield work, f"{median(keys):.0f}", "at most 100", median(keys) <= 100
    figure = f"{median(seconds):.2f} s (slowest {max(seconds):.2f} s)"
    yield "Dealing the median one", figure, "about 1 s", median(seconds) <= 1
