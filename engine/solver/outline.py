"""A proof laid out for a reader: a list of points, with every figure that their words need.

A reader can check each point by itself, from the board and the earlier findings that it lists.
Take a board of one row, with two mines. The proof that D is safe has four points:

    1 A B 1 C D

    PlainClues     The first 1 touches only A, so A is a mine.
    MinesLeft      That leaves one mine for the three other cells.
    ClueGroup      The second 1 needs one mine in B or C.
    GroupSum       That uses up every mine, so D is safe.

A point holds no words. `engine/wording/proof.py` has the sentences for each kind.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..view import View, count_unopened
from .deduction import ClueRule, Deduction, Known, mines_in, reduced
from .nearby_clues import clue_at
from .patterns import Pattern, pattern_of
from .proof import Ending, Proof, Region, Total

# A clue is plain if it touches only as many unopened cells as it shows, so that all are mines.
PLAIN_AT_ONCE = 3  # how many plain clues share a point
MANY_PLAIN = 9  # a count that needs more plain clues than this takes them all in one point


class ClueState(NamedTuple):
    """A clue at one moment of a proof."""

    at: int
    given: Known  # the earlier findings beside it, apart from mines that the board shows
    has: int  # how many known mines it touches
    needs: int  # how many more it needs
    cells: tuple[int, ...]  # where those can be


# ---- The kinds of point. In each, `news` is what the point proves.


class PlainClues(NamedTuple):
    """A few plain clues."""

    clues: list[int]
    news: Known


class AllPlainClues(NamedTuple):
    """The mines of all the plain clues. From here on they are shown on the board, as flags are."""

    mines: list[int]


class Supposition(NamedTuple):
    """The opposite of what is to be proved. The points after it lead to a contradiction."""

    cell: int
    mine: bool


class Inference(NamedTuple):
    """A step from one clue or two."""

    rule: ClueRule
    clues: list[ClueState]  # of two, the one that needs the mines comes first
    news: Known  # empty for a contradiction
    pattern: Pattern | None

    def shared_cells(self) -> list[int]:
        """The cells that both of two clues have."""
        high, low = self.clues
        return [cell for cell in high.cells if cell in low.cells]

    def own_cells(self) -> list[int]:
        """The cells that only the first of two clues has."""
        high, low = self.clues
        return [cell for cell in high.cells if cell not in low.cells]


class DeadEnd(NamedTuple):
    """Clues that no layout fits."""

    clues: list[ClueState]


class MinesLeft(NamedTuple):
    """Where a count starts: so many mines are found, and so many are left for the other cells."""

    found: int
    left: Total
    news: Known  # empty unless the count needs no groups


class Bound(Enum):
    """What a count says of the mines in each of its groups."""

    AT_LEAST = auto()
    AT_MOST = auto()
    EXACTLY = auto()


class ClueGroup(NamedTuple):
    """A `Region` of the proof, which a player is told of as a group. It is no group of sweep.py."""

    clues: list[ClueState]
    cells: list[int]
    bound: Bound
    counts: list[int]  # more than one only where the bound is EXACTLY


class GroupSum(NamedTuple):
    """Where a count ends: what the groups hold, against what was left."""

    groups: int
    bound: Bound
    left: Total
    held: Total
    news: Known  # empty for a contradiction


class Untold(NamedTuple):
    """A verdict whose reasons were too much work to find."""

    news: Known


Point = (
    PlainClues
    | AllPlainClues
    | Supposition
    | Inference
    | DeadEnd
    | MinesLeft
    | ClueGroup
    | GroupSum
    | Untold
)


# ---- Laying a proof out


def outline(view: View, proof: Proof) -> list[Point]:
    return list(_Outliner(view, proof).points())


def _is_plain(step: Deduction) -> bool:
    return step.rule is ClueRule.FULL and not step.premises


def _cells_worth_naming(proof: Proof) -> set[int]:
    """The cells that the proof goes on to use. A step may prove others, which would distract."""
    cells = {proof.cell}
    for step in proof.chain:
        cells.update(step.premises)
        if proof.ending is not Ending.CHAIN:  # any other ending starts from all that is known
            cells.update(step.proved)
    return cells


class _Outliner:
    """Goes through a proof in order, and relies on nothing but what it has already said."""

    def __init__(self, view: View, proof: Proof) -> None:
        self.view = view
        self.proof = proof
        self.clues_used = set(proof.clues)
        self.worth_naming = _cells_worth_naming(proof)
        self.said: Known = dict.fromkeys(proof.flags, True)  # what the reader knows by now
        self.on_board = set(proof.flags)  # the mines that the reader needs no reminder of
        self.supposing = False

    def points(self) -> Iterator[Point]:
        proof = self.proof
        # Plain clues rely on nothing, so they can all come first.
        yield from self._plain_points([step for step in proof.chain if _is_plain(step)])
        for step in proof.chain:
            if step.rule is ClueRule.SUPPOSE:
                yield self._supposition(step)
            elif not _is_plain(step):
                yield self._inference(step)

        if proof.ending is Ending.CASES:
            clues = [self._state_of(at) for at in proof.clues]
            yield DeadEnd(clues=[clue for clue in clues if clue.cells])
        elif proof.ending is Ending.COUNT:
            yield from self._count_points()
        elif proof.ending is Ending.UNTOLD:
            yield Untold(news={proof.cell: proof.mine})

    def _learn(self, steps: Sequence[Deduction]) -> Known:
        """Note that the reader is told what these steps prove, and return that news."""
        news = {}
        for step in steps:
            for cell, mine in step.proved.items():
                if cell in self.worth_naming:
                    news[cell] = mine
        self.said.update(news)
        return news

    def _state_of(self, at: int) -> ClueState:
        """The clue as the reader sees it now."""
        clue = clue_at(self.view, at)
        shown, unopened = clue
        needs, cells = reduced(clue, self.said)
        given = {}
        for cell in unopened:
            if cell in self.said and cell not in self.on_board:
                given[cell] = self.said[cell]
        return ClueState(at=at, given=given, has=shown - needs, needs=needs, cells=cells)

    # ---- The chain

    def _plain_points(self, steps: Sequence[Deduction]) -> Iterator[Point]:
        if self.proof.ending is Ending.COUNT and len(steps) > MANY_PLAIN:
            news = self._learn(steps)
            self.on_board.update(news)
            yield AllPlainClues(mines=list(news))
            return
        for start in range(0, len(steps), PLAIN_AT_ONCE):
            few = steps[start : start + PLAIN_AT_ONCE]
            news = self._learn(few)
            yield PlainClues(clues=[step.clues[0] for step in few], news=news)

    def _supposition(self, step: Deduction) -> Supposition:
        self.supposing = True
        self._learn([step])
        return Supposition(cell=self.proof.cell, mine=not self.proof.mine)

    def _inference(self, step: Deduction) -> Inference:
        clues = [self._state_of(at) for at in step.clues]
        pattern = None
        # A pattern that is only supposed is not named, since the reader would not find it.
        if step.rule is ClueRule.OVERLAP and not self.supposing:
            high, low = step.clues
            pattern = pattern_of(self.view, high, low, self.said, self.clues_used)
        news = self._learn([step])
        return Inference(rule=step.rule, clues=clues, news=news, pattern=pattern)

    # ---- The count

    def _count_points(self) -> Iterator[Point]:
        proof = self.proof
        found = len(mines_in(self.said))
        total = Total(mines=self.view.total(), cells=count_unopened(self.view))
        left = total.without(self.said)
        # After a supposition, a count ends in a contradiction and not in the verdict.
        verdict = {} if self.supposing else {proof.cell: proof.mine}
        if not proof.regions:
            yield MinesLeft(found=found, left=left, news=verdict)
            return

        yield MinesLeft(found=found, left=left, news={})
        bound = self._bound(left)
        groups = [self._group(region, bound) for region in proof.regions]
        yield from groups
        held = Total(
            mines=sum(min(group.counts) for group in groups),
            cells=sum(len(group.cells) for group in groups),
        )
        yield GroupSum(groups=len(groups), bound=bound, left=left, held=held, news=verdict)

    def _bound(self, left: Total) -> Bound:
        """Whether the regions take too many mines, or too few, or just never the right number."""
        if not self.supposing:
            # The cell is a mine because the regions hold so few mines that one is left for it,
            # or safe because they hold so many that none is.
            return Bound.AT_MOST if self.proof.mine else Bound.AT_LEAST
        regions = self.proof.regions
        fewest = sum(min(region.counts) for region in regions)
        most = sum(max(region.counts) for region in regions)
        cells_elsewhere = left.cells - sum(len(region.cells) for region in regions)
        if fewest > left.mines:
            return Bound.AT_LEAST
        if most + cells_elsewhere < left.mines:
            return Bound.AT_MOST
        return Bound.EXACTLY

    def _group(self, region: Region, bound: Bound) -> ClueGroup:
        if bound is Bound.AT_LEAST:
            counts = [min(region.counts)]
        elif bound is Bound.AT_MOST:
            counts = [max(region.counts)]
        else:
            counts = region.counts
        clues = [self._state_of(at) for at in region.clues]
        return ClueGroup(clues=clues, cells=region.cells, bound=bound, counts=counts)
