"""What is said of moves that did nothing, took a flag off, or were taken back."""

from collections import defaultdict
from collections.abc import Sequence

from engine.batch import Batch
from engine.grid import Grid
from engine.history import Game
from engine.moves import Action, Ignored, Move, is_sure_mine, net_change
from engine.terms import FLAG, PLAYING
from engine.whole_board import grid_of
from engine.wording.phrases import counted, listed, place, places_listed, plural

# For a move on one cell: {place} names it in a sentence, and {cell} in a command.
REASONS = {
    Ignored.GAME_OVER: "The game is over. Type new for another.",
    Ignored.FLAGGED: "{place} has a flag, so it stays shut. f {cell} takes the flag off.",
    Ignored.ALREADY_OPEN: "{place} is already open.",
    Ignored.NOT_OPEN: "{place} is not an open number. r {cell} reveals it.",
    Ignored.NOTHING_TO_OPEN: "There is nothing left to open around {place}.",
    Ignored.NO_FLAGS_LEFT: "No flags are left for {place}: each mine has one. Take one off.",
    Ignored.SAME_MARK: "{place} is already as you asked.",
    Ignored.SURE_MINE: "{place} keeps its automatic flag: a number shows that it is a mine.",
}
# For the cells that a batch skipped.
CAUSES = {
    Ignored.GAME_OVER: "the game was over",
    Ignored.FLAGGED: "flagged",
    Ignored.ALREADY_OPEN: "already open",
    Ignored.NOT_OPEN: "not an open number",
    Ignored.FLAGS_DIFFER: "the flags do not match the number",
    Ignored.NOTHING_TO_OPEN: "nothing left to open",
    Ignored.NO_FLAGS_LEFT: "no flags are left",
    Ignored.SAME_MARK: "already so marked",
    Ignored.SURE_MINE: "an automatic flag stays",
    Ignored.UNFINISHED: "the number settles nothing yet",
}
LETTERS = {Action.SET_FLAG: "f", Action.SET_QUESTION: "?"}
MOST_NAMED = 4


def why_ignored(game: Game, cell: int, why: Ignored) -> str:
    grid = grid_of(game)
    name, (i, j) = place(grid, cell), grid.cell(cell)
    if game.autoflag and why is Ignored.FLAGGED and is_sure_mine(game, i, j):
        why = Ignored.SURE_MINE  # so there is no taking the flag off
    if why is Ignored.NOT_OPEN and game.mask[i][j] == FLAG:
        return f"{name} has a flag. Chord on a number beside it."
    if why in REASONS:
        return REASONS[why].format(place=name, cell=grid.name(cell))
    number, flags = game.number(i, j), game.flags_around(i, j)
    facts = f"The {number} at {name} has {counted(flags, 'flag')} around it"
    if why is Ignored.FLAGS_DIFFER:
        return f"{facts}, and a chord needs exactly {number}."
    if flags > number:
        return f"{facts}, which is too many."
    return f"{facts}, and settles nothing yet."


def batch_in_words(batch: Batch) -> list[str]:
    """One line on all that a batch did not do, or undid."""
    grid, sentences = grid_of(batch.game), []
    if unflagged := batch.unflagged():
        flags = plural(len(unflagged), "flag")
        sentences.append(f"Took the {flags} off {places_listed(grid, unflagged, 40)}.")
    by_cause: dict[Ignored, dict[int, None]] = defaultdict(dict)
    for cell, why in batch.skipped + ([] if batch.steps else batch.passed_over):
        by_cause[why][cell] = None
    for why, cells in by_cause.items():
        most = MOST_NAMED if batch.passed_over else 40
        sentences.append(f"Skipped {places_listed(grid, cells, most)}: {CAUSES[why]}.")
    if batch.steps and batch.passed_over and batch.game.state() is PLAYING:
        sentences.append(_passed_over(batch))
    return [" ".join(sentences)] if sentences else []


def _passed_over(batch: Batch) -> str:
    """Of a large range, what it did is more use than where it did nothing."""
    game, first = batch.game, batch.steps[0]
    grid = grid_of(game)
    passed = dict.fromkeys(cell for cell, _ in batch.passed_over)
    if len(passed) <= MOST_NAMED:
        return f"Passed over {places_listed(grid, passed)}."
    opened = counted(game.open_count - first.open_count, "cell")
    changed = map(grid.cell, net_change(batch.steps, game.mask))
    flags = counted(sum(game.mask[i][j] == FLAG for i, j in changed), "flag")
    return f"Opened {opened}, set {flags} and passed over {len(passed)} cells."


def took_back(grid: Grid, moves: Sequence[Move]) -> str:
    if len(moves) <= 3:
        return f"Took back {listed([as_typed(grid, move) for move in moves])}."
    first, last = as_typed(grid, moves[0]), as_typed(grid, moves[-1])
    return f"Took back {len(moves)} moves, from {first} to {last}."


def as_typed(grid: Grid, move: Move) -> str:
    """The move as a player would type it, cut short if it is long."""
    cells = _as_typed(grid, move.cells)
    if move.action is Action.CLEAR_MARK:
        return f"{cells} @"
    return f"{LETTERS.get(move.action, move.action.value)} {cells}"


def _as_typed(grid: Grid, cells: Sequence[int]) -> str:
    (top, left), (bottom, right) = grid.cell(min(cells)), grid.cell(max(cells))
    block = [grid.index(i, j) for i in range(top, bottom + 1) for j in range(left, right + 1)]
    if len(cells) > 2 and sorted(cells) == block:
        return f"{_span(top, bottom)} {_span(left, right)}"
    names = [grid.name(cell) for cell in (cells if len(cells) <= 8 else [*cells[:3], cells[-1]])]
    if len(names) < len(cells):
        names.insert(-1, "...")
    return " ".join(names)


def _span(first: int, last: int) -> str:
    return f"{first + 1}-{last + 1}" if last > first else str(first + 1)
