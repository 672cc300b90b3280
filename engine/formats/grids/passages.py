"""Stage 2: a text is divided into passages, each of which may hold one board.

    Mines: 2            Words are never a row, and a number among them is never the total.
    ....                The first passage.
    ....
    Your move: 1 4
    .100                The second passage.
    .211

A mistyped row can look like words. So once a grid has been read, `could_be_row` looks again at
the lines that were left out.
"""

import re
import string
from itertools import groupby, pairwise

from ...view import DIGITS
from ..lines import GARBLED, Line
from ..signs import BLANK, Legend
from .blocks import LONGEST_LINE, could_be_counter, size_in
from .drafts import NO_INK, SEPARATORS, Passage, Reading, has_ink, has_number
from .labels import FEWEST_ALONE, headers_in
from .positions import USUAL
from .rules import is_drawn

COMMENT = re.compile(
    r"""
    [ ]* \#+ [ ]            # a title that is marked as one, such as "# 4x3"
    [^#]{0,40}?
    [^\W\d] \w              # it has a letter, and straight after that a letter or a digit
    """,
    re.VERBOSE,
)
LONGEST_TITLE = 200  # characters. Words are looked for only so far into a line
CLUE = re.compile("(?<!-)[1-8]")  # but not the 1 of -1, which may be the sign for a hidden cell
GAP = Line(0, "")  # marks a place at which a passage is to be divided


def between_words(lines: list[Line], named: Legend) -> list[Passage]:
    """The passages of a whole text."""
    word = _word_pattern(named)
    inked = [line for line in lines if has_ink(line)]
    wordy = set()
    for line in inked:
        start = line.text.lstrip()[:LONGEST_TITLE]
        if word.search(start) or COMMENT.match(start) or GARBLED in start:
            wordy.add(line)

    # Column labels can look like words, as "ABCD" and "row 1 2 3 4" do.
    headers = set()
    for upper, lower in pairwise(inked):
        if (upper in wordy) != (lower in wordy):
            line = upper if upper in wordy else lower
            if _is_header(line):
                headers.add(line)

    top_line = next((line.number for line in lines if line.text), 0)
    return _divided(Passage(lines, [], [], top_line), wordy - headers)


def _word_pattern(named: Legend) -> re.Pattern[str]:
    """A word has two different letters that are no signs. So "Flag" is one, and "xFo" is not."""
    signs = "".join(sign for sign in [*USUAL, *named] if sign.isalpha())
    other_letter = rf"[^\W\d_{signs}]"  # a letter of any alphabet, but none of the signs
    # One such letter, then any signs, and then another that is not the first again.
    return re.compile(rf"({other_letter})[{signs}]*(?!\1){other_letter}")


def _is_header(line: Line) -> bool:
    """Whether a line that looks like words is column labels after all."""
    for header in headers_in(line.text[:LONGEST_LINE]):
        if len(header.labels) < FEWEST_ALONE:
            continue
        if not header.has_corner or "|" in line.text:
            return True
        # "Level 1 2 3" may be a title. So after a word it takes four labels, with spaces between.
        if len(header.labels) > FEWEST_ALONE and header.pitch > 1:
            return True
    return False


def between_gaps(passage: Passage) -> list[Passage]:
    """The same passage, divided at its empty lines and before each further size."""
    lines = []
    rows_due = None  # how many rows the last size still calls for. None if there is no such size
    follows_digits = False
    for line in passage.lines:
        if not line.text:
            lines.append(GAP)
            continue
        size = size_in(line)
        looks_like_a_divider = size is not None or is_end(line)
        # Among rows of digits, "2 2" is a row unless the last size has had all of its rows.
        is_board_complete = rows_due == 0
        if looks_like_a_divider and (is_board_complete or not follows_digits):
            lines.append(GAP)
            rows_due = size.rows if size else None
        elif rows_due:
            rows_due -= 1
        lines.append(line)
        follows_digits = re.search("[0-9]", line.text) is not None
    return _divided(passage._replace(lines=lines), {GAP})


def is_end(line: Line) -> bool:
    """Programming exercises end their input with the line "0 0"."""
    return line.text.split(maxsplit=2) == ["0", "0"]


def _divided(whole: Passage, dividers: set[Line]) -> list[Passage]:
    """The runs of lines between the dividers, without mere counters and underlinings."""
    runs = [list(run) for _, run in groupby(whole.lines, key=lambda line: line in dividers)]
    kept = _runs_to_keep(runs, dividers)

    # The stretches of lines that are left out. With two passages there are three of them:
    # left_out[0], the first passage, left_out[1], the second passage, left_out[2].
    left_out = [list(whole.before)]
    start = 0
    for index in kept:
        left_out[-1] += _inked_in(runs[start:index])
        left_out.append([])
        start = index + 1
    left_out[-1] += _inked_in(runs[start:]) + whole.after

    passages = []
    for place, index in enumerate(kept):
        before = left_out[place]
        after = left_out[place + 1]
        passages.append(Passage(runs[index], before, after, whole.top_line))
    return passages


