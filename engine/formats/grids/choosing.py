"""Which passage of a text is the board: the first layout, or the last picture of a game.

    *...    A passage is first tried as one board, whose gaps may be blank rows.
    ....
            Only if that gives no reading is it divided at its gaps. Even then the parts are
    .*..    taken for boards only if something shows that they are, as their height does here.
    ....

A picture is a board as a game printed it once. A copy of a whole game has one for each move.
"""

from typing import NamedTuple

from ...view import DIGITS
from ...wording.text import quote
from ..lines import HEAD_BYTES, UNREAD, Line
from ..results import FormatError, Unclear
from ..told import Told, offered, size_option
from .agreement import cuts_of, survivors
from .blocks import MOST_LINES, size_in
from .drafts import Cut, GridKind, Passage, Reading, has_ink, has_number
from .layouts import LayoutKind
from .passages import between_gaps, between_words, could_be_row, is_end, is_later_picture
from .positions import PositionKind
from .tidy import tidy

LONG_TEXT = 300_000  # characters
FEW_PAGES = 20_000  # characters
SAMPLED_LINES = 50  # so many lines, evenly spread, show what a long text is like
SAMPLE_LENGTH = 50  # characters, from the end of each of them
MOST_CHARACTERS = 14  # other than digits, in one sample of a board. "[True, False]" has 12


class Attempt(NamedTuple):
    """What became of one passage."""

    passage: Passage
    kind: GridKind
    cuts: list[Cut]
    readings: list[Reading]
    has_other_boards: bool = False

    def left_out(self) -> list[Line]:
        """The lines with ink that the one reading has no place for."""
        lines = [*self.passage.before, *self.readings[0].cut.block.passed_over, *self.passage.after]
        return sorted(line for line in lines if not is_end(line))


def _attempt(passage: Passage, told: Told, kind: GridKind) -> Attempt:
    cuts = cuts_of(passage, told, kind)
    return Attempt(passage, kind, cuts, survivors(cuts, kind))


def _is_trimmed(passage: Passage, parts: list[Passage]) -> bool:
    """Whether dividing the passage gave one part, but took off empty lines or a counter."""
    return len(parts) == 1 and parts[0].lines != passage.lines


def _passages(lines: list[Line], kind: GridKind, from_the_end: bool) -> list[Passage]:
    if sum(len(line.text) for line in lines) > LONG_TEXT:
        step = -1 if from_the_end else 1
        lines = _cut_short(lines[::step])[::step]
    passages = between_words(tidy(lines), kind.named)
    if passages:
        return passages
    for line in lines:
        if line.text.strip():
            raise line.fault(f"{quote(line.text.strip())} starts no board: {kind.usual_signs}")
    raise FormatError("the file is empty")


def _cut_short(lines: list[Line]) -> list[Line]:
    """As much of a long text as could hold one board, so that junk is soon refused.

    Only a huge board needs more than a few pages, and it has few different characters in it.
    """
    step = len(lines) // SAMPLED_LINES + 1
    samples = [line.text[-SAMPLE_LENGTH:] for line in lines[::step]]
    varied = [text for text in samples if _is_varied(text)]
    is_mostly_varied = 2 * len(varied) > len(samples)
    # A long text of nothing but spaces is taken for junk too.
    is_empty = not any(line.text.strip() for line in lines)
    room = FEW_PAGES if is_mostly_varied or is_empty else HEAD_BYTES
    for count, line in enumerate(lines):
        room -= len(line.text)
        if room < 0 or count == MOST_LINES:
            return [*lines[:count], Line(line.number, UNREAD)]
    return lines


def _is_varied(sample: str) -> bool:
    marks = set(sample) - set(DIGITS)
    is_other_script = any(mark.isalpha() and not mark.isascii() for mark in marks)
    return len(marks) > MOST_CHARACTERS or is_other_script


# ---- Layouts


