"""Reasoning as a player does it: one clue or two at a time, and the easiest step first.

A clue is what an open number says: so many mines lie among these cells. On this board the letters
stand for unopened cells:

    A B C
    1 2 1

No clue decides anything by itself, so the first step takes two of them.

    1. The left 1 allows only one mine in A and B. The 2 needs two, so C is a mine.
    2. The right 1 now has its mine, so B is safe.             This step relies on C.
    3. The left 1 now has only A left, so A is a mine.         This step relies on B.

Each step notes the cells that it relies on, so the proof of any cell can be traced back.

Here and in the files that build on this one, a clue goes by the index of the open cell that shows
it. A variable that holds such an index is called `at`.
"""

import sys
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from enum import Enum, auto
from heapq import heappop, heappush
from typing import NamedTuple

from .budget import Budget
from .clues import Clue, linked_clues

Clues = dict[int, Clue]  # each under the open cell that shows it
# True for a mine, False for a safe cell. The odds use `Decided`, with 1 and 0, as they add them up.
Known = dict[int, bool]

# The effort of a step is how hard it is for a player to see. It starts from one of these figures.
# The numbers that its clues show are added, and so are the efforts of the steps that it relies on.
ONE_CLUE_EFFORT = 10
TWO_CLUES_EFFORT = 60

# What the work costs, in the steps of a `Budget`.
LOOK_STEPS = 6  # for taking in a clue, and for each look at a clue or a pair
CLUES_COPIED_IN_A_STEP = 10


class ClueRule(Enum):
    """The reason for a step."""

    SUPPOSE = auto()  # there is none: the cell is assumed, to see what follows
    FULL = auto()  # a clue needs every cell that it has left
    SATISFIED = auto()  # a clue has all its mines
    OVERLAP = auto()  # one clue must put as many mines in the shared cells as the other allows
    TOO_MANY = auto()  # a clue touches more mines than it shows
    TOO_FEW = auto()  # a clue needs more mines than it has cells left
    CLASH = auto()  # one clue must put more mines in the shared cells than the other allows


CONTRADICTIONS = (ClueRule.TOO_MANY, ClueRule.TOO_FEW, ClueRule.CLASH)


class Deduction(NamedTuple):
    """One step of reasoning."""

    rule: ClueRule
    clues: tuple[int, ...]  # of two, the one that needs the mines comes first
    premises: list[int]  # the cells that had to be known
    proved: Known  # empty for a contradiction

    @property
    def is_contradiction(self) -> bool:
        return self.rule in CONTRADICTIONS

    @property
    def takes_one_clue(self) -> bool:
        return len(self.clues) == 1


def mines_in(known: Known) -> list[int]:
    return [cell for cell, mine in known.items() if mine]


def safe_cells_in(known: Known) -> list[int]:
    return [cell for cell, mine in known.items() if not mine]


def reduced(clue: Clue, known: Known) -> Clue:
    """What a clue still says: so many more mines, among the cells that are not known."""
    mines, cells = clue
    unknown = []
    for cell in cells:
        if cell not in known:
            unknown.append(cell)
        elif known[cell]:
            mines -= 1
    return mines, tuple(unknown)


def cells_of(clues: Iterable[Clue]) -> set[int]:
    """Every cell that one of these clues speaks of."""
    return {cell for _, cells in clues for cell in cells}


def clues_of(chain: Iterable[Deduction]) -> list[int]:
    """The clues that these steps use, in order of first use."""
    return without_repeats(at for step in chain for at in step.clues)


def without_repeats(clues: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(clues))  # unlike a set, a dict keeps its order


