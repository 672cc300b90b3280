"""The figure of the odds: every unopened cell shows its chance of a mine, from green to red.

Only the cells that tell something new are coloured. A flag that is proven right, or a cell that no
number touches, keeps the colours that it has on the board.

A percentage is three characters wide, so a wide board could not be seen whole. There a person gets
one sign for each cell, which stands for a range of chances. No sign is a digit, so none can be
taken for a clue.
"""

from bisect import bisect_right
from collections.abc import Sequence

from ..looks.palette import TARGET
from ..view import View
from ..wording.phrases import percent
from .boards import Style, board_panel
from .figure import Figure, Panel

HOTTER_FROM = (0.1, 0.2, 0.35, 0.5, 0.7)  # the chances at which the roles heat1 to heat5 begin

MOST_COLUMNS = 18  # of percentages on a screen that is 80 characters wide
LEGEND = "Chance of a mine: 0% is safe and 100 a sure mine. Lone digits are open cells."

SIGNS = {
    "safe": "o",
    "heat0": "a",
    "heat1": "b",
    "heat2": "c",
    "heat3": "d",
    "heat4": "e",
    "heat5": "e",
    "mine": "*",
}
LEGEND_OF_SIGNS = "Chance of a mine: o 0%, a <10%, b <20%, c <35%, d <50%, e 50%+, * 100%"

Chances = Sequence[float | None]  # None for each open cell


def heat_figure(
    view: View, chances: Chances, focus: int, style: Style, marks_focus: bool = False
) -> Figure:
    """Unless the focus is marked, it moves to the nearest of the safest cells."""
    in_signs = style.interactive and view.cols > MOST_COLUMNS

    # Most cells of a large board share one chance, so each chance is put into words only once.
    distinct = {chance for chance in chances if chance is not None}
    role_for = {chance: _role(chance) for chance in distinct}
    if in_signs:
        text_for = {chance: SIGNS[role] for chance, role in role_for.items()}
    else:
        text_for = {chance: short_percent(chance) for chance in distinct}
    open_neighbours = view.grid.count_around(bytes(chance is None for chance in chances))

    # Start from the usual board, and write over each of its unopened cells.
    texts = list(view.cells)
    roles = list(board_panel(view, {}, style).roles)
    coloured = []
    dot_chance = None  # the chance that a "." stands for, if any is drawn
    for cell, chance in enumerate(chances):
        if chance is None:
            continue
        texts[cell] = text_for[chance]
        if chance == 1 and view.cells[cell] == "F":  # a flag that is proven right
            roles[cell] = "F"
            if style.interactive:
                texts[cell] = "F"
        elif 0 < chance < 1 and open_neighbours[cell] == 0:  # no number touches it
            roles[cell] = "."
            if in_signs:
                texts[cell] = "."
                dot_chance = chance  # it is the same for all of these cells
        else:
            roles[cell] = role_for[chance]
            coloured.append(cell)

    note = LEGEND_OF_SIGNS if in_signs else LEGEND
    if dot_chance is not None:
        note += f", . {short_percent(dot_chance)}"

    marks = {}
    if marks_focus:
        marks[focus] = TARGET
    elif distinct:
        lowest = min(distinct)
        focus = _nearest(view, chances, lowest, focus)
    panel = Panel(view.grid, texts, roles, marks, width=1 if in_signs else len("100"))
    return Figure([panel], [note], focus, of_interest=coloured, scroll_command="prob")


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
