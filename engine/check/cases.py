"""The cases that a student's class is tried on, and the answers that it should give."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import product
from typing import NamedTuple

from ..placement import Dice
from ..play.game import Game
from ..terms import FLAG, OPEN, PLAYING, Cell
from ..workers.results import Mishap
from .boards import Lists, Rows, as_mines, cells_of, crops, edits, layouts, scattered

# ---- A call, and what came of it

METHODS = "reset", "number", "reveal", "mark", "state"
CALL_SECONDS = 5.0


class Case(NamedTuple):
    """One call, and the position that it is made in."""

    method: str
    args: tuple[int, ...]
    board: Rows = ()  # `*` for a mine and `.` for a safe cell; none for `reset`
    mask: Rows = ()  # `0`, `1` and `2`
    seed: int = 0  # for the `random` module
    again: bool = False  # whether it follows an earlier game like it
    twice: bool = False  # whether each reveal that leads here is repeated

    def size(self) -> tuple[int, int]:
        return (len(self.board), len(self.board[0])) if self.board else (self.args[0], self.args[1])

    def matrices(self) -> tuple[Lists, Lists]:
        return as_mines(self.board), [list(map(int, row)) for row in self.mask]

    def cells(self, cover: int) -> list[Cell]:
        digit = str(cover)
        rows = ((i, row) for i, row in enumerate(self.mask) if digit in row)
        return [(i, j) for i, row in rows for j, sign in enumerate(row) if sign == digit]

    def deal(self) -> tuple[int, int, int]:
        return *self.size(), "".join(self.board).count("*")

    def moves(self) -> list[tuple[str, Cell]]:
        """Those that lead to the position. A mine comes last, since it ends the game."""
        opened = sorted(self.cells(OPEN), key=lambda cell: self.board[cell[0]][cell[1]] == "*")
        reveals = [("reveal", cell) for cell in opened for _ in range(1 + self.twice)]
        return [("mark", cell) for cell in self.cells(FLAG)] + reveals

    def call(self) -> str:
        call = f"{self.method}({', '.join(map(str, self.args))})"
        return f"{call}; mask[0][0] = 1; {call}" if self.again and not self.board else call


class CallResult(NamedTuple):
    """Whatever is not a whole number, or not a matrix of them, is described in a string."""

    value: int | str | None = None  # returned by `number` or `state`
    mine: Lists | str = ""  # after the call
    mask: Lists | str = ""
    mishap: Mishap | None = None
    shared: Sequence[str] = ()  # after `reset`, two rows that are one list: "mine[0]", "mine[1]"
    moves: Sequence[str] = ()  # the calls that led to the position; none if it was placed
    printed: str = ""  # by the call

    def is_last(self) -> bool:
        """Whether further cases would only waste time."""
        return self.mishap is not None and self.mishap.kind in ("endless", "to do")


class Way(Enum):
    """How a game is brought to the position of a case."""

    PLAYED = auto()  # by the student's own `reset` and moves, or else not at all
    PLACED = auto()  # it is written into the two matrices, for want of working moves
    OVER_EMPTY = auto()  # placed, after a `reset` with no mines, to see if placing does harm
    # These put a guess about a slip to the test.
    FORGETFUL = auto()  # with default arguments emptied before each game
    SHORT_DRAWS = auto()  # with no random draw that is too large by 1


class CallRequest(NamedTuple):
    cases: Sequence[Case]
    way: Way
    failed: frozenset[str]  # the other methods that are known to be wrong, and not relied on
    avoided: frozenset[str]  # those that may end the process


# ---- The cases, smallest first, and our own engine's answers

TINY = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2)]
SMALL = [(2, 3), (3, 2), (3, 3)]
LARGER = [(4, 4, 2), (3, 5, 2), (5, 3, 2), (5, 5, 3), (4, 7, 3), (7, 4, 3), (6, 6, 18), (8, 8, 7)]
RING = "***", "*.*", "***"
# Floods that must slip between two mines, turn back on themselves, and stay clear of the edges.
MAZES = [
    ("..*", "...", "*.."),
    ("...*", "....", "....", "*..."),
    (".......", ".......", "...*...", "...*...", "...*..."),
    ("*****", "*...*", "*...*", "*...*", "*...*", "*****"),
]


@cache
def cases_for(method: str) -> list[Case]:
    if method == "reset":
        return _resets()
    candidates = {"number": _numbers, "reveal": _reveals, "mark": _marks, "state": _states}[method]
    cases = sorted(filter(answer, dict.fromkeys(candidates())), key=_weight)
    # Only code that keeps a count or a list of its own can tell these from the plain ones.
    tiny = [case for case in cases if case.size() == (1, 3)][::5] + cases[:4]
    repeated = [case._replace(twice=True) for case in tiny if method == "state"]
    return cases + repeated + [case._replace(again=True) for case in tiny if method != "number"]


@cache
def answer(case: Case) -> CallResult | None:
    """What our engine does. None unless play can lead to the position, and go on from it.

    So no case turns on what the assignment leaves open, such as a move after the game is over.
    """
    if "." not in "".join(case.board):
        return None
    game, (mine, mask) = Game.from_rows(case.board), case.matrices()
    for name, cell in case.moves():
        getattr(game, name)(*cell)
    if game.mask.to_lists() != mask or (case.method != "state" and game.state() is not PLAYING):
        return None
    value = getattr(game, case.method)(*case.args)
    is_question = case.method in ("number", "state")
    return CallResult(int(value) if is_question else None, mine, game.mask.to_lists())


def smaller(case: Case) -> Iterator[Case]:
    """The cases with a row, a column, a mine or a mark less."""
    for crop in crops(case.board):
        args = case.args and crop.nearest(*case.args)
        yield case._replace(args=args, board=crop.cut(case.board), mask=crop.cut(case.mask))
    yield from (case._replace(board=board) for board in edits(case.board, "*", "."))
    yield from (case._replace(mask=mask) for mask in edits(case.mask, "12", "0"))


def _weight(case: Case) -> tuple[int, int, int]:
    board, mask = "".join(case.board), "".join(case.mask)
    return len(board), len(mask) - mask.count("0"), board.count("*")


def _resets() -> list[Case]:
    """Crowded boards come several times, so that two mines are sure to meet in one cell."""
    sizes = [(r, c, count) for r, c in TINY + SMALL for count in range(r * c)]
    sizes += [(4, 4, 15), (4, 7, 10), (7, 4, 10), (8, 8, 10), (9, 12, 60)]
    sizes.sort(key=lambda size: (size[0] * size[1], size[2]))
    tries = [size for size in sizes for _ in range(12 if size == (1, 3, 2) else 2)]
    fresh = [Case("reset", size, seed=seed) for seed, size in enumerate(tries)]
    return fresh + [Case("reset", size, again=True) for size in [(1, 1, 0), (2, 2, 1), (3, 3, 4)]]


def _numbers() -> Iterator[Case]:
    for board in [*layouts(TINY, range(4)), *layouts(SMALL[:2], [1]), RING]:
        yield from (Case("number", cell, board, _covered(board)) for cell in cells_of(board))
    yield from _in_play("number", 4)


def _reveals() -> Iterator[Case]:
    for board in [*layouts(TINY + SMALL[:2], range(2)), *layouts(SMALL[2:], range(1))]:
        yield from (Case("reveal", cell, board, _covered(board)) for cell in cells_of(board))
    for board in [*layouts(TINY, range(1)), (".*",), ("..*",), ("...", "...", "..*")]:
        for mask, cell in product(_after_one_move(board), cells_of(board)[:3]):
            yield Case("reveal", cell, board, mask)
    for board in MAZES:
        yield from (Case("reveal", cell, board, _covered(board)) for cell in cells_of(board)[::8])
    yield from _in_play("reveal", 6)


def _marks() -> Iterator[Case]:
    for case in _positions("mark", TINY[:3]):
        yield from (case._replace(args=cell) for cell in cells_of(case.board))
    for board in (".*.",), (".", "*", "."), (".*", ".."):
        for mask in _after_one_move(board):
            yield from (Case("mark", cell, board, mask) for cell in cells_of(board))
    yield from _in_play("mark", 2)


def _states() -> Iterator[Case]:
    yield from _positions("state", TINY[:4])
    for board in [(".*", "*."), ("*.", ".."), *_larger()[:3]]:
        won = tuple(row.replace(".", "1").replace("*", "0") for row in board)
        masks = [won, *edits(won, "0", "2"), *edits(won, "1", "0")]
        masks += _after_one_move(board)
        step = 1 if len(board) == 2 else 3  # on the larger boards, some will do
        yield from (Case("state", (), board, mask) for mask in masks[::step])
    yield from (case._replace(args=()) for case in _in_play("state", 3))


def _positions(method: str, sizes: list[Cell]) -> Iterator[Case]:
    """Every board of these sizes with a mine at most, under every mask."""
    for board in layouts(sizes, range(2)):
        rows = ["".join(row) for row in product("012", repeat=len(board[0]))]
        yield from (Case(method, (), board, mask) for mask in product(rows, repeat=len(board)))


def _in_play(method: str, moves: int) -> Iterator[Case]:
    """Calls in the course of random games, with flags both right and wrong."""
    dice = Dice(1)
    for board in _larger():
        game, cells = Game.from_rows(board), cells_of(board)
        for move in range(moves):
            mask = tuple("".join(map(str, row)) for row in game.mask.to_lists())
            yield Case(method, cells[dice.below(len(cells))], board, mask)
            i, j = cells[dice.below(len(cells))]
            if move % 2 and board[i][j] == ".":
                game.reveal(i, j)
            elif game.mask.get(i, j) != FLAG:
                game.mark(i, j)


def _larger() -> list[Rows]:
    return [scattered(*size, seed) for seed, size in enumerate(LARGER)]


def _covered(board: Rows) -> Rows:
    return ("0" * len(board[0]),) * len(board)


def _after_one_move(board: Rows) -> list[Rows]:
    return [mask for cover in "12" for mask in edits(_covered(board), "0", cover)]
