"""Counting by regions: groups of cells that do not overlap, and how many mines each can hold."""

from collections.abc import Callable
from typing import NamedTuple

from engine.solver.budget import Budget
from engine.solver.odds.clues import Clue, Part, split
from engine.solver.proofs.deduction import Clues
from engine.solver.proofs.trimming import cells_of, mine_counts

KEPT = 40  # how many ways of choosing separate clues are followed at a time


class Region(NamedTuple):
    clues: list[int]
    cells: list[int]
    counts: list[int]  # each number of mines that it could hold, lowest first


def linked_regions(clues: Clues, budget: Budget) -> list[Region]:
    """A region for each set of clues that share cells."""
    shown_at = _shown_at(clues)
    return [
        Region(sorted(shown_at[clue] for clue in part), cells_of(part), mine_counts(part, budget))
        for part in split(list(shown_at))
    ]


def separate_regions(clues: Clues, mines: bool, goal: int, budget: Budget) -> list[Region] | None:
    """Clues that share no cell, and between them hold at least `goal` mines (or safe cells).

    A player can check those by adding up. None if no such clues are found.
    """

    def holds(clue: Clue) -> int:
        return clue[0] if mines else len(clue[1]) - clue[0]

    shown_at = _shown_at(clues)
    parts = split(list(shown_at))
    chosen = [clue for part in parts for clue in _fullest_choice(part, holds, budget)]
    regions = []
    for clue in sorted(chosen, key=holds, reverse=True):
        if goal > 0:
            regions.append(Region([shown_at[clue]], list(clue[1]), [clue[0]]))
            goal -= holds(clue)
    return sorted(regions) if goal <= 0 else None


def _fullest_choice(part: Part, holds: Callable[[Clue], int], budget: Budget) -> Part:
    choices: list[tuple[int, Part, frozenset[int]]] = [(0, (), frozenset())]
    for clue in part:
        budget.spend(len(choices) * (1 + len(part) // 20))
        choices += [
            (held + holds(clue), (*chosen, clue), taken.union(clue[1]))
            for held, chosen, taken in choices
            if taken.isdisjoint(clue[1])
        ]
        choices.sort(key=lambda choice: (-choice[0], len(choice[2])))
        del choices[KEPT:]
    return choices[0][1]


def _shown_at(clues: Clues) -> dict[Clue, int]:
    """Where each statement is shown. Of two clues that say the same, one is enough."""
    return {clue: at for at, clue in clues.items()}
