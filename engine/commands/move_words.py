"""What is said of moves that did nothing, took a flag off, or were taken back.

A cell that a move did nothing to is "left alone". It was "skipped" if the player typed it singly,
and "passed over" if it only lay in a range.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..grid import Grid
from ..moves import Action, Ignored, Move
from ..play.game import Game
from ..play.history import Turn, net_change
from ..terms import FLAG, HIDDEN, OPEN, PLAYING, QUESTION
from ..wording.phrases import counted, listed, place, places_listed, plural

# For a move on one cell: {place} names it in a sentence, and {cell} in a command.
REASONS = {
    Ignored.GAME_OVER: "The game is over. Type new for another.",
    Ignored.FLAGGED: "{place} has a flag, so it stays shut. f {cell} takes the flag off.",
    Ignored.ALREADY_OPEN: "{place} is already open.",
    Ignored.NOT_OPEN: "{place} is not an open number. r {cell} reveals it.",
    Ignored.NOTHING_TO_OPEN: "There is nothing left to open around {place}.",
    Ignored.NO_FLAGS_LEFT: "No flags are left for {place}: each mine has one. Take one off.",
    Ignored.SAME_MARK: "{place} is already as you asked.",
    Ignored.SURE_MINE: "{place} keeps its flag: it is proven to be a mine.",
}
# For the cells that a line of several skipped.
CAUSES = {
    Ignored.GAME_OVER: "the game was over",
    Ignored.FLAGGED: "flagged",
    Ignored.ALREADY_OPEN: "already open",
    Ignored.NOT_OPEN: "not an open number",
    Ignored.FLAGS_DIFFER: "the flags do not match the number",
    Ignored.NOTHING_TO_OPEN: "nothing left to open",
    Ignored.NO_FLAGS_LEFT: "no flags are left",
    Ignored.SAME_MARK: "already so marked",
    Ignored.SURE_MINE: "a proven flag stays",
    Ignored.UNFINISHED: "the number settles nothing yet",
}
# What a player types for an action, where that is not its spelling in a saved game.
LETTERS = {Action.SET_FLAG: "f", Action.SET_QUESTION: "?"}

# How long a list may be before it is cut short.
MOST_OF_A_RANGE = 4  # cells
MOST_TYPED_SINGLY = 40  # cells
MOST_MOVES_UNDONE = 3
MOST_OF_A_MOVE = 8  # cells of a move that was undone
KEPT_OF_A_LONG_MOVE = 3  # cells before the "..."


def why_ignored(game: Game, cell: int, why: Ignored) -> str:
    name = place(game.grid, cell)
    i, j = game.grid.cell(cell)
    if why is Ignored.FLAGGED and game.is_flag_fixed(i, j):
        why = Ignored.SURE_MINE  # so there is no taking the flag off
    if why is Ignored.NOT_OPEN and game.mask[i][j] == FLAG:
        return f"{name} has a flag. Chord on a number beside it."
    if why in REASONS:
        return REASONS[why].format(place=name, cell=game.grid.name(cell))
    # What is left is FLAGS_DIFFER for a chord and UNFINISHED for a sweep. Both count the flags.
    number = game.number(i, j)
    flags = game.flags_around(i, j)
    facts = f"The {number} at {name} has {counted(flags, 'flag')} around it"
    if why is Ignored.FLAGS_DIFFER:
        return f"{facts}, and a chord needs exactly {number}."
    if flags > number:
        return f"{facts}, which is too many."
    return f"{facts}, and settles nothing yet."


def unflagged(game: Game, turn: Turn) -> list[int]:
    """The cells that lost a flag in this turn, and are still without one."""
    had_flags = []
    for step in turn.steps:
        if not step.opened:  # a reveal or a chord never takes a flag off
            pairs = zip(step.cells, step.before, strict=True)
            had_flags += [cell for cell, before in pairs if before == FLAG]
    return [cell for cell in dict.fromkeys(had_flags) if game.mask_at(cell) != FLAG]


def turn_in_words(game: Game, turn: Turn, swept_all: bool) -> list[str]:
    """What may surprise a player in a line of several cells: flags taken off and cells left alone.

    `swept_all` means that the line began with a bare `s`. The list holds one paragraph, or is empty
    if there is nothing to say.
    """
    sentences = []
    lost_flags = unflagged(game, turn)
    if lost_flags:
        names = places_listed(game.grid, lost_flags, MOST_TYPED_SINGLY)
        sentences.append(f"Took the {plural(len(lost_flags), 'flag')} off {names}.")
    # The cells of a range need their causes told only if the whole line did nothing.
    if turn.passed_over and not turn.steps:
        to_explain = turn.left_alone
        most = MOST_OF_A_RANGE
    else:
        to_explain = turn.skipped
        most = MOST_TYPED_SINGLY
    cells_by_cause: dict[Ignored, list[int]] = defaultdict(list)
    for cell, why in dict.fromkeys(to_explain):  # each only once
        cells_by_cause[why].append(cell)
    for why, cells in cells_by_cause.items():
        sentences.append(f"Skipped {places_listed(game.grid, cells, most)}: {CAUSES[why]}.")
    if turn.steps and game.state() is PLAYING:
        passed = dict.fromkeys(cell for cell, _ in turn.passed_over)
        # A large range may pass over too many cells to list, so say what the line did instead.
        if swept_all or len(passed) > MOST_OF_A_RANGE:
            sentences.append(what_it_did(game, turn))
        elif passed:
            sentences.append(f"Passed over {places_listed(game.grid, passed)}.")
    return [" ".join(sentences)] if sentences else []


def what_it_did(game: Game, turn: Turn) -> str:
    """Such as "Opened 12 cells and set 3 flags." The turn must have at least one step."""
    now = Counter(game.mask_at(cell) for cell in net_change(turn.steps, game.mask))
    deeds = []
    if now[OPEN]:
        deeds.append(f"opened {counted(now[OPEN], 'cell')}")
    if now[FLAG]:
        deeds.append(f"set {counted(now[FLAG], 'flag')}")
    if now[QUESTION]:
        deeds.append(f"set {counted(now[QUESTION], 'question mark')}")
    if now[HIDDEN]:
        deeds.append(f"cleared {counted(now[HIDDEN], 'mark')}")
    if not deeds:  # its moves undid each other
        return "The board is as it was."
    return f"{listed(deeds).capitalize()}."


def took_back(grid: Grid, moves: Sequence[Move]) -> str:
    if len(moves) <= MOST_MOVES_UNDONE:
        return f"Took back {listed([as_typed(grid, move) for move in moves])}."
    first = as_typed(grid, moves[0])
    last = as_typed(grid, moves[-1])
    return f"Took back {len(moves)} moves, from {first} to {last}."


def as_typed(grid: Grid, move: Move) -> str:
    """The move as a player would type it, cut short if it is long."""
    cells = _cells_as_typed(grid, move.cells)
    if move.action is Action.CLEAR_MARK:
        return f"{cells} @"
    letter = LETTERS.get(move.action, move.action.value)
    return f"{letter} {cells}"


def _cells_as_typed(grid: Grid, cells: Sequence[int]) -> str:
    top, left = grid.cell(min(cells))
    bottom, right = grid.cell(max(cells))
    block = [grid.index(i, j) for i in range(top, bottom + 1) for j in range(left, right + 1)]
    if len(cells) > 2 and sorted(cells) == block:
        return f"{_span(top, bottom)} {_span(left, right)}"
    if len(cells) <= MOST_OF_A_MOVE:
        return " ".join(grid.name(cell) for cell in cells)
    start = " ".join(grid.name(cell) for cell in cells[:KEPT_OF_A_LONG_MOVE])
    return f"{start} ... {grid.name(cells[-1])}"


def _span(first: int, last: int) -> str:
    return f"{first + 1}-{last + 1}" if last > first else str(first + 1)
