"""The kinds of argument that commands take, each with the function that reads it."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.console.input.words import (
    brief,
    did_you_mean,
    is_number,
    parse_size,
    quote,
    whole_number,
)
from engine.console.reply import Refusal
from engine.grid import Grid
from engine.terms import LEVELS, Size
from engine.wording.phrases import listed

SEPARATORS = str.maketrans(",()", "   ")
QUOTED = re.compile(r"""(?:"([^"]*)"|'([^']*)'|\u201c([^\u201d]*)\u201d)\s*(?:#.*)?""")


class Typed(NamedTuple):
    """What followed a command's name."""

    name: str  # the name as it was typed, for messages
    words: list[str]  # in lower case, without the comment
    rest: str  # untouched


class Arguments(NamedTuple):
    usage: str
    read: Callable[[Typed, Grid], Any]
    choices: Sequence[str] = ()  # for tab completion

    @property
    def names_file(self) -> bool:
        return self.read in (read_file, read_destination)

    @property
    def names_cells(self) -> bool:
        return self.read in (read_cell, read_cells, read_optional_cell, read_traced_cell)


class Destination(NamedTuple):
    name: str
    force: bool


def split_words(text: str) -> list[str]:
    return text.partition("#")[0].lower().translate(SEPARATORS).split()


def bad_arguments(message: str) -> Refusal:
    return Refusal("bad_arguments", message)


def example_cell(grid: Grid) -> str:
    return f"{min(3, grid.rows)} {min(4, grid.cols)}"


def read_cells(typed: Typed, grid: Grid) -> list[int]:
    """Pairs of row and column, all on the board. A cell named twice counts once."""
    words = typed.words
    if not words or len(words) % 2:
        raise _not_pairs(typed, grid)
    cells = [_read_cell(typed, at, grid) for at in range(0, len(words), 2)]
    return list(dict.fromkeys(cells))


def _read_cell(typed: Typed, at: int, grid: Grid) -> int:
    row, col = _coordinate(typed, at, grid), _coordinate(typed, at + 1, grid)
    if 1 <= row <= grid.rows and 1 <= col <= grid.cols:
        return (row - 1) * grid.cols + col - 1
    words = typed.words.copy()
    wrong_row = not 1 <= row <= grid.rows
    axis, word, last = (
        ("row", words[at], grid.rows) if wrong_row else ("column", words[at + 1], grid.cols)
    )
    message = f"{axis} {brief(word)} is off the board: {axis}s are 1-{last}."
    if 1 <= col <= grid.rows and 1 <= row <= grid.cols:
        words[at : at + 2] = str(col), str(row)
        message += f" Did you mean {typed.name} {brief(' '.join(words), 40)}?"
    raise Refusal("off_board", message)


def _coordinate(typed: Typed, at: int, grid: Grid) -> int:
    """The number there, or 0 for any that is negative or too long to be on a board."""
    word = typed.words[at]
    if not is_number(word.removeprefix("-")):
        raise bad_arguments(
            f"{quote(word)} is not a row or column number. "
            f"Type digits, row first: {typed.name} {example_cell(grid)}"
        )
    digits = word.lstrip("0")
    return int(digits) if len(digits) <= 4 and digits.isdigit() else 0


def _not_pairs(typed: Typed, grid: Grid) -> Refusal:
    for at in range(len(typed.words)):
        _coordinate(typed, at, grid)
    fix = f"Try {typed.name} {example_cell(grid)}"
    if len(typed.words) == 1 and re.fullmatch("[1-9][1-9]", typed.words[0]):
        fix = f"Did you mean {typed.name} {' '.join(typed.words[0])}?"
    if len(typed.words) > 1:
        return bad_arguments(f"{quote(typed.words[-1])} is left over: cells come in pairs. {fix}")
    return bad_arguments(f"{typed.name} needs a row and a column. {fix}")


def read_cell(typed: Typed, grid: Grid) -> int:
    first, *others = read_cells(typed, grid)
    if others:
        raise bad_arguments(f"{typed.name} takes one cell. Try {typed.name} {grid.name(first)}")
    return first


def read_optional_cell(typed: Typed, grid: Grid) -> int | None:
    return read_cell(typed, grid) if typed.words else None


def read_traced_cell(typed: Typed, grid: Grid) -> tuple[int, bool]:
    depth = typed.words[-1:] == ["depth"]
    return read_cell(typed._replace(words=typed.words[:-1]) if depth else typed, grid), depth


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


def read_count_or_all(typed: Typed, grid: Grid) -> int | str | None:
    return "all" if typed.words == ["all"] else read_count(typed, grid)


def read_size(typed: Typed, grid: Grid) -> Size | None:
    try:
        return parse_size(typed.words) if typed.words else None
    except ValueError as error:
        raise Refusal("bad_size", str(error)) from None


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


def one_of(*choices: str, optional: bool = False) -> Arguments:
    def read(typed: Typed, grid: Grid) -> str | None:
        word = " ".join(typed.words)
        if word in choices or (optional and not word):
            return word or None
        options = listed(choices).replace(" and ", " or ")
        raise bad_arguments(f"{typed.name} takes {options}.{did_you_mean(word, choices)}")

    usage = "|".join(choices)
    return Arguments(f"[{usage}]" if optional else usage, read, choices)


NOTHING = Arguments("", read_nothing)
CELL = Arguments("ROW COL", read_cell)
CELLS = Arguments("ROW COL", read_cells)
OPTIONAL_CELL = Arguments("[ROW COL]", read_optional_cell)
TRACED_CELL = Arguments("ROW COL [depth]", read_traced_cell)
COUNT = Arguments("[N]", read_count)
COUNT_OR_ALL = Arguments("[N|all]", read_count_or_all, ["all"])
SIZE = Arguments("[SIZE]", read_size, list(LEVELS))
FILE = Arguments("FILE", read_file)
DESTINATION = Arguments("FILE", read_destination)
ROWS = Arguments("ROW...", lambda typed, grid: typed.words)
TOPIC = Arguments("[COMMAND]", lambda typed, grid: " ".join(typed.words[:1]))
