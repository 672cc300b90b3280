"""Limits on work. They count steps and never time, so a result is the same on every machine."""


class OverBudget(ValueError):
    """The work allowed has run out."""


class Budget:
    """So many steps of work. A step is about a microsecond, and keeps at most 200 bytes."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudget("this position has too many linked clues to count its layouts")


def product_steps(bits: int) -> int:
    """The work of multiplying two numbers of this many bits: long multiplication is quadratic."""
    return 1 + bits * bits // 2_000_000
