"""Going over a game: what the player saw before each line, and what each move put at stake.

The stakes are read from the move as it was typed, not from the cells that it happened to open.
So two games that look the same get the same verdict for the same move. A chord counts as the
same move if it finds the same flags, which a reveal earlier on its line can change.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..game import Minesweeper
from ..grid import Grid, shared_grid
from ..moves import REVEAL
from ..placement import spared_cells
from ..solver.following import Follower
from ..solver.verdict import MoveKind, Verdict, judge
from ..terms import First, Size
from ..view import DIGITS, View, glyphs
from ..wording.advice import advice_fields
from .history import Step


class Judged(NamedTuple):
    """A move that opened cells."""

    number: int  # of the move, counted from 1
    cell: int
    verdict: Verdict | None  # None if the move was certain, which takes no odds to tell
    guesses: int  # how many of the cells that it revealed were provably neither safe nor mines

    @property
    def kind(self) -> MoveKind:
        return self.verdict.kind if self.verdict else MoveKind.CERTAIN

    def fields(self, grid: Grid, origin: int = 1) -> dict[str, Any]:
        """A row of JSON's `review`, with rows and columns counted from `origin`."""
        row, col = grid.position(self.cell, origin)
        fields: dict[str, Any] = {
            "move": self.number,
            "row": row,
            "col": col,
            "kind": self.kind.value,
            "chance": self.verdict.chance if self.verdict else 0.0,
        }
        if self.verdict and self.verdict.missed:
            fields["missed"] = advice_fields(self.verdict.missed, origin)
        return fields


def judge_moves(
    game: Minesweeper, steps: Sequence[Step], first: First, first_number: int
) -> Iterator[Judged]:
    """Judge these, the game's latest steps. The first of them must have begun a line."""
    size = Size(game.rows, game.cols, game.mine_count)
    view, changes = _rewind(game, steps)
    grid = view.grid
    line = TypedLine(Follower(view))
    for number, (step, shown) in enumerate(zip(steps, changes, strict=True), first_number):
        if _begins_a_line(step):
            line = line.next()
        if step.dealt:
            spared = spared_cells(size, *grid.cell(step.cells[0]), first)
            line.spared = [grid.index(i, j) for i, j in spared]
        if step.opened:
            yield line.judge(number, step)
        line.note(step, shown)


def start_of_last_line(steps: Sequence[Step]) -> int:
    """The index of the step with which the last line began."""
    start = len(steps) - 1
    while start > 0 and not _begins_a_line(steps[start]):
        start -= 1
    return start


def _begins_a_line(step: Step) -> bool:
    if not step.move.joined:
        return True
    # The solver's moves are joined as well, but it looks at the board before it opens a cell.
    return step.opened and not step.move.blind


def _rewind(game: Minesweeper, steps: Sequence[Step]) -> tuple[View, list[str]]:
    """The board before these, the game's latest steps, and the glyphs that each gave its cells."""
    masks = bytearray(game.mask.flat())
    numbers = shared_grid(game.rows, game.cols).numbers(game.mine.flat())
    changes = []
    for step in reversed(steps):
        its_masks = bytes(masks[cell] for cell in step.cells)
        its_numbers = bytes(numbers[cell] for cell in step.cells)
        changes.append(glyphs(its_masks, its_numbers, lost=False))
        for cell, before in step.old_masks():
            masks[cell] = before
    changes.reverse()
    view = View(game.rows, game.cols, game.mine_count, glyphs(masks, numbers, lost=False))
    return view, changes


class TypedLine:
    """Moves that were typed together, and so were all chosen on the same board."""

    def __init__(self, seen: Follower) -> None:
        self.seen = seen  # that board
        self.spared: Sequence[int] = ()  # the cells that the first reveal was sure to find safe
        self.unseen: list[tuple[Step, str]] = []  # its moves so far, and the glyphs that they left
        self.marked_by_hand: dict[int, str] = {}  # the glyphs that the player put on cells
        self.flagged_by_game: set[int] = set()  # by a sweep, or automatically
        self.risked: list[int] = []  # what its moves so far put at stake

    def judge(self, number: int, step: Step) -> Judged:
        if step.move.action is REVEAL:
            named: Iterable[int] = step.move.cells
        else:
            named = self._risked_by_chords(step)
        cells = [cell for cell in named if self._could_open(cell)]
        at_stake = [cell for cell in cells if cell not in self.spared]
        if all(self.seen.chance(cell) == 0 for cell in at_stake):
            self.risked += at_stake
            return Judged(number, cells[0] if cells else step.cells[0], verdict=None, guesses=0)
        verdict = judge(self.seen.view(), at_stake, earlier=self.risked)
        self.risked += at_stake
        revealed = set(step.cells) - {ignored.cell for ignored in step.ignored}
        guessed = revealed & set(at_stake) & set(verdict.guesses())
        return Judged(number, verdict.cell, verdict, len(guessed))

    def note(self, step: Step, shown: str) -> None:
        """Remember a step of this line. `shown` holds the glyph that it gave each of its cells."""
        self.unseen.append((step, shown))
        is_typed_mark = not step.opened and (step.move.blind or not step.move.joined)
        named = set(step.move.cells) if is_typed_mark else set()
        self.flagged_by_game -= named
        for cell, glyph in zip(step.cells, shown, strict=True):
            if glyph in DIGITS:
                continue
            if cell in named:
                self.marked_by_hand[cell] = glyph
            else:
                self.flagged_by_game.add(cell)

    def next(self) -> "TypedLine":
        """The line after this one, for which the player saw all that this one did."""
        for step, shown in self.unseen:
            self.seen.see(step.cells, shown)
        return TypedLine(self.seen)

    def _risked_by_chords(self, step: Step) -> Iterator[int]:
        """Whatever its number turns out to be, a chord can only go wrong through a wrong flag."""
        left_alone = {ignored.cell for ignored in step.ignored}
        for centre in step.move.cells:
            around = self.seen.grid.around(centre)
            flags = [cell for cell in around if self._has_flag(cell)]
            could_match = self.seen.glyph(centre) == str(len(flags)) or self._could_open(centre)
            is_played = could_match or centre not in left_alone
            if is_played and any(self.seen.chance(flag) < 1 for flag in flags):
                yield from around

    def _has_flag(self, cell: int) -> bool:
        return self.marked_by_hand.get(cell, self.seen.glyph(cell)) == "F"

    def _could_open(self, cell: int) -> bool:
        if self.seen.glyph(cell) in DIGITS or self._has_flag(cell):
            return False
        # A flag that the game set shuts the cell only if the player could foresee it.
        return cell not in self.flagged_by_game or self.seen.chance(cell) < 1
