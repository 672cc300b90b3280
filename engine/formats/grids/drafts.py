"""What the stages hand to each other. Each record is one possibility, and may well be wrong.

    TextBlock   "  1 2 3"   lines that may be the grid, with what is known of it so far
                "A # 1  "
    Cut         "#1"        a sign for each cell, and how many blank cells may lie round them
    Reading     "#1 "       one choice of those blanks, and a legend, by which this row is ".10"

A set of edges is one number, such as TOP | LEFT.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ...terms import MAX_SIDE
from ..lines import Line
from ..signs import BLANK, Legend
from ..told import GridOptions

SEPARATORS = "|,;\t"
NO_INK = " " + SEPARATORS
RULE = "\N{BOX DRAWINGS LIGHT HORIZONTAL}"  # the whole text of a line that is taken for a rule

# A margin says how many blank rows or columns may lie on one side of the other cells. It is a range
# of the possible answers: range(3) allows 0, 1 or 2 of them.
NO_MARGIN = range(1)
ANY_MARGIN = range(MAX_SIDE)


def exactly(count: int) -> range:
    """The margin that allows only this many."""
    return range(count, count + 1)


def has_ink(line: Line) -> bool:
    """Whether the line holds more than blanks and separators, and is no rule."""
    return line.text != RULE and line.text.strip(NO_INK) != ""


def inked_indices(lines: list[Line]) -> list[int]:
    return [index for index, line in enumerate(lines) if has_ink(line)]


def has_number(text: str) -> bool:
    """Whether there is a number other than 0 in it."""
    return any(digit in text for digit in "12345678")


def has_kept_blanks(texts: list[str]) -> bool:
    """Whether these lines show that copying has not taken the blanks off their ends."""
    is_even = len({len(text) for text in texts}) == 1
    return is_even and any(text.endswith(BLANK) for text in texts)


class Passage(NamedTuple):
    """Lines with no words among them, which may hold one board."""

    lines: list[Line]
    before: list[Line]  # the lines that were left out, back to the previous passage
    after: list[Line]
    top_line: int  # the number of the text's first line, which copying may rob of its indent

    def first_inked(self) -> Line:
        return next(line for line in self.lines if has_ink(line))


class SizeLine(NamedTuple):
    """A line such as `3 4`, `3x4` or `3 4 2`."""

    line: Line
    rows: int
    cols: int
    mines: int | None = None


class Header(NamedTuple):
    """A line of column labels."""

    labels: tuple[str, ...]
    has_corner: bool  # something stands before the first label, as in "r\c 1 2 3"
    pitch: int  # the distance from one label to the next
    first_label: range  # its places in a row's text. Empty if the line may have lost its indent


class TextBlock(NamedTuple):
    """Lines that may be the grid. Each stage takes some text off, and notes what it has learned."""

    lines: list[Line]
    is_exact: bool  # no blank was lost or gained in copying
    top_line: int  # as in its passage
    has_title: bool  # words stand above it, with no header in between
    bounded: int  # the edges, of TOP and BOTTOM, beyond which the text goes on
    height: int = 0  # 0 until a size gives it
    width: int = 0  # 0 until a size or a header gives it
    doubts: int = 0  # how many far-fetched steps led to it

    # From stage 3
    size: SizeLine | None = None
    start: SizeLine | None = None  # a world file's second line, `X Y`
    passed_over: tuple[Line, ...] = ()  # counters, such as "10"

    # From stage 4
    labelled: int = 0  # the edges from which labels were taken off
    counting: int = 0  # those of them whose labels run in order. The user vouched for the others
    header: Header | None = None
    row_labels: tuple[str, ...] = ()

    # From stage 5
    above: range = NO_MARGIN
    below: range = NO_MARGIN
    after_gap: Line | None = None  # a row that is one only if a size or labels vouch for it

    def doubted(self) -> "TextBlock":
        """The same block as a far-fetched one, which counts only if no plainer one can be read."""
        return self._replace(doubts=self.doubts + 1)

    def total(self) -> int | None:
        """The number of mines, if a size line gives it."""
        return self.size.mines if self.size else None

    def col_labels(self) -> tuple[str, ...]:
        return self.header.labels if self.header else ()


class Cut(NamedTuple):
    """A block whose lines have been cut into cells."""

    block: TextBlock
    rows: list[str]  # one for each line of the block. They may differ in length
    # The distance from cell to cell. It is 0 if separators divide the cells, and 2 if each word is
    # a cell, however far apart the words stand.
    pitch: int = 0
    left: range = NO_MARGIN
    right: range = NO_MARGIN

    def sign_counts(self) -> Counter[str]:
        return Counter("".join(self.rows))


class Reading(NamedTuple):
    """A cut with nothing left open: one size, and one meaning for each sign."""

    cut: Cut
    rows: list[str]  # the signs, with the margins that this reading gives them
    legend: Legend  # for every sign but the digits that mean themselves

    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def signs(self) -> str:
        return "".join(self.rows)

    def content(self) -> object:
        """Two readings agree if this is the same."""
        block = self.cut.block
        return self.size(), self.glyphs(), block.total(), block.start

    def glyphs(self) -> str:
        """What the cells mean, row after row."""
        return self.signs().translate(str.maketrans(self.legend))


class GridFault(NamedTuple):
    """Why no game could show a reading."""

    cause: str  # about the first of the cells, if there are any: "shows 3, but touches 2 mines"
    cells: list[int]


class GridKind(ABC):
    """What is particular to positions, or to layouts. Every other stage serves both."""

    usual_signs: str  # for a message: "* is a mine and . is safe"
    plainest_signs: str  # these are the last to be blamed
    glyphs: str  # the meanings that an option can give to a sign

    def __init__(self, named: Legend) -> None:
        self.named = named  # by the user, who is never overruled

    @abstractmethod
    def is_exact(self, lines: list[Line]) -> bool:
        """Whether every blank in these lines is meant, provided that they are equally long."""

    @abstractmethod
    def legends(self, signs: Mapping[str, int], cut: Cut) -> list[Legend]:
        """Every way to give a meaning to these signs, which come with their counts."""

    @abstractmethod
    def fault(self, reading: Reading) -> GridFault | None:
        """The checks. More blank cells round a reading must never mend its fault."""

    @abstractmethod
    def other_meanings(self, reading: Reading, fault: GridFault) -> list[GridOptions]:
        """Options that may be worth offering for a reading with this fault."""

    @abstractmethod
    def is_far_fetched(self, reading: Reading) -> bool:
        """Whether this reading counts only where there is no other."""

    @abstractmethod
    def has_layout(self, reading: Reading) -> bool:
        """Whether any mines fit the reading. This is slow, so it only settles a doubt."""
