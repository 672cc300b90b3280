"""The cases that a student's class is tried on, and the answers that our own game gives to them.

Each method has its own cases, smallest first, which cover every position of some tiny boards.
Whole random games come after those. They find what needs a large board or a long history.

A case is fair if the assignment says what each of its calls must do. One that makes a move after
the game has ended is not, for example. Only fair cases are used.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import dist

from ..placement import Dice
from ..play.game import Game
from ..terms import FLAG, HIDDEN, OPEN, PLAYING, Cell, Size
from .boards import board_with, crops, every_board, scattered, with_fewer_mines
from .calls import (
    QUESTIONS,
    Call,
    Case,
    Expected,
    Lists,
    Rows,
    all_hidden,
    cells_of,
    has_safe_cell,
    mine_cells,
    safe_cells,
)

Calls = tuple[Call, ...]

# ---- Our own game's answers


@lru_cache(maxsize=5000)  # room for all the usual cases, and for those that shrinking makes up
def expected_of(case: Case) -> list[Expected] | None:
    """Our own game's answer to each call, or None if the case is not fair."""
    if not has_safe_cell(case.board):
        return None
    game = Game.from_rows(case.board)
    mask = game.mask.to_lists()
    answers = []
    due = None  # the call that must come next, if `reveal_due_after` asks for one
    for call in case.calls:
        if game.state() is not PLAYING and call.method != "state":
            return None
        if due and call != due:
            return None
        value = getattr(game, call.method)(*call.args)
        due = reveal_due_after(game, call)
        if call.method in QUESTIONS:
            answers.append(Expected(int(value), mask))
        else:
            mask = game.mask.to_lists()
            answers.append(Expected(None, mask))
    return answers


def expected_at(case: Case, at: int) -> Expected:
    """Our own game's answer to the call with this index, in a fair case."""
    answers = expected_of(case)
    assert answers
    return answers[at]


def reveal_due_after(game: Game, call: Call) -> Call | None:
    """A flag that comes off beside an open 0 leaves a hidden cell there.

    Some right programs open that cell with the next flood, wherever that is, and others do not.
    So the next call must be the one that reveals it.
    """
    if call.method != "mark":
        return None
    i, j = call.args
    if game.mask[i][j] != HIDDEN:
        return None
    for r, c in game.neighbours(i, j):
        if game.mask[r][c] == OPEN and game.number(r, c) == 0:
            return Call("reveal", (i, j))
    return None


def mask_before(case: Case, at: int) -> Lists:
    """The mask in which the call with this index is made."""
    if at == 0:
        return all_hidden(case.board)
    return expected_at(case, at - 1).mask


# ---- The cases of each method

# Shapes, as rows and columns. The more positions a method is tried in, the fewer shapes it gets.
TINIEST = [(1, 1), (1, 2), (2, 1)]
TINY = [*TINIEST, (1, 3), (3, 1), (2, 2)]
OBLONG = [(2, 3), (3, 2)]
RING = "***", "*.*", "***"
# Floods that must slip between two mines, turn back on themselves, and stay clear of the edges.
MAZES = [
    ("..*", "...", "*.."),
    ("...*", "....", "....", "*..."),
    (".......", ".......", "...*...", "...*...", "...*..."),
    ("*****", "*...*", "*...*", "*...*", "*...*", "*****"),
]
LARGER = [Size(4, 4, 2), Size(3, 5, 2), Size(5, 3, 2), Size(4, 7, 3), Size(7, 4, 3), Size(6, 6, 9)]
CROWDED = [Size(6, 6, 18), Size(12, 13, 50)]
STATE = Call("state")
# This comes first, to tell a flood without end from a `reveal` that never ends at all.
NO_FLOOD = Case((".*..",), (Call("reveal", (0, 0)),))


@cache
def cases_for(method: str) -> list[Case]:
    makers = {"number": _numbers, "reveal": _reveals, "mark": _marks, "state": _states}
    cases = [case for case in dict.fromkeys(makers[method]()) if expected_of(case)]
    cases.sort(key=_weight)
    if method == "reveal":
        cases.insert(0, NO_FLOOD)
    # The cases of one small board are tried once more, as an object's second game.
    repeated = [case for case in cases if case.board == ("*.",)]
    return cases + [after_a_game_like_it(case) for case in repeated]


def _weight(case: Case) -> tuple[int, int, int]:
    size = case.size()
    return size.rows * size.cols, len(case.calls), size.mines


def _numbers() -> Iterator[Case]:
    for board in *every_board(TINY, most_mines=2), RING:
        yield from _on_every_cell("number", board)
    yield from _in_play("number")
    # On larger boards, one case asks for every cell's number, which saves a reset for each.
    crowded = [scattered(size, seed) for seed, size in enumerate(CROWDED)]
    for board in *every_board(OBLONG, most_mines=1), *crowded:
        calls = tuple(Call("number", cell) for cell in cells_of(board))
        yield Case(board, calls, judges_every_call=True)


