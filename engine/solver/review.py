"""Going over a game: what the player saw before each line, and what each move put at stake.

The stakes are read from the move as it was typed, not from the cells that it happened to open.
So two games that look the same get the same verdict for the same move. A chord counts as the
same move if it finds the same flags, which a reveal earlier on its line can change.
"""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from math import dist
from typing import Any, NamedTuple

from engine.history import Game, first_rule, history_of
from engine.moves import REVEAL, Step
from engine.placement import protected
from engine.solver.advice import Advice, hint, hint_near, why
from engine.solver.budget import OverBudget
from engine.solver.clues import Impossible
from engine.solver.coin_toss import is_coin_toss
from engine.solver.following import Follower
from engine.solver.layouts import suppose
from engine.solver.odds import EXPERT_CELLS, Odds, analyse, counting_budget, safest_cell
from engine.solver.player import guess
from engine.terms import BAD_LUCK, MISTAKE
from engine.view import DIGITS, View, glyphs
from engine.whole_board import flat, grid_of, numbers_of

# ---- Judging a move by what the player could see: was it proven, or a guess?
# Nothing here knows where the mines were or what the move went on to open, so luck plays no part.

LITTLE = 0.05  # a difference in the chance of a mine that is not worth blaming anyone for


class MoveKind(Enum):
    CERTAIN = "certain"
    FORCED = "forced"  # a guess where nothing was safe, or a 50/50 that nothing could settle
    NEEDLESS = "needless"  # any other guess: a safe cell was there
    MISTAKE = "mistake"  # it was sure to hit a mine
    UNKNOWN = "unknown"  # the position was too large to tell


class Verdict(NamedTuple):
    kind: MoveKind
    cell: int  # the riskiest of the cells at stake
    view: View  # what the player saw
    odds: Odds
    cells: Collection[int]  # all that were at stake, on this move or earlier on its line
    is_coin_toss: bool = False

    @property
    def chance(self) -> float:
        return self.odds.chance(self.cell)

    @property
    def is_mistake(self) -> bool:
        """Whether a loss on this move would be the player's own doing."""
        return self.kind in (MoveKind.MISTAKE, MoveKind.NEEDLESS)

    @property
    def loss(self) -> str | None:
        """What a loss on this move is put down to. None if the position was too large to tell."""
        return MISTAKE if self.is_mistake else None if self.kind is MoveKind.UNKNOWN else BAD_LUCK

    def guesses(self) -> list[int]:
        return [cell for cell in self.cells if 0 < self.odds.chance(cell) < 1]

    def missed(self) -> Advice | None:
        """The proof that the player overlooked: of the mine, or of the easiest safe cell.

        A large board is not all in sight, so there it is a safe cell near the move.
        """
        view, grid = self.view, self.view.grid
        if self.kind is not MoveKind.NEEDLESS:
            return why(view, self.cell) if self.chance == 1 else None
        passed_over = [cell for cell in self.odds.safe if cell not in self.cells]
        if not passed_over:  # the player opened them all, but guessed before seeing their numbers
            return None
        nearest = min(passed_over, key=lambda cell: dist(grid.cell(cell), grid.cell(self.cell)))
        easiest = hint_near(view, [nearest]) if grid.size > EXPERT_CELLS else hint(view)
        return easiest if easiest and easiest.cell in passed_over else why(view, nearest)

    def safer_choice(self) -> int | None:
        """A clearly better cell than that of a forced guess, if there was one.

        The strongest play often passes over the safest cell, so no risk that it takes is blamed.
        """
        odds, better = self.odds, safest_cell(self.view, self.odds)
        if self.is_coin_toss or self.chance <= odds.chance(better) + LITTLE:
            return None
        return better if self.chance > odds.chance(guess(self.view, odds).cell) + LITTLE else None


def judge(view: View, cells: Sequence[int], earlier: Collection[int] = ()) -> Verdict:
    """The verdict on opening these cells. The `earlier` ones were risked on the same view."""
    odds = analyse(view)
    cell, at_stake = max(cells, key=odds.chance), dict.fromkeys([*earlier, *cells])
    verdict = Verdict(MoveKind.FORCED, cell, view, odds, at_stake)
    if verdict.chance in (0, 1):
        return verdict._replace(kind=MoveKind.MISTAKE if verdict.chance else MoveKind.CERTAIN)
    if not odds.exact:
        return verdict._replace(kind=MoveKind.UNKNOWN)
    is_toss = all(is_coin_toss(view, odds, each) for each in cells if odds.chance(each))
    if odds.safe and not is_toss:
        return verdict._replace(kind=MoveKind.NEEDLESS)
    if _must_hold_a_mine(view, odds, verdict.guesses()):
        return verdict._replace(kind=MoveKind.MISTAKE)
    return verdict._replace(is_coin_toss=is_toss)


def _must_hold_a_mine(view: View, odds: Odds, guesses: list[int]) -> bool:
    """Either half of a 50/50 is a fair guess, but both at once are sure to lose."""
    try:
        if odds.census and len(guesses) > 1:
            suppose(odds.census, dict.fromkeys(guesses, 0), counting_budget(view))
    except Impossible:
        return True
    except OverBudget:
        pass
    return False


# ---- Going over a game


class Judged(NamedTuple):
    number: int  # of the move, counted from 1
    cell: int
    verdict: Verdict | None  # None if the move was certain, which takes no odds to tell
    guesses: int  # the cells that it revealed which were provably neither safe nor mines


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


def grades(game: Game) -> dict[str, Any]:
    """How well a game was reasoned, apart from its luck."""
    moves = list(judged_moves(game))
    last = moves[-1].verdict if game.exploded else None
    return {
        "guesses": sum(move.guesses for move in moves),
        "loss": last and last.loss,
        "cleared": game.open_count / (game.rows * game.cols - game.mine_count),
    }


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
        guessed = set(verdict.guesses()).intersection(at_stake, step.cells) if verdict else set()
        guesses = len(guessed.difference(cell for cell, _ in step.ignored))
        return Judged(
            number, verdict.cell if verdict else (cells or step.cells)[0], verdict, guesses
        )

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
