"""Limits on work. They count steps and never time, so a result is the same on every machine.

Some positions would take years to count. So each long job is handed a `Budget`, and pays for its
work as it goes. When the budget runs out the job is dropped, and its caller settles for a rougher
answer.

>>> budget = Budget(100)
>>> with budget.at_most(30) as smaller:
...     smaller.spend(20)
>>> budget.left
80
>>> budget.spend(81)
Traceback (most recent call last):
mines.solver.budget.OverBudget: this position has too many linked clues to count

Each job has its own prices, which are rough guesses at the time that it takes. A change of price
can change which positions get exact odds, and which cell is guessed.
"""

from collections.abc import Iterator
from contextlib import contextmanager

# Long multiplication takes each bit of one number times each bit of the other.
BIT_PRODUCTS_PER_STEP = 2_000_000


class OverBudget(ValueError):
    """The work allowed has run out."""

    def __init__(self, why: str = "this position has too many linked clues to count") -> None:
        super().__init__(why)


class Budget:
    """So many steps of work. A step takes about a microsecond, and keeps a few small objects."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudget

    @contextmanager
    def at_most(self, steps: int) -> Iterator["Budget"]:
        """A smaller budget for one job. What the job uses of it is then taken from this one."""
        allowed = min(steps, self.left)
        smaller = Budget(allowed)
        try:
            yield smaller
        finally:
            unused = max(smaller.left, 0)
            self.left -= allowed - unused


def product_steps(bits: int) -> int:
    """The work of multiplying two numbers that have this many bits each."""
    return 1 + bits * bits // BIT_PRODUCTS_PER_STEP
