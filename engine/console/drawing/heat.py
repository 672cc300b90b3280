"""The figure of the odds: a heat map."""

from collections.abc import Sequence

from engine.console.drawing.figure import BLANK, TARGET, Figure, Panel
from engine.view import View
from engine.wording.phrases import percent

KEY = "Chance of a mine: 0% is safe and 100 a sure mine. Lone digits are open cells."

Chances = Sequence[float | None]  # None for each open cell


def heat_figure(
    view: View, chances: Chances, focus: int, point: bool, classic: bool = False
) -> Figure:
    """With `point`, the focus is marked. Otherwise the safest cell near it is kept in sight."""
    # Most cells of a large board share one chance, so each is put into words only once.
    looks = {p: (short_percent(p), heat(p)) for p in set(chances) if p is not None}
    opened = view.cells if classic else view.cells.replace("0", BLANK)
    beside_open = view.grid.count_around(bytes(p is None for p in chances))
    texts, roles, telling = list(view.cells), list(opened), []
    for at, chance in enumerate(chances):
        if chance is None:
            continue
        texts[at], roles[at] = looks[chance]
        # Colour is for news: not for a flag that is right, or a cell that no number speaks of.
        if chance == 1 and view.cells[at] == "F":
            roles[at] = "F"
        elif 0 < chance < 1 and not beside_open[at]:
            roles[at] = "."
        else:
            telling.append(at)
    panel = Panel(view.grid, texts, roles, {focus: TARGET} if point else {}, width=3)
    if looks and not point:
        focus = _nearest(view, chances, min(looks), focus)
    return Figure([panel], [KEY], focus, telling, mover="prob")


def _nearest(view: View, chances: Chances, chance: float, focus: int) -> int:
    """The cell nearest to the focus among those with this chance."""
    row, col = view.grid.cell(focus)
    cells = (at for at, other in enumerate(chances) if other == chance)
    return min(cells, key=lambda at: abs(at // view.cols - row) + abs(at % view.cols - col))


def short_percent(chance: float) -> str:
    """Three characters at most, and 0 or 100 only for a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    if chance > 0.99:
        return "100" if chance == 1 else ">99"
    return percent(chance)


def heat(chance: float) -> str:
    """The cell's role in the palette."""
    if chance in (0, 1):
        return "mine" if chance else "safe"
    return f"heat{sum(chance >= limit for limit in (0.1, 0.2, 0.35, 0.5, 0.7))}"
