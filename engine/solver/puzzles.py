"""Small positions whose easiest deduction is of one given kind, for practice and worksheets.

Each comes from a real game on a random board, played with easier reasoning until that runs out.
So it looks like something that a player will meet, and every flag in it has been proved.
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
from .nearby_clues import all_clues
from .odds import analyse, proven_by_numbers
from .outline import outline
from .proof import Ending, Proof, ProofKind

KINDS = list(ProofKind)  # from the easiest to the hardest
GRID = shared_grid(5, 6)
FEWEST_MINES, MOST_MINES = 6, 9
FEWEST_OPEN = 8  # with fewer, the same few corners would come up again and again
FEWEST_HIDDEN = 5
MOST_STEPS = 5  # of a proof that a beginner can still find, and a key can print


class Puzzle(NamedTuple):
    view: View
    layout: Layout
    answer: Advice  # the easiest one. There are often others.


def puzzles(kind: ProofKind, dice: Dice) -> Iterator[Puzzle]:
    """Puzzles without end, all different, and no two from one game."""
    seen: set[str] = set()
    while True:
        puzzle = _play_until(kind, _Game(dice), dice)
        if puzzle and puzzle.view.cells not in seen:
            seen.add(puzzle.view.cells)
            yield puzzle


class _Game:
    """A random board after its first reveal."""

    def __init__(self, dice: Dice) -> None:
        start = dice.below(GRID.size)
        self.mines = FEWEST_MINES + dice.below(MOST_MINES - FEWEST_MINES + 1)
        size = Size(GRID.rows, GRID.cols, self.mines)
        self.layout = random_layout(size, spared_cells(size, *GRID.cell(start), First.ZERO), dice)
        self.numbers, self.masks = GRID.numbers(self.layout), bytearray(GRID.size)
        self.play([start])

    def view(self) -> View:
        return View(GRID.rows, GRID.cols, self.mines, glyphs(self.masks, self.numbers, lost=False))

    def play(self, cells: Iterable[int]) -> None:
        """Flag the mines among these cells, and open the others."""
        for cell in cells:
            if self.masks[cell] == HIDDEN:
                self.masks[cell] = FLAG if self.layout[cell] else OPEN
                if self.numbers[cell] == 0:
                    self.play(GRID.around(cell))


def _play_until(kind: ProofKind, game: _Game, dice: Dice) -> Puzzle | None:
    """None if the game ends before it needs this kind of reasoning."""
    easier = KINDS[: KINDS.index(kind)]
    if dice.below(2):  # with no flags yet, a single clue could only ever show a mine
        game.play(cell for cell in _shown_by(ProofKind.SINGLE, game.view()) if game.layout[cell])
    while game.masks.count(HIDDEN) >= FEWEST_HIDDEN:
        view = game.view()
        if cells := next(filter(None, (_shown_by(each, view) for each in easier)), None):
            game.play(cells)
            continue
        if game.masks.count(OPEN) >= FEWEST_OPEN and _shown_by(kind, view):
            answer = easiest_deduction(view)
            if answer and answer.kind is kind and _is_worth_asking(answer):
                return Puzzle(view, game.layout, answer)
        safe = [cell for cell in places(game.masks, HIDDEN) if not game.layout[cell]]
        if not safe:
            break
        game.play([safe[dice.below(len(safe))]])  # a lucky guess, to carry on with
    return None


def _shown_by(kind: ProofKind, view: View) -> list[int]:
    """The hidden cells that reasoning up to this kind settles. It is far quicker than a proof."""
    if kind is ProofKind.SINGLE:
        found = settle(view)
        cells = found.planes.indices(found.safe | found.mines)
    elif kind is ProofKind.PAIR:
        cells = sorted(Reasoning(all_clues(view, GRID.size) or {}).finish().known)
    else:
        known = proven_by_numbers(view) if kind is ProofKind.SUPPOSE else analyse(view)
        cells = known.safe + known.mines
    return [cell for cell in cells if view.cells[cell] == "."]


def _is_worth_asking(answer: Advice) -> bool:
    """Its proof is short, and a move made blindly is unlikely to be right."""
    view, proof = answer.view, answer.basis
    if not isinstance(proof, Proof) or proof.ending not in (Ending.CHAIN, Ending.COUNT):
        return False
    if any(len(region.clues) > 1 for region in proof.regions):  # these are counted case by case
        return False
    is_mostly_in_doubt = 2 * len(analyse(view).in_doubt()) >= view.cells.count(".")
    return is_mostly_in_doubt and len(outline(view, proof)) <= MOST_STEPS
