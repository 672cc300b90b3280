"""Dealing puzzles: boards on which the game does the chores, and the player does the thinking.

A chore is any move that one number decides. When none is left the game comes to a stop, and the
player must prove a cell by harder reasoning. Boards are drawn and played through until one never
needs a guess and has enough stops.
"""

from collections.abc import Iterator
from copy import copy

from ..grid import shared_grid
from ..moves import REVEAL, Action, Order, Shortcut
from ..placement import Dice, random_layout, spared_cells
from ..solver.advice import hint
from ..solver.odds import analyse
from ..solver.proof import ProofKind
from ..terms import PLAYING, Board, First, Origin, PuzzleTally, Refusal, Size, level_name
from .game import Game
from .no_guess import NoBoard, no_guess_layout

PUZZLE_SIZE = Size(12, 12, 30)
PUZZLE_KINDS = (ProofKind.PAIR, ProofKind.SUPPOSE, ProofKind.COUNT)
CHORES = Order(Shortcut.SWEEP_ALL, cells=())
FEWEST_STOPS = 3

# One Expert board in five has 30 stops or more, nearly all alike. That is a slog to play.
# A puzzle counts as a slog if it has over 15 stops, and more than one stop for every 5 mines.
SHORT_ENOUGH = 15
MINES_FOR_A_STOP = 5
CHOOSY_TRIES = 10  # a slog is turned down only among the first so many puzzles that are found

LARGEST_PUZZLE = 2_500  # cells. A larger one would take minutes to deal, and hours to play.

# The dealer gives up at any of these limits. None counts seconds, so a seed ends alike everywhere.
MOST_PUZZLES = 500  # that are looked through for the kind of stop that was asked for
MOST_CELLS = 400_000  # on all the boards that are drawn in the search for one puzzle
MOST_THROWS = 400_000  # of the dice in that search. A rare no-guess board takes many.
SMALL = 100  # cells. A smaller board counts as this large, so that it is not tried for longer.

CROWDED = 0.22  # the share of mines above which fewer of them are more likely to make a puzzle


class CountingDice(Dice):
    """Dice that count their throws, which are a measure of the work done."""

    throws = 0

    def below(self, limit: int) -> int:
        self.throws += 1
        return super().below(limit)


class PuzzleDealer:
    def __init__(self, size: Size, kind: ProofKind | None, seed: int) -> None:
        self.size = size
        self.kind = kind
        self.seed = seed
        self.dice = CountingDice(seed)
        self.tried = 0  # boards, for a line that shows progress

    def deal(self) -> Game:
        """A game at its first stop. A Refusal that gives the cause if there is none to be found."""
        if self.size.rows * self.size.cols > LARGEST_PUZZLE:
            raise Refusal("bad_size", f"a puzzle has at most {LARGEST_PUZZLE:,} cells.")
        most_stops = max(SHORT_ENOUGH, self.size.mines // MINES_FOR_A_STOP)
        for attempt in range(MOST_PUZZLES):
            game = self._any_puzzle()
            kinds = list(kinds_of_stops(game))
            is_a_slog = len(kinds) > most_stops
            if is_a_slog and attempt < CHOOSY_TRIES:
                continue
            if self.kind is None or self.kind in kinds:
                game.history.puzzle = PuzzleTally(kind=str(self.kind or ""))
                game.history.clock.start()  # the thinking begins before the first move
                return game
        raise self._none_found(f"none had a {self.kind} stop. {self._advice()}")

    def _any_puzzle(self) -> Game:
        """The next board that needs no guess and has enough stops, of whatever kinds."""
        last_throw = self.dice.throws + MOST_THROWS
        cells_per_board = max(self.size.rows * self.size.cols, SMALL)
        for _ in range(MOST_CELLS // cells_per_board):
            self.tried += 1
            game = self._at_first_stop(self._draw())
            stops = fewest_stops(game)
            if stops is not None and stops >= FEWEST_STOPS:
                return game
            if self.dice.throws > last_throw:
                break
        cause = f"every board needed a guess or had fewer than {FEWEST_STOPS} stops"
        raise self._none_found(f"{cause}. {self._advice()}")

    def _draw(self) -> Board:
        grid = shared_grid(self.size.rows, self.size.cols)
        start = grid.index(grid.rows // 2, grid.cols // 2)  # the middle has the largest openings
        if self.kind is ProofKind.SUPPOSE:  # no-guess boards are made to need nothing so hard
            spared = spared_cells(self.size, *grid.cell(start), First.ZERO)
            layout = random_layout(self.size, spared, self.dice)
        else:
            try:
                layout = no_guess_layout(grid, self.size.mines, start, self.dice)
            except NoBoard:
                raise self._none_found(f"logic alone clears none. {self._advice()}") from None
        return Board(grid.rows, grid.cols, layout, start=start, origin=Origin.DEALT)

    def _at_first_stop(self, board: Board) -> Game:
        """The first chores become part of the board, so they are none of the player's moves."""
        game = Game(seed=self.seed)
        game.set_up(board)
        game.play([CHORES])
        game.set_up(board._replace(mask=game.mask.flat()))
        return game

    def _advice(self) -> str:
        if self.size.mines > CROWDED * self.size.rows * self.size.cols:
            return "Try a larger board, or fewer mines"
        return "Try a larger board, or more mines"

    def _none_found(self, cause: str) -> Refusal:
        return Refusal("no_board", f"found no puzzle of {level_name(self.size)}: {cause}.")


def fewest_stops(puzzle: Game) -> int | None:
    """No player can finish with fewer stops than this. None if the board needs a guess.

    It plays every provable cell at each stop, where a player proves only one.
    """
    game = copy(puzzle)
    stops = 0
    while game.state() is PLAYING:
        odds = analyse(game.view())
        if not odds.safe:
            return None
        game.play([Order(Action.SET_FLAG, odds.mines), Order(REVEAL, odds.safe), CHORES])
        stops += 1
    return stops


def kinds_of_stops(puzzle: Game) -> Iterator[ProofKind | None]:
    """The reasoning that each stop takes, for a player who always finds the easiest proof.

    Such a player runs out of easier proofs at the same place, whichever of them they find first.
    """
    game = copy(puzzle)
    while game.state() is PLAYING:
        advice = hint(game.view())
        assert advice is not None, "a game in play has an unopened cell"
        yield advice.kind
        game.play([Order(REVEAL, [advice.cell]), CHORES])
