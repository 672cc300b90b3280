"""Running the stages on a passage, and keeping the readings that pass the checks.

    1 . . 1         The first column may be labels or cells, so there are two cuts.
    2 . . 1         With a dot as an open 0, no cell would be hidden. So each has one legend.
    3 . . 2         A game could show either reading, and they differ: the user is asked.

With a fourth row that starts with 1, the column would not count, and one reading would be left.
"""

from collections.abc import Iterator

from ...grid import BOTTOM, LEFT, RIGHT, TOP
from ...terms import MAX_SIDE
from ..results import FormatError
from ..signs import BLANK
from ..told import Told
from .blocks import find_blocks
from .cells import cut_cells, extents
from .drafts import Cut, GridKind, Passage, Reading, TextBlock
from .labels import are_credible, take_header, take_row_labels
from .rows import pick_rows

MOST_CELLS_TRIED = 30 * MAX_SIDE * MAX_SIDE
MOST_SOLVED = 20  # readings. More than these come only from blanks, and the user must be asked
TOO_MANY_WAYS = "so large a grid needs a sign in every cell, and rows of one length"


def cuts_of(passage: Passage, told: Told, kind: GridKind) -> list[Cut]:
    """Stages 3 to 6: every way to cut the lines into cells."""
    all_lines = passage.before + passage.lines + passage.after
    bounded = 0
    if passage.before:
        bounded |= TOP
    if passage.after:
        bounded |= BOTTOM
    whole = TextBlock(
        lines=passage.lines,
        is_exact=kind.is_exact(all_lines),
        top_line=passage.top_line,
        has_title=bool(passage.before),
        bounded=bounded,
        height=told.height,
        width=told.width,
    )
    # Each stage replaces every block with all the blocks that it could be.
    blocks = find_blocks(whole)
    for edge in (TOP, BOTTOM):
        if told.may_label(edge):
            must = told.must_label(edge)
            blocks = [new for block in blocks for new in take_header(block, edge, must)]
    blocks = [new for block in blocks for new in pick_rows(block)]
    for edge in (LEFT, RIGHT):
        if told.may_label(edge):
            must = told.must_label(edge)
            blocks = [new for block in blocks for new in take_row_labels(block, edge, must)]
    if told.labelled is None:
        blocks = [block for block in blocks if are_credible(block)]

    cuts = []
    cells_tried = 0
    for block in blocks:
        for cut in cut_cells(block):
            cuts.append(cut)
            cells_tried += sum(len(row) for row in cut.rows)
            if cells_tried > MOST_CELLS_TRIED:
                raise FormatError(TOO_MANY_WAYS)
    return cuts


def survivors(cuts: list[Cut], kind: GridKind) -> list[Reading]:
    """Stage 7: the different readings of these cuts that pass the checks, and are the plainest."""
    passed = [reading for cut in cuts for reading in _readings_of(cut, kind)]
    different = _without_repeats(_least_far_fetched(passed, kind))
    if 1 < len(different) <= MOST_SOLVED:
        possible = [reading for reading in different if kind.has_layout(reading)]
        if possible:
            return possible
    return different


def _least_far_fetched(readings: list[Reading], kind: GridKind) -> list[Reading]:
    """They are judged first by the steps that led to their cuts, and then by their legends."""
    fewest = min((reading.cut.block.doubts for reading in readings), default=0)
    least_doubted = [reading for reading in readings if reading.cut.block.doubts == fewest]
    likely = [reading for reading in least_doubted if not kind.is_far_fetched(reading)]
    return likely or least_doubted


def _without_repeats(readings: list[Reading]) -> list[Reading]:
    """Of readings that agree, the one with the most labelled edges is kept."""
    by_content: dict[object, Reading] = {}
    for reading in sorted(readings, key=lambda reading: -reading.cut.block.labelled.bit_count()):
        by_content.setdefault(reading.content(), reading)
    return list(by_content.values())


def _readings_of(cut: Cut, kind: GridKind) -> Iterator[Reading]:
    """Those that pass the checks: first with no blank cell at all, and then with some."""
    if not _is_rectangle(cut) or needs_a_size(cut) or _exceeds_stated_size(cut):
        return
    signs = cut.sign_counts()
    if BLANK not in signs and fits_stated_size(cut):
        for legend in kind.legends(signs, cut):
            reading = Reading(cut, cut.rows, legend)
            if kind.fault(reading) is None:
                yield reading

    can_have_blanks = any(_extents_with_blanks(cut))
    if not can_have_blanks:
        return
    signs[BLANK] += 1  # the blank needs a meaning, even if it stands only in the margins
    for legend in kind.legends(signs, cut):
        if kind.fault(Reading(cut, cut.rows, legend)):
            continue  # no margin can mend a fault among the other cells
        for rows in _extents_with_blanks(cut):
            reading = Reading(cut, rows, legend)
            if max(reading.size()) <= MAX_SIDE and kind.fault(reading) is None:
                yield reading


def _extents_with_blanks(cut: Cut) -> Iterator[list[str]]:
    return (rows for rows in extents(cut) if any(BLANK in row for row in rows))


def _is_rectangle(cut: Cut) -> bool:
    widths = {len(row) for row in cut.rows}
    return len(widths) == 1 and 1 <= min(widths) <= MAX_SIDE and len(cut.rows) <= MAX_SIDE


def fits_stated_size(cut: Cut) -> bool:
    """False only if a size or a header gives a height or a width that the cells do not have."""
    block = cut.block
    return block.height in (0, len(cut.rows)) and block.width in (0, len(cut.rows[0]))


def _exceeds_stated_size(cut: Cut) -> bool:
    block = cut.block
    return 0 < block.height < len(cut.rows) or 0 < block.width < len(cut.rows[0])


def needs_a_size(cut: Cut) -> bool:
    """Rows with a gap among them may be two boards, and one spaced line may be several rows."""
    block = cut.block
    if block.height:
        return False
    is_one_spaced_line = len(cut.rows) == 1 and len(cut.rows[0]) > 1 and cut.pitch > 1
    return block.after_gap is not None or (is_one_spaced_line and not block.labelled)
