"""Stage 6: where the cells of a row are, and how far blank cells may reach.

    1,,#        Separators may divide the cells.
    -1  2 -1    Or each word may be a cell.
    1   #       Or the cells may stand at a regular pitch: here 1, 2 or 4 characters apart.

Blanks at the ends of a line may be cells, or an indent, or the padding of a border, and copying
may have removed some. So a cut holds the smallest rectangle with all the ink in it, and says how
many blank columns may lie on each side. `extents` tries those.
"""

import re
from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import NamedTuple

from ...grid import LEFT
from ...terms import MAX_SIDE
from ..signs import BLANK, as_sign
from .drafts import (
    ANY_MARGIN,
    NO_MARGIN,
    SEPARATORS,
    Cut,
    TextBlock,
    exactly,
    has_kept_blanks,
    has_number,
)

NO_SIGN = "\N{OBJECT REPLACEMENT CHARACTER}"  # stands for a cell that holds a longer text
WHOLE_FLOAT = re.compile(r"(?P<number>-?[0-9])(\.0+)?([eE]\+00)?")  # such as 1.0
NEGATIVE = re.compile(r"(?<!\S)-[1-9](?!\S)")
LONGEST_SIGN = 2  # characters, as in -1
WIDEST_PITCH = 8
WIDEST_PADDING = 4  # inside a border
SHORTEST_INDENT = 2  # that an editor or a chat program adds
# A margin may allow hundreds of sizes, and only this many are tried. That is enough to learn
# whether just one fits: a second blank column touches only blanks, and so does every further one.
MARGINS_TRIED = 3
SPARE_INDENT = 2 * MARGINS_TRIED  # characters: MARGINS_TRIED blank cells, at a pitch of 2
NEVER_FRAMES = ".?_-!:" + SEPARATORS  # these are cells, or else borders of another kind

Margins = tuple[range, range]  # on the left and on the right


class Inside(NamedTuple):
    """The rows of a block, without any border."""

    block: TextBlock
    texts: list[str]
    is_boxed: bool = False  # there was a border on both sides
    offset: int = 0  # how many characters were taken off on the left


def cut_cells(block: TextBlock) -> Iterator[Cut]:
    """Each way to take off a border, with each of the three ways to cut what is inside it."""
    for inside in _inside_borders(block):
        # A separator that is in under half of the rows is a slip, and divides nothing. One that is
        # in more than half rules out the other ways to cut. At just half, all ways are tried.
        shares = {mark: _share_with(mark, inside.texts) for mark in SEPARATORS}
        possible = [mark for mark in SEPARATORS if shares[mark] >= 1 / 2]
        certain = [mark for mark in SEPARATORS if shares[mark] > 1 / 2]
        for separator in possible:
            yield from _at_separators(inside, separator)
        if certain in ([], ["\t"]):  # a tab may be a mere indent
            yield from _without_blanks(inside)
        if not certain:
            for spelling in _spellings(inside.texts):
                for texts in _with_lost_indent(inside._replace(texts=spelling)):
                    yield from _at_a_pitch(inside._replace(texts=texts))


def _share_with(mark: str, texts: list[str]) -> float:
    """The share, from 0 to 1, of the rows that have this mark. Empty rows are left aside."""
    filled = [text for text in texts if text.strip(" ")]
    having = [text for text in filled if mark in text]
    return len(having) / max(len(filled), 1)


# ---- Borders


def _inside_borders(block: TextBlock) -> Iterator[Inside]:
    texts = [line.text for line in block.lines]
    yield from _inside_separators(block, texts)
    for mark in "!:&":  # some programs draw their bars with these
        if all(text.count(mark) > 1 for text in texts):
            yield from _inside_separators(block, [text.replace(mark, "|") for text in texts])
    yield from _inside_frame(block)


