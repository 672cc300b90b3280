"""Dealing boards that logic alone clears.

Boards are drawn until a dry run clears one, which favours no such board over another. On a large or
crowded board that would take for ever, so the last one drawn is mended instead: wherever logic gets
stuck, a mine is moved.

A seed keeps its board in every release, so the draws here must never change, and nor may the two
limits on them. MOST_WORK and ROUNDS_PER_CELL say only when to give up, so they may grow.
"""

from ..grid import Grid
from ..placement import Dice, random_layout, spared_cells
from ..terms import First, Layout, Refusal, Size
from ..wording.phrases import counted
from .bit_sets import BitGrid, Cells, pick
from .dry_run import DryRun

MOST_DRAWS = 1000
MOST_CELLS_DRAWN = 200_000  # a large board is drawn fewer times, since it is so unlikely to clear

# The dealer gives up after so much work, and not after so much time, so that a seed does the same
# on every computer. A round of a dry run costs one unit for each bit of the board.
MOST_WORK = 4_000_000_000
OVERHEAD = 8000  # the units that a round costs besides, however small the board is
ROUNDS_PER_CELL = 5000  # a tiny board has few layouts to try, so it is given up sooner

LARGE_BOARD = 100 * 100  # cells. Beyond this, a refusal blames the size and not the crowding.


class NoBoard(Refusal, ValueError):
    """No layout was found that needs no guess. To a program it is a ValueError."""

    def __init__(self, why: str) -> None:
        super().__init__("no_board", why)


def no_guess_layout(grid: Grid, count: int, start: int, dice: Dice) -> Layout:
    """A layout of `count` mines that logic clears from the cell `start`."""
    dealer = Dealer(grid, count, start, dice)
    draws = min(MOST_DRAWS, MOST_CELLS_DRAWN // grid.size)
    # A dry run that ends with unknown cells is stuck: a player would have to guess there.
    run = dealer.try_out(dealer.draw())
    drawn = 1
    while run.unknown and drawn < draws:
        run = dealer.try_out(dealer.draw())
        drawn += 1
    # A moved mine changes the numbers round it, so a mended board is tried again from the start.
    while run.unknown:
        run = dealer.try_out(dealer.mend(run))
    return dealer.bits.unpack(run.mines)


class Dealer:
    """Draws, tries out and mends the layouts of one game, until its work runs out."""

    def __init__(self, grid: Grid, count: int, start: int, dice: Dice) -> None:
        self.grid = grid
        self.bits = BitGrid(grid)
        self.size = Size(grid.rows, grid.cols, count)
        self.dice = dice
        self.start = start
        # Logic needs a foothold, so the first cell shows a 0 wherever one fits.
        self.spared = spared_cells(self.size, *grid.cell(start), First.ZERO)
        work_per_round = self.bits.board_bits + OVERHEAD
        self.rounds_left = min(MOST_WORK // work_per_round, ROUNDS_PER_CELL * grid.size)

    def draw(self) -> Cells:
        """Mines at random, as in any other game."""
        return self.bits.pack(random_layout(self.size, self.spared, self.dice))

    def try_out(self, mines: Cells) -> DryRun:
        """Play these mines from the first reveal, as far as logic goes."""
        first_cell = self.bits.only(*self.grid.cell(self.start))
        run = DryRun(self.bits, mines, first_cell)
        self._play_on(run)
        return run

    def mend(self, run: DryRun) -> Cells:
        """The mines of a dry run that is stuck, moved so that logic may get further.

            1 a c       No rule can tell whether a or b is the mine. Say that it is a.
            1 b d       Moving it to c turns both clues into 0s, which prove a and b safe.

        Moving a mine between two unknown cells leaves the proved cells as they are, so play goes on
        from where it stuck. Only when that leads nowhere may a proved cell be changed.
        """
        vain_swaps = 0  # since the last one that helped
        while run.unknown:
            frontier = run.unknown & self.bits.spread(run.opened())
            if not frontier:
                # A wall of proved mines shuts the unknown cells off from every clue. To make a
                # gap, move one of the wall's mines to an unknown cell.
                wall = self.bits.spread(run.unknown) ^ run.unknown
                return self._swapped(run.mines, wall, run.unknown)
            if vain_swaps > run.unknown.bit_count():
                return self._swapped(run.mines, frontier, self._all_but_spared())
            run.mines = self._swapped(run.mines, frontier, run.unknown)
            unknown_before = run.unknown
            self._play_on(run)
            if run.unknown == unknown_before:
                vain_swaps += 1
            else:
                vain_swaps = 0
        return run.mines

    def _swapped(self, mines: Cells, targets: Cells, partners: Cells) -> Cells:
        """The mines after one of them has moved out of the `targets`, or into them.

        A target is picked. If it is a mine, that goes to a safe cell among the `partners`. If it
        is safe, it takes a mine from among them.
        """
        target = pick(targets, self.dice)
        if target & mines:
            old_place = target
            new_place = pick(partners & ~mines, self.dice)
        else:
            old_place = pick(partners & mines, self.dice)
            new_place = target
        return (mines & ~old_place) | new_place

    def _all_but_spared(self) -> Cells:
        cells = self.bits.everything
        for i, j in self.spared:
            cells ^= self.bits.only(i, j)
        return cells

    def _play_on(self, run: DryRun) -> None:
        self.rounds_left -= run.play_on(self.rounds_left)
        if self.rounds_left < 0:
            raise NoBoard(self._why_none_was_found())

    def _why_none_was_found(self) -> str:
        grid = self.grid
        if len(self.spared) == 1:
            cause = f"there is no room for an opening at {grid.name(self.start)}"
            fix = "fewer mines, a larger board"
        elif grid.size > LARGE_BOARD:
            cause = "the search ran out of work"
            fix = "a smaller board, fewer mines"
        else:
            cause = "the mines are too crowded"
            fix = "fewer mines, another first cell"
        board = f"{grid.rows}x{grid.cols} board with {counted(self.size.mines, 'mine')}"
        advice = f"Try {fix}, or a game without --no-guess"
        return f"found no {board} that needs no guess: {cause}. {advice}"
