"""Stage 3: which lines are the grid. The words above and below it have been taken away already.

    3 4         the size, or a row?
    ----        a rule, or a row of hidden cells?
    .100
    .211
    ....
    2           a mine counter, or a row that has lost its blanks?

Each answer to each of these questions gives a block. rules.py answers the second.
"""

import re
from collections.abc import Iterator

from ...grid import BOTTOM, TOP, rows_of
from ...terms import MAX_SIDE
from ..lines import NUMBER, Line
from .drafts import NO_INK, SizeLine, TextBlock, has_kept_blanks, inked_indices
from .labels import FEWEST_ALONE, headers_in
from .rules import mark_rules

MOST_LINES = 4 * MAX_SIDE  # with room for tall cells and rules
LONGEST_LINE = 16 * MAX_SIDE  # with room for quotes and spaces round each cell


def find_blocks(whole: TextBlock) -> list[TextBlock]:
    """`whole` holds all the lines, and any size that the user gave."""
    longest = max(len(line.text) for line in whole.lines)
    if len(whole.lines) > MOST_LINES or longest > LONGEST_LINE:
        return []
    # Each step replaces every block with all the blocks that it could be.
    blocks = list(_unfolded(whole))
    for edge in (TOP, BOTTOM):
        blocks = [new for block in blocks for new in _without_counters(block, edge)]
    blocks = [new for block in blocks for new in _without_size(block)]
    # A text that looks exact may have lost blanks after all. A size can show that it has.
    sized = [block for block in blocks if block.height and block.is_exact]
    blocks += [block.doubted()._replace(is_exact=False) for block in sized]
    return [new for block in blocks for new in mark_rules(block)]


# ---- A paste that became one line, as it does in JupyterLab

SIZE_IN_FRONT = re.compile(r" *(?P<size>[0-9]+x[0-9]+(/[0-9]+)?) (?P<cells>.+)")  # 3x4 . 1 0 0
LOST_LINE_ENDS = [
    r"(?<=[|+]) (?=[|+])",  # |.100| |.211|
    r" {2,}",  # . 1 0 0  . 2 1 1
    r" +",  # .100 .211
]


def _unfolded(block: TextBlock) -> Iterator[TextBlock]:
    """The block itself and, if it is only one line, each way to break that line into rows."""
    yield block
    inked = inked_indices(block.lines)
    if len(inked) != 1:
        return
    line = block.lines[inked[0]]

    def with_rows(texts: list[str]) -> TextBlock:
        rows = [Line(line.number, text) for text in texts]
        # No line has the number 0, so none of these rows is suspected of a lost indent.
        return block._replace(lines=rows, top_line=0)

    sized = SIZE_IN_FRONT.fullmatch(line.text)
    size = size_in(Line(line.number, sized["size"])) if sized else None
    if sized and size:
        yield with_rows([sized["size"], *rows_of(sized["cells"].replace(" ", ""), size.cols)])
        return
    if block.width:
        yield with_rows(rows_of(line.text.replace(" ", ""), block.width))
    for line_end in LOST_LINE_ENDS:
        texts = re.split(line_end, line.text.strip())
        if _are_alike_rows(texts):
            yield with_rows(texts)


def _are_alike_rows(texts: list[str]) -> bool:
    """Whether there are several of one width, leaving aside a box's rules such as +---+."""
    rows = [text for text in texts if not text.startswith("+")]
    if not rows:
        rows = texts
    # A row with commas is measured by those, since its cells may differ in length.
    widths = {row.count(",") or len(row) for row in rows}
    return len(rows) > 1 and len(widths) == 1 and len(rows[0]) > 2


# ---- Counters, such as "10" or "010 :) 000"

COUNTER = re.compile(
    r"""
    (?: [a-z] [ ] )?                                    # a move, as in "r 3 4"
    (?: [\s,:$💣⏱⏰🙂😀😎]{0,20} [0-9]{1,3} (?![0-9]) ){1,3}    # a few short numbers
    [\s,:$💣⏱⏰🙂😀😎]{0,20}
    """,
    re.VERBOSE,
)


def could_be_counter(line: Line) -> bool:
    text = line.text.strip(" |").rstrip(NO_INK)
    is_row_of_a_sheet = text.count(",") > 1 or "\t" in text
    return not is_row_of_a_sheet and COUNTER.fullmatch(text) is not None


def _without_counters(block: TextBlock, edge: int) -> Iterator[TextBlock]:
    """The first or the last line may be a counter."""
    yield block
    inked = inked_indices(block.lines)
    if len(inked) < 3:
        return
    if edge == TOP:
        line = block.lines[inked[0]]
        neighbour = block.lines[inked[1]]
        rest = block.lines[inked[0] + 1 :]
    else:
        line = block.lines[inked[-1]]
        neighbour = block.lines[inked[-2]]
        rest = block.lines[: inked[-1]]
    if not could_be_counter(line) or not _is_unlike_rows(line, rest):
        return
    if _could_be_short_row(line, neighbour, block):
        block = block.doubted()
    passed_over = (*block.passed_over, line)
    yield block._replace(lines=rest, passed_over=passed_over, bounded=block.bounded | edge)


