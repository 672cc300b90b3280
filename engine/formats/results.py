"""What reading a file can give: a board, a position, or the reason why it gives neither."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..grid import ALL_EDGES, Labels, PastedGrid
from ..terms import Board
from ..view import View


class FormatError(ValueError):
    """A file that cannot be read, or a board that cannot be written. The message says why."""


class Unclear(FormatError):
    """A grid that cannot be read without a word from the user."""

    def __init__(self, cause: str, remedies: Sequence[Mapping[str, str]] = ()) -> None:
        super().__init__(cause)
        self.remedies = remedies  # each is a set of options with which the grid does read


class Ambiguous(Unclear):
    """A grid that can be read in more than one way."""


class Flawed(Unclear):
    """A position with a slip in it, which the player can mend."""

    position: "Position"  # as nearly as it could be read


class Contradiction(Flawed):
    """A position that can be read, but in which a number has no room for its mines."""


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
    is_one_of_several: bool = False


class MineCounter(NamedTuple):
    """A number beside a position that may be its total. It is offered, and never used."""

    line: int
    mines: int
    flags: int  # on the board at that time. Many counters count down with each


class Position(NamedTuple):
    """What a player sees, to be solved.

    It may be only a part of its board. An edge is a wall if the board ends there, and open if it
    goes on. `open_edges` is 0 for a whole board, a set such as TOP | LEFT for a part, and None if
    nobody has said.
    """

    view: View
    note: str = ""  # how it was read: "Read H as hidden and F as a flag."
    labels: Labels | None = None  # if the text has labels for its rows, its columns or both
    open_edges: int | None = None
    # The cells of `view` that a slip has spoiled. Nothing is solved until each has been entered.
    guessed: frozenset[int] = frozenset()
    counter: MineCounter | None = None

    def with_total(self, mines: int) -> "Position":
        return self._replace(view=View(self.view.rows, self.view.cols, mines, self.view.cells))

    def spoiled_rows(self) -> list[int]:
        """The rows, counted from 0, that have a guessed cell in them."""
        return sorted({cell // self.view.cols for cell in self.guessed})

    def is_extent_unknown(self) -> bool:
        """Whether nobody has said if the board goes on. A total says that it does not."""
        return self.open_edges is None and self.view.mines is None

    def edges_without_walls(self) -> int:
        """The edges that the solver takes to be open. One is a wall only if that has been said."""
        if self.open_edges is not None:
            return self.open_edges
        if self.view.mines is not None:
            return 0  # a total says that the board is whole
        return ALL_EDGES

    def is_said_to_be_a_part(self) -> bool:
        return self.open_edges is not None and self.open_edges != 0

    def is_whole(self) -> bool:
        return self.edges_without_walls() == 0

    def for_the_solver(self) -> View:
        """Under its own labels, and with hidden cells beyond each edge that is no wall."""
        grid = PastedGrid(self.labels or self.view.grid.labels, self.edges_without_walls())
        # All of that grid starts hidden. Its `own_rows` and `own_cols` then get the pasted cells.
        rows = ["." * grid.cols] * grid.rows
        before = "." * grid.own_cols.start
        for i, row in zip(grid.own_rows, self.view.to_rows(), strict=True):
            rows[i] = (before + row).ljust(grid.cols, ".")
        mines = self.view.mines if self.is_whole() else None
        view = View(grid.rows, grid.cols, mines, "".join(rows))
        view.grid = grid
        return view
