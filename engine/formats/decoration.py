"""What people draw round a grid's cells: borders, ruled lines, separators and spacing."""

import math
import re
from itertools import takewhile

from engine.formats.reading import GARBLED, Ambiguous, Line, check_sides, joined
from engine.text import quote

SEPARATORS = ",;\t"
PADDING = ' "' + SEPARATORS
BOX = str.maketrans(
    dict.fromkeys(range(9472, 9600), "+")
    | dict.fromkeys(map(ord, "\u2014\u2500\u2501\u2550"), "=")
    | dict.fromkeys(map(ord, "\u2502\u2503\u2551"), "|")
)
RULE = re.compile(r"(?=.*[-=_]|\s*\+\+)[-=_+|: \t]+")
BRACKETED = re.compile(r" *(?:\[.\] *){2,}")
TOUCHING = re.compile(r'[^ ,;\t"]{2}')
TWO_LETTERS = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]", re.IGNORECASE)


def is_blank(line: Line) -> bool:
    return not line.text.strip(PADDING)


def has_word(text: str) -> bool:
    """Two different letters side by side, or one from a script in which that is a word."""
    if TWO_LETTERS.search(text) or GARBLED in text:
        return True
    return not text.isascii() and any("\u3040" <= sign <= "\ud7a3" for sign in text)


def with_plain_bars(lines: list[Line]) -> list[Line]:
    """The lines with boxes drawn in ASCII, and cells such as `[ ][1]` between bars."""
    return [_with_bars(line) for line in lines]


def _with_bars(line: Line) -> Line:
    if BRACKETED.fullmatch(line.text):
        return barred(line.number, re.findall(r"\[(.)\]", line.text))
    return line if line.text.isascii() else Line(line.number, line.text.translate(BOX))


def barred(number: int, cells: list[str]) -> Line:
    """A row whose cells are known for certain, spelled so that nothing can mistake them."""
    return Line(number, f"|{'|'.join(cell or ' ' for cell in cells)}|")


def without_rules(lines: list[Line], signs: str) -> list[Line]:
    """Drop the lines between ruled cells. Any other line may divide boards: it is a comment."""
    drawn = {at for at, line in enumerate(lines) if RULE.fullmatch(line.text)}
    others = [line.text for at, line in enumerate(lines) if at not in drawn]
    rows = [text for text in others if text.strip() and not text.strip(signs + PADDING + "|")]
    drawn -= _hidden_cells({at: lines[at].text for at in drawn}, rows)
    kept = []
    for at, line in enumerate(lines):
        beside = [lines[to].text for to in (at - 1, at + 1) if 0 <= to < len(lines)]
        if at not in drawn:
            kept.append(line)
        elif len(beside) < 2 or not all("|" in text for text in beside):
            kept.append(Line(line.number, f"// {line.text}"))
    return kept


def _hidden_cells(dashes: dict[int, str], rows: list[str]) -> set[int]:
    """Which of these lines of dashes are rows of cells, for `-` and `_` can also be signs."""
    dashes = {at: text for at, text in dashes.items() if not re.search("[+=:]", text)}
    used = set("".join(rows))
    if used & set("-_"):
        bars = {row.count("|") for row in rows}
        whole = {at: text for at, text in dashes.items() if used.issuperset(text.strip())}
        return {
            at
            for at, text in whole.items()
            if text.count("|") in bars and not (text.count("|") > 2 and "--" in text)
        }
    shapes = set(map(_shape, rows))
    as_wide = {at for at, text in dashes.items() if _shape(text) in shapes}
    # One line as wide as the rows is a row. Two are a border, if the rows need no dash.
    return set() if len(as_wide) > 1 and used - set("012345678F|" + PADDING) else as_wide


def _shape(text: str) -> tuple[int, int, int]:
    return len(text.strip()), len(text.split()), text.count("|")


def cells_of(rows: list[Line], width: int = 0) -> list[Line]:
    """The rows with one character for each cell, and a space for an empty one.

    `width` is the number of columns, if the text states it.
    """
    for side in r"^\s*\|", r"\|\s*$":
        if all("|" in row.text and re.search(side, row.text) for row in rows):
            rows = [Line(number, re.sub(side, "", text)) for number, text in rows]
    if any("|" in row.text for row in rows):
        return [_fields(row, "|") for row in rows]
    touching = any(TOUCHING.search(row.text) for row in rows)
    for separator in ",;" if touching else SEPARATORS:  # a tab beside `*..` only indents it
        if 2 * sum(separator in row.text for row in rows) > len(rows):
            return [_fields(row, separator) for row in rows]
    rows = [Line(number, text.replace('""', " ").replace('"', "")) for number, text in rows]
    apart = not touching and any(len(row.text.split()) > 1 for row in rows)
    # In `* *` the space is the safe cell.
    return _closed_up(rows, width) if apart and joined(rows).strip("*xX ") else rows


