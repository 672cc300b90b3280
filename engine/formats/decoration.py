"""From lines to cells: arrays, borders, ruled lines, separators and spacing."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby

from ..grid import rows_of
from ..terms import MAX_SIDE
from ..view import DIGITS
from ..wording.text import quote
from .lines import GARBLED, Line, filled, joined
from .results import Ambiguous
from .signs import as_sign

LONGEST_LINE = 16 * MAX_SIDE  # with room for quotes and spaces round each cell
SEPARATORS = ",;\t"
PADDING = ' "' + SEPARATORS
BOX = str.maketrans(
    dict.fromkeys(range(0x2500, 0x2580), "+")
    | dict.fromkeys(map(ord, "\u2014\u2500\u2501\u2550"), "=")
    | dict.fromkeys(map(ord, "\u2502\u2503\u2551"), "|")
)
RULE = re.compile(r"(?=[+|: \t]*[-=_]|\s*\+\+)[-=_+|: \t]+")
TWO_LETTERS = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]", re.IGNORECASE)
NO_WORD = b"0123456789.*x ,|"
NEGATIVE = re.compile("-[0-9]")
SPOILER = r"\|\| ?([^| ]) ?\|\|"  # how a chat program hides a cell
LABELLED_LIST = r"(?<=\w):? *\[((?:., )+.)\]"  # as in `0 [., 1, 0]`
EMPTY_BOX = as_sign("[]")
CHAT_DIGITS = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight"


def is_blank(line: Line) -> bool:
    return not line.text.strip(PADDING)


def has_word(text: str) -> bool:
    """Two different letters side by side, or one from a script in which that is a word."""
    if text.isascii() and not text.encode().translate(None, NO_WORD):
        return False  # most rows, told quickly
    return bool(TWO_LETTERS.search(text) or re.search(f"[\u3040-\ud7a3{GARBLED}]", text))


def commonest(numbers: Iterable[int]) -> int:
    return next((number for number, _ in Counter(numbers).most_common(1)), 0)


def barred(number: int, cells: list[str]) -> Line:
    """A row whose cells are known for certain, spelled so that nothing can mistake them."""
    return Line(number, f"|{'|'.join(cell or ' ' for cell in cells)}|")


# ---- Many ways to draw a grid, brought down to a few


def plainly_drawn(lines: list[Line]) -> list[Line]:
    """The lines with one line for each row, `|` for every bar, and nothing round a cell."""
    lines = _array_rows(lines)
    for line in lines:
        if len(line.text) > LONGEST_LINE:
            raise line.fault(f"this line is too long: a board has at most {MAX_SIDE} columns")
    lines = [_unwrapped(line) for line in _single_spaced(_unquoted(lines))]
    bands = _bands(lines)
    framed = [line for line in lines if re.fullmatch(r"[\s\w]*!.+![\s\w]*", line.text)]
    if len(framed) > 1 and framed in bands and framed != lines:  # or else they are flags
        bars = {line: re.sub("!(.+)!", r"|\1|", line.text) for line in framed}
        lines = [Line(line.number, bars.get(line, line.text)) for line in lines]
    # A tall cell has its sign on one line, and only bars on the others.
    barred_bands = ([line for line in band if "|" in line.text] for band in bands)
    tall = [band for band in barred_bands if len(band) > 1]
    if len(tall) > 1 and all(sum(map(_has_signs, band)) < 2 for band in tall):
        spare = {line for band in tall for line in sorted(band, key=_has_signs)[:-1]}
        return [line for line in lines if line not in spare]
    return lines


def _unquoted(lines: list[Line]) -> list[Line]:
    is_quoted = all(text.startswith(">") or has_word(text) for _, text in filled(lines))
    marks = "^(> ?)+" if is_quoted else "^>+ *$"  # alone on its line, it is a game's prompt
    return [Line(number, re.sub(marks, "", text)) for number, text in lines]


def _single_spaced(lines: list[Line]) -> list[Line]:
    threes = zip(lines, lines[1:], lines[2:], strict=False)
    gaps = {line for above, line, below in threes if above.text and below.text and not line.text}
    is_double = len(gaps) > 2 and 2 * len(gaps) > len(filled(lines))
    return [line for line in lines if line not in gaps] if is_double else lines


def _has_signs(line: Line) -> bool:
    return bool(line.text.strip("| "))


def _bands(lines: list[Line]) -> list[list[Line]]:
    """The runs of lines between ruled ones."""
    runs = groupby(lines, lambda line: bool(re.match(r"[\s|+:]*(--|__|==|[-=]\+|=\|)", line.text)))
    return [list(run) for is_rule, run in runs if not is_rule]


def _unwrapped(line: Line) -> Line:
    text = re.sub(r":(\w{3,30}):", _emoji, line.text)
    if re.fullmatch(rf" *(?:{SPOILER} *){{2,}}", text):
        return barred(line.number, re.findall(SPOILER, text))
    if not has_word(text):
        text = re.sub(r"\[(.|[0-9]{2})\]", lambda cell: f" {cell[1].strip() or EMPTY_BOX} ", text)
    if text.count("|") > 2:  # Markdown's bold
        text = re.sub(r"(?<=[| ])\*\*(\w+)\*\*(?= ?\|)", r"\1", text)
    text = re.sub("[`']([^`'])['`]", r"\1", text)
    text = re.sub(LABELLED_LIST, lambda row: f":|{'|'.join(row[1][::3])}|", text)
    if re.match(r"(?i) *(row ?|r|c)[0-9]+(:|\W+\S)", text):  # labels such as `Row 1:` and `c1`
        text = re.sub(r"(?i)\b(row ?|r|c)(?=[0-9])", lambda word: " " * len(word[0]), text)
    return Line(line.number, text if text.isascii() else text.translate(BOX))


def _emoji(code: re.Match[str]) -> str:
    """The sign that a chat program shows for a code such as `:one:` or `:bomb:`."""
    name = code[1].replace("_", " ").replace("boom", "collision symbol")
    if name in CHAT_DIGITS:
        return str(CHAT_DIGITS.index(name))
    for official in name, f"large {name}":
        with suppress(KeyError):
            return unicodedata.lookup(official)
    return code[0]


NAME = r"""(?:\w+\s*=\s*|"\w+"\s*:\s*)?(?:[\w.]{0,9}(?:array|tensor|matrix)(?=\())?"""
NESTED = r"""[\[{(]\s*(?:[\[{("']|$)"""
ONE_ROW = r"\[\s*(?:-?\w+\.?|[^\]])\s*(?:,| +(?=-?\d+\.?[ \]]|\S[ \]]))"
ARRAY = re.compile(rf"(?P<name>{NAME})(?:{NESTED}|{ONE_ROW})")
BLANK_ITEM = r"(?<=\[) (?=,)|(?<=, ) (?=[,\]])"  # as Java prints it
PIECE = re.compile(r"""[\[\]{}()]|"[^"\n]*"|'[^'\n]*'|[^\s,;\[\]{}()]+|""" + BLANK_ITEM)
VALUES = {"true": "1", "false": "0", "none": "", "null": "", "nan": ""}
TOOLLIB_VALUES = {"10": ".", "11": "F", "12": "."}


def _array_rows(lines: list[Line]) -> list[Line]:
    """The lines, with any JSON or Python array among them spelled as rows of cells."""
    result: list[Line] = []
    items: list[str] = []
    depth = 0
    for line in lines:
        opening = None if depth else ARRAY.match(line.text.lstrip())
        if not (depth or opening):
            result.append(line)
            continue
        for piece in PIECE.findall(line.text.lstrip(), opening.end("name") if opening else 0):
            if piece in DIGITS and len(piece) == 1:  # the commonest piece, so it is tried first
                items.append(piece)
            elif piece in "[{(":
                depth += 1
            elif piece in "]})":
                depth -= 1
                result += [barred(line.number, items)] if items else []
                items = []
            elif piece[0] in "\"'" and depth == 1 and len(piece) > 3:  # a whole row in a string
                result.append(barred(line.number, list(piece[1:-1])))
            elif not piece.startswith(("dtype=", "'<U")):
                item = _whole(piece.strip("\"'"))
                items.append(VALUES.get(item.lower(), TOOLLIB_VALUES.get(item, item)))
    if depth:
        raise lines[-1].fault("the array's brackets do not match: it may be cut off")
    return result


def unfolded(lines: list[Line]) -> list[Line]:
    """The rows of a paste whose line ends became spaces, as in JupyterLab, if they can be told."""
    if len(filled(lines)) != 1 or "[" in joined(lines) or len(joined(lines)) > LONGEST_LINE:
        return lines
    ((number, text),) = filled(lines)
    if sized := re.fullmatch(r"(([1-9][0-9]?)x([1-9][0-9]?)(?:/[0-9]+)?) (.+)", text):
        rows = rows_of("".join(sized[4].split()), int(sized[3]))
        return [Line(number, row) for row in (sized[1], *rows)]
    for gap in r"(?<=[|+]) (?=[|+])", " {2,}", " +":
        rows = re.split(gap, text)
        shapes = {row.count(",") or len(row) for row in rows if not RULE.fullmatch(row)}
        # In `** **` the space is a safe cell of a single row.
        if len(shapes) == 1 < len(rows) and min(map(len, rows)) > 2 and text.strip("*xX 12"):
            return [Line(number, row) for row in rows]
    return lines


def without_rules(lines: list[Line], signs: str) -> list[Line]:
    """Drop the lines between ruled cells. Any other line may divide boards: it is a comment."""
    drawn = {at for at, line in enumerate(lines) if RULE.fullmatch(line.text)}
    drawn -= _rows_of_dashes(lines, drawn, signs)
    kept = []
    for at, line in enumerate(lines):
        beside = [lines[to].text for to in (at - 1, at + 1) if 0 <= to < len(lines)]
        if at not in drawn:
            kept.append(line)
        elif len(beside) < 2 or not all("|" in text for text in beside):
            kept.append(Line(line.number, "//"))
    return kept


def _rows_of_dashes(lines: list[Line], drawn: set[int], signs: str) -> set[int]:
    """Which of the drawn lines are rows of cells, for `-` and `_` can also be signs."""
    texts = {at: line.text.strip() for at, line in enumerate(lines) if line.text.strip()}
    dashes = {at: texts[at] for at in drawn if not re.search("[+=:]", texts[at])}
    solid = [at for at in texts if at not in drawn and not texts[at].strip(signs + PADDING + "|")]
    rows = [texts[at] for at in solid]
    used = set("".join(rows))
    is_markdown = solid and solid[0] + 1 in dashes and rows[0].count("|") > 2
    if is_markdown and "0" in "".join(rows[:2]):  # a 0 cannot touch a row of hidden cells
        del dashes[solid[0] + 1]
    if used & set("-_"):
        bars = {row.count("|") for row in rows}
        alike = [at for at, text in dashes.items() if text.count("|") in bars and set(text) <= used]
        return {at for at in alike if not re.search(r".\|[ :]*(--|__).*\|", dashes[at])}
    shapes = set(map(_shape, rows))
    as_wide = {at for at, text in dashes.items() if _shape(text) in shapes}
    # A border starts above the rows, and Markdown's line comes under the first of them.
    is_border = len(as_wide) > 1 and min(as_wide) < solid[0] and min(as_wide) + 1 not in as_wide
    has_hidden = used - set("012345678F|" + PADDING) or any("| |" in row for row in rows)
    return set() if (is_border or (is_markdown and len(as_wide) == 1)) and has_hidden else as_wide


def _shape(text: str) -> tuple[int, int, int]:
    return len(text), len(text.split()), text.count("|")


# ---- Cutting rows into cells


def cells_of(rows: list[Line], width: int) -> list[Line]:
    """The rows with a sign for each cell, and a space for an empty one. `width` is any stated."""
    has_gap = all(re.match(r"\s*\| {4}", row.text) for row in rows)  # in a box, no mere indent
    # Where bars only divide the cells, the spaces outside them are cells too.
    is_open = all(re.fullmatch(r"([^|] \| )+([^|]( \|)?)?", row.text) for row in rows)
    is_open &= not all(re.fullmatch(r" .*\|", row.text) for row in rows)  # an indented box
    has_blanks = "|   |" in joined(rows) and re.search("[1-8]", joined(rows))  # as in a position
    for side in [r"\| $" if has_blanks else r"\| ?$"] if is_open else [r"^\s*\|", r"\|\s*$"]:
        if all("|" in row.text and re.search(side, row.text) for row in rows):
            rows = [Line(number, re.sub(side, "", text)) for number, text in rows]
    touching = any(re.search(r'[^ ,;\t"]{2}(?<!-[0-9])', row.text) for row in rows)
    for separator in "|,;" if touching else "|,;\t":  # a tab beside `*..` only indents it
        if 2 * sum(separator in row.text for row in rows) > len(rows):
            split = [row.text.split(separator) for row in rows]
            # Where a blank cell is a space, a field with nothing at all in it is no cell.
            trails = any(" " in fields for fields in split) and not any(x[-1] for x in split)
            return list(map(_fields, rows, [x[:-1] for x in split] if trails else split))
    rows = [Line(number, text.replace('""', " ").replace('"', "")) for number, text in rows]
    if re.search("-[0-9] +-[0-9] ", " ".join(row.text for row in rows)) and not touching:
        rows = [Line(number, NEGATIVE.sub(_in_one_column, text)) for number, text in rows]
    apart = not any(re.search(r"\S\S", row.text) for row in rows)
    if not apart and _are_words(rows):
        count = commonest(len(row.text.split()) for row in rows)
        return [_fields(row, _words_in(row.text, count)) for row in rows]
    spaced = any(len(row.text.split()) > 1 for row in rows)
    # In `* *` the space is the safe cell.
    is_spaced = apart and spaced and joined(rows).strip("*xX ")
    return _closed_up(rows, width, has_gap) if is_spaced else rows


def _in_one_column(number: re.Match[str]) -> str:
    return " " + as_sign(number[0])


def _are_words(rows: list[Line]) -> bool:
    """Whether spaces divide the cells, though some have two characters, as -1 or a slip has."""
    text = "\n".join(row.text for row in rows)
    words, wide = len(text.split()), re.findall(r"\S{2,}", text)
    slips = [word for word in wide if not re.fullmatch(r"-[0-9]\.?|[0-9]\.0", word)]
    counts = [len(row.text.split()) for row in rows]
    is_even = 2 * counts.count(usual := commonest(counts)) > len(rows) and usual > 1 + bool(slips)
    # Among blanks that are hidden cells, numbers stand alone or together by chance.
    return bool(is_even and 4 * len(slips) < words and text.strip("12345678FxX* \n"))


def _words_in(text: str, count: int) -> list[str]:
    words = text.split()
    return words if len(words) == count else re.findall(r"-[0-9]|\S", text)


def _fields(row: Line, fields: list[str]) -> Line:
    row.check_sides(1, len(fields) or 1)
    signs = [field.strip(' \t"') or " " for field in fields]
    for at, field in enumerate(signs):
        if len(field) > 1:
            signs[at] = as_sign(_whole(field))
            if len(signs[at]) > 1:
                raise row.fault(f"{quote(field)} in column {at + 1} is not one cell")
    return Line(row.number, "".join(signs))


def _whole(field: str) -> str:
    """Spreadsheets and numpy write 1 as `1.0` or `1.`."""
    return re.sub(r"^(-?[0-9]+)\.0?$", r"\1", field) if "." in field else field


def _closed_up(rows: list[Line], width: int, has_gap: bool) -> list[Line]:
    """Cells that stand apart. If some may be blank, the columns show where they are."""
    closed = [Line(number, "".join(text.split())) for number, text in rows]
    complete = len({len(row.text) for row in closed}) == 1
    columns = {column for row in rows for column, sign in enumerate(row.text) if sign != " "}
    first = min(columns)
    step = math.gcd(*(column - first for column in columns))
    # Every row may happen to have as many blank cells as the others.
    is_staggered = len(columns) > len(closed[0].text) and len({len(x.text) for x in rows}) == 1
    has_gap |= is_staggered or all(re.search(f"[1-8] {{{step},}}[1-8]", x.text) for x in rows)
    if (complete and not has_gap and not joined(closed).isdigit()) or "\t" in joined(rows):
        return closed
    # A few numbers among hidden blanks may line up by chance. A 0 never touches a hidden cell.
    is_sparse = not joined(closed).strip("12345678") and not complete
    if step > 1 and is_sparse and (step > 2 or len(columns) < 5):
        if not width:
            cause = "the blanks could be hidden cells, or gaps between cells"
            raise Ambiguous(f"{cause}: write . for each hidden cell, or ROWS COLS above the board")
        step = next((gap for gap in (1, 2) if max(columns) // gap < width), step)
    if step > 1:
        return [Line(number, text[first % step :: step]) for number, text in rows]
    return closed if complete or len({len(row.text) for row in rows}) > 1 else rows
