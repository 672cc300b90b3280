"""Everything that one line asks of the board, played as one turn that one `undo` takes back."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from engine.history import Game, history_of, play_move
from engine.moves import CHORD, REVEAL, Action, Ignored, Move, Step, mines_shown_by
from engine.placement import NoBoard
from engine.terms import FLAG, OPEN, PLAYING
from engine.whole_board import grid_of


class Shortcut(Enum):
    """Stands for one ordinary move or another, depending on the cell."""

    SWEEP = auto()  # finish a number: chord it, or flag its mines
    REVEAL_OR_SWEEP = auto()  # what a click does in a game with a mouse


class Order(NamedTuple):
    action: Action | Shortcut
    cells: Sequence[int]
    is_range: bool = False  # so it is expected to hold cells that the action does not apply to


class Batch:
    """Plays the orders in turn, whole or not at all, and holds what came of them."""

    __slots__ = ("game", "steps", "skipped", "passed_over")

    def __init__(self, game: Game, orders: Sequence[Order]) -> None:
        history = history_of(game)
        self.game = game
        self.steps: list[Step] = []  # those that changed something
        self.skipped: list[tuple[int, Ignored]] = []  # cells named one by one, and left alone
        self.passed_over: list[tuple[int, Ignored]] = []  # the same for the cells of a range
        undone = history.undone.copy() if len(orders) > 1 else history.undone
        try:
            for order in orders:
                left_alone = self._play_order(order)
                (self.passed_over if order.is_range else self.skipped).extend(left_alone)
        except NoBoard:  # perhaps after flags were set
            if self.steps:
                game.undo()
                history.undone = undone
            raise

    def unflagged(self) -> list[int]:
        """The cells that lost a flag, and are still without one."""
        had_flags = (
            cell
            for step in self.steps
            if not step.opened
            for cell, before in zip(step.cells, step.before, strict=True)
            if before == FLAG
        )
        return [cell for cell in dict.fromkeys(had_flags) if self._mask(cell) != FLAG]

    def _play_order(self, order: Order) -> list[tuple[int, Ignored]]:
        if type(order.action) is Action:
            return self._play(order.action, order.cells)
        if order.action is Shortcut.SWEEP:
            played, left_alone = len(self.steps), list(self._sweep(order.cells))
            history_of(self.game).swept |= order.is_range and len(self.steps) > played
            return left_alone
        numbers = [cell for cell in order.cells if self._mask(cell) == OPEN]
        others = [cell for cell in order.cells if self._mask(cell) != OPEN]
        return [*self._play(REVEAL, others), *self._sweep(numbers)]

    def _sweep(self, cells: Sequence[int]) -> Iterator[tuple[int, Ignored]]:
        game, grid = self.game, grid_of(self.game)
        for cell in cells:
            mines = [grid.index(*mine) for mine in mines_shown_by(game, *grid.cell(cell))]
            unflagged = [mine for mine in mines if self._mask(mine) != FLAG]
            if unflagged and game.state() is PLAYING:
                yield from self._play(Action.SET_FLAG, unflagged, is_typed=False)
            else:
                for _, why in self._play(CHORD, [cell]):
                    yield cell, Ignored.UNFINISHED if why is Ignored.FLAGS_DIFFER else why

    def _play(
        self, action: Action, cells: Sequence[int], is_typed: bool = True
    ) -> list[tuple[int, Ignored]]:
        joined = bool(self.steps)
        step = play_move(self.game, Move(action, cells, joined, joined and is_typed))
        if step.cells:
            self.steps.append(step)
        return step.ignored

    def _mask(self, cell: int) -> int:
        return self.game.mask[cell // self.game.cols][cell % self.game.cols]