def first_layout(lines: list[Line], told: Told) -> Attempt:
    kind = LayoutKind(told.signs)
    first, *later = _passages(lines, kind, from_the_end=False)
    attempt = _attempt(first, told, kind)
    has_title = bool(first.before)
    if later and not has_title and len(attempt.readings) == 1:
        _check_is_not_continued(attempt.readings[0], _attempt(later[0], told, kind))
    if not attempt.readings:
        parts = between_gaps(first)
        are_two = len(parts) > 1 and _are_two_layouts(parts[0], parts[1], told)
        if are_two or _is_trimmed(first, parts):
            attempt = _attempt(parts[0], told, kind)
            later = parts[1:] + later
    is_ended = any(is_end(line) for line in attempt.passage.after)
    return attempt._replace(has_other_boards=bool(later) and not is_ended)


def _check_is_not_continued(reading: Reading, below: Attempt) -> None:
    """With no title or size, a first board may be the top of the next, or a mere heading."""
    height, width = reading.size()
    is_as_wide = any(other.size()[1] == width for other in below.readings)
    if (is_as_wide or height == 1) and not reading.cut.block.height:
        remedy = size_option(height, width)
        line = below.passage.first_inked()
        cause = line.fault("this could be a second board, or more of the first")
        fix = f"Delete what is no row, or to load only the first, add {offered([remedy])}"
        raise Unclear(f"{cause}. {fix}", [remedy])


def _are_two_layouts(upper: Passage, lower: Passage, told: Told) -> bool:
    """Whether something shows that the gap between them does not lie inside one board."""
    # A size, or the line that ends the input, says where a board ends.
    if told.height or size_in(upper.lines[0]) or size_in(lower.lines[0]) or is_end(lower.lines[0]):
        return True
    if len(upper.lines) == 1 or len(lower.lines) == 1:  # that may be a row that strayed
        return False
    # The boards of one file often have one height, and the rows of one board have one width.
    have_same_height = len(upper.lines) == len(lower.lines)
    differ_in_width = len(upper.lines[-1].text) != len(lower.lines[0].text)
    return have_same_height or differ_in_width


# ---- Positions


def last_position(lines: list[Line], told: Told) -> Attempt:
    kind = PositionKind(told.signs)
    *earlier, last = _passages(lines, kind, from_the_end=True)
    attempt = _attempt(last, told, kind)
    if not attempt.readings:
        parts = between_gaps(last)
        are_two = len(parts) > 1 and _are_two_pictures(parts[-2], parts[-1])
        if are_two or _is_trimmed(last, parts):
            at_last_part = _attempt(parts[-1], told, kind)
            if at_last_part.readings:
                attempt = at_last_part
                earlier += parts[:-1]
    if not earlier:
        return attempt
    if is_later_picture(earlier[-1], attempt.passage):
        return attempt._replace(has_other_boards=True)
    return _beside_another(attempt, earlier[-1])


def _are_two_pictures(upper: Passage, lower: Passage) -> bool:
    """Whether the passages on the two sides of a gap show one game, earlier and later.

    The upper one must have a number and several rows, or it could be just the top of the lower.
    """
    is_begun = any(has_number(line.text) for line in upper.lines)
    return is_begun and len(upper.lines) > 1 and is_later_picture(upper, lower)


def _beside_another(attempt: Attempt, other: Passage) -> Attempt:
    """The passage above is no picture of the same game. It is left out unless it is a position."""
    passage = attempt.passage
    # A mistyped row looks like words, and so cuts one board in two. That is no second board, and
    # `check_left_out` will name the row.
    is_split_by_a_slip = False
    if len(attempt.readings) == 1 and passage.before:
        is_split_by_a_slip = could_be_row(passage.before[-1], attempt.readings[0])
    # A second board may have any size and labels. The user's signs still hold: the kind has them.
    without_size_or_labels = Told(signs={})
    if not is_split_by_a_slip and _attempt(other, without_size_or_labels, attempt.kind).readings:
        raise passage.first_inked().fault("a second board starts here: keep only the one to solve")
    other_lines = [line for line in other.lines if has_ink(line)]
    left_out = other.before + other_lines + passage.before
    return attempt._replace(passage=passage._replace(before=left_out))
