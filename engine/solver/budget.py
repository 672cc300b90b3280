"""Limits on work. They count steps and never time, so a result is the same on every machine."""

from collections.abc import Iterator
from contextlib import contextmanager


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
        steps = min(steps, self.left)
        smaller = Budget(steps)
        try:
            yield smaller
        finally:
            self.left -= steps - max(smaller.left, 0)


def product_steps(bits: int) -> int:
    """The work of multiplying two numbers of this many bits: long multiplication is quadratic."""
    return 1 + bits * bits // 2_000_000