def _inked_in(runs: list[list[Line]]) -> list[Line]:
    return [line for run in runs for line in run if has_ink(line)]


def _runs_to_keep(runs: list[list[Line]], dividers: set[Line]) -> list[int]:
    """The indices of the runs that may hold a board."""
    between = [index for index, run in enumerate(runs) if run[0] not in dividers]
    kept = [index for index in between if _is_more_than_a_counter(runs[index])]
    if kept:
        return kept

    # A tiny board can look like a counter. With nothing better, the first run with ink is tried.
    for index in between:
        if any(has_ink(line) for line in runs[index]):
            return [index]
    if any(has_ink(line) for run in runs for line in run):
        return []  # all of the ink is in the dividers, so the text is only words

    # The text has no ink at all, but its spaces may be a board that is all blank.
    for index in between:
        if any(line.text for line in runs[index]):
            return [index]
    return []


def _is_more_than_a_counter(lines: list[Line]) -> bool:
    inked = [line for line in lines if has_ink(line)]
    if len(inked) > 2:
        return True
    return not all(is_drawn(line) or could_be_counter(line) for line in inked)


def is_later_picture(earlier: Passage, later: Passage) -> bool:
    """Whether a game went on from the one to the other: its numbers stay where they were."""
    old_rows = _picture_in(earlier)
    new_rows = _picture_in(later)
    if len(old_rows) != len(new_rows):
        return False
    if old_rows:  # a copy may have lost the indent of its first line
        old_rows[0] = old_rows[0].rjust(len(new_rows[0]))
    for old, new in zip(old_rows, new_rows, strict=True):
        for number in CLUE.finditer(old):
            if new[number.start() : number.end()] != number[0]:
                return False
    return True


def _picture_in(passage: Passage) -> list[str]:
    """Its lines, without a move such as "3 4" that was typed above or below it."""
    lines = [line for line in passage.lines if has_ink(line)]
    ends = lines[:1] + lines[-1:]
    longest = max((len(line.text) for line in lines), default=0)
    typed = [line for line in ends if could_be_counter(line) and len(line.text) < longest]
    return [line.text for line in lines if line not in typed]


# ---- A second look at what was left out


def could_be_row(line: Line, reading: Reading) -> bool:
    """Whether this line may be a row of that grid, mistyped or with a remark beside it."""
    signs = {*reading.signs(), GARBLED} - {BLANK}
    if has_number(reading.signs()):
        signs.update(DIGITS)
    text = line.text.strip()[:LONGEST_LINE]
    words = text.split()
    # A banner has the same ornament at both ends, as in "*** Hi ***".
    is_banner = len(words) > 2 and words[0] == words[-1] and is_drawn(Line(0, words[0]))
    # A bare number may be a row, but a counter such as "💣 10" is none.
    is_more_than_a_number = text.strip(NO_INK + string.digits) != ""
    is_surely_a_counter = could_be_counter(line) and is_more_than_a_number
    if is_banner or is_surely_a_counter or is_end(line):
        return False
    if not COMMENT.match(text) and _is_mostly_cells(text, signs, reading):
        return True

    # It may still be a row with a remark beside it, and a remark has letters.
    if not any(mark.isalpha() or mark == GARBLED for mark in text):
        return False
    # A row that has lost its last blanks may be short, but it starts as a row does.
    start = "".join(words[:2])
    if len(words) > 2 and set(start) <= signs and not start.isdigit():
        return True
    _, width = reading.size()
    return _longest_run(text, signs) >= max(width, 2)  # one sign alone may stand in any word


def _is_mostly_cells(text: str, signs: set[str], reading: Reading) -> bool:
    """Whether the text, cut as the rows were, has about as many pieces, and half are signs."""
    if reading.cut.pitch == 1:
        pieces = list(text.replace(" ", ""))
    elif reading.cut.pitch > 1:
        pieces = text.split()
    else:
        pieces = [field.strip() for field in re.split(f"[{SEPARATORS}]", text.strip("|"))]
    if abs(len(pieces) - reading.size()[1]) > 1:
        return False
    cells = [piece for piece in pieces if piece in signs]
    others = [piece for piece in pieces if piece and piece not in signs]
    if "".join(cells).isdigit():  # as in "Mines: 5 Flags: 2"
        return len(cells) > len(others)
    return len(cells) >= len(others)


def _longest_run(text: str, signs: set[str]) -> int:
    """The most signs that stand together, with nothing but spaces or separators between them."""
    longest = 0
    run = 0
    for mark in text:
        if mark in signs:
            run += 1
            longest = max(longest, run)
        elif mark not in NO_INK:
            run = 0
    return longest
