"""The figure of the odds: every unopened cell shows its chance of a mine, from green to red.

Colour is kept for what is news. A flag that is proven right, or a cell that no number speaks of,
looks as it does on the board.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial

from ..looks.palette import TARGET
from ..view import View
from ..wording.phrases import percent
from .boards import Style, board_panel
from .figure import Figure, Panel

KEY = "Chance of a mine: 0% is safe and 100 a sure mine. Lone digits are open cells."
HOTTER_FROM = (0.1, 0.2, 0.35, 0.5, 0.7)  # the chances at which the roles heat1 to heat5 begin

Chances = Sequence[float | None]  # None for each open cell


def heat_figure(view: View, chances: Chances, focus: int, point: bool, style: Style) -> Figure:
    """With `point`, the focus is marked. Otherwise the safest cell near it is kept in sight."""
    # Most cells of a large board share one chance, so each chance is put into words only once.
    distinct = {chance for chance in chances if chance is not None}
    text_for = {chance: short_percent(chance) for chance in distinct}
    role_for = {chance: _role(chance) for chance in distinct}
    open_neighbours = view.grid.count_around(bytes(chance is None for chance in chances))

    texts = list(view.cells)
    roles = list(board_panel(view, {}, style).roles)
    news = []
    for cell, chance in enumerate(chances):
        if chance is None:
            continue
        texts[cell] = text_for[chance]
        if chance == 1 and view.cells[cell] == "F":
            roles[cell] = "F"
            if style.interactive:
                texts[cell] = "F"
        elif 0 < chance < 1 and open_neighbours[cell] == 0:
            roles[cell] = "."
        else:
            roles[cell] = role_for[chance]
            news.append(cell)

    marks = {}
    if point:
        marks[focus] = TARGET
    elif distinct:
        focus = _nearest(view, chances, min(distinct), focus)
    panel = Panel(view.grid, texts, roles, marks, width=len("100"))
    figure = Figure([panel], [KEY], focus, of_interest=news, mover="prob")
    return figure._replace(narrower=partial(_in_two_digits, figure, chances))


def short_percent(chance: float) -> str:
    """Three characters at most, and 0 or 100 only for a certainty."""
    if chance == 1:
        return "100"
    if chance > 0.99:
        return ">99"
    if 0 < chance < 0.01:
        return "<1%"
    return percent(chance)


def _role(chance: float) -> str:
    """The role in the palette of a cell with this chance."""
    if chance == 0:
        return "safe"
    if chance == 1:
        return "mine"
    heat = bisect_right(HOTTER_FROM, chance)  # how many of them it has reached
    return f"heat{heat}"


def _nearest(view: View, chances: Chances, chance: float, focus: int) -> int:
    """The cell nearest to the focus among those with this chance."""
    row, col = view.grid.cell(focus)

    def distance(cell: int) -> int:
        i, j = divmod(cell, view.cols)
        return abs(i - row) + abs(j - col)

    cells = (cell for cell, other in enumerate(chances) if other == chance)
    return min(cells, key=distance)


# ---- A second form, for a screen that is too narrow for the first


def _in_two_digits(figure: Figure, chances: Chances) -> Figure:
    """The heat map in the width of the board. Cells that no number touches share one chance."""
    panel = figure.panels[0]
    texts = list(panel.texts)
    shared_chance = None
    for cell, chance in enumerate(chances):
        if chance is None or texts[cell] == "F":
            continue
        if panel.roles[cell] == ".":
            texts[cell] = "."
            shared_chance = chance
        elif chance == 0:
            texts[cell] = "o"
        elif chance == 1:
            texts[cell] = "*"
        else:
            hundredths = min(max(round(100 * chance), 1), 99)
            texts[cell] = f"{hundredths:02}"

    key = "Two digits: the chance of a mine in %. o is safe, * a mine"
    if shared_chance is not None:
        key += ", and . is " + percent(shared_chance)
    narrow_panel = panel._replace(texts=texts, width=1)  # a second digit takes the cell's space
    return figure._replace(panels=[narrow_panel], notes=[key + "."])
