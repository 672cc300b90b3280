"""A proof laid out for a reader, with the names that players give its patterns."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..view import DIGITS, View, count_unopened
from .deduction import ClueRule, Deduction, Known, reduced
from .nearby_clues import clue_at
from .proof import Ending, Proof, Region, Total

# ---- The patterns that players know among overlapping clues: 1-1, 1-2, 1-2-1 and 1-2-2-1.
# A pattern is made of numbers side by side, each less the mines that are known to touch it.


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


# ---- The points of a proof, with every figure that their words need
# Each point can be checked by itself, from the board and the earlier findings that it lists.

PLAIN_AT_ONCE = 3  # how many plain clues share a point
MANY_PLAIN = 9  # a count that needs more of them takes them all in one


class ClueState(NamedTuple):
    """A clue at one moment of a proof."""

    at: int
    given: Known  # the earlier findings beside it
    has: int  # known mines
    needs: int  # more, among these cells
    cells: tuple[int, ...]


class Plain(NamedTuple):
    """Clues that touch only as many unopened cells as they show."""

    clues: list[int]
    mines: Known


class AllPlain(NamedTuple):
    """The mines of all such clues. From here on they are shown on the board, as flags are."""

    mines: list[int]


class Suppose(NamedTuple):
    cell: int
    mine: bool


class Inference(NamedTuple):
    rule: ClueRule
    clues: list[ClueState]  # of two, the one that needs the mines comes first
    news: Known  # empty for a contradiction
    pattern: Pattern | None

    def shared(self) -> list[int]:
        return [cell for cell in self.clues[0].cells if cell in self.clues[1].cells]

    def own(self) -> list[int]:
        """The cells that only the first of two clues has."""
        return [cell for cell in self.clues[0].cells if cell not in self.clues[1].cells]


class DeadEnd(NamedTuple):
    clues: list[ClueState]


class Left(NamedTuple):
    """Where a count starts: so many mines are known, and so many remain for the other cells."""

    known: int
    left: Total
    news: Known


class Bound(Enum):
    AT_LEAST = auto()
    AT_MOST = auto()
    EXACTLY = auto()


class ClueGroup(NamedTuple):
    """Cells whose mines are counted together."""

    clues: list[ClueState]
    cells: list[int]
    bound: Bound
    counts: list[int]  # more than one only where the bound is EXACTLY


class Sum(NamedTuple):
    """What the groups come to, against what was `left`."""

    groups: int
    bound: Bound
    left: Total
    held: Total  # by the groups
    news: Known


class Untold(NamedTuple):
    news: Known


Point = Plain | AllPlain | Suppose | Inference | DeadEnd | Left | ClueGroup | Sum | Untold


def outline(view: View, proof: Proof) -> list[Point]:
    return list(_Outliner(view, proof).points())


class _Outliner:
    """Goes through a proof in order, and relies on nothing but what it has already said."""

    def __init__(self, view: View, proof: Proof) -> None:
        self.view, self.proof, self.used = view, proof, set(proof.clues)
        self.said: Known = dict.fromkeys(proof.flags, True)
        self.on_board = set(proof.flags)
        self.supposing = False
        # A step may prove other cells too, but they would only distract.
        self.wanted = {proof.cell, *(cell for step in proof.chain for cell in step.premises)}
        if proof.ending is not Ending.CHAIN:
            self.wanted.update(cell for step in proof.chain for cell in step.proved)

    def points(self) -> Iterator[Point]:
        proof = self.proof
        plain = [step for step in proof.chain if self._is_plain(step)]
        yield from self._plain(plain)
        yield from (self._step(step) for step in proof.chain if not self._is_plain(step))
        if proof.ending is Ending.CASES:
            yield DeadEnd([clue for clue in map(self._standing, proof.clues) if clue.cells])
        elif proof.ending is Ending.COUNT:
            yield from self._count()
        elif proof.ending is Ending.UNTOLD:
            yield Untold({proof.cell: proof.mine})

    def _is_plain(self, step: Deduction) -> bool:
        return step.rule is ClueRule.FULL and not step.premises

    def _plain(self, steps: Sequence[Deduction]) -> Iterator[Point]:
        if self.proof.ending is Ending.COUNT and len(steps) > MANY_PLAIN:
            mines = list(self._learn(steps))
            self.on_board.update(mines)
            yield AllPlain(mines)
            return
        for start in range(0, len(steps), PLAIN_AT_ONCE):
            some = steps[start : start + PLAIN_AT_ONCE]
            yield Plain([step.clues[0] for step in some], self._learn(some))

    def _step(self, step: Deduction) -> Point:
        if step.rule is ClueRule.SUPPOSE:
            self.supposing = True
            return Suppose(*self._learn([step]).popitem())
        clues, pattern = list(map(self._standing, step.clues)), None
        if step.rule is ClueRule.OVERLAP and not self.supposing:  # or it would not be on the screen
            pattern = pattern_of(self.view, clues[0].at, clues[1].at, self.said, self.used)
        return Inference(step.rule, clues, self._learn([step]), pattern)

    def _count(self) -> Iterator[Point]:
        """After a supposition, a count ends in a contradiction and not in the verdict."""
        proof, regions = self.proof, self.proof.regions
        left = Total(self.view.total(), count_unopened(self.view)).without(self.said)
        verdict = {} if self.supposing else {proof.cell: proof.mine}
        yield Left(sum(self.said.values()), left, {} if regions else verdict)
        if regions:
            bound = self._bound(left, regions)
            groups = [self._group(region, bound) for region in regions]
            held = Total(sum(g.counts[0] for g in groups), sum(len(g.cells) for g in groups))
            yield from groups
            yield Sum(len(groups), bound, left, held, verdict)

    def _bound(self, left: Total, regions: Sequence[Region]) -> Bound:
        """Whether the regions take too many mines, or too few, or just never the right number."""
        if not self.supposing:
            return Bound.AT_MOST if self.proof.mine else Bound.AT_LEAST
        if sum(region.counts[0] for region in regions) > left.mines:
            return Bound.AT_LEAST
        elsewhere = left.cells - sum(len(region.cells) for region in regions)
        most = elsewhere + sum(region.counts[-1] for region in regions)
        return Bound.AT_MOST if most < left.mines else Bound.EXACTLY

    def _group(self, region: Region, bound: Bound) -> ClueGroup:
        ends = {Bound.AT_LEAST: region.counts[:1], Bound.AT_MOST: region.counts[-1:]}
        clues, counts = list(map(self._standing, region.clues)), ends.get(bound, region.counts)
        return ClueGroup(clues, region.cells, bound, counts)

    def _learn(self, steps: Sequence[Deduction]) -> Known:
        news = {c: mine for step in steps for c, mine in step.proved.items() if c in self.wanted}
        self.said |= news
        return news

    def _standing(self, at: int) -> ClueState:
        clue = clue_at(self.view, at)
        needs, cells = reduced(clue, self.said)
        given = {c: self.said[c] for c in clue[1] if c in self.said and c not in self.on_board}
        return ClueState(at, given, clue[0] - needs, needs, cells)
