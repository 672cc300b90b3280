"""Cutting a proof down until no clue in it is spare.

Clues prove a cell safe when no layout fits them with a mine there. So each clue in turn is left
out, and it stays out if there is still no such layout. Take a board of one row:

    1 A 1 B 1 C

With a mine in B, no layout fits the three clues. Without the last 1 there is still none, so that
clue is spare. Without either of the others a layout fits, so those two are the proof that B is
safe.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress

from .budget import Budget, OverBudget
from .clues import Impossible, Part, split
from .deduction import Clues, Known, Reasoning, cells_of, reduced
from .proof import Total
from .sweep import count, sweep

NOTHING_GIVEN: Known = {}


def shrink(
    clues: Clues,
    budget: Budget,
    given: Known = NOTHING_GIVEN,
    total: Total | None = None,
    keep: Collection[int] = (),
) -> Clues:
    """No layout fits these clues. Leave out as many as possible, so that still none fits.

    They are left out from the last to the first. Most are usually spare, so they go in batches.
    Those in `keep` always stay. If the work runs out, other spare clues may stay too.
    """
    with suppress(OverBudget):
        for batch_size in _batch_sizes(len(clues) - len(keep)):
            candidates = [at for at in reversed(clues) if at not in keep]
            for start in range(0, len(candidates), batch_size):
                batch = set(candidates[start : start + batch_size])
                fewer = {at: clue for at, clue in clues.items() if at not in batch}
                if not fits(fewer, budget, given, total):
                    clues = fewer
    return clues


def _batch_sizes(clues: int) -> Iterator[int]:
    """Half of the clues, then a quarter, and so on down to one. For ten: 5, 3, 2 and 1."""
    size = clues
    while size > 2:
        size = (size + 1) // 2
        yield size
    if clues > 0:
        yield 1


def fits(
    clues: Clues, budget: Budget, given: Known = NOTHING_GIVEN, total: Total | None = None
) -> bool:
    """Whether any layout agrees with these clues, the given cells and any total."""
    # Simple steps are quick, and often leave little or nothing to search.
    clues_left = {at: reduced(clue, given) for at, clue in clues.items()}
    reasoning = Reasoning(clues_left, budget).finish()
    if reasoning.is_broken():
        return False
    parts = split(list(reasoning.unfinished().values()))
    try:
        if total is not None:
            return _can_hold(parts, total.without(given | reasoning.known), budget)
        for part in parts:
            sweep(part, budget)  # it raises Impossible if no layout fits the part
    except Impossible:
        return False
    return True


def mine_counts(part: Part, budget: Budget) -> list[int]:
    """Each number of mines that the cells of a part could hold, lowest first."""
    counted = count(part, budget)
    return [mines for mines, ways in enumerate(counted.ways, start=counted.fewest) if ways]


def _can_hold(parts: list[Part], total: Total, budget: Budget) -> bool:
    """Whether the parts and the cells outside them can hold exactly the total's mines.

    A large board has thousands of parts, so the sums that they can reach are kept as the bits of
    one integer: bit n is set if they can hold n mines. A shift then adds to every sum at once.
    If the sums so far are 1 and 3, and the next part holds one mine or two:

        the sums so far      001010     1, 3
        shifted by one       010100     2, 4
        shifted by two       101000     3, 5
        the new sums         111100     2, 3, 4, 5
    """
    sums = 0b1  # with no part yet, the only sum is 0
    outside = total.cells
    for part in parts:
        new_sums = 0
        for mines in mine_counts(part, budget):
            new_sums |= sums << mines
        sums = new_sums
        outside -= len(cells_of(part))
    if total.mines < 0:
        return False
    # The parts may hold the whole total at most, and must hold what there is no room for outside.
    up_to_the_total = (1 << (total.mines + 1)) - 1
    fewest = max(total.mines - outside, 0)
    sums_that_fit = (sums & up_to_the_total) >> fewest
    return sums_that_fit != 0
