"""The numbers or letters along a grid's edges, which must not be taken for cells."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from .decoration import NEGATIVE, RULE, SEPARATORS, barred, has_word
from .lines import Line
from .signs import as_sign

AS_SPACES = str.maketrans(dict.fromkeys("|:()[]{}<>", " "))  # bars, and the marks round a cell
FIRST_LABELS = {"0", "1", "00", "01", "a", "A"}
LABEL = re.compile(r'(?:\s*\|)?[\s"]*([0-9]{1,4}|[A-Za-z])"?(?:\s*[|:)]|[\s,;]|$)')
HEADER_LINES = 6  # the size on two lines, and column numbers with a line for each of four digits

Words = dict[int, str]  # the words of a line, each under the column in which it ends


class Labelled(NamedTuple):
    lines: list[Line]  # without the labels
    rows: list[str]
    cols: list[str]


def without_labels(lines: list[Line]) -> Labelled:
    """The lines with the labels taken off the edges of their first grid."""
    if found := _on_two_edges(lines):
        return found
    if found := _on_two_edges(lines[::-1]):  # the columns are labelled below, as in chess
        return Labelled(found.lines[::-1], found.rows[::-1], found.cols)
    return _on_one_edge(lines)


def _on_two_edges(lines: list[Line]) -> Labelled | None:
    content = [at for at, line in enumerate(lines) if _holds_something(line)]
    wordless = list(islice((at for at in content if not has_word(lines[at].text)), HEADER_LINES))
    for at in (at for at in content if wordless and at <= wordless[-1]):
        rows, row_labels, col_labels = grid_under(lines, at)
        # Cells could pass for a few small labels, above all if the corner is not empty.
        least = 2 if FIRST_LABELS.issuperset(row_labels[:1] + col_labels[:1]) else 3
        is_block = min(len(rows), len(col_labels)) >= least and lines[at].text[0] not in "012345678"
        if rows and (is_block or _counts_far(col_labels)):
            top = _top_of_header(lines, at)
            header = [_words(line) for line in lines[top : at + 1]]
            last = [line.number for line in lines].index(rows[-1].number)
            below = [line for line in lines[last + 1 :] if _words(line) not in header]
            if not _goes_on(below):
                return Labelled(lines[:top] + rows + below, row_labels, col_labels)
    return None


def grid_under(lines: list[Line], at: int) -> Labelled:
    """The cells under this line, if it labels the columns and the rows are labelled too."""
    header = _words(lines[at])
    is_ruler = 9 < len(header) == len(set(header.values())) and all(
        word.isdigit() for word in header.values()
    )
    rows, labels = _labelled_rows(lines[at + 1 :]) if is_ruler or _columns(header, 1) else ([], [])
    if not rows:
        return Labelled([], [], [])
    (label_end, _), *cells = _words(rows[0]).items()
    columns = _columns(header) or (_filled_in(header, rows) if is_ruler else {})
    if not columns or min(columns) <= label_end:
        if len(columns) == len(cells) > 2:  # a copy often loses the spaces before its first line
            columns = dict(zip(dict(cells), columns.values(), strict=True))
        elif min(header) - len(header[min(header)]) <= label_end + 1 and _columns(header, 1):
            columns = _columns(header, 1)  # something stands in the corner
            is_row = (corner := header[min(header)]) != "0" and _in_order([corner, *labels[:2]])
            if is_row or min(len(rows), len(columns)) < 3 or not FIRST_LABELS & {*columns.values()}:
                return Labelled([], [], [])
        else:
            return Labelled([], [], [])
    return Labelled([_under(row, list(columns)) for row in rows], labels, _names(columns))


def _filled_in(ruler: Words, rows: list[Line]) -> Words:
    """Our own screen has room for only some column numbers. The cells show where the rest are."""
    ends = {end for row in rows for end in _words(row) if min(ruler) < end < max(ruler) + 4}
    for (left, before), (right, after) in pairwise(ruler.items()):
        if int(after) - int(before) == 2 and not ends & set(range(left + 1, right)):
            ends.add(left + 2)  # a column that is blank all the way down
    first = int(ruler[min(ruler)])
    columns = {end: str(number) for number, end in enumerate(sorted(ends | set(ruler)), first)}
    return columns if ruler.items() <= columns.items() else {}


def _under(row: Line, columns: list[int]) -> Line:
    """The row's cells. Where some are blank, each sign belongs to the label above it."""
    fields = LABEL.sub("", row.text, 1).strip().removesuffix("|").split("|")
    if len(fields) == len(columns) > 2:
        return barred(row.number, [field.strip() for field in fields])
    (_, label), *words = _words(row).items()
    if words and words[-1][1] == label and words[-1][0] > columns[-1] + 1 > columns[0] > 1:
        words.pop()  # the row's label again
    if len(words) == len(columns):
        return barred(row.number, [word for _, word in words])
    words = [(end, as_sign(word) if NEGATIVE.fullmatch(word) else word) for end, word in words]
    signs = {end - back: sign for end, word in words for back, sign in enumerate(reversed(word))}
    is_aligned = len(signs) < len(columns) and signs.keys() <= set(columns)
    places = columns if is_aligned else sorted(signs)
    return barred(row.number, [signs.get(at, "") for at in places])


