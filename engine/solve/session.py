"""A position from another game, with what is proven in it. Unlike a game, it has no layout.

An edge counts as a wall only if the user has said so. What walls would add is worked out apart,
and never reaches the picture or the advice.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..commands.loading import impossible
from ..console.command import CommandTable
from ..console.session import BaseSession
from ..formats.results import Position
from ..grid import ALL_EDGES
from ..screen.boards import Style, board_figure, marked_figure, mines_left, overlaid
from ..screen.figure import Figure, Key
from ..solver.advice import certainties
from ..solver.clues import Impossible
from ..solver.nearby_clues import clue_at
from ..solver.odds import Odds, Proven
from ..solver.prove import conflict
from ..view import View
from ..wording.advice import conflict_in_words
from ..wording.phrases import counted, listed, plural
from ..wording.proof import ALPHABET

# What the key under the board calls each sign that is drawn on a proven cell.
VERDICTS = {"o": "safe", "*": "mine", "!": "wrong flag"}
# The name under which the palette keeps the colour of each of those signs.
PALETTE_NAMES = {"o": "safe", "*": "*", "!": "!"}


class Examined(NamedTuple):
    pasted: Position
    view: View  # as the solver sees it
    known: Odds | Proven | None  # None while the position needs mending
    trouble: str = ""  # what is wrong with it then
    marked: Sequence[int] = ()  # and where


def examined(pasted: Position) -> Examined:
    view = pasted.for_the_solver()
    if pasted.guessed:
        return _with_spoiled_rows(pasted, view)
    try:
        return Examined(pasted, view, certainties(view))
    except Impossible:
        return _with_conflict(pasted, view)


def _with_spoiled_rows(pasted: Position, view: View) -> Examined:
    grid = view.grid
    rows = [grid.own_rows[i] for i in pasted.spoiled_rows()]
    names = listed([grid.labels.rows[i] for i in rows])
    trouble = f"{plural(len(rows), 'row')} {names} could not be read for certain"
    places = [pasted.view.grid.cell(cell) for cell in sorted(pasted.guessed)]
    cells = [grid.index(grid.own_rows[i], grid.own_cols[j]) for i, j in places]
    return Examined(pasted, view, known=None, trouble=trouble, marked=cells)


def _with_conflict(pasted: Position, view: View) -> Examined:
    cause = conflict(view)
    clues_in_words = conflict_in_words(view, cause)
    trouble = f"no layout fits {clues_in_words}"
    if len(cause.clues) == 1 and not cause.uses_total:
        _, unopened = clue_at(view, cause.clues[0])
        trouble = f"{clues_in_words} touches {counted(len(unopened), 'unopened cell')}"
        if not all(view.grid.is_own(cell) for cell in unopened):
            trouble += " at most"
    return Examined(pasted, view, known=None, trouble=trouble, marked=cause.clues)


def proven_with(pasted: Position, open_edges: int) -> Proven | None:
    """What would be proven if just these edges were open. None if no layout would fit.

    The cells are indices in the grid that the position has now.
    """
    view = pasted._replace(open_edges=open_edges).for_the_solver()
    try:
        known = certainties(view)
    except Impossible:
        return None
    present_grid = pasted.for_the_solver().grid

    def in_present_grid(cell: int) -> int:
        """Each open edge adds cells to a grid, so a cell's index may differ between the two."""
        i, j = view.grid.position(cell, origin=0)
        return present_grid.index(present_grid.own_rows[i], present_grid.own_cols[j])

    safe = [in_present_grid(cell) for cell in known.safe]
    mines = [in_present_grid(cell) for cell in known.mines]
    return Proven(safe=safe, mines=mines, exact=known.exact)


class SolveSession(BaseSession):
    def __init__(self, pasted: Position, commands: CommandTable, style: Style) -> None:
        super().__init__(commands, style)
        # The bytes that this session has read or saved. `save` may replace a file that holds them.
        self.own_contents: tuple[bytes, ...] = ()
        self.go_to((examined(pasted),))

    def go_to(self, history: tuple[Examined, ...]) -> None:
        """`history` holds the position as it was read, and then after each change."""
        self.history = history
        self.now = history[-1]
        self.grid = self.now.view.grid
        self.focus = min(self.focus, self.grid.size - 1)

    def may_advise_a_reveal(self) -> bool:
        """Whether advice may end in a reveal, such as "r 3 4".

        At the prompt it may not, since no cell can be opened there. A report has no prompt that
        could refuse the move.
        """
        return not self.interactive

    def known(self) -> Odds | Proven:
        """Raises a Refusal while the position needs mending, since no advice could be trusted."""
        if self.now.known is None:
            raise impossible(self.now.trouble, self.if_only_a_part())
        return self.now.known

    def view(self) -> View:
        """`now.view`, but refused like `known` while the position needs mending."""
        self.known()
        return self.now.view

    def if_only_a_part(self) -> str:
        """A way out for an impossible position, if it is possible without its walls."""
        pasted = self.now.pasted
        if pasted.guessed or not pasted.is_whole() or proven_with(pasted, ALL_EDGES) is None:
            return ""
        if self.interactive:
            return "If it is only part of a board, type part."
        if pasted.open_edges is None:  # only its total made it whole
            return "If it is only part of a board, add --part."
        return "If it is only part of a board, give --part and not --whole."

    # ---- The picture

    def board(self) -> Figure:
        now = self.now
        if now.known is not None:
            return self.with_verdicts(board_figure(now.view, {}, self.focus, [], self.style))
        key = Key("the trouble") if now.marked else Key()
        status = " | ".join(self._status())
        return marked_figure(now.view, self.style, key, now.marked, notes=[status])

    def with_verdicts(self, figure: Figure) -> Figure:
        """This figure of the position with every proven cell marked, and a status line."""
        cells = self.view().cells
        verdicts = {}
        for cell in self.known().safe:
            verdicts[cell] = "!" if cells[cell] == "F" else "o"
        for cell in self.known().mines:
            if cells[cell] != "F":
                verdicts[cell] = "*"

        panel = figure.panels[0]
        looks = {}
        for cell, sign in verdicts.items():
            # The words of a proof need its letters, so a lettered cell gets only the colour.
            is_lettered = panel.texts[cell] in ALPHABET
            looks[cell] = (panel.texts[cell] if is_lettered else sign, PALETTE_NAMES[sign])
        panel = overlaid(panel, looks)

        key = [f"{sign} = {meaning}" for sign, meaning in VERDICTS.items() if sign in panel.texts]
        status = " | ".join(self._status() + key)
        return figure._replace(panels=[panel], notes=[status])

    def _status(self) -> list[str]:
        pasted = self.now.pasted
        view = pasted.view
        size = f"{view.rows}x{view.cols}"
        if pasted.is_extent_unknown():
            return [size, "no total, may go on"]
        if not pasted.is_whole():
            return [size, "no total, part of a board"]
        if view.mines is None:
            return [size, "no total, whole board"]
        return [f"{size}/{view.mines}", mines_left(view.mines, view.cells.count("F"))]
