"""The names that players give to overlapping clues: 1-1, 1-2, 1-2-1 and 1-2-2-1.

A pattern is made of numbers side by side. It starts with the two clues of a step, and is read
from the one that limits the mines towards the one that needs them:

    A B C      The left 1 and the 2 prove that C is a mine. They begin a 1-2, and the
    1 2 1      number after them makes it a 1-2-1.

Each number is read less the mines that are known to touch it, so a 3 that already has two mines
counts as a 1.
"""

from collections.abc import Collection
from typing import NamedTuple

from ..view import DIGITS, View
from .deduction import Known, reduced
from .nearby_clues import clue_at

SHORT_PATTERNS = ([1, 1], [1, 2])
LONG_PATTERNS = ([1, 2, 1], [1, 2, 2, 1])
LONGEST_PATTERN = 4


class Pattern(NamedTuple):
    numbers: list[int]
    partial: bool  # the proof uses only some of its clues
    reduced: bool  # the screen shows larger numbers, because of known mines


def pattern_of(
    view: View, high: int, low: int, known: Known, used: Collection[int]
) -> Pattern | None:
    """The pattern that two overlapping clues make, if it is one that has a name.

    `high` needs the mines and `low` limits them. `used` holds all the clues of the proof.
    """
    line = _line_of_numbers(view, start=low, second=high)
    needs = []
    for at in line:
        mines, _ = reduced(clue_at(view, at), known)
        needs.append(mines)
    if needs[:2] not in SHORT_PATTERNS:
        return None

    length = 2
    for numbers in LONG_PATTERNS:
        if needs[: len(numbers)] == numbers:
            twos = line[1 : len(numbers) - 1]  # all but the 1 at each end
            if _face_the_same_side(view, twos, along=high - low, known=known):
                length = len(numbers)
    clues = line[:length]
    shown = [int(view.cells[at]) for at in clues]
    return Pattern(
        numbers=needs[:length],
        partial=any(at not in used for at in clues),
        reduced=needs[:length] != shown,
    )


def _line_of_numbers(view: View, start: int, second: int) -> list[int]:
    """The open cells in a straight line that begins with these two, if they are side by side."""
    i, j = view.grid.cell(start)
    second_i, second_j = view.grid.cell(second)
    down = second_i - i
    right = second_j - j
    if abs(down) + abs(right) != 1:
        return []
    line: list[int] = []
    while len(line) < LONGEST_PATTERN and 0 <= i < view.rows and 0 <= j < view.cols:
        at = view.grid.index(i, j)
        if view.cells[at] not in DIGITS:
            break
        line.append(at)
        i += down
        j += right
    return line


def _face_the_same_side(view: View, twos: list[int], along: int, known: Known) -> bool:
    """Whether each 2 has just three cells left, in a line beside it, and all on the same side.

    `along` is what leads from the index of one number to that of the next.
    """

    def faces(at: int, side: int) -> bool:
        _, cells = reduced(clue_at(view, at), known)
        middle = at + side
        return set(cells) == {middle - along, middle, middle + along}

    is_in_a_row = abs(along) == 1
    across = view.cols if is_in_a_row else 1
    for side in (across, -across):
        if all(faces(at, side) for at in twos):
            return True
    return False
