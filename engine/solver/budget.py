"""Limits on work. They count steps and never time, so a result is the same on every machine."""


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


def product_steps(bits: int) -> int:
    """The work of multiplying two numbers of this many bits: long multiplication is quadratic."""
    return 1 + bits * bits // 2_000_000
