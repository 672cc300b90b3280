"""Going over a game: what the player saw before each line, and what each move put at stake.

The stakes are read from the move as it was typed, not from the cells that it happened to open.
So two games that look the same get the same verdict for the same move. A chord counts as the
same move if it finds the same flags, which a reveal earlier on its line can change.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.history import Game, first_rule, history_of
from engine.moves import REVEAL, Step
from engine.placement import protected
from engine.solver.following import Follower
from engine.solver.judge import Verdict, judge
from engine.view import DIGITS, View, glyphs
from engine.whole_board import flat, grid_of, numbers_of


class Judged(NamedTuple):
    number: int  # of the move, counted from 1
    cell: int
    verdict: Verdict | None  # None if the move was certain, which takes no odds to tell


def judged_moves(game: Game, start: int = 0) -> Iterator[Judged]:
    """Each move that opened cells, in order. `start` is the index of a step that began a line."""
    steps = history_of(game).steps[start:]
    view, changes = _rewind(game, steps)
    line = TypedLine(Follower(view))
    for number, (step, shown) in enumerate(zip(steps, changes, strict=True), start + 1):
        if _begins_a_line(step):
            line = line.next()
        if step.dealt:
            first = first_rule(game)
            line.spared = protected(grid_of(game), game.mine_count, step.cells[0], first)
        if step.opened:
            yield line.judge(number, step)
        line.note(step, shown)


def last_verdict(game: Game) -> Verdict:
    """The verdict on the move that lost this game."""
    history = history_of(game)
    start = len(history.steps) - 1
    while start and not _begins_a_line(history.steps[start]):
        start -= 1
    *_, last = judged_moves(game, start)
    assert last.verdict, "a certain move cannot lose"
    return last.verdict


class TypedLine:
    """Moves that were typed together, and so were all chosen on the same board."""

    def __init__(self, seen: Follower) -> None:
        self.seen = seen  # that board
        self.spared: Sequence[int] = ()  # the cells that the first reveal was sure to find safe
        self.unseen: list[tuple[Step, str]] = []  # its moves so far, and the glyphs that they left
        self.marked: dict[int, str] = {}  # the marks that the player put there by hand
        self.guarded: set[int] = set()  # the flags that a sweep set, and automatic ones
        self.risked: list[int] = []  # what its moves so far put at stake

    def judge(self, number: int, step: Step) -> Judged:
        cells = step.move.cells if step.move.action is REVEAL else self._risked_by_chords(step)
        cells = [cell for cell in cells if self._could_open(cell)]
        at_stake = [cell for cell in cells if cell not in self.spared]
        is_certain = not any(map(self.seen.chance, at_stake))
        verdict = None if is_certain else judge(self.seen.view(), at_stake, self.risked)
        self.risked += at_stake
        return Judged(number, verdict.cell if verdict else (cells or step.cells)[0], verdict)

    def note(self, step: Step, shown: str) -> None:
        self.unseen.append((step, shown))
        pairs = zip(step.cells, shown, strict=True)
        marks = {cell: glyph for cell, glyph in pairs if glyph not in DIGITS}
        if not step.opened and (step.move.blind or not step.move.joined):
            self.marked |= {cell: marks.pop(cell) for cell in step.move.cells if cell in marks}
            self.guarded.difference_update(step.move.cells)
        self.guarded.update(marks)

    def next(self) -> "TypedLine":
        """The line after this one, for which the player saw all that this one did."""
        for step, shown in self.unseen:
            self.seen.see(step.cells, shown)
        return TypedLine(self.seen)

    def _risked_by_chords(self, step: Step) -> Iterator[int]:
        """Whatever its number turns out to be, a chord can only go wrong through a wrong flag."""
        seen, left_alone = self.seen, dict(step.ignored)
        for centre in step.move.cells:
            around, shown = seen.grid.around(centre), seen.glyph(centre)
            flags = [cell for cell in around if self._has_flag(cell)]
            could_match = shown == str(len(flags)) or self._could_open(centre)
            is_played = could_match or centre not in left_alone
            if is_played and any(seen.chance(flag) < 1 for flag in flags):
                yield from around

    def _has_flag(self, cell: int) -> bool:
        return self.marked.get(cell, self.seen.glyph(cell)) == "F"

    def _could_open(self, cell: int) -> bool:
        if self.seen.glyph(cell) in DIGITS or self._has_flag(cell):
            return False
        # A flag that the game set counts only if the player could foresee it.
        return cell not in self.guarded or self.seen.chance(cell) < 1


def _begins_a_line(step: Step) -> bool:
    """The solver's moves are joined as well, but it looks at the board before it opens a cell."""
    return not step.move.joined or (step.opened and not step.move.blind)


def _rewind(game: Game, steps: Sequence[Step]) -> tuple[View, list[str]]:
    """The board before these, the game's latest steps, and the glyphs that each gave its cells."""
    masks, numbers, changes = bytearray(flat(game.mask)), numbers_of(game), []
    for step in reversed(steps):
        after = bytes(masks[cell] for cell in step.cells)
        changes.append(glyphs(after, bytes(numbers[cell] for cell in step.cells), lost=False))
        for cell, before in zip(reversed(step.cells), reversed(step.before), strict=True):
            masks[cell] = before
    view = View(game.rows, game.cols, game.mine_count, glyphs(masks, numbers, lost=False))
    return view, changes[::-1]