def _fields(row: Line, separator: str) -> Line:
    fields = [whole(field.strip(' \t"')) or " " for field in row.text.split(separator)]
    check_sides(row, 1, len(fields))
    for column, field in enumerate(fields, 1):
        if len(field) > 1:
            raise row.fault(f"{quote(field)} in column {column} is not one cell")
    return Line(row.number, "".join(fields))


def whole(field: str) -> str:
    """Spreadsheets and numpy write 1 as `1.0` or `1.`."""
    return field[0] if field[1:] in (".", ".0") and field[0].isdigit() else field


def _closed_up(rows: list[Line], width: int) -> list[Line]:
    """Cells that stand apart. If some may be blank, the columns show where they are."""
    closed = [Line(number, "".join(text.split())) for number, text in rows]
    complete = len({len(row.text) for row in closed}) == 1
    if (complete and not joined(closed).isdigit()) or "\t" in joined(rows):
        return closed
    columns = {column for row in rows for column, sign in enumerate(row.text) if sign != " "}
    first = min(columns)
    step = math.gcd(*(column - first for column in columns))
    # A few numbers among hidden blanks may line up by chance. A 0 never touches a hidden cell.
    is_sparse = joined(closed).isdigit() and "0" not in joined(closed) and not complete
    if step > 1 and is_sparse and (step > 2 or len(columns) < 5):
        if not width:
            cause = "the blanks could be hidden cells, or gaps between cells"
            raise Ambiguous(f"{cause}: write . for each hidden cell, or ROWS COLS above the board")
        step = next((gap for gap in (1, 2) if max(columns) // gap < width), step)
    if step > 1:
        return [Line(number, text[first % step :: step]) for number, text in rows]
    return closed if complete or len({len(row.text) for row in rows}) > 1 else rows


# ---- Row and column numbers, which must not be taken for cells

AS_SPACES = str.maketrans(dict.fromkeys("|:()[]{}<>", " "))  # bars, and the marks round a cell
FIRST_LABELS = "0", "1", "a", "A"
LABEL = re.compile(r"[\s|]*([0-9]{1,4}|[A-Za-z])(?:\s*[|:)]|[\s,;]|$)")
HEADER_LINES = 6  # the size on two lines, and column numbers with a line for each of four digits


def without_numbering(lines: list[Line]) -> list[Line]:
    """The lines with the numbers, or letters, taken off the edges of their first grid."""
    content = [at for at, line in enumerate(lines) if _holds_something(line)]
    wordless = [at for at in content if not has_word(lines[at].text)][:HEADER_LINES]
    for at in takewhile(lambda at: bool(wordless) and at <= wordless[-1], content):
        columns, rows = _columns(lines[at]), _rows_under(lines, at)
        # Cells could pass for a few small labels.
        is_block = min(len(rows), len(columns)) > 1 and lines[at].text[0] not in "01"
        if rows and (is_block or _counts_far(lines[at])):
            top = _top_of_header(lines, at)
            header = [_words(line) for line in lines[top : at + 1]]
            below = lines[lines.index(rows[-1]) + 1 :]
            below = [line for line in below if _words(line) not in header]
            if not _goes_on(below):
                return lines[:top] + numbered_rows(lines, at) + below
    return _one_edge(lines, wordless[0]) if wordless else lines


def numbered_rows(lines: list[Line], at: int) -> list[Line]:
    """The cells under this line, if it numbers the columns and the rows are numbered too."""
    columns, rows = _columns(lines[at]), _rows_under(lines, at)
    if rows and _has_slid(rows, columns):
        columns = [end for end, _ in _words(rows[0])[1:]]
    return [_under(row, columns) for row in rows]


def _rows_under(lines: list[Line], at: int) -> list[Line]:
    columns = _columns(lines[at])
    rows = _labelled(lines[at + 1 :]) if columns else []
    if rows and _has_slid(rows, columns) and not len(_words(rows[0])) - 1 == len(columns) > 2:
        return []  # only a full first row can show where the columns were
    return rows


def _has_slid(rows: list[Line], columns: list[int]) -> bool:
    """A copy often loses the spaces before its first line, so that it stands over the labels."""
    return _words(rows[0])[0][0] >= columns[0]


def _goes_on(below: list[Line]) -> bool:
    """Whether the very next line could be a row, which would be one without a label."""
    return any(_holds_something(line) and not has_word(line.text) for line in below[:1])


def _under(row: Line, columns: list[int]) -> Line:
    """The row's cells. Where some are blank, each sign belongs to the number above it."""
    (_, label), *words = _words(row)
    if words and words[-1][1] == label and words[-1][0] > columns[-1] + 1 > columns[0] > 1:
        words.pop()  # the row's number again
    signs = {end - back: sign for end, word in words for back, sign in enumerate(reversed(word))}
    if len(signs) == len(columns):
        return barred(row.number, [signs[column] for column in sorted(signs)])
    if strays := signs.keys() - columns:
        raise row.fault(f"{quote(signs[min(strays)])} stands under no column's number")
    return barred(row.number, [signs.get(column, "") for column in columns])


def _counts_far(line: Line) -> bool:
    """Whether this line numbers columns further than cells could: a corner has no room for 3."""
    columns = _columns(line)
    return len(columns) > 3 or (len(columns) == 3 and "0" not in line.text)


def _one_edge(lines: list[Line], top: int) -> list[Line]:
    """The lines without numbers that stand on the top edge alone, or on the left."""
    first, *below = (line for line in lines[top:] if _holds_something(line))
    width = len("".join(_aligned(below[0].text).split())) if below else 0
    if _counts_far(first) and len(_columns(first)) == width:
        return lines[:top] + lines[top + 1 :]
    rows = _labelled(lines[top:])
    labels = [match for row in rows if (match := LABEL.match(row.text))]
    rests = {row: row.text[label.end() :] for row, label in zip(rows, labels, strict=True)}
    widths = {len(_aligned(rest).split()) for rest in rests.values()}
    if len(rows) < 2 or _goes_on(below[len(rows) - 1 :]) or len(widths) > 1 or widths == {0}:
        return lines
    set_off = all(label[0][-1] in "|:)" for label in labels) and rests[first].count("|") < 2
    if set_off or (labels[-1][1] not in "012" and len(rows) > 2):
        return [Line(line.number, rests.get(line, line.text).rstrip("|")) for line in lines]
    return lines


def _top_of_header(lines: list[Line], at: int) -> int:
    """A wide board has the units of its column numbers on this line, and more of them above."""
    columns = _columns(lines[at])
    while at and len(columns) > 9 and (words := _words(lines[at - 1])):
        if not all(word.isdigit() and end in columns for end, word in words):
            break
        at -= 1
    return at


def _columns(line: Line) -> list[int]:
    """Where each column's number ends, if the line numbers columns."""
    words = _words(line) if re.match(r"\W*[01aA]", line.text) else []
    if len(words) == 1:
        end, word = words[0]
        words = list(enumerate(word, end - len(word) + 1))
    counts = all(_is_label(word, words[0][1], place) for place, (_, word) in enumerate(words))
    return [end for end, _ in words] if counts else []


def _labelled(lines: list[Line]) -> list[Line]:
    """The run of lines, apart from ruled ones, that begin with labels in order."""
    rows: list[Line] = []
    labels = []
    for line in lines:
        if RULE.fullmatch(line.text) or not (rows or line.text.strip()):
            continue
        match = LABEL.match(line.text)
        labels.append(match[1] if match else "")
        if not _is_label(labels[-1], labels[0], len(rows)):
            break
        rows.append(line)
    return rows


def _is_label(word: str, first: str, place: int) -> bool:
    if first not in FIRST_LABELS:
        return False
    if first.isalpha():
        return word == chr(ord(first) + place)
    return word in (str(int(first) + place), str((int(first) + place) % 10))


def _words(line: Line) -> list[tuple[int, str]]:
    """Each word of the line, after the column in which it ends."""
    return [(word.end() - 1, word[0]) for word in re.finditer(r"\S+", _aligned(line.text))]


def _aligned(text: str) -> str:
    """The text with only spaces between its cells, and a spreadsheet's fields lined up."""
    for separator in SEPARATORS:
        if separator in text:
            text = "".join(" " + field.strip(' "').rjust(4) for field in text.split(separator))
    return text.translate(AS_SPACES)


def _holds_something(line: Line) -> bool:
    return bool(line.text.strip()) and not RULE.fullmatch(line.text)
