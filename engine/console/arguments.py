"""The arguments that commands take: cells, ranges, counts, sizes and files."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import cycle, groupby
from typing import Generic, NamedTuple, TypeVar

from engine.batch import Order, Shortcut
from engine.grid import Grid
from engine.moves import Action
from engine.terms import LEVELS, Refusal, Size, check_size
from engine.text import brief, did_you_mean, narrow, quote, whole_number
from engine.wording.phrases import listed

# ---- Reading rows and columns: single cells such as `3 4`, and ranges such as `4 6-12`

SPAN = re.compile(r"(-?\w+)|(\w+)-(\w+)", re.ASCII)
MOST_SUGGESTED = 12  # words: a longer line would have to be cut, and could not then be typed


class Typed(NamedTuple):
    """What followed a command's name."""

    name: str  # the name as it was typed, for messages
    words: list[str]  # in lower case, without the comment
    rest: str = ""  # untouched


class Block(NamedTuple):
    """The cells that a row and a column name. Either may be a range."""

    cells: list[int]
    is_range: bool


def bad_arguments(message: str) -> Refusal:
    return Refusal("bad_arguments", message)


def read_blocks(typed: Typed, grid: Grid) -> Iterator[Block]:
    """Pairs of row and column, all on the board."""
    if not typed.words or len(typed.words) % 2:
        raise _not_pairs(typed, grid)
    row_of, col_of = places_by_label(grid)
    for at in range(0, len(typed.words), 2):
        rows, cols = _ends(typed, at, grid), _ends(typed, at + 1, grid)
        if not (row_of.keys() >= set(rows) and col_of.keys() >= set(cols)):
            raise _off_board(typed, at, rows, cols, grid)
        cells = [grid.index(i, j) for i in _span(rows, row_of) for j in _span(cols, col_of)]
        yield Block(cells, len(rows) + len(cols) > 2)


@lru_cache(maxsize=1)
def places_by_label(grid: Grid) -> tuple[dict[str, int], dict[str, int]]:
    """The row that each row's label stands for, and the same for columns."""
    rows, cols = grid.labels
    return {_plain(rows[i]): i for i in grid.own_rows}, {_plain(cols[j]): j for j in grid.own_cols}


def _plain(label: str) -> str:
    return label.lower().lstrip("0") or "0"


def _ends(typed: Typed, at: int, grid: Grid) -> list[str]:
    """The label there, or the two ends of a range."""
    match = SPAN.fullmatch(typed.words[at])
    ends = [_plain(end) for end in match.groups() if end] if match else []
    lettered = not all(next(iter(labels)).isdigit() for labels in places_by_label(grid))
    if not ends or not (lettered or all(end.lstrip("-").isdigit() for end in ends)):
        raise bad_arguments(
            f"{quote(typed.words[at])} is not a row or column number. "
            f"Type {'labels' if lettered else 'digits'}, row first: {_example(typed, grid)}"
        )
    return ends


def _example(typed: Typed, grid: Grid, cells: str = "") -> str:
    """The command on these cells, or on any."""
    cells = cells or grid.example_cell()
    return f"{cells} = 2" if typed.name == "=" else f"{typed.name} {cells}"


def _span(ends: list[str], places: dict[str, int]) -> range:
    first, last = places[ends[0]], places[ends[-1]]
    step = 1 if first <= last else -1
    return range(first, last + step, step)


def _off_board(typed: Typed, at: int, rows: list[str], cols: list[str], grid: Grid) -> Refusal:
    words = typed.words.copy()
    if places_by_label(grid)[0].keys() >= set(rows):
        noun, word, labels, own = "column", words[at + 1], grid.labels.cols, grid.own_cols
    else:
        noun, word, labels, own = "row", words[at], grid.labels.rows, grid.own_rows
    span = f"{labels[own[0]]}-{labels[own[-1]]}"
    message = f"{noun} {brief(word)} is off the board: {noun}s are {span}."
    words[at : at + 2] = words[at + 1], words[at]
    if len(words) <= MOST_SUGGESTED and typed.name != "=" and _is_readable(words, grid):
        message += f" Did you mean {typed.name} {' '.join(words)}?"
    return Refusal("off_board", message)


def _is_readable(words: list[str], grid: Grid) -> bool:
    """Whether these are pairs of a row and a column on the board, and so worth suggesting."""
    ends = (set(map(_plain, word.split("-"))) for word in words)
    return all(labels.keys() >= end for end, labels in zip(ends, cycle(places_by_label(grid))))


def _not_pairs(typed: Typed, grid: Grid) -> Refusal:
    for at in range(len(typed.words)):
        _ends(typed, at, grid)
    fix = f"Try {_example(typed, grid)}"
    if len(typed.words) == 1 and len(pair := [*typed.words[0]]) == 2 and _is_readable(pair, grid):
        fix = f"Did you mean {_example(typed, grid, ' '.join(pair))}?"
    if len(typed.words) > 1:
        return bad_arguments(f"{quote(typed.words[-1])} is left over: cells come in pairs. {fix}")
    return bad_arguments(f"{typed.name} needs a row and a column. {fix}")


# ---- The kinds of argument that commands take, each with the function that reads it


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
    *sides, mines = map(whole_number, words)
    size = Size(sides[0], sides[-1], mines)
    check_size(*size)
    return size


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
        if action is Shortcut.SWEEP and not typed.words:
            typed = typed._replace(words=[f"1-{grid.rows}", f"1-{grid.cols}"])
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
