"""RAWVF, a replay as text: `Key: value` lines, `Board:` and its rows, then the events."""

import re
from itertools import takewhile

from engine.formats.reading import (
    NUMBER,
    FormatError,
    Found,
    Line,
    check_count,
    check_glyphs,
    check_rows,
    check_sides,
    filled,
    joined,
    marked,
    quote,
)
from engine.terms import Board

SETTING = re.compile(r"(\w{1,20}) *:(.*)")


def is_rawvf(lines: list[Line]) -> bool:
    keys = {_key(line) for line in filled(lines)}
    return "rawvf_version" in keys or len(keys & {"width", "height", "board", "events"}) >= 3


def read_rawvf(lines: list[Line]) -> Found:
    lines = list(takewhile(lambda line: _key(line) != "events", filled(lines)))
    width, height, mines = (_number(lines, key) for key in ("Width", "Height", "Mines"))
    rows, cols = int(height.text), int(width.text)
    check_sides(width, 1, cols)
    check_sides(height, rows, 1)
    below = lines[lines.index(_setting(lines, "Board")) + 1 :]
    # The events may follow with no line of their own, but each has a space in it.
    grid = list(takewhile(lambda line: not _key(line) and " " not in line.text, below))
    check_rows(height, grid, rows, cols)
    for row in grid:
        check_glyphs(row, "*0.", "* is a mine and 0 is safe")
    layout = marked(joined(grid), "*")
    check_count(mines, int(mines.text), layout)
    return Found(Board(rows, cols, layout), "RAWVF replay")


def _key(line: Line) -> str:
    match = SETTING.match(line.text)
    return match[1].lower() if match else ""


def _setting(lines: list[Line], key: str) -> Line:
    settings = [line for line in lines if _key(line) == key.lower()]
    if not settings:
        raise FormatError(f"this RAWVF replay has no '{key}:' line")
    if len(settings) > 1:
        raise settings[1].fault(f"'{key}:' was already given on line {settings[0].number}")
    return settings[0]


def _number(lines: list[Line], key: str) -> Line:
    line = _setting(lines, key)
    value = line.text.partition(":")[2].strip()
    if not re.fullmatch(NUMBER, value):
        raise line.fault(f"{key} must be a whole number, not {quote(value)}")
    return Line(line.number, value)
