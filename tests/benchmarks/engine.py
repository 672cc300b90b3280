"""Drawing and dealing, each against the plain way of doing it."""

import io
import random

from rich.console import Console
from rich.table import Table
from rich.text import Text

from engine.console.drawing.palette import COLOURS
from engine.console.drawing.tables import cell_style
from engine.console.output.terminal import Terminal
from mines import Minesweeper
from tests.benchmarks.timing import compare
from tests.running import session_of


def screen(width):
    return Console(
        file=io.StringIO(), width=width, height=24, force_terminal=True, color_system="256"
    )


def column_for_each_cell(view):
    table = Table("", *(str(col + 1) for col in range(view.cols)))
    for number, row in enumerate(view.to_rows(), 1):
        table.add_row(str(number), *(Text(cell, cell_style(*COLOURS[cell], True)) for cell in row))
    screen(160).print(table)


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


def measure():
    game = Minesweeper(16, 30, 99, seed=3)
    game.reveal(7, 14)
    session = session_of(game, interactive=True)
    return [
        compare(
            "Drawing `hard`, against a rich table with a column for each cell",
            lambda: Terminal(screen(80)).draw(session.board()),
            lambda: column_for_each_cell(game.view()),
            0.25,
            rounds=15,
        ),
        compare(
            "Dealing and opening 700x700/10, against a stack fill over nested lists",
            lambda: Minesweeper(700, 700, 10, seed=1).reveal(0, 0),
            lambda: textbook_fill(700, 10),
            0.75,
            rounds=5,
        ),
    ]
