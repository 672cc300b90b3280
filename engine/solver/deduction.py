"""Reasoning as a player does it: one clue or two at a time, the easiest step first.

Each step notes the cells that it relied on, so the proof of any cell can be traced back.
"""

import sys
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from heapq import heappop, heappush
from typing import NamedTuple

from .budget import Budget
from .clues import Clue, linked_clues

Clues = dict[int, Clue]  # each under the open cell that shows it
Known = dict[int, bool]  # True for a mine, False for a safe cell

# How hard a step is to see. Larger numbers add a little, and so do the steps that it rests on.
ONE_CLUE, TWO_CLUES = 10, 60
LOOK_STEPS = 6  # the work of one look at a clue or a pair


class ClueRule(Enum):
    SUPPOSE = auto()
    FULL = auto()  # a clue needs every cell that it has left
    SATISFIED = auto()  # a clue has all its mines
    OVERLAP = auto()  # one clue must put as many mines in the shared cells as the other allows
    TOO_MANY = auto()  # the last three are those rules broken: contradictions
    TOO_FEW = auto()
    CLASH = auto()


class Deduction(NamedTuple):
    rule: ClueRule
    clues: tuple[int, ...]  # of two, the one that needs the mines comes first
    premises: list[int]  # the cells that had to be known
    proved: Known

    @property
    def is_contradiction(self) -> bool:
        return self.rule in (ClueRule.TOO_MANY, ClueRule.TOO_FEW, ClueRule.CLASH)


def reduced(clue: Clue, known: Known) -> Clue:
    """What a clue still says: so many more mines, among the cells that are not known."""
    mines, cells = clue
    unknown = tuple([cell for cell in cells if cell not in known])
    return mines - sum([known.get(cell, False) for cell in cells]), unknown


def clues_of(chain: Iterable[Deduction]) -> list[int]:
    """The clues that these steps use, in order of first use."""
    return list(dict.fromkeys(at for step in chain for at in step.clues))


