"""The small pieces that every message is built from: plurals, lists, percentages and times."""

import os
import re
import shlex
from collections.abc import Iterable, Sequence

from ..grid import Grid


def plural(count: int, noun: str, several: str = "") -> str:
    """The noun, in the form that suits the count. Give `several` where an s does not make it."""
    if count == 1:
        return noun
    if several:
        return several
    return f"{noun}s"


def counted(count: int, noun: str, several: str = "") -> str:
    """Such as "1 mine" or "2 mines"."""
    return f"{count} {plural(count, noun, several)}"


def listed(items: Sequence[str], most: int = 8, last: str = "and") -> str:
    """Such as "a, b and c", or "a, b and 5 more"."""
    if len(items) > most:
        named = items[: most - 1]
        others = len(items) - len(named)
        items = [*named, f"{others} more"]
    if len(items) <= 1:
        return "".join(items)
    all_but_last = ", ".join(items[:-1])
    return f"{all_but_last} {last} {items[-1]}"


def place(grid: Grid, cell: int) -> str:
    """A cell in a sentence, such as "(3,4)", which cannot be taken for two counts."""
    row_and_column = grid.name(cell, between=",")
    return f"({row_and_column})"


def places_listed(grid: Grid, cells: Iterable[int], most: int = 8, last: str = "and") -> str:
    """Such as "(1,2) and (3,4)"."""
    return listed([place(grid, cell) for cell in cells], most, last)


def positions(grid: Grid, cells: Iterable[int]) -> list[list[int]]:
    """Cells as JSON gives them: [row, col], counted from 1."""
    return [list(grid.position(cell)) for cell in cells]


def percent(chance: float, decimals: int = 0) -> str:
    """A chance or a share. Only a certainty is ever called 0% or 100%."""
    as_percent = f".{decimals}%"
    # The least and the most that can be shown are 1% and 99%, or 0.1% and 99.9% with one decimal.
    least = 0.01 / 10**decimals
    most = 1 - least
    if 0 < chance < least:
        return "under " + format(least, as_percent)
    if most < chance < 1:
        return "over " + format(most, as_percent)
    return format(chance, as_percent)


def minutes(seconds: float) -> str:
    """A time as a clock shows it, such as "2:05"."""
    whole_minutes, seconds_over = divmod(int(seconds), 60)
    return f"{whole_minutes}:{seconds_over:02}"


# ---- Commands for a person to paste, written so that sh, cmd and PowerShell all read them alike

# No shell acts on letters, digits or these few signs, as in ./boards/week-1.txt.
NEEDS_NO_QUOTES = re.compile(r"[\w./:+-]+")
# Inside double quotes, one shell or another still acts on these.
NOT_EVEN_IN_QUOTES = re.compile(r'["$`%!\\]')


def command_line(words: Iterable[str]) -> str:
    """The words as one line, with quotes round those that need them."""
    return " ".join(_quoted(word) for word in words)


def _quoted(word: str) -> str:
    word = word.replace(os.sep, "/")  # Windows takes either slash, and sh only this one
    if NEEDS_NO_QUOTES.fullmatch(word):
        return word
    if NOT_EVEN_IN_QUOTES.search(word) and os.name != "nt":
        return shlex.quote(word)  # no spelling suits every shell, so suit the one in use
    return f'"{word}"'