def _reveals() -> Iterator[Case]:
    # As the first move: on a number, on a 0 and on a mine.
    for board in every_board(TINY, most_mines=1):
        yield from _on_every_cell("reveal", board)
    # The same with more room for a flood. Every second cell is enough here.
    for board in *every_board(OBLONG, most_mines=1), ("...", "...", "..."):
        yield from _on_every_cell("reveal", board)[::2]
    # As the second move, when a flag or an open cell may be in the way. Three cells are enough.
    for board in *every_board(TINY, most_mines=0), (".*",), ("..*",), ("...", "...", "..*"):
        for moves in _positions(board, most_moves=1):
            yield from _on_every_cell("reveal", board, moves)[:3]
    # Long floods, which start from every eighth cell.
    for board in MAZES:
        yield from _on_every_cell("reveal", board)[::8]
    yield from _in_play("reveal")


def _marks() -> Iterator[Case]:
    # After at most one move, the cell that is marked may be hidden, flagged or open.
    for board in *every_board(TINIEST, most_mines=1), (".*.",), (".*", ".."):
        for moves in _positions(board, most_moves=1):
            yield from _on_every_cell("mark", board, moves)
    yield from _in_play("mark")


def _states() -> Iterator[Case]:
    # Three moves are enough to win or lose on these boards, with or without a flag.
    for board in *every_board([*TINIEST, (1, 3)], most_mines=1), (".*", "*."):
        for moves in _positions(board, most_moves=3):
            yield Case(board, (*moves, STATE))
    # Larger boards have too many positions, so only those at the end of a game are tried.
    for board in ("*.", ".."), *_larger()[:2]:
        yield from _endings(board)
    yield from _in_play("state")


def _on_every_cell(method: str, board: Rows, moves: Calls = ()) -> list[Case]:
    return [Case(board, (*moves, Call(method, cell))) for cell in cells_of(board)]


def _positions(board: Rows, most_moves: int) -> list[Calls]:
    """For every mask that so many moves can lead to, the shortest way there."""
    moves = [Call(method, cell) for method in ("mark", "reveal") for cell in cells_of(board)]
    ways: list[Calls] = [()]
    masks = [mask_before(Case(board, ()), 0)]
    for way in ways:  # the list grows as we go
        if len(way) == most_moves:
            break
        for move in moves:
            answers = expected_of(Case(board, (*way, move)))
            if answers and answers[-1].mask not in masks:
                masks.append(answers[-1].mask)
                ways.append((*way, move))
    return ways


def _endings(board: Rows) -> Iterator[Case]:
    """Won, one move short of it, and lost instead: with no flags, and with one on every mine."""
    win = _winning_moves(Game.from_rows(board), board)
    almost = win[:-1]
    last_cell = win[-1].args
    mines = mine_cells(board)
    flags = [Call("mark", cell) for cell in mines]
    yield Case(board, (*win, STATE))
    yield Case(board, (*almost, STATE))
    yield Case(board, (*flags, *win, STATE))
    yield Case(board, (*flags, *almost, STATE))
    yield Case(board, (*almost, Call("mark", last_cell), STATE))  # a flag there is no win
    for cell in mines:
        yield Case(board, (*almost, Call("reveal", cell), STATE))


def _in_play(method: str) -> Iterator[Case]:
    """Calls in the course of random games, with flags both right and wrong."""
    dice = Dice(1)
    for board in _larger():
        moves = _random_moves(Game.from_rows(board), board, dice, count=3, with_flags=True)
        cells = cells_of(board)
        for length in range(1, len(moves) + 1):
            cell = cells[dice.below(len(cells))]
            call = STATE if method == "state" else Call(method, cell)
            yield Case(board, (*moves[:length], call))


def _larger() -> list[Rows]:
    return [scattered(size, seed) for seed, size in enumerate(LARGER)]


def after_a_game_like_it(case: Case) -> Case:
    """The same case as an object's second game, to catch code that remembers its first."""
    size = case.size()
    last = case.calls[-1]
    if last.method == "number":
        # The first game has no mines, so a number that is remembered from it is the wrong one.
        no_mines = board_with(size.rows, size.cols, [])
        return case._replace(earlier=Case(no_mines, (last,)))
    # The first game has the same calls. If it can, it goes on to a loss, which is what code most
    # often remembers.
    for cell in reversed(mine_cells(case.board)):
        lost = Case(case.board, (*case.calls, Call("reveal", cell)))
        if expected_of(lost):
            return case._replace(earlier=lost)
    return case._replace(earlier=Case(case.board, case.calls))


# ---- Whole random games

SMALL_GAMES = [Size(1, 3, 1), Size(2, 2, 1), Size(1, 5, 1), Size(3, 3, 1), Size(3, 4, 2)] * 4
LARGE_GAMES = [
    Size(8, 8, 10),
    Size(9, 9, 6),
    Size(2, 16, 3),
    Size(16, 2, 3),
    Size(16, 13, 40),
    Size(16, 16, 5),
]


