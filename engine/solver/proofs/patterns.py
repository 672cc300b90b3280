"""The patterns that players know among overlapping clues: 1-1, 1-2, 1-2-1 and 1-2-2-1.

A pattern is made of numbers side by side, each less the mines that are known to touch it.
"""

from collections.abc import Collection
from typing import NamedTuple

from engine.solver.proofs.deduction import Known, reduced
from engine.solver.proofs.nearby_clues import clue_at
from engine.view import DIGITS, View


class Pattern(NamedTuple):
    numbers: list[int]
    partial: bool  # the proof uses only some of its clues
    reduced: bool  # the screen shows larger numbers, because of known mines


def pattern_of(
    view: View, high: int, low: int, known: Known, used: Collection[int]
) -> Pattern | None:
    """The pattern that two overlapping clues make, if it is one that has a name."""
    (i, j), (low_i, low_j) = view.grid.cell(high), view.grid.cell(low)
    if abs(i - low_i) + abs(j - low_j) != 1:
        return None
    line = _line(view, low, i - low_i, j - low_j)
    needs = [reduced(clue_at(view, at), known)[0] for at in line]
    if needs[:2] not in ([1, 1], [1, 2]):
        return None
    length = next((n for n in (3, 4) if needs[:n] == [1, *[2] * (n - 2), 1]), 2)
    if not _faces_one_wall(view, line[1 : length - 1], high - low, known):
        length = 2
    line, needs = line[:length], needs[:length]
    shown = [int(view.cells[at]) for at in line]
    return Pattern(needs, partial=any(at not in used for at in line), reduced=needs != shown)


def _line(view: View, start: int, down: int, right: int) -> list[int]:
    """Up to four open cells in a straight line."""
    line: list[int] = []
    i, j = view.grid.cell(start)
    while len(line) < 4 and 0 <= i < view.rows and 0 <= j < view.cols:
        if view.cells[i * view.cols + j] not in DIGITS:
            break
        line.append(i * view.cols + j)
        i, j = i + down, j + right
    return line


def _faces_one_wall(view: View, twos: list[int], along: int, known: Known) -> bool:
    """Whether each 2 has just three cells left, in a line beside it, and all on the same side."""
    across = view.cols if abs(along) == 1 else 1
    return any(
        all(
            set(reduced(clue_at(view, at), known)[1]) == {at + side + n * along for n in (-1, 0, 1)}
            for at in twos
        )
        for side in (across, -across)
    )
