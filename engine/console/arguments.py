"""The kinds of argument that commands take: moves, a cell, a count, a size or a file."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from ..checks import check_size
from ..grid import Grid
from ..moves import Action, Order, Shortcut
from ..terms import LEVELS, Refusal, Size
from ..wording.phrases import listed
from ..wording.text import did_you_mean, narrow, quote, whole_number
from .cells import Block, Typed, bad_arguments, read_blocks

Value = TypeVar("Value", covariant=True)


class Arguments(Generic[Value]):
    """What a command takes, and how to read it. `read` raises a Refusal for bad words."""

    def __init__(
        self,
        usage: str,
        read: Callable[[Typed, Grid], Value],
        choices: Sequence[str] = (),
        names_cells: bool = False,
        names_file: bool = False,
        action: Action | Shortcut | None = None,
    ) -> None:
        self.usage = usage  # for `help`, such as "ROW COL"
        self.read = read
        self.choices = choices  # for tab completion
        self.names_cells = names_cells  # so the command may also come after the cell
        self.names_file = names_file  # so Tab completes the names of files
        self.action = action  # what a move does to its cells. None for any other command


# ---- Moves

# In a range, `f` and `?` only set their marks. Turning each on or off would spoil those that are
# there already. Bare cells in a range are only revealed, and never swept.
IN_A_RANGE: dict[Action | Shortcut, Action] = {
    Action.TOGGLE_FLAG: Action.SET_FLAG,
    Action.TOGGLE_QUESTION: Action.SET_QUESTION,
    Shortcut.REVEAL_OR_SWEEP: Action.REVEAL,
}


def cells_to(action: Action | Shortcut) -> Arguments[list[Order]]:
    """The arguments of a move."""

    def read(typed: Typed, grid: Grid) -> list[Order]:
        return read_orders([(action, typed)], grid)

    return Arguments("ROW COL", read, names_cells=True, action=action)


MOST_CELLS = 20_000  # A line may name this many cells, or twice the board's if that is more.


def read_orders(moves: Sequence[tuple[Action | Shortcut, Typed]], grid: Grid) -> list[Order]:
    """The orders for all the moves on a line. An order is one action and the cells to do it to.

    `f 1 1 1 2 3 4-6` gives two orders: one for the two single cells, and one for the range.
    """
    orders = []
    cells_named = 0
    for action, typed in moves:
        if action is Shortcut.SWEEP and not typed.words:  # `s` alone names the whole board
            orders.append(Order(Shortcut.SWEEP_ALL, cells=(), is_range=True))
            cells_named += grid.size
            _check_cells_named(cells_named, grid)
            continue
        blocks = []
        for block in read_blocks(typed, grid):
            # The count is checked as it grows, since a short line can name millions of cells.
            cells_named += len(block.cells)
            _check_cells_named(cells_named, grid)
            blocks.append(block)
        for block in _joined(blocks):
            applied = IN_A_RANGE.get(action, action) if block.is_range else action
            each_once = list(dict.fromkeys(block.cells))
            orders.append(Order(applied, each_once, block.is_range))
    return orders


def _joined(blocks: Sequence[Block]) -> list[Block]:
    """Single cells that follow each other become one block, and so do ranges."""
    joined: list[Block] = []
    for block in blocks:
        if joined and joined[-1].is_range == block.is_range:
            joined[-1].cells.extend(block.cells)
        else:
            joined.append(block)
    return joined


def _check_cells_named(count: int, grid: Grid) -> None:
    most = max(MOST_CELLS, 2 * grid.size)
    if count > most:
        raise bad_arguments(f"the line names over {most:,} cells. Split it up.")


# ---- Cells, counts and words


def read_cell(typed: Typed, grid: Grid) -> int:
    """The one cell that the words name. It does no harm if they name it twice."""
    named: list[int] = []
    for block in read_blocks(typed, grid):
        named += block.cells
        if any(cell != named[0] for cell in block.cells):
            example = f"{typed.name} {grid.name(named[0])}"
            raise bad_arguments(f"{typed.name} takes one cell. Try {example}")
    return named[0]


def read_optional_cell(typed: Typed, grid: Grid) -> int | None:
    return read_cell(typed, grid) if typed.words else None


def read_nothing(typed: Typed, grid: Grid) -> None:
    if typed.words:
        raise bad_arguments(f"{typed.name} takes nothing after it. Type just {typed.name}")


def read_count(typed: Typed, grid: Grid) -> int | None:
    if not typed.words:
        return None
    given = " ".join(typed.words)
    with suppress(ValueError):
        count = whole_number(given)
        if count > 0:
            return count
    raise bad_arguments(f"{quote(given)} is not a count of 1 or more. Try {typed.name} 2")


def one_of(*choices: str, optional: bool = False) -> Arguments[str]:
    """One of these words; the empty string if it is optional and left out."""

    def read(typed: Typed, grid: Grid) -> str:
        word = " ".join(typed.words)
        if word in choices or (optional and not word):
            return word
        options = listed(choices, last="or")
        raise bad_arguments(f"{typed.name} takes {options}.{did_you_mean(word, choices)}")

    usage = "|".join(choices)
    return Arguments(f"[{usage}]" if optional else usage, read, choices)


def parse_size(words: Sequence[str]) -> Size:
    """A level's name, `N MINES` or `ROWS COLS MINES`; easy if there are no words."""
    words = [narrow(word).lower() for word in words] or ["easy"]
    if len(words) == 1 and words[0] in LEVELS:
        return LEVELS[words[0]]
    if len(words) not in (2, 3) or words[0] in LEVELS:
        raise ValueError(
            f"{quote(' '.join(words))} is not a size: give a level (easy, medium, hard), "
            f"N MINES or ROWS COLS MINES.{did_you_mean(words[0], LEVELS)}"
        )
    numbers = [whole_number(word) for word in words]
    if len(numbers) == 2:  # a square
        numbers.insert(0, numbers[0])
    rows, cols, mines = numbers
    check_size(rows, cols, mines)
    return Size(rows, cols, mines)


