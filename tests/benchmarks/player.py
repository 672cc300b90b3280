"""The pace of the `best` player on Expert. For how well it plays, see the folder `strength`."""

import os
import subprocess
import sys
from itertools import pairwise
from tempfile import TemporaryDirectory
from time import process_time

from mines.play.game import Game
from tests.benchmarks.release import RELEASE, ROOT, unpack_release
from tests.solver.positions import play

GAMES, ROUNDS = 100, 4
SIMULATE = "mines.py", "simulate", "expert", "--first=safe", "--jobs=1", f"--games={GAMES}"


def simulated(folder, seed):
    """The processor time of the program in this folder, with its workers."""
    before, command = os.times(), [sys.executable, "-E", *SIMULATE, f"--seed={seed}"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return sum(os.times()[:4]) - sum(before[:4])


def against_released():
    with TemporaryDirectory() as folder:
        unpack_release(folder)
        times = [(simulated(ROOT, seed), simulated(folder, seed)) for seed in range(ROUNDS)]
    ours, theirs = (1000 * sum(column) / (GAMES * ROUNDS) for column in zip(*times, strict=True))
    figure = f"{ours / theirs:.2f}x ({ours:.0f} ms a game against {theirs:.0f} ms)"
    work = f"Simulated Expert games, against commit {RELEASE}"
    return work, figure, "at most 1.2x", ours <= 1.2 * theirs


def slowest_move():
    games = (Game(16, 30, 99, seed, first="safe") for seed in range(GAMES * ROUNDS))
    stamps = [process_time() for game in games for _ in play(game, "best")]
    slowest = max(later - earlier for earlier, later in pairwise(stamps))
    work = f"Slowest move in {GAMES * ROUNDS} Expert games"
    return work, f"{slowest:.2f} s", "at most 1 s", slowest <= 1


def measure():
    return [against_released(), slowest_move()]