class Reasoning:
    """The steps that some clues lead to. A loop over it takes them one by one.

    It is Dijkstra's idea, with effort for distance: always take the easiest step that is open.
    Its work is in proportion to its clues, so it needs a budget only where it is done many times.
    """

    def __init__(self, clues: Clues, budget: Budget | None = None) -> None:
        self.budget = budget or Budget(sys.maxsize)
        self.budget.spend(LOOK_STEPS * len(clues))
        self.clues = clues
        self.touching: dict[int, list[int]] = {}  # for each cell, the clues that speak of it
        for at, (_, cells) in clues.items():
            for cell in cells:
                self.touching.setdefault(cell, []).append(at)

        # What has been found so far.
        self.steps: list[Deduction] = []
        self.known: Known = {}
        self._left = dict(clues)  # each clue, reduced by what is known
        self._efforts: list[int] = []  # one for each of `steps`
        self._source: dict[int, int] = {}  # for each known cell, the place of its step in `steps`

        # Where the next step may come from.
        self._untried_alone = set(clues)  # a clue is tried again whenever it changes
        self._untried_in_pairs = set(clues)
        self._waiting: list[tuple[int, tuple[int, ...]]] = []  # a heap of (effort, clues)

    def __iter__(self) -> Iterator[Deduction]:
        """Take steps until none is left, or one is a contradiction."""
        while not self.is_broken():
            step = self._easiest_step()
            if step is None:
                return
            self._take(step)
            yield step

    def finish(self) -> "Reasoning":
        """Take all the steps that are left."""
        for _ in self:
            pass
        return self

    def suppose(self, cell: int, mine: bool, budget: Budget | None = None) -> "Reasoning":
        """All that would follow if this were so. The reasoning so far is left as it is."""
        other = copy(self)  # it shares `clues` and `touching`, which never change
        other.budget = budget or Budget(sys.maxsize)
        other.budget.spend(len(self.clues) // CLUES_COPIED_IN_A_STEP)
        other.steps = list(self.steps)
        other.known = dict(self.known)
        other._left = dict(self._left)
        other._efforts = list(self._efforts)
        other._source = dict(self._source)
        # It follows up only the clues that the supposition changes.
        other._untried_alone = set()
        other._untried_in_pairs = set()
        other._waiting = []
        other._take(Deduction(ClueRule.SUPPOSE, clues=(), premises=[], proved={cell: mine}))
        return other.finish()

    # ---- What has been found

    def is_broken(self) -> bool:
        """Whether the steps have ended in a contradiction."""
        return bool(self.steps) and self.steps[-1].is_contradiction

    def unfinished(self) -> Clues:
        """What the clues still say, for those that have an unknown cell."""
        return {at: (mines, cells) for at, (mines, cells) in self._left.items() if cells}

    def linked_to(self, cell: int) -> Clues:
        """The unfinished clues that bear on an unknown cell, nearest first."""

        def clues_beside(near: int) -> list[int]:
            return self.touching.get(near, [])

        def cells_left(at: int) -> tuple[int, ...]:
            _, cells = self._left[at]
            return cells

        return {at: self._left[at] for at in linked_clues([cell], clues_beside, cells_left)}

    def chain_to(self, cells: Iterable[int]) -> list[Deduction]:
        """The steps that prove these cells, in the order that they were taken."""
        places: set[int] = set()
        to_explain = list(cells)
        while to_explain:
            place = self._source[to_explain.pop()]
            if place not in places:
                places.add(place)
                to_explain += self.steps[place].premises
        return [self.steps[place] for place in sorted(places)]

    def last_chain(self) -> list[Deduction]:
        """The latest step, after all that it relies on."""
        last = self.steps[-1]
        return [*self.chain_to(last.premises), last]

    def with_support(self, clues: Collection[int]) -> list[int]:
        """These clues, and those that prove the known cells beside them."""
        beside = cells_of(self.clues[at] for at in clues)
        support = self.chain_to(cell for cell in beside if cell in self.known)
        return without_repeats([*clues, *clues_of(support)])

    # ---- Choosing the next step

    def _easiest_step(self) -> Deduction | None:
        self._try_single_clues()
        while True:
            # Pairs are many, so they are put off while any step is waiting that no pair can beat.
            # By the time that they are tried, most clues are finished.
            if not self._has_easy_step():
                self._try_pairs()
            if not self._waiting:
                return None
            _, clues = heappop(self._waiting)
            step = self._look(clues)  # afresh, since more may be known by now
            if step is not None:
                return step

    def _has_easy_step(self) -> bool:
        if not self._waiting:
            return False
        least_effort, _ = self._waiting[0]
        return least_effort <= TWO_CLUES_EFFORT

    def _try_single_clues(self) -> None:
        for at in self._untried_alone:
            self._try((at,))
        self._untried_alone.clear()

    def _try_pairs(self) -> None:
        """Try each changed clue with every clue that shares an unknown cell, both ways round."""
        pairs = set()
        for at in self._untried_in_pairs:
            _, cells = self._left[at]
            for cell in cells:
                for other in self.touching[cell]:
                    if other != at:
                        pairs.add((at, other))
                        pairs.add((other, at))
        self._untried_in_pairs.clear()
        for pair in pairs:
            self._try(pair)

    def _try(self, clues: tuple[int, ...]) -> None:
        """If these clues give a step, let them wait their turn."""
        step = self._look(clues)
        if step is not None:
            heappush(self._waiting, (self._effort(step), clues))

    def _effort(self, step: Deduction) -> int:
        effort = TWO_CLUES_EFFORT if len(step.clues) == 2 else ONE_CLUE_EFFORT
        for at in step.clues:
            mines, _ = self.clues[at]
            effort += mines
        earlier_steps = {self._source[cell] for cell in step.premises}
        for place in earlier_steps:
            effort += self._efforts[place]
        return effort

    def _take(self, step: Deduction) -> None:
        """Note what the step proves, and bring the clues beside those cells up to date."""
        place = len(self.steps)
        self.steps.append(step)
        self._efforts.append(self._effort(step))
        changed: set[int] = set()
        for cell, mine in step.proved.items():
            self.known[cell] = mine
            self._source[cell] = place
            changed.update(self.touching.get(cell, []))
        for at in changed:
            self._left[at] = reduced(self.clues[at], self.known)
        self._untried_alone |= changed
        self._untried_in_pairs |= changed

    # ---- The rules

    def _look(self, clues: tuple[int, ...]) -> Deduction | None:
        """The step that one clue or two give now, if they give one."""
        self.budget.spend(LOOK_STEPS)
        if len(clues) == 1:
            return self._by_one_clue(clues[0])
        return self._by_two_clues(high=clues[0], low=clues[1])

    def _by_one_clue(self, at: int) -> Deduction | None:
        needs, cells = self._left[at]
        _, all_cells = self.clues[at]
        if needs < 0:
            return Deduction(ClueRule.TOO_MANY, (at,), self._mines_among(all_cells), proved={})
        if needs > len(cells):
            return Deduction(ClueRule.TOO_FEW, (at,), self._safe_among(all_cells), proved={})
        if not cells:
            return None
        if needs == 0:
            all_safe = dict.fromkeys(cells, False)
            return Deduction(ClueRule.SATISFIED, (at,), self._mines_among(all_cells), all_safe)
        if needs == len(cells):
            all_mines = dict.fromkeys(cells, True)
            return Deduction(ClueRule.FULL, (at,), self._safe_among(all_cells), all_mines)
        return None

    def _by_two_clues(self, high: int, low: int) -> Deduction | None:
        """The step in which the clue `high` needs the mines, and the clue `low` limits them.

        What `high` cannot fit in its own cells must go in those that it shares with `low`.
        If that is just as many mines as `low` allows, there is no slack on either side. The cells
        that only `high` has are then all mines, and those that only `low` has are all safe.
        """
        needs, high_cells = self._left[high]
        allows, low_cells = self._left[low]
        if not 0 < needs < len(high_cells) or not 0 < allows < len(low_cells):
            return None  # one of the clues is enough by itself
        only_high = [cell for cell in high_cells if cell not in low_cells]
        must_share = needs - len(only_high)
        if must_share < allows:
            return None

        # A safe cell has left `high` less room, and a mine has left `low` less to allow.
        # A known cell that they both touch does the same to each, so the step does not rely on it.
        _, all_high = self.clues[high]
        _, all_low = self.clues[low]
        premises = self._safe_among(cell for cell in all_high if cell not in all_low)
        premises += self._mines_among(cell for cell in all_low if cell not in all_high)
        if must_share > allows:
            return Deduction(ClueRule.CLASH, (high, low), premises, proved={})

        only_low = [cell for cell in low_cells if cell not in high_cells]
        proved = dict.fromkeys(only_high, True) | dict.fromkeys(only_low, False)
        if not proved:
            return None  # the two clues say the same
        return Deduction(ClueRule.OVERLAP, (high, low), premises, proved)

    def _mines_among(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if self.known.get(cell) is True]

    def _safe_among(self, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if self.known.get(cell) is False]
