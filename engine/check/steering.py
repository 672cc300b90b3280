"""In a worker: steering the `random` module, so that a student's own `reset` lays our board.

Whatever `reset` works out from its mines, such as a table of numbers, is then right for that board.
"""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import Any

from .boards import Rows

Draw = tuple[int, int]  # such as (2, 5): the third of five choices


class Steering:
    """`randint`, `choice`, `sample`, `shuffle` and the rest all draw on the two methods here."""

    def __init__(self) -> None:
        """Make this before the student's file runs, since it may say `from random import *`."""
        self._draws: Iterator[Draw] = iter(())
        self._shortened: Collection[int] = ()
        kind: Any
        for kind in random.SystemRandom, random.Random:
            kind._randbelow = self._steered_below(kind._randbelow)
            kind.random = self._steered_fraction(kind.random)
        random.random = vars(random)["_inst"].random

    def start(self, seed: int, draws: Sequence[Draw] = (), shortened: Collection[int] = ()) -> None:
        """Give these draws, and then the seed's. Ranges of a `shortened` length lose their end."""
        random.seed(seed)
        self._draws, self._shortened = iter(draws), shortened

    def _steered_below(self, plain: Callable[[Any, int], int]) -> Callable[[Any, int], int]:
        def below(generator: Any, choices: int) -> int:
            if draw := next(self._draws, None):
                return min(draw[0], choices - 1)
            return plain(generator, choices - (choices in self._shortened))

        return below

    def _steered_fraction(self, plain: Callable[[Any], float]) -> Callable[[Any], float]:
        def fraction(generator: Any) -> float:
            draw = next(self._draws, None)
            return (draw[0] + 0.5) / draw[1] if draw else plain(generator)

        return fraction


@cache
def plans_for(board: Rows) -> list[list[Draw]]:
    """For each usual way to lay mines, the draws that give this board. Rows may be taken second."""
    turned = tuple(map("".join, zip(*board, strict=True)))
    return [*_plans(board), *_plans(turned)]


def _plans(board: Rows) -> Iterator[list[Draw]]:
    rows, cols, signs = len(board), len(board[0]), "".join(board)
    safe = [at for at, sign in enumerate(signs) if sign == "."]
    # The last comes first, so that taking it out of a list of cells moves none of the others.
    mines = [at for at, sign in enumerate(signs) if sign == "*"][::-1]
    yield [(at, len(signs)) for at in mines]  # a cell for each mine
    yield [draw for at in mines for draw in ((at // cols, rows), (at % cols, cols))]
    for order in mines + safe, safe + mines:
        yield _shuffling(order)  # a list of cells, of which one end is taken
        yield _shuffling([order.index(at) for at in range(len(signs))])  # a list of 1s and 0s
    for low in "*.":
        yield [(0 if sign == low else 999, 1000) for sign in signs]  # a throw for each cell


def _shuffling(order: list[int]) -> list[Draw]:
    """The draws with which `shuffle` turns 0, 1, 2 ... into this order."""
    items, draws = sorted(order), []
    for last in range(len(order) - 1, 0, -1):
        at = items.index(order[last])
        items[at], items[last] = items[last], items[at]
        draws.append((at, last + 1))
    return draws
