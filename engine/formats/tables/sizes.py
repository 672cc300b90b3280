"""The lines above a grid that give its size."""

import re
from typing import NamedTuple

from engine.formats.checks import NUMBER
from engine.formats.tables.decoration import PADDING, is_blank
from engine.formats.text import Line

BETWEEN = r'[ \t,;"x\xd7]{1,9}'
SIZE = re.compile(rf"({NUMBER}){BETWEEN}({NUMBER})(?:(?:{BETWEEN}|/)({NUMBER}))?")
WORLD_START = re.compile(" *[1-9][0-9]{0,3} +[1-9][0-9]{0,3} *")
END = [0, 0]  # the size with which programming exercises end their input


class Size(NamedTuple):
    line: Line
    rows: int
    cols: int
    mines: int | None = None
    start: Line | None = None  # a world file's second line, `X Y`


def size_in(line: Line) -> list[int]:
    """The numbers of a line `ROWS COLS` or `ROWS COLS MINES`; none for any other line."""
    match = SIZE.fullmatch(line.text.strip(PADDING))
    numbers = [int(number) for number in match.groups() if number] if match else []
    return numbers if numbers == END or all(numbers[:2]) else []


def size_at(lines: list[Line], at: int) -> tuple[Size | None, int]:
    """The size that this line begins, if it might, and the index of the line after it."""
    first, second, third = [*lines[at : at + 3], Line(0, ""), Line(0, "")][:3]
    numbers = size_in(first)
    if numbers and numbers != END:
        size = Size(first, numbers[0], numbers[1], numbers[2] if numbers[2:] else None)
        is_start = WORLD_START.fullmatch(second.text) and re.fullmatch("[01 ]+", third.text)
        if is_start and (size.cols != 2 or size_in(second) != [1, 1]):
            return size._replace(start=second), at + 2
        return size, at + 1
    sides = [line.text.strip(PADDING) for line in (first, second)]
    if all(re.fullmatch("[1-9][0-9]{0,3}", side) for side in sides) and sides != ["1", "1"]:
        return Size(first, int(sides[0]), int(sides[1])), at + 2
    return None, at


def ends_rows(rows: list[Line], line: Line) -> bool:
    """Whether this line is a size that cannot be one more of these rows."""
    if not (rows and size_in(line)) or any(re.search("[0-9]", rows[at].text) for at in (-1, 0)):
        return False
    last = rows[-1].text
    if is_blank(rows[-1]):
        return "0" in line.text or "." in rows[0].text
    widths = {(len(text), sum(sign not in PADDING for sign in text)) for text in (last, line.text)}
    return len(widths) > 1 or (size_in(line) == END and "." in last)