@cache
def whole_games(failed: frozenset[str]) -> list[Case]:
    """Games that aim at a loss and a win by turns, and call no method that has failed."""
    if "reveal" in failed:
        return []
    games = []
    for seed, size in enumerate(SMALL_GAMES + LARGE_GAMES):
        board = scattered(size, seed)
        game = Game.from_rows(board)
        dice = Dice(seed)
        moves = _random_moves(game, board, dice, count=16, with_flags="mark" not in failed)
        is_to_be_won = seed % 2 == 1
        if is_to_be_won:
            moves += _winning_moves(game, board)
        else:
            moves += _losing_move(game, board)
        if "state" not in failed:
            moves = _with_states(moves)
        games.append(Case(board, tuple(moves), judges_every_call=True))
    return games


def _random_moves(game: Game, board: Rows, dice: Dice, count: int, with_flags: bool) -> list[Call]:
    """Play an opening and about `count` more moves, and return them. None opens a mine.

    Two times in three a move is on the cell of the last one, as when a flag comes off again.
    """
    cells = cells_of(board)
    moves: list[Call] = []
    cell = _opening(game, board)
    if with_flags and dice.below(2) == 1:  # a flag that the first flood may have to go round
        flagged = cells[dice.below(len(cells))]
        if flagged != cell:
            moves += _played(game, Call("mark", flagged))
    moves += _played(game, Call("reveal", cell))
    for _ in range(count):
        if game.state() is not PLAYING:
            break
        if dice.below(3) == 0:
            cell = cells[dice.below(len(cells))]
        i, j = cell
        if with_flags and dice.below(2) == 1:
            moves += _played(game, Call("mark", cell))
        elif board[i][j] == "." or game.mask[i][j] == FLAG:
            moves += _played(game, Call("reveal", cell))
    return moves


def _opening(game: Game, board: Rows) -> Cell:
    """A safe cell with the lowest number, which is a 0 if there is any, and near the middle."""
    safe = safe_cells(board)
    safe.sort(key=lambda cell: dist(cell, (game.rows // 2, game.cols // 2)))
    return min(safe, key=lambda cell: game.number(*cell))


def _winning_moves(game: Game, board: Rows) -> list[Call]:
    moves = []
    for i, j in cells_of(board):
        if board[i][j] == "." and game.mask[i][j] == FLAG:
            moves += _played(game, Call("mark", (i, j)))
        if board[i][j] == "." and game.mask[i][j] == HIDDEN:
            moves += _played(game, Call("reveal", (i, j)))
    return moves


def _losing_move(game: Game, board: Rows) -> list[Call]:
    for i, j in cells_of(board):
        if board[i][j] == "*" and game.mask[i][j] == HIDDEN and game.state() is PLAYING:
            return _played(game, Call("reveal", (i, j)))
    return []


def _played(game: Game, move: Call) -> list[Call]:
    """Play this move, and any reveal that is due after it. Return those moves."""
    getattr(game, move.method)(*move.args)
    due = reveal_due_after(game, move)
    if due:
        return [move, *_played(game, due)]
    return [move]


def _with_states(moves: list[Call]) -> list[Call]:
    """`state` is asked after every reveal."""
    calls = []
    for move in moves:
        calls.append(move)
        if move.method == "reveal":
            calls.append(STATE)
    return calls


# ---- Making a case smaller


def smaller(case: Case) -> Iterator[Case]:
    """The fair cases with fewer calls, fewer rows or columns, or fewer mines."""
    return (each for each in _cut_down(case) if expected_of(each))


def _cut_down(case: Case) -> Iterator[Case]:
    """The boldest cuts come first. The last call always stays, since it is the one that fails."""
    *before, last = case.calls
    if len(before) > 1:
        only_moves = [call for call in before if call.method not in QUESTIONS]
        half = len(before) // 2
        choices = [[], only_moves, before[half:], before[:half]]
        for kept in choices:
            if len(kept) < len(before):
                yield case._replace(calls=(*kept, last))
    for crop in crops(case.board):
        # A call on a cell that is cut off goes too. `state` names no cell, so it stays as it is.
        still_there = [call for call in before if call == STATE or crop.shows(*call.args)]
        calls = []
        for call in *still_there, last:
            if call == STATE:
                calls.append(call)
            else:
                calls.append(Call(call.method, crop.nearest(*call.args)))
        yield case._replace(board=crop.cut(case.board), calls=tuple(calls))
    for count in 2, 1:  # a flag that goes on and off again can only be left out as a pair
        for at in range(len(before) - count + 1):
            yield case._replace(calls=(*before[:at], *before[at + count :], last))
    for board in with_fewer_mines(case.board):
        yield case._replace(board=board)
