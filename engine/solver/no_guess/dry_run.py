"""A dry run of a board that is being dealt: how far would logic get, without ever guessing?

Three rules are used: one clue, two overlapping clues, and the mine total. A seed keeps its
no-guess board in every release, so what they can prove must never change. That is why they
share nothing with the solver that gives advice.

The dealer knows where the mines are, and so needs no arithmetic. A clue is satisfied exactly
when no unproved mine touches it, and that can be asked of every clue at once.
"""

from engine.solver.no_guess.bit_grid import BitGrid, Cells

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