def _inside_separators(block: TextBlock, texts: list[str]) -> Iterator[Inside]:
    """A separator at the end of every row is a border, or else stands beside a blank cell.

    So the row " |1|#|" is tried in four ways:

        " |1|#|"    with no border: its cells are a blank, 1, # and a blank
        "1|#"       with a border on both sides
        "1|#|"      with a border on the left
        " |1|#"     with a border on the right
    """
    has_left_bar = all(text.lstrip().startswith("|") for text in texts)
    has_right_bar = all(text.rstrip().endswith("|") for text in texts)
    # A blank cell between bars takes room. So a bar at the very start of a line is a border.
    is_surely_left_border = all(text.startswith("|") for text in texts)

    if not is_surely_left_border:
        yield Inside(block, texts)

    if has_left_bar:
        rests = [text.partition("|")[2] for text in texts]
        if has_right_bar:
            yield Inside(block, [rest.rpartition("|")[0] for rest in rests], is_boxed=True)
        # A sure border and a bar opposite make a box. Only a known width could show otherwise.
        is_surely_boxed = is_surely_left_border and has_right_bar and not block.width
        if not is_surely_boxed:
            # The last row is measured, because the first may have lost its indent.
            yield Inside(block, rests, offset=texts[-1].index("|") + 1)

    if is_surely_left_border:
        return
    # In "*,,*," the last comma may end the last cell, or a blank cell may follow it. An exact text
    # is taken to have that blank. But a known width can tell the two apart, so then both are tried.
    if block.is_exact and not block.width:
        last_marks = "|"
    else:
        last_marks = SEPARATORS
    for mark in last_marks:
        if all(text.rstrip(" ").endswith(mark) for text in texts):
            yield Inside(block, [text.rpartition(mark)[0] for text in texts])


def _inside_frame(block: TextBlock) -> Iterator[Inside]:
    """A sign that stands at both ends of every row, and nowhere between, may be a frame."""
    lines = block.lines
    mark = lines[0].text.strip()[:1]
    if mark.isalnum() or mark in NEVER_FRAMES:
        return
    top_and_bottom = lines[0].text + lines[-1].text
    is_ring = len(lines) > 2 and top_and_bottom.strip(mark + " ") == ""
    if is_ring:
        lines = lines[1:-1]
    elif mark in "#*":  # these are common signs, so only a whole ring of them is a frame
        return
    if mark == "*" and not any(has_number(line.text) for line in lines):
        return  # it is a ring of mines
    texts = [line.text.strip() for line in lines]
    if all(text[:1] == text[-1:] == mark and text.count(mark) == 2 for text in texts):
        framed = block._replace(lines=lines, above=NO_MARGIN, below=NO_MARGIN)
        yield Inside(framed, [text[1:-1] for text in texts], is_boxed=True)


# ---- Three ways to cut


def _at_separators(inside: Inside, separator: str) -> Iterator[Cut]:
    if inside.texts[-1].count(separator) >= MAX_SIDE:
        return  # no board has so many columns
    block = inside.block
    rows = [_signs_of(text.split(separator, MAX_SIDE)) for text in inside.texts]
    is_even = len({len(row) for row in rows}) == 1
    ends_in_tab = any(line.text.endswith("\t") for line in block.lines)
    has_kept_tabs = is_even and (ends_in_tab or block.is_exact)
    if separator == "\t" and not has_kept_tabs:
        # Copying strips tabs as it does spaces. The rows now have a space for each blank cell, so
        # a lost tab can be put back in the same way as a lost indent.
        for texts in _with_lost_indent(inside._replace(texts=rows)):
            first, end = _inked_span(texts)
            inked = [text.ljust(end)[first:end] for text in texts]
            yield Cut(block, inked, left=exactly(first), right=ANY_MARGIN)
    elif separator == "|" or not is_even:
        yield Cut(block, rows)
    else:
        yield from _in_a_sheet(block, rows)


