"""Going over a game: what the player saw before each line, and what each move put at stake.

The stakes are read from the move as it was typed, not from the cells that it happened to open.
So two games that look the same get the same verdict for the same move.

A line here is the moves that were chosen on one look at the board. Usually that is a whole turn.
But the solver looks again before each move that opens cells, so its turn counts as many lines.

A chord opens whatever the flags round it leave free, so those flags are part of the move. An
earlier move on the same line can add automatic flags there. The chord then counts as a different
move, and may get a different verdict.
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
    guesses: int  # how many of the cells that it revealed could have been either safe or a mine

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
    game: Minesweeper, steps: Sequence[Step], first_rule: First, first_number: int
) -> Iterator[Judged]:
    """Judge these, the game's latest steps.

    The first of them must have begun a line. It is the game's move number `first_number`.
    """
    size = Size(game.rows, game.cols, game.mine_count)
    view, glyphs_by_step = _rewind(game, steps)
    grid = view.grid
    line = TypedLine(Follower(view))
    number = first_number
    for step, shown in zip(steps, glyphs_by_step, strict=True):
        if _begins_a_line(step):
            line = line.next()
        if step.dealt:
            i, j = grid.cell(step.cells[0])
            spared = spared_cells(size, i, j, first_rule)
            line.spared = [grid.index(r, c) for r, c in spared]
        if step.opened:
            yield line.judge(number, step)
        line.note(step, shown)
        number += 1


def start_of_last_line(steps: Sequence[Step]) -> int:
    """The index of the step with which the last line began."""
    start = len(steps) - 1
    while start > 0 and not _begins_a_line(steps[start]):
        start -= 1
    return start


def _begins_a_line(step: Step) -> bool:
    begins_a_turn = not step.move.joined
    # Later in a turn, only the solver opens cells with a move that is not blind.
    is_after_a_fresh_look = step.opened and not step.move.blind
    return begins_a_turn or is_after_a_fresh_look


def _is_typed(step: Step) -> bool:
    """Whether this step is taken to be the player's own choice, and not the game's."""
    # The first move of a turn is not joined, and the later ones that were typed are blind.
    # So a sweep's flags count as typed if they begin the turn. That is fair, since the player
    # could see the number that gave them away.
    return not step.move.joined or step.move.blind


def _rewind(game: Minesweeper, steps: Sequence[Step]) -> tuple[View, list[str]]:
    """The board before these, the game's latest steps, and the glyphs that each gave its cells."""
    masks = bytearray(game.mask.flat())
    numbers = shared_grid(game.rows, game.cols).numbers(game.mine.flat())
    glyphs_by_step = []
    for step in reversed(steps):
        its_masks = bytes(masks[cell] for cell in step.cells)
        its_numbers = bytes(numbers[cell] for cell in step.cells)
        glyphs_by_step.append(glyphs(its_masks, its_numbers, lost=False))
        for cell, before in step.old_masks():
            masks[cell] = before
    glyphs_by_step.reverse()
    view = View(game.rows, game.cols, game.mine_count, glyphs(masks, numbers, lost=False))
    return view, glyphs_by_step


class TypedLine:
    """Moves that were typed together, and so were all chosen on the same board."""

    def __init__(self, board: Follower) -> None:
        self.board = board  # what the player saw, and could prove, as they typed the line
        self.spared: Sequence[int] = ()  # the cells that the first reveal was sure to find safe
        self.played: list[tuple[Step, str]] = []  # its moves so far, and the glyphs that they left
        self.marked_by_hand: dict[int, str] = {}  # the glyphs that the player put on cells
        self.flagged_by_game: set[int] = set()  # by a sweep, or automatically
        self.risked: list[int] = []  # what its moves so far put at stake

    def judge(self, number: int, step: Step) -> Judged:
        """The verdict on this line's next move that opened cells."""
        if step.move.action is REVEAL:
            aimed_at: Iterable[int] = step.move.cells
        else:
            aimed_at = self._risked_by_chords(step)
        openable = [cell for cell in aimed_at if self._could_open(cell)]
        at_stake = [cell for cell in openable if cell not in self.spared]
        if all(self.board.chance(cell) == 0 for cell in at_stake):
            # No cell was at risk, so the first one stands for the move. A chord between proven
            # flags aims at none, and then the first that it opened will do.
            first_cell = openable[0] if openable else step.cells[0]
            judged = Judged(number, first_cell, verdict=None, guesses=0)
        else:
            verdict = judge(self.board.view(), at_stake, earlier=self.risked)
            # One cell's flood may open another that the move names later. That one is among
            # `step.cells`, but its own reveal was ignored, so it was no guess.
            left_alone = {ignored.cell for ignored in step.ignored}
            revealed = set(step.cells) - left_alone
            guessed = revealed & set(at_stake) & set(verdict.guesses())
            judged = Judged(number, verdict.cell, verdict, guesses=len(guessed))
        self.risked += at_stake
        return judged

    def note(self, step: Step, shown: str) -> None:
        """Remember a step of this line. `shown` holds the glyph that it gave each of its cells."""
        self.played.append((step, shown))
        # A player knows which marks they typed, but may not foresee those that the game adds.
        typed_marks: set[int] = set()
        if not step.opened and _is_typed(step):
            typed_marks = set(step.move.cells)
        self.flagged_by_game -= typed_marks  # the player has had the last word on these cells
        for cell, glyph in zip(step.cells, shown, strict=True):
            if glyph in DIGITS:
                continue  # the cell was opened, and not marked
            if cell in typed_marks:
                self.marked_by_hand[cell] = glyph
            else:
                self.flagged_by_game.add(cell)

    def next(self) -> "TypedLine":
        """The line after this one, for which the player saw all that this one did."""
        for step, shown in self.played:
            self.board.see(step.cells, shown)
        return TypedLine(self.board)

    def _risked_by_chords(self, step: Step) -> Iterator[int]:
        """The neighbours of each chord in this move that trusted a flag which was not proven.

        Whatever its number turns out to be, a chord can only go wrong through a wrong flag.
        """
        left_alone = {ignored.cell for ignored in step.ignored}
        for centre in step.move.cells:
            around = self.board.grid.around(centre)
            flags = [cell for cell in around if self._has_flag(cell)]
            # A chord that did nothing was still a risk, if for all the player knew it might have
            # worked: its number matched its flags, or its number was not yet to be seen.
            number_matches = self.board.glyph(centre) == str(len(flags))
            might_have_worked = number_matches or self._could_open(centre)
            if centre in left_alone and not might_have_worked:
                continue
            if any(self.board.chance(flag) < 1 for flag in flags):
                yield from around

    def _has_flag(self, cell: int) -> bool:
        """Whether the player saw a flag here, allowing for the marks typed on this line so far."""
        return self.marked_by_hand.get(cell, self.board.glyph(cell)) == "F"

    def _could_open(self, cell: int) -> bool:
        """Whether a move might open this cell, for all that the player knew."""
        if self.board.glyph(cell) in DIGITS or self._has_flag(cell):
            return False
        if cell in self.flagged_by_game:
            # That flag shuts the cell only if the player could foresee it, as a proven mine.
            return self.board.chance(cell) < 1
        return True
