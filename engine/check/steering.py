"""Inside a worker: steering the `random` module, so that a student's own `reset` lays our board.

Whatever `reset` works out from its mines, such as a table of numbers, is then right for that board.
We cannot know how it draws. So there is a plan for each usual way, and they are tried in turn.
For the board ".*.", one plan answers the first draw with "the second of three".
"""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..terms import Cell
from .calls import Rows

SPARED = " "  # in a board, a cell that the student's code leaves out of its draws


class Draw(NamedTuple):
    """One answer of the dice: Draw(1, 3) is the second of three."""

    chosen: int  # from 0
    among: int


LOWEST = Draw(0, 1000)
HIGHEST = Draw(999, 1000)


class Steering:
    """It replaces two methods, `Random._randbelow` and `Random.random`.

    `randint`, `choice`, `sample`, `shuffle` and the rest all draw on those two.
    """

    def __init__(self) -> None:
        self._draws: Iterator[Draw] = iter(())

    def install(self) -> None:
        """Do this before the student's file runs, since it may say `from random import *`."""
        kind: Any
        for kind in random.SystemRandom, random.Random:
            kind._randbelow = self._steered_below(kind._randbelow)
            kind.random = self._steered_fraction(kind.random)
        # The function random.random is still the old method of the module's hidden generator.
        hidden_generator = vars(random)["_inst"]
        random.random = hidden_generator.random

    def start(self, seed: int, draws: Sequence[Draw] = ()) -> None:
        """Give these draws, and then the seed's."""
        random.seed(seed)
        self._draws = iter(draws)

    def _steered_below(self, plain: Callable[[Any, int], int]) -> Callable[[Any, int], int]:
        def below(generator: Any, choices: int) -> int:
            draw = next(self._draws, None)
            if draw is None:
                return plain(generator, choices)
            return min(draw.chosen, choices - 1)

        return below

    def _steered_fraction(self, plain: Callable[[Any], float]) -> Callable[[Any], float]:
        def fraction(generator: Any) -> float:
            draw = next(self._draws, None)
            if draw is None:
                return plain(generator)
            return (draw.chosen + 0.5) / draw.among  # the middle of that choice's share of 0 to 1

        return fraction


# ---- The usual ways to lay mines. Each function gives the draws that lead to a board.


def _a_row_and_a_column(board: Rows) -> list[Draw]:
    draws = []
    for i, row in enumerate(board):
        for j, sign in enumerate(row):
            if sign == "*":
                draws += [Draw(i, len(board)), Draw(j, len(row))]
    return draws


def _a_cell_from_a_list(board: Rows) -> list[Draw]:
    """The last mine comes first, so that taking it out of the list moves none of the others."""
    signs = _signs(board)
    return [Draw(at, len(signs)) for at in reversed(range(len(signs))) if signs[at] == "*"]


def _a_throw_for_each_cell(low: str, board: Rows) -> list[Draw]:
    """As in `if random() < chance`. `low` is the sign that a low throw gives: "*" or "."."""
    return [LOWEST if sign == low else HIGHEST for sign in _signs(board)]


def _shuffled_cells(front_sign: str, board: Rows) -> list[Draw]:
    """A list of the cells is shuffled, and those at its front get the `front_sign`."""
    return _shuffling(_cells_with_sign_first(front_sign, board))


def _shuffled_ones_and_zeros(front_sign: str, board: Rows) -> list[Draw]:
    """A list such as [1, 1, 0, 0, 0, 0] is shuffled, and cut into rows.

    Its front items stand for the `front_sign`. For the board "..*", the list [1, 0, 0] must have
    its items in the order 1, 2, 0.
    """
    # For each item of the list, this is the cell that it goes to.
    destinations = _cells_with_sign_first(front_sign, board)
    item_in_each_cell = [destinations.index(cell) for cell in range(len(destinations))]
    return _shuffling(item_in_each_cell)


def _signs(board: Rows) -> str:
    return "".join(board).replace(SPARED, "")


def _cells_with_sign_first(front_sign: str, board: Rows) -> list[int]:
    """The numbers of the cells, with those that have this sign at the front."""
    signs = _signs(board)
    front = [at for at, sign in enumerate(signs) if sign == front_sign]
    back = [at for at, sign in enumerate(signs) if sign != front_sign]
    return front + back


def _shuffling(order: list[int]) -> list[Draw]:
    """The draws with which `shuffle` turns 0, 1, 2 ... into this order."""
    items = sorted(order)
    draws = []
    for last in range(len(order) - 1, 0, -1):
        at = items.index(order[last])
        items[at], items[last] = items[last], items[at]
        draws.append(Draw(at, last + 1))
    return draws


LAYINGS: list[Callable[[Rows], list[Draw]]] = [
    _a_row_and_a_column,
    _a_cell_from_a_list,
    partial(_shuffled_cells, "*"),
    partial(_shuffled_cells, "."),
    partial(_shuffled_ones_and_zeros, "*"),
    partial(_shuffled_ones_and_zeros, "."),
    partial(_a_throw_for_each_cell, "*"),
    partial(_a_throw_for_each_cell, "."),
]

# ---- Plans

SMALL_BOARD = 12  # cells. Up to this size, luck soon lays a board that no plan does.


class Plan(NamedTuple):
    """A guess at how the student's code lays its mines."""

    laying: Callable[[Rows], list[Draw]] | None = None  # None leaves it to the seed
    columns_first: bool = False
    spared_side: int = 0  # of the square round the first reveal that gets no mines: 0, 1 or 3
    seed: int = 0

    def draws(self, board: Rows, opening: Cell | None) -> list[Draw]:
        if self.laying is None:
            return []
        if opening and self.spared_side:
            board = _with_spared(board, opening, reach=self.spared_side // 2)
        if self.columns_first:
            board = tuple("".join(column) for column in zip(*board, strict=True))
        return self.laying(board)


def plans_for(board: Rows, opening: Cell | None, lucky_tries: int) -> Iterator[Plan]:
    """`opening` is the first reveal, for code that lays its mines only then."""
    spared_sides = [0]
    if opening:
        spared_sides += [1, 3]  # such code may spare the cell itself, or its neighbours too
    for spared_side in spared_sides:
        for columns_first in False, True:
            for laying in LAYINGS:
                yield Plan(laying, columns_first, spared_side)
    if len(board) * len(board[0]) <= SMALL_BOARD:
        for seed in range(lucky_tries):
            yield Plan(seed=seed)


def _with_spared(board: Rows, opening: Cell, reach: int) -> Rows:
    row, col = opening
    rows = [list(signs) for signs in board]
    for i, signs in enumerate(rows):
        for j in range(len(signs)):
            if abs(i - row) <= reach and abs(j - col) <= reach:
                signs[j] = SPARED
    return tuple("".join(signs) for signs in rows)
