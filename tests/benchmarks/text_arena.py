"""Scripted play, against TextArena's Minesweeper environment: the cost of a move with its board."""

import io
import sys
from time import process_time
from unittest.mock import patch

from textarena.envs.Minesweeper.env import MinesweeperEnv

import mines
from tests.benchmarks.against_release import winning_lines

GAMES = 20
ROUNDS = 5
LIMIT = 0.65


def our_move(lines):
    """The seconds for a reveal with `--json --with-board`."""
    script = io.StringIO("\n".join(lines))
    with patch.multiple(sys, stdin=script, stdout=io.StringIO()):
        start = process_time()
        status = mines.main(["expert", "--json", "--with-board"])
        seconds = process_time() - start
    assert status == 0
    return seconds / len(lines)


def their_move():
    """The seconds for a step and its observation. Each game reveals every safe cell."""
    moves = 0
    start = process_time()
    for seed in range(GAMES):
        game = MinesweeperEnv(rows=16, cols=30, num_mines=99, max_turns=1000)
        game.reset(num_players=1, seed=seed)
        for i, j in [(7, 14), *((i, j) for i in range(16) for j in range(30))]:
            if game.grid[i][j] != -1 and not game.revealed[i][j]:
                game.step(f"[{i} {j}]")
                game.get_observation()
                moves += 1
    return (process_time() - start) / moves


def measure():
    lines = [line for seed in range(GAMES) for line in winning_lines(seed)]
    reveals = [line for line in lines if not line.startswith("f")]
    times = [(our_move(reveals), their_move()) for _ in range(ROUNDS)]
    ours = min(ours for ours, _ in times)
    theirs = min(theirs for _, theirs in times)
    work = "A move with `--json --with-board` on 16x30, against TextArena's step and observation"
    figure = f"{ours / theirs:.2f}x ({ours * 1e6:.0f} us against {theirs * 1e6:.0f} us)"
    return [(work, figure, f"under {LIMIT}x", ours < LIMIT * theirs)]
