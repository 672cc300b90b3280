"""The chain: opening a 0 opens its neighbours, and so on outwards. This is a flood fill."""

from collections import deque

from engine.grid import Grid
from engine.history import Step
from engine.terms import HIDDEN, OPEN, QUESTION

OPENABLE = frozenset({HIDDEN.value, QUESTION.value})  # a chain leaves flags alone


def open_chain(start: int, grid: Grid, numbers: bytes, mask: bytearray, step: Step) -> None:
    """Open `start` and every cell that its chain reaches, noting each in `step`.

    Cells wait their turn in a queue. Recursion would be shorter, but it goes one call deeper
    for each cell, and Python stops at about a thousand.
    """
    queue: deque[int] = deque()

    def open_cell(cell: int) -> None:
        step.cells.append(cell)
        step.before.append(mask[cell])
        mask[cell] = OPEN  # open before it joins the queue, so that no cell joins twice
        if numbers[cell] == 0:
            queue.append(cell)

    open_cell(start)
    while queue:
        zero = queue.popleft()
        for offset in grid.steps[grid.edges[zero]]:
            if mask[zero + offset] in OPENABLE:
                open_cell(zero + offset)
