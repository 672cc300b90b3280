"""A dry run of a board that is being dealt: how far would logic get, without ever guessing?

It uses three rules: one clue, two overlapping clues, and the mine total. A clue is an open number.

The rules are frozen. A seed keeps its no-guess board in every release, so neither what they prove
nor what they cost may ever change. That is why they share nothing with the solver.

A player counts, but the dealer knows where the mines are and need not. "This 2 has two unknown
neighbours left" comes to the same as "none of its unknown neighbours is safe". A question of that
kind can be put to every clue at once, with the sets of bit_sets.py.
"""

from functools import cache

from .bit_sets import BitGrid, Cells, one_by_one

Offset = tuple[int, int]  # a step from one cell to another: rows down, and columns to the right

NEIGHBOURS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

# Work is counted in rounds. A round is one use of the first rule, on the whole board.
PAIRS_COST = 10  # trying every pair of clues takes about as long as this many rounds


class DryRun:
    """A board on which the cell `start` has been opened."""

    def __init__(self, bits: BitGrid, mines: Cells, start: Cells) -> None:
        self.bits = bits
        self.mines = mines  # the dealer may move those that are still unknown
        self.unknown = bits.everything ^ start  # the cells that are proved neither way

    def opened(self) -> Cells:
        """The cells that are proved safe. Each of them is a clue."""
        return self.bits.everything ^ (self.unknown | self.mines)

    def play_on(self, most_rounds: int) -> int:
        """Go as far as logic goes, or until past `most_rounds`. Returns the rounds that it took."""
        rounds = 0
        while self.unknown and rounds <= most_rounds:
            clues = self.opened()
            mines = self.unknown & self.mines
            safe = self.unknown ^ mines
            rounds += 1
            proved = self._by_one_clue(clues, mines, safe)
            if not proved:
                rounds += PAIRS_COST
                proved = self._by_pairs(clues, mines, safe)
            if not proved:
                proved = self._by_total(clues, mines, safe)
            if not proved:
                break
            self.unknown ^= proved
        return rounds

    # ---- The rules. `mines` and `safe` are the unknown cells, sorted by what they really are.
    # Each rule returns the cells that it proves. In the examples, a letter is an unknown cell.

    def _by_one_clue(self, clues: Cells, mines: Cells, safe: Cells) -> Cells:
        """A clue settles its unknown neighbours when they are all mines, or all safe.

            a b c       The 2 on the left touches only mines, a and b, so it proves both.
            2 2 1       Each other clue touches a mine and also the safe c, and proves nothing yet.

        So a clue is of use unless it touches both kinds.
        """
        spread = self.bits.spread
        touching_both = clues & spread(mines) & spread(safe)
        deciding = clues ^ touching_both
        return spread(deciding) & self.unknown

    def _by_pairs(self, clues: Cells, mines: Cells, safe: Cells) -> Cells:
        """Two clues share some cells, and each may have cells of its own.

            a b c d     The 2 needs one more mine than the 1, and has only one cell of its own.
              1 2       So that cell, d, is a mine, and the 1's own cell, a, is safe.

        Call the 2 the high clue and the 1 the low clue. The rule applies just when none of the high
        clue's own cells is safe, and none of the low clue's own cells is a mine.
        """
        moved = self.bits.moved
        clues &= self.bits.spread(self.unknown)  # the others have nothing left to prove
        # For each offset, the cells that find a safe cell there, and those that find a mine.
        # To find the cells that have a safe cell on their right, move the safe cells to the left.
        # That is why an offset is negated whenever cells look along it.
        finds_safe = {(i, j): moved(safe, -i, -j) for i, j in NEIGHBOURS}
        finds_mine = {(i, j): moved(mines, -i, -j) for i, j in NEIGHBOURS}
        proved = 0
        # Each turn tries all the pairs in which the low clue lies at one offset from the high one.
        # Where the high clue has a cell of its own at (i, j), the low one has one at (-i, -j).
        for (down, right), own_cells in _own_cells_by_offset().items():
            owns_safe = 0
            owns_mine = 0
            for i, j in own_cells:
                owns_safe |= finds_safe[i, j]
                owns_mine |= finds_mine[-i, -j]
            may_be_high = clues & ~owns_safe
            may_be_low = clues & ~owns_mine
            # A high clue needs a low one at (down, right) from it.
            high = may_be_high & moved(may_be_low, -down, -right)
            if high:
                low = moved(high, down, right)
                for i, j in own_cells:
                    proved |= moved(high, i, j) | moved(low, -i, -j)
        return proved & self.unknown

    def _by_total(self, clues: Cells, mines: Cells, safe: Cells) -> Cells:
        """When no mines are left, or one clue touches all that are, the other cells are safe.

            a b c       If one mine is left, it is a or b, so c is safe.
            1

        The same goes with mines and safe cells changing places.
        """
        if not mines or not safe:
            return self.unknown  # they are all safe or all mines, and the total tells which
        spread = self.bits.spread
        proved = 0
        for remaining in (mines, safe):
            if remaining.bit_count() > len(NEIGHBOURS):
                continue  # no clue can touch so many
            for clue in one_by_one(clues & spread(remaining)):
                out_of_reach = self.unknown & ~spread(clue)
                touches_them_all = (out_of_reach & remaining) == 0
                if touches_them_all:
                    proved |= out_of_reach
        return proved


@cache
def _own_cells_by_offset() -> dict[Offset, list[Offset]]:
    """For each offset at which a second clue may share cells with a first, the first's own cells.

    With the second at (0, 1), just to its right, those are the three on its left.
    """
    own_cells: dict[Offset, list[Offset]] = {}
    for down in range(-2, 3):
        for right in range(-2, 3):
            if (down, right) == (0, 0):
                continue
            own_cells[down, right] = []
            for i, j in NEIGHBOURS:
                is_shared = abs(i - down) <= 1 and abs(j - right) <= 1  # it is in the second's 3x3
                if not is_shared:
                    own_cells[down, right].append((i, j))
    return own_cells
