"""The figure of the odds: a heat map."""

from collections.abc import Callable, Sequence

from engine.console.drawing.figure import LAST, Figure, Panel
from engine.view import View

KEY = "Chance of a mine. 0% and 100 are certain; plain digits are open cells."
NARROW_KEY = "Tens of per cent (2 is 20-29%), < under 10%, S safe, M mine; open cells blank."


def heat_figure(view: View, chances: Sequence[float | None], focus: int, point: bool) -> Figure:
    """`chances` has None for each open cell. With `point`, the focus is marked and never lost."""

    def cells(describe: Callable[[float], str], opened: str) -> list[str]:
        # Most cells of a large board share one chance, so each is put into words only once.
        words = {chance: describe(chance) for chance in set(chances) if chance is not None}
        return [opened[at] if p is None else words[p] for at, p in enumerate(chances)]

    roles, marks = cells(heat, view.cells), {focus: LAST} if point else {}
    wide = Panel(view.grid, cells(percent, view.cells), roles, marks, width=3)
    if point:
        return Figure([wide], [KEY], focus)
    narrow = Panel(view.grid, cells(tens, " " * view.grid.size), roles, marks)
    return Figure([wide], [KEY], focus, narrow=Figure([narrow], [NARROW_KEY], focus))


def percent(chance: float) -> str:
    """Three characters at most, and 0 or 100 only for a certainty."""
    if chance in (0, 1):
        return "100" if chance else "0%"
    rounded = round(100 * chance)
    return {0: "<1%", 100: ">99"}.get(rounded, f"{rounded}%")


def tens(chance: float) -> str:
    if chance in (0, 1):
        return "M" if chance else "S"
    return "<123456789"[min(9, round(100 * chance) // 10)]


def heat(chance: float) -> str:
    """The cell's role in the palette."""
    if chance in (0, 1):
        return "mine" if chance else "safe"
    return f"heat{sum(chance >= limit for limit in (0.1, 0.2, 0.35, 0.5, 0.7))}"