def read_size(words: Sequence[str]) -> Size | None:
    """The same, at the prompt. None if there are no words."""
    try:
        return parse_size(words) if words else None
    except ValueError as error:
        raise Refusal("bad_size", str(error)) from None


# ---- Files

QUOTED = r"""("[^"]*"|'[^']*'|\u201c[^\u201d]*\u201d)"""  # in any of three kinds of quotes
BEFORE_A_COMMENT = re.compile(
    rf"""
    \s* (--force \s+)? {QUOTED} (\s+ --force)?   # a name in quotes, perhaps with the option
    (?= \s* \# )                                 # the comment must come next
    """,
    re.VERBOSE,
)
FORCE = re.compile(r"^\s*--force(\s|$)|\s--force\s*$")  # before the name, or after it


class Destination(NamedTuple):
    name: str
    force: bool


def without_comment(text: str) -> str:
    """A # may be part of a file's name, so it starts a comment only after a name in quotes."""
    match = BEFORE_A_COMMENT.match(text)
    return match[0] if match else text


def file_name(command: str, text: str) -> str:
    """All of this text, or the part of it that is in quotes."""
    name = without_comment(text).strip()
    if re.fullmatch(QUOTED, name):
        name = name[1:-1]
    if not name:
        raise bad_arguments(f"{command} needs a file's name. See help {command}")
    return name


def read_destination(typed: Typed, grid: Grid) -> Destination:
    text = without_comment(typed.rest)
    without_option = FORCE.sub("", text)
    return Destination(file_name(typed.name, without_option), force=without_option != text)


NOTHING = Arguments("", read_nothing)
CELL = Arguments("ROW COL", read_cell, names_cells=True)
OPTIONAL_CELL = Arguments("[ROW COL]", read_optional_cell, names_cells=True)
COUNT = Arguments("[N]", read_count)
DESTINATION = Arguments("FILE", read_destination, names_file=True)