def _is_unlike_rows(counter: Line, rows: list[Line]) -> bool:
    """Whether it is a lone number too short for a row, or has a mark that no row has."""
    text = counter.text.strip(" ,;\t")
    if text.isdigit():
        return len(text) + 1 < max(len(row.text.strip()) for row in rows)
    marks = [mark for mark in text if not mark.isalnum() and mark not in NO_INK]
    return bool(marks) and not any(marks[0] in row.text for row in rows)


def _could_be_short_row(counter: Line, neighbour: Line, block: TextBlock) -> bool:
    """Whether a lone number is more likely a cell among blanks, or the label of a blank row."""
    number = counter.text.strip(NO_INK)
    if not number.isdigit():
        return False
    if len(number) == 1 and block.height:
        return True  # it may be a cell, and the size that the user gave will show whether it is
    words = neighbour.text.split()
    next_labels = {str(int(number) - 1), str(int(number) + 1)}
    return any(word in next_labels for word in words[:1] + words[-1:])


# ---- The size

BETWEEN = "[ \t,;x\N{MULTIPLICATION SIGN}]{1,9}"
SIZE = re.compile(
    rf"""
    (?P<rows>{NUMBER}) {BETWEEN} (?P<cols>{NUMBER})     # 3 4 or 3x4
    (?: (?: {BETWEEN} | / ) (?P<mines>{NUMBER}) )?      # 3 4 2 or 3x4/2
    """,
    re.VERBOSE,
)


def size_in(line: Line) -> SizeLine | None:
    """No side starts with a 0, so "0 1 2" and "01 10" are more likely labels or cells."""
    size = SIZE.fullmatch(line.text.strip(NO_INK))
    if size is None or size["rows"].startswith("0") or size["cols"].startswith("0"):
        return None
    mines = int(size["mines"]) if size["mines"] else None
    return SizeLine(line, int(size["rows"]), int(size["cols"]), mines)


def _without_size(block: TextBlock) -> Iterator[TextBlock]:
    """The block with its first line as a row, and then with that line as a size."""
    inked = inked_indices(block.lines)
    if not inked:
        yield block
        return
    first = block.lines[inked[0]]
    size = size_in(first)
    others = [line.text for line in block.lines[inked[0] + 1 :] if line.text]
    if size and has_kept_blanks(others) and len(first.text) < len(others[0]):
        # It is shorter than rows that have kept their blanks, so it is unlikely to be a row.
        yield block.doubted()
    else:
        yield block
    if size:
        yield _sized(block, size, last_index=inked[0])

    # The second line may be no row either.
    if len(inked) < 2:
        return
    if size:
        yield from _take_header_or_start(block, size, second_index=inked[1])
    yield from _take_two_line_size(block, first, second_index=inked[1])


def _take_header_or_start(
    block: TextBlock, size: SizeLine, second_index: int
) -> Iterator[TextBlock]:
    """The line under a size may be a header, or a world file's starting cell."""
    line = block.lines[second_index]
    if any(len(header.labels) >= FEWEST_ALONE for header in headers_in(line.text)):
        # Labels give the size themselves, so the "3 4" above them may be a move that was typed.
        passed_over = (size.line, *block.passed_over)
        yield block.doubted()._replace(lines=block.lines[second_index:], passed_over=passed_over)
    start = size_in(line)
    if start and start.mines is None:
        # On a board with two columns, "1 1" is a row of two mines.
        is_row_of_mines = size.cols == 2 and start.rows == start.cols == 1
        if not is_row_of_mines:
            yield _sized(block, size, last_index=second_index)._replace(start=start)


def _take_two_line_size(block: TextBlock, first: Line, second_index: int) -> Iterator[TextBlock]:
    """The first line may give the number of rows, and the second that of columns."""
    second = block.lines[second_index]
    sides = [first.text.strip(NO_INK), second.text.strip(NO_INK)]
    if not all(side.isdigit() for side in sides):
        return
    size = size_in(Line(first.number, " ".join(sides)))
    if size is None or max(size.rows, size.cols) > MAX_SIDE:
        return
    if block.height in (0, size.rows):
        yield _sized(block, size, last_index=second_index)


def _sized(block: TextBlock, size: SizeLine, last_index: int) -> TextBlock:
    """The block without its lines up to `last_index`, which give this size.

    A size that the user gave overrules it, and its total too.
    """
    block = block._replace(lines=block.lines[last_index + 1 :], bounded=block.bounded | TOP)
    if block.height and (block.height, block.width) != (size.rows, size.cols):
        return block.doubted()._replace(passed_over=(size.line, *block.passed_over))
    return block._replace(size=size, height=size.rows, width=size.cols)
