"""Stage 4: which edges hold labels. Labels count, up or down, in numbers or in letters.

      0 1 2 3       This line counts, so it may be labels. They would fix the width.
    C . 1 0 0
    B . 2 1 1       The letters count too, and would show that no row is missing.
    A . . . .

Cells can count by chance, so every edge is tried both ways. If the user has said that an edge
holds labels, it is taken off whatever stands there.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from ...grid import LEFT, TOP
from ...terms import MAX_SIDE
from ..lines import Line
from .drafts import NO_INK, NO_MARGIN, RULE, Header, TextBlock, has_ink, inked_indices

Run = tuple[str, ...]  # labels in their order, such as ("9", "10", "11")

LONGEST_LABEL = 4
LONGEST_CORNER = 7  # letters, as in "row\col"
BETWEEN_TENS = re.compile(r"[\s|]")  # what may stand between the digits of a line of tens
FEWEST_ALONE = 3  # with fewer labels, an edge counts only if the other direction has labels too
FEWEST_TOUCHING = 4  # the same for row labels that touch their cells, as in "1..#"
FEWEST_TOGETHER = 4  # for the rows and the columns in all, as on a board of 2x2 or 1x3


# ---- Counting


@cache
def _countings() -> list[Run]:
    """Every way in which programs label their rows or columns, each at its full length."""
    upward = [
        tuple(str(number) for number in range(MAX_SIDE + 1)),
        tuple(f"{number:02}" for number in range(100)),
        tuple(digits * (MAX_SIDE // len(digits) + 1)),  # only the units: 8 9 0 1
        tuple(ascii_lowercase + ascii_uppercase),
        tuple(ascii_uppercase + ascii_lowercase),
    ]
    for letters in (ascii_uppercase, ascii_lowercase):
        upward.append(tuple(digits + letters))  # 8 9 A B
        upward.append((*letters, *(letters[0] + letter for letter in letters)))  # Y Z AA AB
    return upward + [counting[::-1] for counting in upward]


@lru_cache(maxsize=256)
def _runs_from(first: str) -> list[Run]:
    """Every way to count on from this label."""
    return [counting[counting.index(first) :] for counting in _countings() if first in counting]


def is_counting(labels: Run) -> bool:
    """Whether the labels run in order, as 3 4 5 and C B A do."""
    return any(run[: len(labels)] == labels for run in _runs_from(labels[0]))


def with_tens(labels: Run) -> Run:
    """The labels with their tens put back, where only units were printed: 9 0 1 is 9 10 11."""
    printed = "".join(labels)
    if len(printed) != len(labels) or not printed.isdigit():
        return labels
    if "90" in printed:  # they count up past a ten
        return tuple(str(int(labels[0]) + step) for step in range(len(labels)))
    if "09" in printed:  # they count down past one
        return with_tens(labels[::-1])[::-1]
    return labels


# ---- Column labels


def headers_in(text: str) -> list[Header]:
    """Every way in which the line counts, whatever its spacing, after any text in its corner."""
    marks = re.sub(r"[\W_]+", "", text)  # only the letters and digits: "r\c 1 2" gives "rc12"
    found = {}
    for corner_length in range(min(LONGEST_CORNER + 1, len(marks))):
        for labels in _spelled(marks[corner_length:]):
            found[labels] = _header(text, labels)
        # A 0 may stand in the corner, but any other digit is a label or a cell.
        if marks[corner_length] in "123456789":
            break
    return [header for header in found.values() if header is not None]


def _spelled(marks: str) -> Iterator[Run]:
    """The runs of two or more labels that are spelled like this: "91011" is 9, 10 and 11."""
    for length in range(1, min(LONGEST_LABEL + 1, len(marks))):
        for run in _runs_from(marks[:length]):
            end = 0
            for count, label in enumerate(run, start=1):
                if not marks.startswith(label, end):
                    break
                end += len(label)
                if end == len(marks):
                    yield run[:count]


def _header(text: str, labels: Run) -> Header | None:
    """Where these labels stand in the line. None if it has signs among them."""
    # The labels are the last letters and digits in the line. Any before them are its corner.
    all_places = [mark.start() for mark in re.finditer(r"[^\W_]", text)]
    characters_in_labels = len("".join(labels))
    places = all_places[-characters_in_labels:]
    between = NO_INK + RULE + ":"
    if "+-" in text:  # the labels stand in the top line of a box
        between += "+-"
    if not all(mark.isalnum() or mark in between for mark in text[places[0] :]):
        return None
    # Labels may differ in length, so the pitch is measured between their last characters.
    end_of_first = places[len(labels[0]) - 1]
    end_of_last = places[-1]
    pitch = round((end_of_last - end_of_first) / (len(labels) - 1))
    first_label = range(places[0], end_of_first + 1)
    has_corner = text[: places[0]].strip(NO_INK) != ""
    if not text.startswith(" "):  # the line may have lost its indent, so its places tell nothing
        first_label = range(0)
    return Header(with_tens(labels), has_corner, pitch, first_label)


def take_header(block: TextBlock, edge: int, must: bool) -> Iterator[TextBlock]:
    """Try the TOP or BOTTOM edge. `must` means that the user has said that it holds labels."""
    step = 1 if edge == TOP else -1
    lines = block.lines[::step]  # from this edge inwards
    with_labels = block._replace(labelled=block.labelled | edge, bounded=block.bounded | edge)
    if edge == TOP:
        with_labels = with_labels._replace(has_title=False)

    found = [(header, taken) for header, taken in _headers_at(lines) if _suits(header, block)]
    for header, lines_taken in found:
        yield with_labels._replace(
            lines=lines[lines_taken:][::step],
            counting=block.counting | edge,
            header=header,
            width=len(header.labels),
        )
    if not must:
        yield block
        return

    # On the user's word the outermost line is taken off, even if it does not count.
    if found:
        with_labels = with_labels.doubted()
    first = next((index for index, line in enumerate(lines) if has_ink(line)), 0)
    yield with_labels._replace(lines=lines[first + 1 :][::step])
    if block.bounded & edge:  # the labels may have been taken for words, and be gone already
        yield with_labels


def _headers_at(lines: list[Line]) -> Iterator[tuple[Header, int]]:
    """The headers that these lines may start with, and how many lines each takes.

    A wide board may have the tens of its labels on a line of their own, on either side:

            1 1
        8 9 0 1
    """
    passed: list[Line] = []  # these must prove to be the tens, or hundreds, of any header
    for index in inked_indices(lines)[:LONGEST_LABEL]:  # each digit of a label may have a line
        line = lines[index]
        for header in headers_in(line.text):
            if all(_is_tens(outer, header) for outer in passed):
                yield header, index + 1
                if index + 1 < len(lines) and _is_tens(lines[index + 1], header):
                    yield header, index + 2
            elif len(passed) == 1:
                labels = _read_downwards(passed[0], header)
                if labels and is_counting(labels):
                    yield header._replace(labels=labels), index + 1
        if line.text.strip(NO_INK + digits):
            return  # this is no line of tens, so no header can lie behind it
        passed.append(line)


def _is_tens(line: Line, header: Header) -> bool:
    """Whether the line has the labels' tens, or their hundreds.

    For the labels 8 9 10 11 it may show every one, as "1 1", or only each new one, as "1".
    """
    printed = BETWEEN_TENS.sub("", line.text).lstrip("0")
    for from_end in range(2, LONGEST_LABEL + 1):  # the tens are the second digit from the end
        every = "".join(label[-from_end] for label in header.labels if len(label) >= from_end)
        each_new = "".join(digit for digit, _ in groupby(every))
        if every and printed in (every, each_new):
            return True
    return False


def _read_downwards(tens_line: Line, units: Header) -> Run:
    """As "2 2 2" over "1 2 3" is 21 22 23. It is empty unless each label has a digit above it."""
    tens = BETWEEN_TENS.sub("", tens_line.text)
    if len(tens) != len(units.labels):
        return ()
    return tuple(ten + label[-1] for ten, label in zip(tens, units.labels, strict=True))


def _suits(header: Header, block: TextBlock) -> bool:
    if block.header:
        return header.labels == block.header.labels
    return block.width in (0, len(header.labels))


# ---- Row labels. The right edge is handled as a left one, with each line read backwards.

LABEL_END = re.compile(r" *[,;\t]|:|\.(?= )")  # what belongs to a label, as in "1," "1:" or "1."


def take_row_labels(block: TextBlock, edge: int, must: bool) -> Iterator[TextBlock]:
    """Try the LEFT or RIGHT edge."""
    step = 1 if edge == LEFT else -1
    texts = [line.text[::step] for line in block.lines]
    found = []
    for labels in _runs_along(texts, step):
        if block.row_labels in ((), with_tens(labels)):
            if must or _could_be_labels(texts, labels, block):
                found.append(labels)

    for labels in found:
        # With a label on every row, no row can be missing, and no gap can divide two boards.
        fixed = block._replace(above=NO_MARGIN, below=NO_MARGIN, after_gap=None)
        fixed = fixed._replace(counting=block.counting | edge, row_labels=with_tens(labels))
        for rests in _after_labels(texts, labels):
            yield _with_rows(fixed, edge, [rest[::step] for rest in rests])
    if not must:
        yield block
        return

    # On the user's word the outermost column is taken off, even if it does not count.
    if found:
        block = block.doubted()
    yield _with_rows(block, edge, [rest[::step] for rest in _after_first_column(texts)])


def _with_rows(block: TextBlock, edge: int, rests: list[str]) -> TextBlock:
    """The block with only these rests of its lines. Any header must stay over the same cells."""
    pairs = list(zip(block.lines, rests, strict=True))
    header = block.header
    if header and edge == LEFT:
        shift = min((len(line.text) - len(rest) for line, rest in pairs if rest), default=0)
        places = header.first_label
        header = header._replace(first_label=range(places.start - shift, places.stop - shift))
    lines = [Line(line.number, rest) for line, rest in pairs]
    return block._replace(lines=lines, labelled=block.labelled | edge, header=header)


def _runs_along(texts: list[str], step: int) -> list[Run]:
    """The runs of labels that the texts start with. With a `step` of -1 the texts are backwards."""
    starts = [text.lstrip(NO_INK)[:LONGEST_LABEL] for text in texts]
    found = []
    for length in range(1, len(starts[0]) + 1):
        for run in _runs_from(starts[0][:length][::step]):
            labels = run[: len(starts)]
            if len(labels) < len(starts) or labels in found:
                continue
            pairs = zip(starts, labels, strict=True)
            if all(start.startswith(label[::step]) for start, label in pairs):
                found.append(labels)
    return found


def _could_be_labels(texts: list[str], labels: Run, block: TextBlock) -> bool:
    """Labels stand in line. A short run needs a header beside it, since cells often count."""
    indents = [len(text) - len(text.lstrip(NO_INK)) for text in texts]
    later = indents[1:] or indents  # the first line may have lost its indent
    if max(later) - min(later) >= max(len(label) for label in labels):
        return False
    if block.header and not block.header.has_corner:  # with a corner, it may be only a title
        return True
    following = set()  # the characters that come straight after the labels
    for text, indent, label in zip(texts, indents, labels, strict=True):
        following.add(text[indent + len(label) :][:1])
    touch_their_cells = not following <= {"", ":", *NO_INK}
    if touch_their_cells and labels[0].isdigit():  # such digits are easily cells themselves
        return len(labels) >= FEWEST_TOUCHING
    return len(labels) >= FEWEST_ALONE


def _after_labels(texts: list[str], labels: Run) -> Iterator[list[str]]:
    """The rest of each text. A short label may or may not be padded to the length of the others."""
    rests = [text.lstrip(NO_INK)[len(label) :] for text, label in zip(texts, labels, strict=True)]
    if all(LABEL_END.match(rest) for rest in rests if rest):
        rests = [LABEL_END.sub("", rest, count=1) for rest in rests]
    yield rests
    longest = max(len(label) for label in labels)
    pads = [" " * (longest - len(label)) for label in labels]
    unpadded = [rest.removeprefix(pad) for rest, pad in zip(rests, pads, strict=True)]
    if unpadded != rests:
        yield unpadded


def _after_first_column(texts: list[str]) -> list[str]:
    """Each text after its first field, or after the first gap that runs through them all."""
    for separator in ",;\t":
        if all(separator in text for text in texts):
            return [text.partition(separator)[2] for text in texts]
    first = min(len(text) - len(text.lstrip(" |")) for text in texts)
    for place in range(first + 1, max(len(text) for text in texts)):
        if all(text[place : place + 1] in ("", " ", "|") for text in texts):
            return [text[place:] for text in texts]
    return [text[first + 1 :] for text in texts]


def are_credible(block: TextBlock) -> bool:
    """Whether the labels that were taken off this block are likely to be labels."""
    rows = len(block.row_labels)
    cols = len(block.col_labels())
    if 0 < rows < FEWEST_ALONE or 0 < cols < FEWEST_ALONE:
        # Two cells often count by chance, so a short run must be usual in every other way.
        are_top_and_left = block.labelled & (TOP | LEFT) == TOP | LEFT
        first_labels = block.row_labels[:1] + block.col_labels()[:1]
        start_as_usual = set(first_labels) <= set("01Aa")
        return are_top_and_left and start_as_usual and rows + cols >= FEWEST_TOGETHER
    if block.header and block.header.has_corner:
        return rows > 0  # a corner stands above row labels
    return True
