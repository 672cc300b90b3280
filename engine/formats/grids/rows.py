"""Stage 5: which lines are rows. Rows are evenly spaced, and what lies between them has no ink.

    | 1 | # |       Here every second line may be a row, with tall cells.
    |   |   |       Or every line may be one, and this is a row of blank cells.
    | 2 | # |

A row of blanks has no ink either, and copying drops such lines from the ends of a text. So a block
also learns how many blank rows may lie above it and below it.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from math import gcd

from ...grid import BOTTOM, TOP
from ...terms import MAX_SIDE
from ..lines import Line
from .drafts import ANY_MARGIN, RULE, SEPARATORS, TextBlock, exactly, has_ink, inked_indices

TALLEST_ROW = 4  # lines, with the rule or the gap under it


def pick_rows(block: TextBlock) -> Iterator[TextBlock]:
    """The block with every line as a row, then with every second line, and so on.

    Last comes the block with all of its inked lines as rows, however they are spaced.
    """
    lines = block.lines
    inked = inked_indices(lines)
    if not inked:  # every cell may be blank
        inked = [index for index, line in enumerate(lines) if line.text not in ("", RULE)]
    if not 0 < len(inked) <= MAX_SIDE:
        return
    first, last = inked[0], inked[-1]
    # The largest step that lands on all the ink: 2 for the lines 1, 3 and 7, and 0 for one line.
    spacing = gcd(*(index - first for index in inked))

    doubts = block.doubts
    for step in range(1, TALLEST_ROW + 1):
        rows = lines[first : last + 1 : step]
        if spacing % step != 0 or any(row.text == RULE for row in rows):
            continue
        # The lines at which more rows could stand, counted outwards from the outermost rows.
        lines_above = lines[first::-step][1:]
        lines_below = lines[last::step][1:]
        picked = _with_margins(block._replace(doubts=doubts), rows, lines_above, lines_below)
        yield picked
        if block.height > len(picked.lines) and "|" not in rows[0].text:
            # The size shows that rows are missing, though no empty line is left of them.
            yield picked.doubted()._replace(above=ANY_MARGIN, below=ANY_MARGIN)

        # If this step suits the lines, any later choice is far-fetched, since it would skip lines
        # that look just like rows. A lone row is judged by its neighbours.
        judged = rows if len(rows) > 1 else lines_above[:1] + lines_below[:1]
        look_like_rows = all(has_ink(line) or _is_blank_row(line, rows[0]) for line in judged)
        if look_like_rows or len(rows) == block.height:
            doubts += 1

    gaps = [lower - upper for upper, lower in pairwise(inked)]
    if len(set(gaps)) > 1 or spacing > TALLEST_ROW:
        # Uneven or wide gaps may group the rows of one board, or divide two boards.
        widest = gaps.index(max(gaps))
        between = lines[first : last + 1]
        rows = [line for line in between if has_ink(line) or _is_blank_row(line, lines[first])]
        yield block._replace(lines=rows, doubts=doubts, after_gap=lines[inked[widest + 1]])


def _is_blank_row(line: Line, model: Line) -> bool:
    """A line without ink shows a row if it has a separator of the rows, or their very length."""
    if line.text == RULE:
        return False
    separators = [mark for mark in SEPARATORS if mark in model.text]
    if separators:
        return separators[0] in line.text
    return len(line.text) == len(model.text)


def _with_margins(
    block: TextBlock, rows: list[Line], lines_above: list[Line], lines_below: list[Line]
) -> TextBlock:
    """The block with these rows, and with the blank rows that may lie above and below them.

    More rows could stand at `lines_above` and `lines_below`, which run from the rows outwards.
    """
    seen_above = list(takewhile(lambda line: _is_blank_row(line, rows[0]), lines_above))
    seen_below = list(takewhile(lambda line: _is_blank_row(line, rows[0]), lines_below))
    # In two cases the blank rows that can be seen are no mere margin, but rows like the others.
    # Bars are drawn round cells and nothing else. And a blank row with too many separators, or too
    # few, must be kept so that it is refused.
    has_bars = "|" in rows[0].text
    separators = _count_separators(rows[0])
    has_ragged_row = any(_count_separators(line) != separators for line in seen_above + seen_below)
    if has_bars or has_ragged_row:
        return block._replace(lines=seen_above[::-1] + rows + seen_below)

    block = block._replace(lines=rows)
    block = block._replace(
        above=_margin(block, TOP, lines_above, len(seen_above)),
        below=_margin(block, BOTTOM, lines_below, len(seen_below)),
    )
    if block.has_title and _is_sheet(rows):  # its empty rows may be a gap under the title
        block = block._replace(above=range(len(seen_above) + 1))
    return block


def _count_separators(line: Line) -> int:
    return sum(line.text.count(mark) for mark in SEPARATORS)


def _margin(block: TextBlock, edge: int, beyond: list[Line], seen: int) -> range:
    """How many blank rows may lie at this edge.

    `beyond` holds the lines outside the edge, of which the first `seen` look like blank rows.
    """
    if _is_sheet(block.lines):
        return exactly(seen)
    # An exact text shows all of its blank rows, at the length of the other rows. The line after
    # them is measured too: if it is spaces of another length, the text may not be exact after all.
    lines_of_spaces = [line for line in beyond[: seen + 1] if line.text.isspace()]
    lengths = {len(line.text) for line in block.lines + lines_of_spaces}
    if block.is_exact and len(lengths) == 1:
        return exactly(seen)

    # Inside a text, a blank row that has lost its spaces is still there as an empty line.
    before_a_rule = list(takewhile(lambda line: line.text != RULE, beyond))
    is_bounded = block.bounded & edge or len(before_a_rule) < len(beyond)
    if seen or is_bounded:
        return range(seen, len(before_a_rule) + 1)
    return ANY_MARGIN


def _is_sheet(rows: list[Line]) -> bool:
    """Whether a blank row would still show its separators. Tabs are lost as spaces are."""
    if "," in rows[0].text or ";" in rows[0].text:
        return True
    return "\t" in rows[0].text and any(row.text.endswith("\t") for row in rows)
