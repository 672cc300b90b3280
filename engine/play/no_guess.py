"""Dealing boards that logic alone clears.

Draw boards until one needs no guess, which favours none of those over another. On a large or
crowded board that would take for ever, so the last one drawn is mended instead: wherever logic
sticks, a mine is moved.

A seed keeps its board in every release, so the draws here never change. The limit on
work may only grow.
"""

from ..grid import Grid, rows_of
from ..placement import Dice, random_layout, spared_cells
from ..terms import First, Layout, Refusal, Size

# ---- Sets of cells as integers, a bit to a cell, so that one operation handles a whole board.
# `a | b` is the union of two sets and `a & b` their overlap. Shifting moves every cell at once.

Cells = int

GAP = 2  # unused bits after each row, so that a step of two columns never lands in the next row
TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class BitGrid:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.width = grid.cols + GAP
        self.everything = self.pack(b"\1" * grid.size)

    def only(self, index: int) -> Cells:
        i, j = self.grid.cell(index)
        return 1 << (i * self.width + j)

    def pack(self, layout: Layout) -> Cells:
        cols = self.grid.cols
        rows = rows_of(layout, cols)
        return int(bytes(GAP).join(rows).translate(TO_DIGITS)[::-1], 2)

    def unpack(self, cells: Cells) -> Layout:
        length = self.grid.rows * self.width
        bits = f"{cells:0{length}b}"[::-1].encode().translate(FROM_DIGITS)
        return b"".join(bits[at : at + self.grid.cols] for at in range(0, length, self.width))

    def spread(self, cells: Cells) -> Cells:
        """These cells and all that touch them."""
        across = cells | cells << 1 | cells >> 1
        return (across | across << self.width | across >> self.width) & self.everything

    def moved(self, cells: Cells, down: int, right: int) -> Cells:
        """Each of these cells after the same short step. Some may now be off the board."""
        distance = down * self.width + right
        return cells << distance if distance >= 0 else cells >> -distance


def pick(cells: Cells, dice: Dice) -> Cells:
    """One of these cells, each as likely as the next. Halving finds it without listing them."""
    skip, offset = dice.below(cells.bit_count()), 0
    while cells != 1:
        half = cells.bit_length() // 2
        low = cells & ((1 << half) - 1)
        if skip < low.bit_count():
            cells = low
        else:
            cells, skip, offset = cells >> half, skip - low.bit_count(), offset + half
    return 1 << offset


# ---- A dry run of a board that is being dealt: how far would logic get, without ever guessing?
# Three rules are used: one clue, two overlapping clues, and the mine total. A seed keeps its
# no-guess board in every release, so what they can prove must never change. That is why they
# share nothing with the solver that gives advice.
#
# The dealer knows where the mines are, and so needs no arithmetic. A clue is satisfied exactly
# when no unproved mine touches it, and that can be asked of every clue at once.

RING = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]

# For each step from a clue to another that may share cells with it: the neighbours of the
# first that the second does not touch.
APART = {
    (down, right): [(i, j) for i, j in RING if max(abs(i - down), abs(j - right)) > 1]
    for down in range(-2, 3)
    for right in range(-2, 3)
    if down or right
}
PAIRS_COST = 10  # trying every pair takes about as long as this many rounds of single clues


class DryRun:
    def __init__(self, bits: BitGrid, mines: Cells, start: Cells) -> None:
        self.bits, self.mines = bits, mines
        self.unknown = bits.everything ^ start  # the cells that are proved neither way

    def opened(self) -> Cells:
        return self.bits.everything ^ (self.unknown | self.mines)

    def advance(self) -> tuple[Cells, int]:
        """Use the cheapest rule that proves anything. Returns what it proved, and its cost."""
        clues, mines = self.opened(), self.unknown & self.mines
        safe = self.unknown ^ mines
        proved, cost = self._by_one_clue(clues, mines, safe), 1
        if not proved:
            cost += PAIRS_COST
            proved = self._by_pairs(clues, mines, safe) or self._by_total(clues, mines, safe)
        self.unknown ^= proved
        return proved, cost

    def _by_one_clue(self, clues: Cells, mines: Cells, safe: Cells) -> Cells:
        """A clue settles its unknown neighbours when they are all mines, or all safe."""
        spread = self.bits.spread
        undecided = clues & spread(mines) & spread(safe)
        return spread(clues ^ undecided) & self.unknown

    def _by_pairs(self, clues: Cells, mines: Cells, safe: Cells) -> Cells:
        """If one clue needs n more mines than another and has only n cells of its own, those
        are mines, and the other's own cells are safe."""
        moved = self.bits.moved
        clues &= self.bits.spread(self.unknown)
        sees_safe = {(i, j): moved(safe, -i, -j) for i, j in RING}
        sees_mine = {(i, j): moved(mines, -i, -j) for i, j in RING}
        proved = 0
        for (down, right), own in APART.items():
            cannot_be_high = cannot_be_low = 0
            for i, j in own:
                cannot_be_high |= sees_safe[i, j]
                cannot_be_low |= sees_mine[-i, -j]  # the other's own cells mirror these
            high = clues & ~cannot_be_high & moved(clues & ~cannot_be_low, -down, -right)
            if high:
                low = moved(high, down, right)
                for i, j in own:
                    proved |= moved(high, i, j) | moved(low, -i, -j)
        return proved & self.unknown

    def _by_total(self, clues: Cells, mines: Cells, safe: Cells) -> Cells:
        """When no mines are left, or one clue touches all that are, the other cells are safe.
        The same goes with mines and safe cells changing places."""
        if not mines or not safe:
            return self.unknown
        proved = 0
        for few in mines, safe:
            if few.bit_count() <= len(RING):
                for clue in _each(clues & self.bits.spread(few)):
                    beyond = self.unknown & ~self.bits.spread(clue)
                    if not beyond & few:
                        proved |= beyond
        return proved


def _each(cells: Cells) -> list[Cells]:
    singles = []
    while cells:
        singles.append(cells & -cells)  # the lowest bit
        cells ^= singles[-1]
    return singles


# ---- The dealer


class NoBoard(Refusal, ValueError):
    """No layout was found that needs no guess. To a program it is a ValueError."""

    def __init__(self, why: str) -> None:
        super().__init__("no_board", why)


MOST_DRAWS = 1000
CELLS_DRAWN = 200_000  # a large board is drawn fewer times, since it is so unlikely to clear
WORK = 4_000_000_000  # a round of logic costs a unit for each bit of the board, and OVERHEAD
OVERHEAD = 8000
ROUNDS_PER_CELL = 5000  # a tiny board has few layouts to try, so it gives up sooner


def no_guess_layout(grid: Grid, count: int, start: int, dice: Dice) -> Layout:
    """A layout that logic clears from `start`. Logic needs a foothold, so that cell shows a 0
    wherever one fits."""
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
        self.size = Size(grid.rows, grid.cols, count)
        self.spared_cells = spared_cells(self.size, *grid.cell(start), First.ZERO)
        self.spared = sum(self.bits.only(grid.index(i, j)) for i, j in self.spared_cells)
        round_cost = grid.rows * self.bits.width + OVERHEAD
        self.rounds_left = min(WORK // round_cost, ROUNDS_PER_CELL * grid.size)

    def draw(self) -> Cells:
        return self.bits.pack(random_layout(self.size, self.spared_cells, self.dice))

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