def _in_a_sheet(block: TextBlock, rows: list[str]) -> Iterator[Cut]:
    """A sheet's empty rows and columns are most likely cells. But they may only surround a grid."""
    first, end = _inked_span(rows)
    inked = [row[first:end] for row in rows]
    after = len(rows[0]) - end
    yield Cut(block, inked, left=exactly(first), right=exactly(after))

    has_empty_columns = first > 0 or after > 0
    has_empty_rows = block.above.start > 0 or block.below.start > 0
    if has_empty_columns or has_empty_rows:
        # Each margin keeps its largest size, and may now be as small as 0.
        looser = block._replace(above=range(block.above.stop), below=range(block.below.stop))
        yield Cut(looser.doubted(), inked, left=range(first + 1), right=range(after + 1))


def _without_blanks(inside: Inside) -> Iterator[Cut]:
    """However untidy the spacing is, each character may be a cell, or each word."""
    if len(inside.texts[-1].split(maxsplit=MAX_SIDE)) > MAX_SIDE:
        return
    block = inside.block._replace(above=NO_MARGIN, below=NO_MARGIN)
    words = [text.split(maxsplit=MAX_SIDE) for text in inside.texts]
    has_spaces = any(len(row) > 1 for row in words)
    # Each character is a cell. Only a known width can show that the space in "..1 1.." is no blank.
    if not has_spaces or block.width:
        yield Cut(block, ["".join(row) for row in words], pitch=1)
    # Each word is a cell. With one word to a row, the board would be a single column.
    if has_spaces or max(len(text.strip()) for text in inside.texts) <= LONGEST_SIGN:
        yield Cut(block, [_signs_of(row) for row in words], pitch=2)


def _at_a_pitch(inside: Inside) -> Iterator[Cut]:
    block = inside.block
    texts = inside.texts
    first, end = _inked_span(texts)
    finest = max(1, ceil((end - first) / MAX_SIDE))  # a finer pitch would give too many columns
    pitches = [pitch for pitch in range(finest, WIDEST_PITCH + 1) if _is_pitch(pitch, first, texts)]
    if block.header and block.header.pitch in pitches:
        pitches = [block.header.pitch]
    for pitch in pitches:
        rows = [text.ljust(end)[first:end:pitch] for text in texts]
        for left, right in _margins(inside, pitch, first, end):
            yield Cut(block, rows, pitch, left, right)


def _is_pitch(pitch: int, first: int, texts: list[str]) -> bool:
    """Whether the places between the cells are all empty."""
    for offset in range(1, pitch):
        if any(text[first + offset :: pitch].strip(" ") for text in texts):
            return False
    return True


def _margins(inside: Inside, pitch: int, first: int, end: int) -> list[Margins]:
    """How many blank columns may lie beside the ink, which runs from `first` to `end`."""
    block = inside.block
    lengths = {len(text) for text in inside.texts}
    after = max(lengths) - end  # the spaces after the ink, as `first` counts those before it
    if inside.is_boxed and len(lengths) > 1:
        return []  # nothing can have stripped blanks from inside a border
    if inside.is_boxed:
        return _margins_in_a_box(first, after, pitch)

    # The spaces have room for so many blank cells.
    room_on_left = first // pitch
    room_on_right = after // pitch
    is_every_space_meant = block.is_exact and len(lengths) == 1 and not block.labelled

    if is_every_space_meant and first < SHORTEST_INDENT:
        left = exactly(room_on_left)
    else:
        left = range(room_on_left + 1)  # any of the room may be an indent

    if is_every_space_meant:
        right = exactly(room_on_right)
    elif has_kept_blanks(inside.texts):
        right = range(room_on_right + 1)
    else:
        right = ANY_MARGIN  # copying may have stripped any number of blanks

    # A header shows where the first column is, and so how many blank cells come before the ink.
    header = block.header
    if header and header.pitch == pitch and header.first_label:
        place = first + inside.offset  # of the first ink, counted as the header's places are
        if place + pitch <= header.first_label.start:
            return []  # there would be cells before the first label
        under_label = [count for count in left if place - count * pitch in header.first_label]
        if under_label:
            left = exactly(under_label[0])
    return [(left, right)]


