"""Small positions whose easiest deduction is of one given kind, for practice and worksheets.

Each comes from a real game on a random board, played with easier reasoning until that runs out.
So it looks like something that a player will meet, and every flag in it has been proved.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.dice import Dice
from engine.grid import grid_of, places
from engine.placement import scatter
from engine.solver.advice import Advice, Kind, easiest_deduction
from engine.solver.odds.chances import analyse
from engine.solver.odds.single_clues import settle
from engine.solver.odds.without_total import proven_by_numbers
from engine.solver.proofs.deduction import Reasoning
from engine.solver.proofs.nearby_clues import all_clues
from engine.solver.proofs.outline import outline
from engine.solver.proofs.proof import Ending, Proof
from engine.terms import FLAG, HIDDEN, OPEN, First, Layout
from engine.view import View, glyphs
from engine.whole_board import number_cells

KINDS = list(Kind)  # from the easiest to the hardest
GRID = grid_of(5, 6)
FEWEST_MINES, MOST_MINES = 6, 9
FEWEST_OPEN = 8  # with fewer, the same few corners would come up again and again
FEWEST_HIDDEN = 5
MOST_STEPS = 5  # of a proof that a beginner can still find, and a key can print


class Puzzle(NamedTuple):
    view: View
    layout: Layout
    answer: Advice  # the easiest one. There are often others.


def puzzles(kind: Kind, dice: Dice) -> Iterator[Puzzle]:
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
        self.layout = scatter(GRID, self.mines, start, First.OPENING, dice)
        self.numbers, self.masks = number_cells(GRID, self.layout), bytearray(GRID.size)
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


def _play_until(kind: Kind, game: _Game, dice: Dice) -> Puzzle | None:
    """None if the game ends before it needs this kind of reasoning."""
    easier = KINDS[: KINDS.index(kind)]
    if dice.below(2):  # with no flags yet, a single clue could only ever show a mine
        game.play(cell for cell in _shown_by(Kind.SINGLE, game.view()) if game.layout[cell])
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


def _shown_by(kind: Kind, view: View) -> list[int]:
    """The hidden cells that reasoning up to this kind settles. It is far quicker than a proof."""
    if kind is Kind.SINGLE:
        found = settle(view)
        cells = found.planes.indices(found.safe | found.mines)
    elif kind is Kind.PAIR:
        cells = sorted(Reasoning(all_clues(view, GRID.size) or {}).finish().known)
    else:
        known = proven_by_numbers(view) if kind is Kind.SUPPOSE else analyse(view)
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
