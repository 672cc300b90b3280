"""Dealing and opening a huge board, against the plain way of doing it."""

import random

from mines import Minesweeper
from tests.benchmarks.timing import compare


def textbook_fill(side, count):
    mine = [[False] * side for _ in range(side)]
    number = [[0] * side for _ in range(side)]
    for index in random.Random(1).sample(range(3 * side, side * side), count):
        i, j = divmod(index, side)
        mine[i][j] = True
        for a in range(max(0, i - 1), min(side, i + 2)):
            for b in range(max(0, j - 1), min(side, j + 2)):
                number[a][b] += 1
    opened = [[False] * side for _ in range(side)]
    opened[0][0], stack = True, [(0, 0)]
    while stack:
        i, j = stack.pop()
        if number[i][j] == 0:
            for di in -1, 0, 1:
                for dj in -1, 0, 1:
                    a, b = i + di, j + dj
                    if 0 <= a < side and 0 <= b < side and not opened[a][b]:
                        opened[a][b] = True
                        stack.append((a, b))


def dealing(count, limit):
    return compare(
        f"Dealing and opening 700x700/{count}, against a stack fill over nested lists",
        lambda: Minesweeper(700, 700, count, seed=1).reveal(0, 0),
        lambda: textbook_fill(700, count),
        limit,
        rounds=5,
    )


def measure():
    game = Minesweeper(700, 700, 25_000, seed=1)
    game.reveal(0, 0)
    assert game.seen() > 400_000  # so that the flood is as large as the one it is held against
    return [dealing(10, 0.15), dealing(25_000, 0.75)]