def _margins_in_a_box(before: int, after: int, pitch: int) -> list[Margins]:
    """The room on each side is blank cells and a padding, which is about the same on both."""
    paddings = range(max(WIDEST_PADDING, pitch) + 1)
    margins = []
    for left_padding, right_padding in product(paddings, paddings):
        left, left_over = divmod(before - left_padding, pitch)
        right, right_over = divmod(after - right_padding, pitch)
        are_whole_cells = min(left, right) >= 0 and left_over == right_over == 0
        if are_whole_cells and abs(left_padding - right_padding) < pitch:
            margins.append((exactly(left), exactly(right)))
    return margins


def _spellings(texts: list[str]) -> Iterator[list[str]]:
    """The texts, with "-1" as two cells and as one."""
    yield texts
    if any(NEGATIVE.search(text) for text in texts if "-" in text):
        yield [NEGATIVE.sub(_in_one_place, text) for text in texts]


def _with_lost_indent(inside: Inside) -> Iterator[list[str]]:
    """The texts, and the same with each indent that copying may have taken from the first."""
    yield inside.texts
    block = inside.block
    top = block.lines[0]
    starts_with_cell = not (block.labelled & LEFT or inside.offset or inside.is_boxed)
    if top.number != block.top_line or top.text[:1].isspace() or not starts_with_cell:
        return
    first, *others = inside.texts
    shortfall = max(len(text) for text in inside.texts) - len(first)
    if has_kept_blanks(others) or (block.is_exact and shortfall == 0):
        # The rows were all of one length, so the first has lost just what it falls short by.
        if shortfall > 0:
            yield [" " * shortfall + first, *others]
        return
    # The others may have lost the blanks below its last cells, so it may reach beyond them.
    for indent in range(1, shortfall + SPARE_INDENT):
        yield [" " * indent + first, *others]


def _in_one_place(number: re.Match[str]) -> str:
    return " " + as_sign(number[0])


def _inked_span(texts: list[str]) -> tuple[int, int]:
    """Where the ink starts and ends, in all the texts together. All of them, if there is none."""
    inked = [text for text in texts if text.strip(" ")]
    if not inked:
        return 0, max(len(text) for text in texts)
    first = min(len(text) - len(text.lstrip(" ")) for text in inked)
    return first, max(len(text.rstrip(" ")) for text in inked)


def _signs_of(cells: list[str]) -> str:
    sign_of = {cell: _sign_of(cell) for cell in set(cells)}
    return "".join([sign_of[cell] for cell in cells])


def _sign_of(cell: str) -> str:
    cell = cell.strip()
    whole_float = WHOLE_FLOAT.fullmatch(cell)
    if whole_float:
        cell = whole_float["number"]
    if len(cell) <= 1:
        return cell or BLANK
    if len(cell) == LONGEST_SIGN and cell.isascii():
        return as_sign(cell)
    return NO_SIGN


# ---- From a cut to whole rectangles


def extents(cut: Cut) -> Iterator[list[str]]:
    """The rows with each set of margins that the cut allows, and that suits any known size."""
    block = cut.block
    height, width = len(cut.rows), len(cut.rows[0])
    for left, right in _margin_pairs(cut.left, cut.right, width, block.width):
        rows = [BLANK * left + row + BLANK * right for row in cut.rows]
        blank_row = BLANK * len(rows[0])
        for above, below in _margin_pairs(block.above, block.below, height, block.height):
            yield [blank_row] * above + rows + [blank_row] * below


def _margin_pairs(before: range, after: range, length: int, known: int) -> list[tuple[int, int]]:
    """How many blanks to put before `length` cells, and how many after them.

    `known` is what they must all come to, or 0. For 3 cells to come to 4: (0, 1) and (1, 0).
    """
    if not known:
        return list(product(before[:MARGINS_TRIED], after[:MARGINS_TRIED]))
    missing = known - length
    if missing < 0:
        return []
    pairs = [
        (count, missing - count) for count in before[: missing + 1] if missing - count in after
    ]
    if len(pairs) > MARGINS_TRIED:
        most_after = pairs[0]
        on_both_sides = pairs[1]  # this stands for all the pairs in between
        most_before = pairs[-1]
        return [most_after, on_both_sides, most_before]
    return pairs