class Reasoning:
    """Dijkstra's idea, with effort for distance: always take the easiest step that is open.

    Its work is in proportion to its clues, so it needs a budget only where it is done many times.
    """

    def __init__(self, clues: Clues, budget: Budget | None = None) -> None:
        self.clues, self.budget = clues, budget or Budget(sys.maxsize)
        self.budget.spend(LOOK_STEPS * len(clues))
        self.known: Known = {}
        self.steps: list[Deduction] = []
        self.efforts: list[int] = []  # for each step
        self.source: dict[int, int] = {}  # for each known cell, the place of its step
        self.left = dict(clues)  # each clue, reduced by what is known
        self.touching: dict[int, list[int]] = {}
        self._waiting: list[tuple[int, tuple[int, ...]]] = []  # effort, and one clue or two
        self._unpaired: set[int] = set()  # clues that have changed since their pairs were tried
        for at, (_, cells) in clues.items():
            for cell in cells:
                self.touching.setdefault(cell, []).append(at)
            self._review(at)

    def __iter__(self) -> Iterator[Deduction]:
        """Take steps until none is left, or one is a contradiction."""
        while not self.is_broken() and (step := self._easiest_step()):
            self._take(step)
            yield step

    def finish(self) -> "Reasoning":
        for _ in self:
            pass
        return self

    def suppose(self, cell: int, mine: bool, budget: Budget | None = None) -> "Reasoning":
        """All that would follow if this were so. The reasoning so far is left as it is."""
        other = Reasoning({}, budget)
        other.budget.spend(len(self.clues) // 10)
        other.clues, other.touching = self.clues, self.touching
        other.known, other.source, other.left = dict(self.known), dict(self.source), dict(self.left)
        other.steps, other.efforts = list(self.steps), list(self.efforts)
        other._take(Deduction(ClueRule.SUPPOSE, (), [], {cell: mine}))
        return other.finish()

    def is_broken(self) -> bool:
        return bool(self.steps) and self.steps[-1].is_contradiction

    def unfinished(self) -> Clues:
        return {at: clue for at, clue in self.left.items() if clue[1]}

    def linked_to(self, cell: int) -> Clues:
        """The unfinished clues that bear on an unknown cell, nearest first."""
        left, touching = self.left, self.touching
        linked = linked_clues([cell], lambda near: touching.get(near, ()), lambda at: left[at][1])
        return {at: left[at] for at in linked}

    def chain_to(self, cells: Iterable[int]) -> list[Deduction]:
        """The steps that prove these cells, in the order that they were taken."""
        places: set[int] = set()
        pending = list(cells)
        while pending:
            place = self.source[pending.pop()]
            if place not in places:
                places.add(place)
                pending += self.steps[place].premises
        return [self.steps[place] for place in sorted(places)]

    def with_grounds(self, clues: Collection[int]) -> list[int]:
        """These clues, and those that prove the known cells beside them."""
        known = [cell for at in clues for cell in self.clues[at][1] if cell in self.known]
        return list(dict.fromkeys([*clues, *clues_of(self.chain_to(known))]))

    def last_chain(self) -> list[Deduction]:
        """The latest step, after all that it rests on."""
        return [*self.chain_to(self.steps[-1].premises), self.steps[-1]]

    # ---- Choosing the next step

    def _easiest_step(self) -> Deduction | None:
        while self._waiting or self._unpaired:
            if self._unpaired and (not self._waiting or self._waiting[0][0] > TWO_CLUES):
                self._try_pairs()  # put off until now, when most clues are finished
            elif step := self._look(heappop(self._waiting)[1]):  # afresh: more may be known now
                return step
        return None

    def _take(self, step: Deduction) -> None:
        self.efforts.append(self._effort(step))
        self.source.update(dict.fromkeys(step.proved, len(self.steps)))
        self.steps.append(step)
        self.known.update(step.proved)
        for at in {at for cell in step.proved for at in self.touching.get(cell, ())}:
            self.left[at] = reduced(self.clues[at], self.known)
            self._review(at)

    def _review(self, at: int) -> None:
        self._offer((at,))
        self._unpaired.add(at)

    def _try_pairs(self) -> None:
        pairs = set()
        for at in self._unpaired:
            for cell in self.left[at][1]:
                for other in self.touching[cell]:
                    if other != at:
                        pairs |= {(at, other), (other, at)}
        self._unpaired.clear()
        for pair in pairs:
            self._offer(pair)

    def _offer(self, clues: tuple[int, ...]) -> None:
        if step := self._look(clues):
            heappush(self._waiting, (self._effort(step), clues))

    def _effort(self, step: Deduction) -> int:
        effort = ONE_CLUE + sum([self.clues[at][0] for at in step.clues])
        if len(step.clues) == 2:
            effort += TWO_CLUES - ONE_CLUE
        return effort + sum([self.efforts[at] for at in {self.source[c] for c in step.premises}])

    # ---- The rules

    def _look(self, clues: tuple[int, ...]) -> Deduction | None:
        self.budget.spend(LOOK_STEPS)
        return self._by_one_clue(*clues) if len(clues) == 1 else self._by_two_clues(*clues)

    def _by_one_clue(self, at: int) -> Deduction | None:
        need, cells = self.left[at]
        if 0 < need < len(cells) or need == len(cells) == 0:
            return None
        if need <= 0:
            mines = self._known_as(True, self.clues[at][1])
            if need < 0:
                return Deduction(ClueRule.TOO_MANY, (at,), mines, {})
            return Deduction(ClueRule.SATISFIED, (at,), mines, dict.fromkeys(cells, False))
        safe = self._known_as(False, self.clues[at][1])
        if need > len(cells):
            return Deduction(ClueRule.TOO_FEW, (at,), safe, {})
        return Deduction(ClueRule.FULL, (at,), safe, dict.fromkeys(cells, True))

    def _by_two_clues(self, high: int, low: int) -> Deduction | None:
        """What `high` cannot fit in its own cells must go in those that it shares with `low`."""
        (need, cells), (allowed, low_cells) = self.left[high], self.left[low]
        if not 0 < allowed <= need < len(cells) or allowed >= len(low_cells):
            return None  # nothing to learn, or one clue is enough
        own = [cell for cell in cells if cell not in low_cells]
        if need - len(own) < allowed:
            return None
        all_high, all_low = self.clues[high][1], self.clues[low][1]
        premises = self._known_as(False, [cell for cell in all_high if cell not in all_low])
        premises += self._known_as(True, [cell for cell in all_low if cell not in all_high])
        if need - len(own) > allowed:
            return Deduction(ClueRule.CLASH, (high, low), premises, {})
        proved = dict.fromkeys(own, True) | {cell: False for cell in low_cells if cell not in cells}
        return Deduction(ClueRule.OVERLAP, (high, low), premises, proved) if proved else None

    def _known_as(self, mine: bool, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if self.known.get(cell) is mine]
