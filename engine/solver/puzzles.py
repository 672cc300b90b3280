"""Small positions whose easiest deduction is of one given kind, for practice and worksheets.

Each comes from a real game on a random board, played with easier reasoning until that runs out.
So it looks like something that a player will meet, and every flag in it has been proved.

For a PAIR puzzle, single clues are played until they prove nothing more. With the seed 0, that
stops here:

    . . . A B C
    . . 3 2 2 1      The 1 on the right allows only one mine in B and C. The 2 beside it needs
    . . 1 0 0 0      two, so A is a mine.
    . . 2 1 0 0
    . . F 1 0 0

A seed keeps its puzzles only while the dice are thrown in the same order.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..grid import shared_grid
from ..placement import Dice, random_layout, spared_cells
from ..planes import places
from ..terms import FLAG, HIDDEN, OPEN, First, Layout, Size
from ..view import View, glyphs
from .advice import Advice, easiest_deduction
from .clues import settle
from .deduction import Reasoning
from .nearby_clues import clue_at, clue_cells
from .odds import analyse, proven_by_numbers
from .outline import outline
from .proof import Ending, Proof, ProofKind

KINDS = list(ProofKind)  # from the easiest to the hardest
GRID = shared_grid(5, 6)
FEWEST_MINES = 6
MOST_MINES = 9
FEWEST_OPEN = 8  # with fewer, the same few corners would come up again and again
FEWEST_HIDDEN = 5  # with fewer, there is too little to choose from
MOST_POINTS = 5  # in a proof that a beginner can still find, and a key can print


class Puzzle(NamedTuple):
    view: View
    layout: Layout
    answer: Advice  # the easiest one. There are often others.


def puzzles(kind: ProofKind, dice: Dice) -> Iterator[Puzzle]:
    """Puzzles without end, all different, and no two from one game."""
    seen: set[str] = set()
    while True:
        game = _start_game(dice)
        puzzle = _play_until(kind, game, dice)
        if puzzle is not None and puzzle.view.cells not in seen:
            seen.add(puzzle.view.cells)
            yield puzzle


class _PuzzleGame:
    """A game whose player never goes wrong, because it looks at the layout."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.numbers = GRID.numbers(layout)
        self.masks = bytearray([HIDDEN] * GRID.size)

    def view(self) -> View:
        cells = glyphs(self.masks, self.numbers, lost=False)
        return View(GRID.rows, GRID.cols, mines=sum(self.layout), cells=cells)

    def play(self, cells: Iterable[int]) -> None:
        """Flag the mines among these cells, and open the others."""
        for cell in cells:
            if self.masks[cell] != HIDDEN:
                continue
            if self.layout[cell]:
                self.masks[cell] = FLAG
            else:
                self.masks[cell] = OPEN
                if self.numbers[cell] == 0:
                    self.play(GRID.around(cell))


def _start_game(dice: Dice) -> _PuzzleGame:
    """A random board after its first reveal."""
    start = dice.below(GRID.size)
    mines = FEWEST_MINES + dice.below(MOST_MINES - FEWEST_MINES + 1)
    size = Size(GRID.rows, GRID.cols, mines)
    i, j = GRID.cell(start)
    spared = spared_cells(size, i, j, First.ZERO)
    game = _PuzzleGame(random_layout(size, spared, dice))
    game.play([start])
    # With no flags, a single clue could only ever show a mine. So half of the games get some.
    gets_flags = dice.below(2) == 1
    if gets_flags:
        settled = _settled_by(ProofKind.SINGLE, game.view())
        game.play([cell for cell in settled if game.layout[cell]])
    return game


def _play_until(kind: ProofKind, game: _PuzzleGame, dice: Dice) -> Puzzle | None:
    """Play on to a puzzle of this kind. The answer is None if the game ends without one."""
    while game.masks.count(HIDDEN) >= FEWEST_HIDDEN:
        view = game.view()
        easier_cells = _settled_more_easily(kind, view)
        if easier_cells:
            game.play(easier_cells)
            continue
        if game.masks.count(OPEN) >= FEWEST_OPEN and _settled_by(kind, view):
            answer = easiest_deduction(view)
            if answer is not None and answer.kind is kind and _is_worth_asking(answer):
                return Puzzle(view=view, layout=game.layout, answer=answer)
        # There is no puzzle here, so the game goes on with a lucky guess.
        safe = [cell for cell in places(game.masks, HIDDEN) if not game.layout[cell]]
        if not safe:
            break
        lucky_guess = safe[dice.below(len(safe))]
        game.play([lucky_guess])
    return None


def _settled_more_easily(kind: ProofKind, view: View) -> list[int]:
    """Try each easier kind of reasoning in turn, and return the first cells that one settles."""
    for easier in KINDS[: KINDS.index(kind)]:
        cells = _settled_by(easier, view)
        if cells:
            return cells
    return []


def _settled_by(kind: ProofKind, view: View) -> list[int]:
    """The hidden cells that reasoning up to this kind settles. It is far quicker than a proof."""
    if kind is ProofKind.SINGLE:
        settled = settle(view)
        cells = settled.planes.indices(settled.safe | settled.mines)
    elif kind is ProofKind.PAIR:
        clues = {at: clue_at(view, at) for at in clue_cells(view)}
        cells = sorted(Reasoning(clues).finish().known)
    elif kind is ProofKind.SUPPOSE:
        proven = proven_by_numbers(view)
        cells = proven.safe + proven.mines
    else:
        odds = analyse(view)
        cells = odds.safe + odds.mines
    return [cell for cell in cells if view.cells[cell] == "."]


def _is_worth_asking(answer: Advice) -> bool:
    """Its proof is short, and a move made blindly is unlikely to be right."""
    view = answer.view
    proof = answer.basis
    # A beginner is not asked to try layouts one by one, which a region of several clues takes too.
    if not isinstance(proof, Proof) or proof.ending not in (Ending.CHAIN, Ending.COUNT):
        return False
    if any(len(region.clues) > 1 for region in proof.regions):
        return False
    in_doubt = len(analyse(view).in_doubt())
    hidden = view.cells.count(".")
    if in_doubt < hidden / 2:
        return False
    return len(outline(view, proof)) <= MOST_POINTS
