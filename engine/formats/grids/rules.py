"""The last step of stage 3: which lines are rules, drawn between the rows or round them.

    --1---          This is surely a row, so a dash is a sign in this grid.
    ------          This has that sign, and the length of a row. It is a row too.
    ----------      This has that sign, but another length. It may be a row or a rule.
    +------+        No row has a + in it, so this is a rule.

Lines that are written alike are all rules, or all rows. A rule stays in its block, as RULE.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from ..lines import Line
from .drafts import RULE, TextBlock, has_ink

DRAWN = re.compile(
    rf"""
      [{RULE}|+:\s]* (?P<mark> [-_=~{RULE}] ) (?: (?P=mark) | [{RULE}|+:\s] )*      # +---+---+
    | [|\s]* \+{{3,}} [|\s]*                                                        # ++++
    | \#{{3,}} | \*{{3,}} | \* ( [ ] \* ){{2,}}                                      # * * * *
    """,
    re.VERBOSE,
)
MARKS = "-_*#~+=:"  # all that can be in a rule, or else be a sign
COMMON_SIGNS = "-_*#~"  # these can be signs even if no other line has them
TOUCHING = re.compile(r"[^\s|,;]{2}")  # two marks with nothing between them
ONLY_NUMBERS = re.compile(r" *([0-8]+|[0-8]( [0-8])+) *")  # such as "121" or "1 2 1"
MARKDOWN_RULE = re.compile(r" *\|?( *:?-+:? *\|)+( *:?-+:?)? *")  # such as |---|:-:|
MOST_IN_DOUBT = 4  # different lines. No frame is drawn in more ways

Shape = tuple[int, int]  # a line's number of bars, and its length, or 0 if its marks stand apart


def is_drawn(line: Line) -> bool:
    """Whether the line looks like a rule."""
    return DRAWN.fullmatch(line.text.strip(" ,;\t")) is not None


def mark_rules(block: TextBlock) -> Iterator[TextBlock]:
    """The block with its sure rules marked, once for each choice among the doubtful ones."""
    drawn = {line.text for line in block.lines if is_drawn(line)}
    sure_rows = [line.text for line in block.lines if has_ink(line) and line.text not in drawn]
    row_shapes = _shapes_by_sign(sure_rows)
    used_in_rows = {mark for mark in MARKS if row_shapes[mark]}

    # A drawn line is surely a rule, or is in doubt, or else is left to be a row.
    rules = set()
    in_doubt = set()
    for text in drawn:
        marks = [mark for mark in MARKS if mark in text]
        could_be_signs = all(mark in used_in_rows or mark in COMMON_SIGNS for mark in marks)
        if RULE in text or not could_be_signs:
            rules.add(text.strip())
        elif sure_rows:
            is_shaped_like_a_row = all(row_shapes[mark] & _shapes([text]) for mark in marks)
            if not is_shaped_like_a_row:
                in_doubt.add(text.strip())
    if len(in_doubt) > MOST_IN_DOUBT:
        in_doubt = set()  # they are all rows

    for count in range(len(in_doubt) + 1):
        for chosen in combinations(sorted(in_doubt), count):
            yield from _with_rules(block, rules.union(chosen))


def _shapes_by_sign(rows: list[str]) -> dict[str, set[Shape]]:
    """For each of the MARKS, the shapes of the rows that use it as a sign."""
    shapes = {mark: _shapes([row for row in rows if mark in row]) for mark in MARKS}
    # A row of mines among blanks can look spaced, as "* *" does, and a spaced row's shape has no
    # length. So its length is added, which lets "***" be a row of the same grid.
    shapes["*"] |= {(row.count("|"), len(row)) for row in rows if "*" in row}
    if all(ONLY_NUMBERS.fullmatch(row) for row in rows):
        # The hidden cells must be somewhere, so a line of any common sign may have these shapes.
        shapes_of_numbers = _shapes(rows)
        for sign in COMMON_SIGNS:
            shapes[sign] = shapes_of_numbers
    return shapes


def _shapes(texts: list[str]) -> set[Shape]:
    """The shapes of these lines: "|--1|" has (2, 5), and "- - 1" has (0, 0)."""
    shapes = set()
    for text in texts:
        bars = text.count("|")
        if TOUCHING.search(text):
            shapes.add((bars, len(text)))
            shapes.add((bars, len(text.strip())))
        else:
            shapes.add((bars, 0))
    return shapes


def _with_rules(block: TextBlock, rules: set[str]) -> Iterator[TextBlock]:
    lines = []
    for line in block.lines:
        is_rule = line.text.strip() in rules
        lines.append(Line(line.number, RULE) if is_rule else line)
    yield block._replace(lines=lines)

    # Markdown has a rule under a table's first line, even where the rows look just like it.
    filled = [index for index, line in enumerate(block.lines) if line.text.strip()]
    if len(filled) > 2 and lines[filled[0]].text != RULE:
        second = filled[1]
        if MARKDOWN_RULE.fullmatch(block.lines[second].text):
            yield block._replace(lines=lines[:second] + lines[second + 1 :])
