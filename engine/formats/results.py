"""What reading a file can give: a board, a position, or the reason why it gives neither."""

from typing import NamedTuple

from ..grid import Labels, PastedGrid
from ..terms import Board
from ..view import View


class FormatError(ValueError):
    """A file that cannot be read, or a board that cannot be written. The message says why."""


class Ambiguous(FormatError):
    """A position whose signs can be taken in two ways."""


class Flawed(FormatError):
    """A position with a slip in it, which the player can mend."""

    def __init__(self, cause: str, position: "Position") -> None:
        super().__init__(cause)
        self.position = position  # as nearly as it could be read


class Contradiction(Flawed):
    """A position that can be read, but in which a number is plainly impossible."""


class LostGame(FormatError):
    """A position in which a mine has been hit, so that there is no move to find."""


class NoLayout(FormatError):
    """A position where a board was wanted: it does not say where the mines are."""


class NoPosition(FormatError):
    """A board where a position was wanted: it shows the mines, and not what a player sees."""


class PartialBoard(NamedTuple):
    """A position to be played, though it does not say where all of its mines are."""

    view: View
    known_mines: frozenset[int]  # the indices of those that it does locate


class Found(NamedTuple):
    """A board to play."""

    content: Board | PartialBoard
    kind: str  # the format's name, for a message: "text grid"
    note: str = ""  # what the player should be told: "The file holds 3 boards; ..."


class Position(NamedTuple):
    """What a player sees, to be solved."""

    view: View
    note: str = ""  # how it was read: "Read H as hidden and F as a flag."
    labels: Labels | None = None  # if the text has labels for its rows, its columns or both
    open_edges: int = 0  # those beyond which the board goes on
    ragged: frozenset[int] = frozenset()  # rows that could only be guessed at, counted from 0

    def with_total(self, mines: int) -> "Position":
        return self._replace(view=View(self.view.rows, self.view.cols, mines, self.view.cells))

    def for_the_solver(self) -> View:
        """Under its own labels, and with hidden cells beyond its open edges."""
        grid = PastedGrid(self.labels or self.view.grid.labels, self.open_edges)
        cells = ["."] * grid.size
        for cell, shown in zip(grid.own_cells(), self.view.cells, strict=True):
            cells[cell] = shown
        mines = None if self.open_edges else self.view.mines
        view = View(grid.rows, grid.cols, mines, "".join(cells))
        view.grid = grid
        return view
