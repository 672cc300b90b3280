"""Dealing boards that logic alone clears.

Draw boards until one needs no guess, which favours none of those over another. On a large or
crowded board that would take for ever, so the last one drawn is mended instead: wherever logic
sticks, a mine is moved.

A seed keeps its board in every release, so the draws here never change. The limit on
work may only grow.
"""

from engine.dice import Dice
from engine.grid import Grid
from engine.placement import NoBoard, protected, scatter
from engine.solver.no_guess.bit_grid import BitGrid, Cells, pick
from engine.solver.no_guess.dry_run import DryRun
from engine.terms import First, Layout

MOST_DRAWS = 1000
CELLS_DRAWN = 200_000  # a large board is drawn fewer times, since it is so unlikely to clear
WORK = 4_000_000_000  # a round of logic costs a unit for each bit of the board, and OVERHEAD
OVERHEAD = 8000
ROUNDS_PER_CELL = 5000  # a tiny board has few layouts to try, so it gives up sooner


def no_guess(grid: Grid, count: int, start: int, first: First, dice: Dice) -> Layout:
    """A layout that logic clears from `start`. Logic needs a foothold, so that cell shows a 0
    wherever one fits, whatever `first` says."""
    dealer = Dealer(grid, count, start, dice)
    for _ in range(max(1, min(MOST_DRAWS, CELLS_DRAWN // grid.size))):
        run = dealer.try_out(dealer.draw())
        if not run.unknown:
            break
    while run.unknown:
        run = dealer.try_out(dealer.mend(run))
    return dealer.bits.unpack(run.mines)


class Dealer:
    def __init__(self, grid: Grid, count: int, start: int, dice: Dice) -> None:
        self.grid, self.count, self.start, self.dice = grid, count, start, dice
        self.bits = BitGrid(grid)
        self.spared = sum(map(self.bits.only, protected(grid, count, start, First.OPENING)))
        round_cost = grid.rows * self.bits.width + OVERHEAD
        self.rounds_left = min(WORK // round_cost, ROUNDS_PER_CELL * grid.size)

    def draw(self) -> Cells:
        return self.bits.pack(scatter(self.grid, self.count, self.start, First.OPENING, self.dice))

    def try_out(self, mines: Cells) -> DryRun:
        """Play these mines from the first reveal, as far as logic goes."""
        run = DryRun(self.bits, mines, self.bits.only(self.start))
        self._play_on(run)
        return run

    def mend(self, stuck: DryRun) -> Cells:
        """The mines of a stuck dry run, moved so that logic may get further.

        Moving a mine between two unknown cells spoils nothing that is proved, so play goes on
        from where it stuck. Only when that leads nowhere is a proved cell changed.
        """
        fruitless = 0
        while stuck.unknown:
            frontier = stuck.unknown & self.bits.spread(stuck.opened())
            if not frontier:
                return self._breach_wall(stuck)
            if fruitless > stuck.unknown.bit_count():
                return self._swap(stuck.mines, frontier, self.bits.everything ^ self.spared)
            stuck.mines = self._swap(stuck.mines, frontier, stuck.unknown)
            fruitless = 0 if self._play_on(stuck) else fruitless + 1
        return stuck.mines

    def _breach_wall(self, stuck: DryRun) -> Cells:
        """Proved mines shut the unknown cells off from every clue: move one of them inside."""
        wall = self.bits.spread(stuck.unknown) ^ stuck.unknown
        return self._swap(stuck.mines, wall, stuck.unknown)

    def _swap(self, mines: Cells, here: Cells, there: Cells) -> Cells:
        """Have a cell of `here` change places with a cell of `there`: one mine, one safe."""
        one = pick(here, self.dice)
        other = pick(there & ~mines if one & mines else there & mines, self.dice)
        return mines ^ one ^ other

    def _play_on(self, run: DryRun) -> bool:
        """Go as far as logic goes. Returns whether that was anywhere."""
        before = run.unknown
        while run.unknown:
            proved, cost = run.advance()
            self.rounds_left -= cost
            if self.rounds_left < 0:
                raise NoBoard(self._excuse())
            if not proved:
                break
        return run.unknown != before

    def _excuse(self) -> str:
        grid = self.grid
        mines = "1 mine" if self.count == 1 else f"{self.count} mines"
        if self.spared.bit_count() == 1:
            cause = f"there is no room for an opening at {grid.name(self.start)}"
            fix = "fewer mines, a larger board"
        elif grid.size > 100 * 100:
            cause, fix = "the search ran out of work", "a smaller board, fewer mines"
        else:
            cause, fix = "the mines are too crowded", "fewer mines, another first cell"
        return (
            f"found no {grid.rows}x{grid.cols} board with {mines} that needs no guess: {cause}. "
            f"Try {fix}, or a game without --no-guess"
        )
