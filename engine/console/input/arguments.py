"""The kinds of argument that commands take, each with the function that reads it."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from engine.batch import Order, Shortcut
from engine.console.input.cells import Typed, bad_arguments, read_blocks
from engine.console.input.words import did_you_mean, quote, whole_number
from engine.grid import Grid
from engine.moves import Action
from engine.wording.phrases import listed

QUOTED = re.compile(r"""(?:"([^"]*)"|'([^']*)'|\u201c([^\u201d]*)\u201d)\s*(?:#.*)?""")
# A range sets its marks, since turning each on or off would spoil those that are there already.
IN_A_RANGE: dict[Action | Shortcut, Action] = {
    Action.TOGGLE_FLAG: Action.SET_FLAG,
    Action.TOGGLE_QUESTION: Action.SET_QUESTION,
    Shortcut.REVEAL_OR_SWEEP: Action.REVEAL,
}
MOST_CELLS = 4_000_000  # on one line: four times the largest board

Value = TypeVar("Value", covariant=True)


class Arguments(Generic[Value]):
    def __init__(
        self,
        usage: str,
        read: Callable[[Typed, Grid], Value],
        choices: Sequence[str] = (),  # for tab completion
        *,
        names_cells: bool = False,  # so the command may also come after the cell
        names_file: bool = False,
        action: Action | Shortcut | None = None,  # that of a move, which can share its line
    ) -> None:
        self.usage, self.read, self.choices = usage, read, choices
        self.names_cells, self.names_file, self.action = names_cells, names_file, action


class Destination(NamedTuple):
    name: str
    force: bool


def read_orders(moves: Sequence[tuple[Action | Shortcut, Typed]], grid: Grid) -> list[Order]:
    """An order for each range, and one for each run of single cells, where twice counts once."""
    orders, size = [], 0
    for action, typed in moves:
        for is_range, blocks in groupby(read_blocks(typed, grid), lambda block: block.is_range):
            cells: dict[int, None] = {}
            for block in blocks:
                cells |= dict.fromkeys(block.cells)
                if (size := size + len(block.cells)) > MOST_CELLS:
                    raise bad_arguments(f"the line names over {MOST_CELLS:,} cells. Split it up.")
            applied = IN_A_RANGE.get(action, action) if is_range else action
            orders.append(Order(applied, list(cells), is_range))
    return orders


def cells_to(action: Action | Shortcut) -> Arguments[list[Order]]:
    """The arguments of a move."""

    def read(typed: Typed, grid: Grid) -> list[Order]:
        return read_orders([(action, typed)], grid)

    return Arguments("ROW COL", read, names_cells=True, action=action)


def read_cell(typed: Typed, grid: Grid) -> int:
    cells: set[int] = set()
    for block in read_blocks(typed, grid):
        first = min(cells, default=block.cells[0])
        cells.update(block.cells)
        if len(cells) > 1:
            raise bad_arguments(f"{typed.name} takes one cell. Try {typed.name} {grid.name(first)}")
    return cells.pop()


def read_optional_cell(typed: Typed, grid: Grid) -> int | None:
    return read_cell(typed, grid) if typed.words else None


def read_nothing(typed: Typed, grid: Grid) -> None:
    if typed.words:
        raise bad_arguments(f"{typed.name} takes nothing after it. Type just {typed.name}")


def read_count(typed: Typed, grid: Grid) -> int | None:
    if not typed.words:
        return None
    try:
        if count := whole_number(" ".join(typed.words)):
            return count
    except ValueError:
        pass
    given = quote(" ".join(typed.words))
    raise bad_arguments(f"{given} is not a count of 1 or more. Try {typed.name} 2")


def read_file(typed: Typed, grid: Grid) -> str:
    """The rest of the line, or the part of it that is in quotes."""
    quoted = QUOTED.fullmatch(typed.rest.strip())
    name = "".join(quoted.groups("")) if quoted else typed.rest.strip()
    if not name:
        raise bad_arguments(f"{typed.name} needs a file's name. See help {typed.name}")
    return name


def read_destination(typed: Typed, grid: Grid) -> Destination:
    rest, forced = re.subn(r"^\s*--force(\s|$)|\s--force\s*$", "", typed.rest)
    return Destination(read_file(typed._replace(rest=rest), grid), bool(forced))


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


NOTHING = Arguments("", read_nothing)
CELL = Arguments("ROW COL", read_cell, names_cells=True)
OPTIONAL_CELL = Arguments("[ROW COL]", read_optional_cell, names_cells=True)
COUNT = Arguments("[N]", read_count)
FILE = Arguments("FILE", read_file, names_file=True)
DESTINATION = Arguments("FILE", read_destination, names_file=True)
