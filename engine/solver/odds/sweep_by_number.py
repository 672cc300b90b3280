"""The sweep of `sweep.py`, made to count for every number that a cell could show in one pass.

Above the needs of the clues, a state also keeps the mines laid round that cell, and those laid in
all. With each state goes a ledger. That is one integer with a field for each group, which sums the
group's mines over all the ways to the state, and below those a field for the ways themselves.
Ledgers grow with the groups, so this is quicker than `count` only for the few parts near a cell.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.solver.budget import Budget
from engine.solver.odds.clues import Part
from engine.solver.odds.sweep_states import (
    CHOICES,
    LANE,
    Group,
    State,
    group_cells,
    lanes,
    top_bits,
)

Ledger = int


class Swept(NamedTuple):
    groups: list[Group]
    ledgers: list[tuple[int, int, Ledger]]  # each after the number shown and the mines laid
    laid: list[int]  # the numbers of mines that occur there, lowest first


class Stretch:
    """The clues of one or more parts, and their groups in the order of a sweep."""

    def __init__(
        self, clues: int, start: State, groups: list[tuple[State, Group]], cells: frozenset[int]
    ) -> None:
        self.clues, self.start, self.cells = clues, start, cells
        self.groups = groups  # each with what one mine in it takes off the state
        self.one_round = 1 << LANE * clues  # what a mine round the opened cell takes off

    @staticmethod
    def of(part: Part) -> "Stretch":
        start, groups = lanes([needed for needed, _ in part]), group_cells(part)
        cells = frozenset(cell for group in groups.values() for cell in group)
        return Stretch(len(part), start, [*groups.items()], cells)

    @staticmethod
    def joining(stretches: Sequence["Stretch"]) -> "Stretch":
        if len(stretches) == 1:
            return stretches[0]
        clues, start, groups, cells = 0, 0, [], frozenset[int]()
        for each in stretches:
            start |= each.start << LANE * clues
            groups += [(one_mine << LANE * clues, group) for one_mine, group in each.groups]
            cells |= each.cells
            clues += each.clues
        return Stretch(clues, start, groups, cells)

    def opening(self, cell: int, around: frozenset[int]) -> "Stretch":
        """The same with this cell safe, and the cells round it in groups of their own."""
        groups, affected = [], around | {cell}
        for one_mine, group in self.groups:
            if not affected.isdisjoint(group):
                if beside := [at for at in group if at in around]:
                    groups.append((one_mine | self.one_round, beside))
                group = [at for at in group if at not in affected]
            if group:
                groups.append((one_mine, group))
        if fresh := sorted(around - self.cells):
            groups.append((self.one_round, fresh))
        return Stretch(self.clues, self.start, groups, (self.cells | around) - {cell})

    def showing(self, number: int) -> "Stretch":
        """The same with the opened cell as one more clue."""
        start = self.start | number * self.one_round
        return Stretch(self.clues + 1, start, self.groups, self.cells)

    def sweep(self, width: int, budget: Budget) -> Swept:
        """Count the layouts, in ledgers whose fields have `width` bits."""
        below_zero, one_laid = top_bits(self.clues), self.one_round << LANE
        room = sum(one_mine * len(group) for one_mine, group in self.groups)
        reached = {self.start + 8 * self.one_round: 1}
        lowest, field = (1 << width) - 1, 1
        for one_mine, group in self.groups:
            room -= len(group) * one_mine
            field <<= width
            budget.spend(3 + len(reached) * len(group) * ledger_steps(field.bit_length()))
            following = {at: ledger for at, ledger in reached.items() if not room - at & below_zero}
            for mines, ways in CHOICES[len(group)][1:]:
                change, entry = mines * (one_laid - one_mine), mines * ways * field
                for before, ledger in reached.items():
                    after = before + change
                    if not (after | room - after) & below_zero:
                        ledger = ledger * ways + (ledger & lowest) * entry
                        following[after] = following.get(after, 0) + ledger
            reached = following
        ledgers = [
            (8 - state % one_laid // self.one_round, state // one_laid, ledger)
            for state, ledger in reached.items()
        ]
        amounts = sorted({laid for _, laid, _ in ledgers})
        return Swept([group for _, group in self.groups], ledgers, amounts)


def ledger_steps(bits: int) -> int:
    """The work of adding to a ledger of this length."""
    return 1 + bits // 5000