def _on_one_edge(lines: list[Line]) -> Labelled:
    """Labels on the top edge alone, or on the left."""
    content = [line for line in lines if _holds_something(line) and not has_word(line.text)]
    if len(content) < 2:
        return Labelled(lines, [], [])
    top = lines.index(content[0])
    columns = _names(_columns(_words(content[0])))
    cells = list(_words(content[1]).values())
    is_as_wide = len(columns) in (len(cells), len("".join(cells)), content[1].text.count(",") + 1)
    if is_as_wide and _counts_far(columns) and columns[0] in FIRST_LABELS:
        return Labelled(lines[:top] + lines[top + 1 :], [], columns)
    rows, labels = _labelled_rows(lines[top:])
    rests = {row: _after_label(row) for row in rows}
    widths = {len(_words(Line(0, rest))) for rest in rests.values()}
    if len(rows) < 2 or widths == {0} or _goes_on(lines[lines.index(rows[-1]) + 1 :]):
        return Labelled(lines, [], [])
    set_off = all(re.match(r"\s*\w+\s*([:)]|\|[^|]*\|?\s*$)", row.text) for row in rows)
    counts_up = labels[0] in FIRST_LABELS and labels[-1] not in "012" and len(rows) > 2
    counts_down = labels[-1] in FIRST_LABELS and labels[0] not in "0123"
    if set_off or ((counts_up or counts_down) and (len(widths) == 1 or len(rows) > 5)):
        return Labelled([Line(x.number, rests.get(x, x.text)) for x in lines], labels, [])
    return Labelled(lines, [], [])


def _after_label(row: Line) -> str:
    """The rest of the row. A bar at its end keeps its fellow at the start."""
    rest = LABEL.sub("", row.text, 1)
    return f"|{rest}" if re.fullmatch(r".*\|", rest) and not rest.startswith("|") else rest


def _counts_far(labels: list[str]) -> bool:
    """Whether these count further than cells could: a corner has no room for a 3."""
    return len(labels) > 3 or (len(labels) == 3 and labels[0] in FIRST_LABELS - {"0"})


def _goes_on(below: list[Line]) -> bool:
    """Whether the next line, past a rule between cells, could be a row, with no label."""
    if len(below) > 1 and RULE.fullmatch(below[0].text) and "|" in below[1].text:
        below = below[1:]
    return any(_holds_something(line) and not has_word(line.text) for line in below[:1])


def _top_of_header(lines: list[Line], at: int) -> int:
    """A wide board has the units of its column numbers on this line, and more of them above."""
    columns = _columns(_words(lines[at]))
    while at and len(columns) > 9 and (words := _words(lines[at - 1])):
        if not all(word.isdigit() and end in columns for end, word in words.items()):
            break
        at -= 1
    return at


def _columns(words: Words, skipped: int = 0) -> Words:
    """The words, apart from the first few, if they are labels in order."""
    if len(words) == 1:  # labels that touch, as in `12345`
        ((end, word),) = words.items()
        words = dict(enumerate(word, end - len(word) + 1))
    words = dict(list(words.items())[skipped if len(words) > 1 else 0 :])
    return words if _in_order(list(words.values())) else {}


def _labelled_rows(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """The run of lines, apart from ruled ones, that begin with labels in order."""
    rows: list[Line] = []
    labels: list[str] = []
    for line in lines:
        if RULE.fullmatch(line.text) or not (rows or line.text.strip()):
            continue
        match = LABEL.match(line.text)
        if not (match and _in_order([*labels[-2:], match[1]])):
            break
        rows.append(line)
        labels.append(match[1])
    return rows, _names(dict(enumerate(labels)))


def _in_order(labels: list[str]) -> bool:
    """Whether the labels count up or down by one. After 9 may come 0, and after Z, AA or a."""
    if all(re.fullmatch("[0-9]{1,4}", label) for label in labels):
        steps = {int(b) - int(a) for a, b in pairwise(labels) if (a, b) != ("9", "0")}
        return steps <= {1} or steps == {-1}
    if all(re.fullmatch("[A-Za-z]{1,2}", label) for label in labels):
        steps = {(ord(b[-1].lower()) - ord(a[-1].lower())) % 26 for a, b in pairwise(labels)}
        return steps <= {1} or steps == {25}
    return False


def _names(words: Words) -> list[str]:
    """The labels as they are printed, but with the tens put back where only units are shown."""
    labels = list(words.values())
    if ("9", "0") in pairwise(labels):
        return [str(int(labels[0]) + place) for place in range(len(labels))]
    return labels


def _words(line: Line) -> Words:
    text = line.text
    for separator in SEPARATORS:
        if separator in text:  # line a spreadsheet's fields up
            text = "".join(" " + field.strip(' "').rjust(4) for field in text.split(separator))
    return {word.end() - 1: word[0] for word in re.finditer(r"\S+", text.translate(AS_SPACES))}


def _holds_something(line: Line) -> bool:
    return bool(line.text.strip(" \t`")) and not RULE.fullmatch(line.text)
