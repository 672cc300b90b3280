"""The small pieces that every message is built from: plurals, lists, percentages and times."""

import os
import re
import shlex
from collections.abc import Iterable, Sequence

from ..grid import Grid


def plural(count: int, noun: str, several: str = "") -> str:
    """The noun, in the form that suits the count. Give `several` where an s does not make it."""
    return noun if count == 1 else several or f"{noun}s"


def counted(count: int, noun: str, several: str = "") -> str:
    """Such as "1 mine" or "2 mines"."""
    return f"{count} {plural(count, noun, several)}"


def listed(items: Sequence[str], most: int = 8, last: str = "and") -> str:
    """Such as "a, b and c", or "a, b and 5 more"."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def place(grid: Grid, cell: int) -> str:
    """A cell in a sentence, such as "(3,4)", which cannot be taken for two counts."""
    return f"({grid.name(cell, ',')})"


def places_listed(grid: Grid, cells: Iterable[int], most: int = 8, last: str = "and") -> str:
    return listed([place(grid, cell) for cell in cells], most, last)


def percent(chance: float, decimals: int = 0) -> str:
    """A chance or a share. Only a certainty is ever called 0% or 100%."""
    least = 0.01 / 10**decimals
    if 0 < chance < least:
        return f"under {least:.{decimals}%}"
    if 1 - least < chance < 1:
        return f"over {1 - least:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


# ---- Commands for a person to paste, written so that sh, cmd and PowerShell all read them alike

NEEDS_NO_QUOTES = re.compile(r"[\w./:+-]+")
# Inside double quotes, one shell or another still acts on these.
NOT_EVEN_IN_QUOTES = re.compile(r'["$`%!\\]')


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    word = word.replace(os.sep, "/")  # Windows takes either slash, and sh only this one
    if NEEDS_NO_QUOTES.fullmatch(word):
        return word
    if NOT_EVEN_IN_QUOTES.search(word) and os.name != "nt":
        return shlex.quote(word)  # no spelling suits every shell, so suit the one in use
    return f'"{word}"'


def positions(grid: Grid, cells: Iterable[int]) -> list[list[int]]:
    """Cells as JSON gives them: [row, col], counted from 1."""
    return [[*grid.position(cell)] for cell in cells]
