"""Random games through the whole program, against the plain reference."""

import random

import pytest

from mines.grid import Grid
from tests.reference import Reference
from tests.running import bbbv_of, replies


def random_rows(chance):
    height, width, density = chance.randint(1, 6), chance.randint(1, 7), chance.random() / 3
    cells = ["*" if chance.random() < density else "." for _ in range(height * width)]
    cells[chance.randrange(len(cells))] = "."
    return ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]


@pytest.mark.parametrize("win", ["open", "flag", "both"])
def test_random_games(win):
    chance, endings = random.Random(win), set()
    for _ in range(120):
        rows = random_rows(chance)
        reference = Reference(rows, win)
        moves = [(chance.choice("rrccff?m#@"), chance.choice(reference.cells)) for _ in range(40)]
        moves = [(a, c) for a, c in moves if a != "r" or c not in reference.mines or c[0] == 0]
        lines = [f"{i + 1} {j + 1} {action}" for action, (i, j) in moves]
        _, start, *answers = replies(f"--win {win}", f"setup {' '.join(rows)}", *lines)
        shown = [list(row) for row in start["board"]]
        for move, reply in zip(moves, answers, strict=True):
            reference.play(*move)
            for row, col, glyph in reply["changed"]:
                assert shown[row - 1][col - 1] != glyph
                shown[row - 1][col - 1] = glyph
            assert ["".join(row) for row in shown] == reference.board()
            assert reply["state"] == reference.state()
            assert reply["flags"] == len(reference.flags())
            assert reply["seen"] == len(reference.opened - reference.mines)
            assert bool(reply["changed"]) != ("ignored" in reply)
        endings.add(reference.state())
    assert endings == {"won", "lost", "playing"}


def test_neighbours_and_counts():
    chance = random.Random(1)
    for _ in range(100):
        rows = random_rows(chance)
        reference, grid = Reference(rows), Grid(len(rows), len(rows[0]))
        layout = bytes(cell in reference.mines for cell in reference.cells)
        assert list(grid.count_around(layout)) == list(map(reference.number, reference.cells))
        for index, cell in enumerate(reference.cells):
            assert list(map(grid.cell, grid.around(index))) == reference.around(cell)


def test_3bv_is_the_fewest_reveals():
    """A breadth-first search over every order of reveals."""
    chance = random.Random(2)
    boards = [rows for _ in range(400) if len("".join(rows := random_rows(chance))) <= 10]
    for rows in boards:
        reference, reach = Reference(rows), []
        for cell in set(reference.cells) - reference.mines:
            reference.opened = set()
            reference.open(cell)
            reach.append(frozenset(reference.opened))
        positions, reveals = {frozenset()}, 0
        while frozenset().union(*reach) not in positions:
            positions, reveals = {old | new for old in positions for new in reach}, reveals + 1
        assert bbbv_of(rows) == reveals
    assert len(boards) > 100
