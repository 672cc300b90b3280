"""Why a grid is refused, and what would mend it.

If several readings survive, the refusal offers the options that choose each. If none does, it
explains the cut that came nearest, which is the one with the fewest cells at fault.

    an edge could be labels or cells. Add (--labels left) or (--labels none)
    line 2: this row has 3 cells, but line 1 has 4

An option is offered only if the text, read again with it, gives one answer. The exception is the
size of a reading that has passed already, which needs no second try.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from math import isqrt
from typing import NamedTuple

from ...grid import ALL_EDGES
from ...terms import MAX_SIDE
from ...wording.phrases import counted, listed
from ...wording.text import quote
from ..lines import Line, joined
from ..results import Ambiguous, FormatError, Unclear
from ..signs import BLANK, name_of
from ..told import GridOptions, labels_option, names_of, offered, sign_options, size_option
from .agreement import fits_stated_size, needs_a_size
from .cells import MARGINS_TRIED, NO_SIGN
from .choosing import Attempt
from .drafts import NO_INK, SEPARATORS, Cut, GridFault, GridKind, Passage, Reading
from .layouts import mine_signs_of
from .passages import could_be_row
from .positions import EXPLODED, PositionKind
from .rules import is_drawn

Retry = Callable[[GridOptions], list[Reading]]  # gives the survivors, with these options added

MOST_OFFERS = 4
MOST_COMPARED = 100  # readings
NEARBY = 5  # how many of the lines that were left out, on each side, could be stray rows


def _working(choices: Sequence[GridOptions], retry: Retry) -> list[GridOptions]:
    """The first few of these options that lead to one reading, each to a different one."""
    found: dict[object, GridOptions] = {}
    for options in [each for each in choices if each][: 2 * MOST_OFFERS]:
        readings = retry(options)
        if len(readings) == 1:
            found.setdefault(readings[0].content(), options)
        if len(found) == MOST_OFFERS:
            break
    return list(found.values())


def _with_offers(error: FormatError, lead: str, remedies: list[GridOptions]) -> Unclear:
    if not remedies:
        return Unclear(str(error))
    return Unclear(f"{error}. {lead} {offered(remedies)}", remedies)


# ---- One reading, which may have left a row out


def check_left_out(passage: Passage, reading: Reading) -> None:
    block = reading.cut.block
    if block.height:  # then no row can be missing
        return
    for line in [*passage.before[-NEARBY:], *block.passed_over, *passage.after[:NEARBY]]:
        if could_be_row(line, reading):
            error = line.fault(f"{quote(line.text.strip())} may be a row with a slip in it")
            raise _with_offers(
                error, "Mend it, or if it is no row, add", [_size_option_of(reading)]
            )


# ---- Several readings


def why_several(readings: list[Reading], retry: Retry) -> Ambiguous:
    readings = sorted(readings, key=_plainest_first)[:MOST_COMPARED]
    choices = []
    can_choose_each = True
    for reading in readings:
        options = _options_for(reading, readings)
        if not options:  # nothing sets it apart from all the others, but its size is worth a try
            can_choose_each = False
            options = _size_option_of(reading)
        choices.append(options)
    remedies = _working(choices, retry)

    cause = _difference(readings[0], readings[1])
    if not remedies:
        return Ambiguous(f"{cause}. Write a sign in every cell, and nothing round the cells")
    message = f"{cause}. Add {offered(remedies)}"
    if not can_choose_each:  # no size can say on which side the blanks lie
        message += ". If none of that fits, write a sign in every cell"
    elif len(readings) > len(remedies) or any(_is_endless(reading) for reading in readings):
        message += ", or the true size as --size ROWSxCOLS"
    return Ambiguous(message, remedies)


def _plainest_first(reading: Reading) -> tuple[int, int, int]:
    """A sort key. The plainest reading supposes the fewest blanks, and has most labels and ink."""
    signs = reading.signs()
    supposed = len(signs) - len("".join(reading.cut.rows))
    labels = reading.cut.block.counting.bit_count()
    ink = len(signs) - signs.count(BLANK)
    return supposed, -labels, -ink


def _difference(first: Reading, second: Reading) -> str:
    if _labels_option_of(first) != _labels_option_of(second):
        return "an edge could be labels or cells"
    if _differ_in(_sign_options_of, first, second):
        return "the signs can be read in more than one way"
    if BLANK in first.legend or BLANK in second.legend:
        return "blanks may be cells here, and nothing shows how far they reach"
    return "a line or a column could be cells, or only stand beside them"


def _is_endless(reading: Reading) -> bool:
    """Whether it has as many spare blank rows or columns as were tried, so that more would fit."""
    cut = reading.cut
    height, width = reading.size()
    sides = [
        (height - len(cut.rows), cut.block.above, cut.block.below),
        (width - len(cut.rows[0]), cut.left, cut.right),
    ]
    for blanks, before, after in sides:
        has_untried_margins = max(len(before), len(after)) > MARGINS_TRIED
        if has_untried_margins and blanks >= MARGINS_TRIED - 1:  # the tries start at 0 blanks
            return True
    return False


Aspect = Callable[[Reading], GridOptions]  # gives the options that state one thing about a reading


def _options_for(reading: Reading, readings: list[Reading]) -> GridOptions:
    """The fewest options that tell this reading from all the others. There may be none."""
    aspects = [_labels_option_of, _sign_options_of, _size_option_of]
    others = [other for other in readings if other is not reading]
    for count in range(1, len(aspects) + 1):
        for chosen in combinations(aspects, count):
            if all(_tell_apart(chosen, reading, other) for other in others):
                return {name: text for aspect in chosen for name, text in aspect(reading).items()}
    return {}


def _tell_apart(aspects: Sequence[Aspect], first: Reading, second: Reading) -> bool:
    return any(_differ_in(aspect, first, second) for aspect in aspects)


def _differ_in(aspect: Aspect, first: Reading, second: Reading) -> bool:
    if aspect is _sign_options_of:  # a sign that only one of them has tells nothing
        shared = first.legend.keys() & second.legend.keys()
        return any(first.legend[sign] != second.legend[sign] for sign in shared)
    return aspect(first) != aspect(second)


def _labels_option_of(reading: Reading) -> GridOptions:
    return labels_option(reading.cut.block.labelled)


def _sign_options_of(reading: Reading) -> GridOptions:
    """In a layout the mine settles the rest. In a position, an F needs no naming."""
    mines = dict.fromkeys(mine_signs_of(reading), "*")
    others = {sign: glyph for sign, glyph in reading.legend.items() if sign != "F"}
    return sign_options(mines or others)


def _size_option_of(reading: Reading) -> GridOptions:
    height, width = reading.size()
    return size_option(height, width)


# ---- No reading: the nearest cut

MENDED = "\N{SYMBOL FOR NULL}"  # stands in a cell that a slip has spoiled
MOST_SIGNS_TRIED = 20


class Nearest(NamedTuple):
    """A cut that does not pass, with what is wrong with it."""

    reading: Reading  # its rows are brought to one length, with MENDED for what could not be read
    ragged: list[int]  # the rows of another length
    strays: str  # the signs for which no meaning is left
    fault: GridFault | None
    wrong: int  # how many cells all that comes to
    are_labels_in_doubt: bool = False  # a cut with labels on other edges came just as near

    def spoiled_rows(self) -> frozenset[int]:
        rows = self.reading.cut.rows
        with_strays = [i for i, row in enumerate(rows) if not set(row).isdisjoint(self.strays)]
        return frozenset(self.ragged + with_strays)

    def guessed_cells(self) -> frozenset[int]:
        """Each stray sign, and all of a row of the wrong length, whose cells may be shifted."""
        _, width = self.reading.size()
        cells = {cell for cell, sign in enumerate(self.reading.signs()) if sign == MENDED}
        for i in self.ragged:
            cells.update(range(i * width, (i + 1) * width))
        return frozenset(cells)

    def fits_its_size(self) -> bool:
        return fits_stated_size(self.reading.cut) and not needs_a_size(self.reading.cut)


def nearest(attempt: Attempt) -> Nearest:
    """Raises a FormatError if nothing came near."""
    cuts = [cut for cut in attempt.cuts if any(cut.rows) and _could_be_board(cut)]
    if not cuts:
        raise _no_cut(attempt)
    examined = [_examined(cut, attempt.kind) for cut in cuts]
    best = min(examined, key=_distance)
    labelled = best.reading.cut.block.labelled
    others = [near for near in examined if near.reading.cut.block.labelled != labelled]
    return best._replace(are_labels_in_doubt=any(_is_rival(other, best) for other in others))


def _is_rival(other: Nearest, best: Nearest) -> bool:
    """Whether the other cut is about as likely to be what was meant."""
    if best.spoiled_rows() and not other.spoiled_rows():
        return True
    if other.spoiled_rows() and other.fault and not best.spoiled_rows():
        return False  # it has slips as well as a fault, and `wrong` counts only the slips
    return other.wrong == best.wrong


def _could_be_board(cut: Cut) -> bool:
    return len(cut.rows) <= MAX_SIDE and _usual_width(cut) <= MAX_SIDE


def _no_cut(attempt: Attempt) -> FormatError:
    lines = [line for line in attempt.passage.lines if line.text]
    if len(lines) > MAX_SIDE:
        return lines[MAX_SIDE].fault(f"this goes on too long: a board has 1 to {MAX_SIDE} rows")
    for line in lines:
        if len(line.text) > MAX_SIDE:
            return line.fault(f"this line is too long: a board has 1 to {MAX_SIDE} columns")
    return lines[0].fault(f"no rows of cells were found here: {attempt.kind.usual_signs}")


def _distance(near: Nearest) -> tuple[bool, int, bool, int]:
    """A sort key. The nearest cut is mostly right, has fewest faults, and has a size and labels."""
    block = near.reading.cut.block
    is_mostly_wrong = 2 * near.wrong > len(near.reading.signs())
    return is_mostly_wrong, near.wrong, block.size is None, -block.labelled.bit_count()


def _usual_width(cut: Cut) -> int:
    widths = Counter(len(row) for row in cut.rows if row)
    if cut.block.width in widths:
        return cut.block.width
    return max(widths, key=lambda width: widths[width])


def _examined(cut: Cut, kind: GridKind) -> Nearest:
    """The cut with its slips patched over, under the legend that leaves the fewest faults."""
    width = _usual_width(cut)
    ragged = [i for i, row in enumerate(cut.rows) if len(row) != width]
    signs = cut.sign_counts()
    kept = _signs_with_a_meaning(signs, cut, kind)
    strays = "".join(sign for sign in signs if sign not in kept)
    slips = sum(abs(len(cut.rows[i]) - width) for i in ragged)
    slips += sum(signs[stray] for stray in strays)

    # Stray signs and missing cells become MENDED, which is read as "." and so claims nothing.
    mending = str.maketrans(dict.fromkeys(strays, MENDED))
    rows = [row.translate(mending).ljust(width, MENDED)[:width] for row in cut.rows]
    legends = kind.legends(kept, cut) or [{}]
    if slips:
        legends = [legend | {MENDED: "."} for legend in legends]

    readings = [Reading(cut, rows, legend) for legend in legends]
    faults = [kind.fault(reading) for reading in readings]
    cells_at_fault = [max(len(fault.cells), 1) if fault else 0 for fault in faults]
    best = cells_at_fault.index(min(cells_at_fault))
    wrong = slips or cells_at_fault[best]  # a slip may be the cause of the other faults
    near = Nearest(readings[best], ragged, strays, faults[best], wrong)
    if not near.fits_its_size():
        near = near._replace(wrong=near.wrong + 1)
    return near


def _signs_with_a_meaning(signs: Counter[str], cut: Cut, kind: GridKind) -> dict[str, int]:
    """The plainest signs get their meanings first, and then the commonest."""
    candidates = [sign for sign, _ in signs.most_common(MOST_SIGNS_TRIED)]
    candidates.sort(key=lambda sign: sign not in kind.plainest_signs)
    kept: dict[str, int] = {}
    for sign in candidates:
        if kind.legends(kept | {sign: signs[sign]}, cut):
            kept[sign] = signs[sign]
    return kept


# ---- No reading: the words


def why_none(near: Nearest, attempt: Attempt, retry: Retry) -> FormatError:
    broken = _row_with_broken_border(attempt.cuts)
    if broken:
        return broken.fault("the border is broken here: mend it, or take it off every row")
    if near.ragged or near.strays:
        is_one_slip = near.wrong == 1
        labels = None if is_one_slip else _unknown_labels(attempt.passage, retry)
        return labels or _slip(near, attempt.kind, retry)
    if not near.fits_its_size():
        return _wrong_size(near.reading, retry)
    return _unsound(near, attempt.kind, retry)


def _row_with_broken_border(cuts: list[Cut]) -> Line | None:
    """A row that lacks one of the two bars that most rows have."""
    most_labelled = max(cuts, key=lambda cut: cut.block.labelled.bit_count())
    lines = most_labelled.block.lines
    unboxed = [line for line in lines if line.text.count("|") != 2]
    if not unboxed or len(unboxed) > len(lines) / 2:
        return None  # the box is whole, or there is no box
    if unboxed[0].text.count("|") == 1:
        return unboxed[0]
    return None


def _unknown_labels(passage: Passage, retry: Retry) -> Unclear | None:
    """The refusal of a grid that reads once an edge or two is taken off, whatever stands there."""
    uncounted = {}  # for each set of edges that works, those of them whose labels do not count
    for edges in range(ALL_EDGES, 0, -1):  # each of these numbers is a set of edges
        readings = retry(labels_option(edges))
        if len(readings) == 1 and _took_off_no_cells(readings[0], passage):
            uncounted[edges] = edges & ~readings[0].cut.block.counting
    if not uncounted:
        return None
    # The likeliest cause is the one that blames the fewest edges.
    blamed = min(uncounted.values(), key=int.bit_count)
    remedies = [labels_option(edges) for edges in uncounted if uncounted[edges] == blamed]
    if not blamed:  # the labels all count
        cause = "this grid has too few labels to be sure that they are labels"
        return _with_offers(FormatError(cause), "If they are, add", remedies)
    cause = f"what stands at the {listed(names_of(blamed))} is neither cells nor labels that count"
    return _with_offers(FormatError(cause), "To leave it out, add", remedies)


def _took_off_no_cells(reading: Reading, passage: Passage) -> bool:
    """Whether what was taken off, other than labels that count, is little and unlike cells."""
    block = reading.cut.block
    labels = "".join(block.row_labels + block.col_labels())
    lines = [line for line in passage.lines if not is_drawn(line)]
    taken = Counter(joined(lines)) - Counter(joined(block.lines))
    taken -= Counter(labels + labels)  # each label may stand on two opposite edges
    marks = [mark for mark in taken.elements() if mark not in NO_INK]
    like_cells = [mark for mark in marks if mark in reading.signs()]
    is_little = len(marks) < len(reading.signs())
    return is_little and len(like_cells) < len(marks) / 2


def _slip(near: Nearest, kind: GridKind, retry: Retry) -> FormatError:
    """The refusal of the first row that has a stray sign in it, or the wrong length."""
    cut = near.reading.cut
    i = min(near.spoiled_rows())
    stray = next((sign for sign in cut.rows[i] if sign in near.strays), "")
    if not stray or (stray == BLANK and i in near.ragged):
        return _wrong_length(cut, i)
    return _stray_sign(near, i, stray, kind, retry)


def _wrong_length(cut: Cut, i: int) -> FormatError:
    lines = cut.block.lines
    width = _usual_width(cut)
    model = [len(row) for row in cut.rows].index(width)
    cells = counted(len(cut.rows[i]), "cell")
    return lines[i].fault(f"this row has {cells}, but line {lines[model].number} has {width}")


def _stray_sign(near: Nearest, i: int, stray: str, kind: GridKind, retry: Retry) -> FormatError:
    """Row `i` has a sign with no meaning. The refusal offers each meaning that would work."""
    cut = near.reading.cut
    line = cut.block.lines[i]
    column = cut.left.start + cut.rows[i].index(stray) + 1
    if stray == NO_SIGN:
        return line.fault(f"column {column} holds more than one sign")
    if stray in EXPLODED and isinstance(kind, PositionKind):
        return line.fault(f"column {column} shows a mine, as a lost game does")
    error = line.fault(f"{name_of(stray)} in column {column} is not a cell: {kind.usual_signs}")
    if not set(near.strays).isdisjoint(SEPARATORS + NO_SIGN):  # no option can name these
        return error
    choices = []
    legend = near.reading.legend
    for glyph in kind.glyphs:
        alike = [sign for sign in legend if legend[sign] == glyph and sign != MENDED]
        choices.append(sign_options(dict.fromkeys([*alike, *near.strays], glyph)))
    return _with_offers(error, "If it is a sign, add", _working(choices, retry))


def _wrong_size(reading: Reading, retry: Retry) -> Unclear:
    block = reading.cut.block
    height, width = reading.size()
    found = f"the grid has {counted(height, 'row')} of {counted(width, 'cell')}"
    if block.size:
        block.size.line.check_sides(block.size.rows, block.size.cols)
        cause = f"this says {block.size.rows}x{block.size.cols}, but {found}"
        if (block.size.rows, block.size.cols) == (width, height):
            cause += " (rows come first)"
        error = block.size.line.fault(cause)
    elif block.height:
        error = FormatError(f"--size says {block.height}x{block.width}, but {found}")
    elif block.after_gap:
        error = block.after_gap.fault("this could be a second board, or more of the first")
    elif needs_a_size(reading.cut):
        return _one_line(width, retry)
    else:
        error = FormatError(f"there are labels for {block.width} columns, but {found}")
    remedies = _working([_size_option_of(reading)], retry)
    return _with_offers(error, f"If it is {height}x{width}, add", remedies)


def _one_line(cells: int, retry: Retry) -> Unclear:
    heights = [height for height in range(isqrt(cells), 0, -1) if cells % height == 0]
    choices = [size_option(height, cells // height) for height in heights]
    error = FormatError("this is one line, and its rows cannot be told apart")
    lead = "Put a space only between rows, or add its size, such as"
    return _with_offers(error, lead, _working(choices, retry))


def _unsound(near: Nearest, kind: GridKind, retry: Retry) -> FormatError:
    """The grid is a rectangle of signs, but no game could show it."""
    reading = near.reading
    fault = near.fault
    if fault is None:
        return FormatError("no game could show the blank cells at the edges of this grid")
    error = FormatError(fault.cause)
    if fault.cells:
        i, j = divmod(fault.cells[0], len(reading.rows[0]))
        column = reading.cut.left.start + j + 1
        error = reading.cut.block.lines[i].fault(f"column {column} {fault.cause}")
    remedies = _working(kind.other_meanings(reading, fault), retry)
    return _with_offers(error, "If the signs mean something else, add", remedies)
