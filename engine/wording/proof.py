"""The points of a proof in English, and the names that they give to cells.

solver/outline.py lays a proof out as points, and `tell_point` turns each into a step such as:

    The 1 at (2,1) has its mine in A or B. The 1 at (2,2) touches both, so C is safe

A cell gets its letter when it is first spoken of. So every function here asks for the pieces of
its sentence in the order that they will be read, and only then puts them together.

These words come from the outline:

    clue         A number on the board. `clue.at` is its cell.
    clue.has     How many known mines it touches.
    clue.needs   How many more it needs, which must lie in `clue.cells`.
    clue.given   The findings beside it: the cells that earlier points have settled.
    news         What a point proves: True for each mine, and False for each safe cell.
"""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..grid import Grid
from ..solver import outline
from ..solver.deduction import ClueRule, Known, mines_in, safe_cells_in
from ..solver.outline import Bound, ClueState, Inference
from ..solver.patterns import Pattern
from ..view import View, count_unopened
from .phrases import listed, place, plural

# ---- Letters for cells, and the marks that go on the board

ALPHABET = "ABCDEGHJKLMNPQRSTUVWYZ"  # F is a flag and X a mine; I and O look like numbers
STAR = "*"  # for each of a great many proven mines


class Marks(NamedTuple):
    """What to point out on the board."""

    focus: int  # the cell to keep in sight
    targets: Sequence[int]  # the cells that the words come to
    clues: Sequence[int]
    letters: Mapping[int, str]  # each is drawn in place of the cell's glyph


class Names:
    """Gives a cell its letter when it is first spoken of, and notes what each step speaks of.

    When the letters run out, or there are none, cells go by their places. Cells beyond the edge of
    a pasted part of a board are never drawn, so they go by their places too.
    """

    def __init__(self, grid: Grid, target: int, alphabet: str) -> None:
        self.grid = grid
        self.target = target  # the cell that the whole advice is about
        self.alphabet = alphabet
        self.letters: dict[int, str] = {}
        self.stars: dict[int, str] = {}
        self.step_clues: list[int] = []
        self.step_targets: list[int] = []

    def cells(self, cells: Iterable[int]) -> list[str]:
        """The names of these cells: the letters in their order, and then any places."""
        letters = []
        places = []
        for cell in sorted(cells):
            if cell not in self.letters and self._has_letter_for(cell):
                self.letters[cell] = self.alphabet[len(self.letters)]
            if cell in self.letters:
                letters.append(self.letters[cell])
            else:
                places.append(place(self.grid, cell))
        return sorted(letters) + places

    def _has_letter_for(self, cell: int) -> bool:
        free = len(self.alphabet) - len(self.letters)
        if cell != self.target and self.target not in self.letters:
            free -= 1  # the last letter is kept for the target
        return free > 0 and self.grid.is_own(cell)

    def mark_targets(self, cells: Iterable[int]) -> None:
        self.step_targets.extend(cells)

    def mark_clue(self, at: int) -> None:
        self.step_clues.append(at)

    def mark_with_stars(self, mines: Iterable[int]) -> None:
        """Stars are drawn only where letters are."""
        if self.alphabet:
            self.stars = dict.fromkeys(mines, STAR)

    def end_step(self) -> Marks:
        """The marks of the step that was just told. Its letters are all those given so far."""
        targets = self.step_targets
        clues = sorted(set(self.step_clues))
        self.step_targets = []
        self.step_clues = []
        if targets:
            focus = targets[0]
        elif clues:
            focus = clues[0]
        else:
            focus = self.target
        # There may be thousands of stars, so the steps share them and copy only the letters.
        letters = ChainMap(dict(self.letters), self.stars)
        return Marks(focus=focus, targets=targets, clues=clues, letters=letters)


# ---- The pieces of a sentence

SMALL_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# What follows from a supposition is never said as a fact, or the player might act on it.
SUPPOSED_VERBS = {
    "is": "would be",
    "are": "would be",
    "has": "would have",
    "put": "would put",
    "needs": "would need",
    "allows": "would allow",
    "leaves": "would leave",
    "satisfies": "would satisfy",
}


def _spelled(count: int) -> str:
    """Small counts are spelled out, so that they are not taken for the numbers on the board."""
    if count < len(SMALL_COUNTS):
        return SMALL_COUNTS[count]
    return str(count)


def _so_many(count: int, noun: str) -> str:
    """Such as "no mines", "one mine" or "12 mines"."""
    return f"{_spelled(count)} {plural(count, noun)}"


def _still_needed(clue: ClueState) -> str:
    """Such as "two mines", or "one more mine" if the clue has some already."""
    return _so_many(clue.needs, "more mine" if clue.has else "mine")


def _its_mines(count: int, are_last: bool) -> str:
    """Such as "its mine", "its two mines" or "its last mine"."""
    mines = "mine" if count == 1 else _so_many(count, "mine")
    if are_last:
        return f"its last {mines}"
    return f"its {mines}"


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:]  # `str.capitalize` would lower the letters of cells


def clue_in_words(view: View, at: int) -> str:
    """Such as "the 2 at (3,4)"."""
    return f"the {view.cells[at]} at {place(view.grid, at)}"


class Speaker:
    """Makes the pieces that depend on what has been said, and marks whatever they speak of."""

    def __init__(self, view: View, names: Names) -> None:
        self.view = view
        self.names = names
        self.supposing = False
        self.recalled: set[int] = set()  # the earlier findings that the step in hand has named

    def verb(self, verb: str) -> str:
        """The verb as it is, or with "would" inside a supposition."""
        return SUPPOSED_VERBS[verb] if self.supposing else verb

    def clue(self, at: int) -> str:
        self.names.mark_clue(at)
        return clue_in_words(self.view, at)

    def clues(self, clues: Sequence[int]) -> str:
        return listed([self.clue(at) for at in clues], most=len(clues))

    def cells(self, cells: Collection[int], last: str = "and") -> str:
        """Such as "A, B and C"."""
        return listed(self.names.cells(cells), most=len(cells), last=last)

    def targets(self, cells: Collection[int]) -> str:
        """The same, for the cells that the step comes to."""
        self.names.mark_targets(cells)
        return self.cells(cells)

    def where(self, mines: int, cells: Collection[int]) -> str:
        """Where so many mines are: "in A or B" for one, "among A, B and C" for more."""
        if mines == 1:
            return "in " + self.cells(cells, last="or")
        return "among " + self.cells(cells)

    def given(self, clues: Sequence[ClueState]) -> str:
        """The earlier findings beside these clues: "with A safe and a mine in B, ", or nothing.

        A step names each finding only once.
        """
        findings = {}
        for clue in clues:
            for cell, mine in clue.given.items():
                if cell not in self.recalled:
                    findings[cell] = mine
        if not findings:
            return ""
        self.recalled.update(findings)

        safe = safe_cells_in(findings)
        mines = mines_in(findings)
        parts = []
        if safe:
            parts.append(self.cells(safe) + " safe")
        if len(mines) == 1:
            parts.append("a mine in " + self.cells(mines))
        elif mines:
            parts.append("mines in " + self.cells(mines))
        return f"with {listed(parts)}, "

    def subject(self, clues: Sequence[ClueState]) -> str:
        """Clues after any findings that bear on them: "with A safe, the 2 at (3,4)"."""
        given = self.given(clues)
        return given + self.clues([clue.at for clue in clues])

    def verdicts(self, news: Known) -> str:
        """Such as "A is safe" or "B and C are mines". The cells are all of one kind."""
        cells = self.targets(news)
        are_mines = any(news.values())
        if len(news) == 1:
            verb = self.verb("is")
            verdict = "a mine" if are_mines else "safe"
        else:
            verb = self.verb("are")
            verdict = "mines" if are_mines else "safe"
        return f"{cells} {verb} {verdict}"

    def with_conclusion(self, reason: str, news: Known) -> str:
        """The reason, and then what it proves, if anything: "..., so A is safe"."""
        if not news:
            return reason
        verdicts = self.verdicts(news)
        return f"{reason}, so {verdicts}"


# ---- Steps. Each is told without its last full stop.


def tell_point(say: Speaker, point: outline.Point) -> str:
    say.recalled.clear()
    match point:
        case outline.PlainClues():
            return _plain_clues(say, point)
        case outline.AllPlainClues():
            return _all_plain_clues(say, point)
        case outline.Supposition():
            return _supposition(say, point)
        case outline.Inference():
            tell_inference = INFERENCES[point.rule]
            return tell_inference(say, point)
        case outline.DeadEnd():
            return _dead_end(say, point)
        case outline.MinesLeft():
            return _mines_left(say, point)
        case outline.ClueGroup():
            return _clue_group(say, point)
        case outline.GroupSum():
            return _group_sum(say, point)
        case outline.Untold():
            verdict = say.verdicts(point.news)
            return f"The proof is too long to spell out, but in every layout that fits, {verdict}"


def _plain_clues(say: Speaker, point: outline.PlainClues) -> str:
    clues = _capitalised(say.clues(point.clues))
    if len(point.clues) == 1:
        shown = int(say.view.cells[point.clues[0]])
        cells = _so_many(shown, "unopened cell")
        reason = f"{clues} touches only {cells}"
    else:
        reason = f"{clues} touch only as many unopened cells as they show"
    return say.with_conclusion(reason, point.news)


def _all_plain_clues(say: Speaker, point: outline.AllPlainClues) -> str:
    mines = _so_many(len(point.mines), "unflagged mine")
    told = f"The numbers that touch only as many unopened cells as they show give away {mines}"
    say.names.mark_with_stars(point.mines)
    if say.names.stars:
        told += f", shown as {STAR}"
    return told


def _supposition(say: Speaker, point: outline.Supposition) -> str:
    say.supposing = True
    cell = say.targets([point.cell])
    if point.mine:
        return f"Suppose {cell} were a mine"
    return f"Suppose {cell} were safe"


def _dead_end(say: Speaker, point: outline.DeadEnd) -> str:
    given = say.given(point.clues)
    clues = say.clues([clue.at for clue in point.clues])
    return f"But {given}no way of placing mines would fit {clues} at once"


def end_supposition(say: Speaker, verdict: Known) -> str:
    """What follows once a supposition has led to a contradiction: "So A is safe"."""
    say.supposing = False
    return "So " + say.verdicts(verdict)


# ---- One clue


def _all_cells_are_mines(say: Speaker, point: Inference) -> str:
    """As in "With A safe, the 1 at (1,2) needs one mine and has only one cell left, so..."."""
    subject = _capitalised(say.subject(point.clues))
    need_and_room = _need_and_room(say, point.clues[0])
    return say.with_conclusion(f"{subject} {need_and_room}", point.news)


def _too_few_cells(say: Speaker, point: Inference) -> str:
    subject = say.subject(point.clues)
    need_and_room = _need_and_room(say, point.clues[0])
    return f"But {subject} {need_and_room}"


def _need_and_room(say: Speaker, clue: ClueState) -> str:
    needs = say.verb("needs")
    mines = _still_needed(clue)
    has = say.verb("has")
    if not clue.cells:
        return f"{needs} {mines} and {has} no cell left"
    cells = _so_many(len(clue.cells), "cell")
    return f"{needs} {mines} and {has} only {cells} left"


def _satisfied(say: Speaker, point: Inference) -> str:
    """As in "The 1 at (1,3) has its mine in A, so B is safe"."""
    clue = point.clues[0]
    subject = _capitalised(say.clue(clue.at))
    found = mines_in(clue.given)  # any other mines that it has are shown on the board
    if found:
        has = say.verb("has")
        its_mines = _its_mines(len(found), are_last=clue.has > len(found))
        cells = say.cells(found)
        reason = f"{subject} {has} {its_mines} in {cells}"
    elif clue.has:
        its_mines = _its_mines(clue.has, are_last=False)
        reason = f"{subject} already has {its_mines}"
    else:
        reason = f"{subject} touches no mines"
    return say.with_conclusion(reason, point.news)


def _too_many_mines(say: Speaker, point: Inference) -> str:
    subject = say.subject(point.clues)
    return f"But {subject} would touch too many mines"


# ---- Two clues that share cells
#
# `high` is the clue that needs the mines, and `low` limits how many the shared cells can hold.
# `own_cells` are always those that only `high` touches. Here `high` is the 2, and `low` the 1:
#
#     D B C A      B and C are the shared cells, and A is the 2's own.
#       1 2        The 1 lets B and C hold only one mine, so A is a mine and D is safe.


def _overlap(say: Speaker, point: Inference) -> str:
    """One rule, told in three ways, by what the proof needs from it."""
    if mines_in(point.news):
        return _mines_in_own_cells(say, point)
    # Only safe cells are wanted, so it is enough to show that the shared cells satisfy `low`.
    if point.own_cells():
        return _some_mines_shared(say, point)
    return _all_mines_shared(say, point)


def _all_mines_shared(say: Speaker, point: Inference) -> str:
    """All the mines of one clue touch the other, as in a 1-1.

    "The 1 at (2,1) has its mine in A or B. The 1 at (2,2) touches both, so C is safe"
    """
    high, low = point.clues
    first_words = _first_words(say, point, high)
    has = say.verb("has")
    its_mines = _its_mines(high.needs, are_last=high.has > 0)
    where = say.where(high.needs, high.cells)
    other = _capitalised(say.subject([low]))
    them = "both" if len(high.cells) == 2 else "them all"
    reason = f"{first_words} {has} {its_mines} {where}. {other} touches {them}"
    if low.has:
        needs = say.verb("needs")
        reason += f" and {needs} only {_still_needed(low)}"
    return say.with_conclusion(reason, point.news)


def _some_mines_shared(say: Speaker, point: Inference) -> str:
    """One clue has to use the shared cells. In a 1-2, this proves that the 1's own cells are safe.

    "The 2 at (2,3) needs two mines. Only one can fit in A, so at least one is in B or C. That
    satisfies the 1 at (2,2), so D is safe"
    """
    high, low = point.clues
    first_words = _first_words(say, point, high)
    needs = say.verb("needs")
    first = f"{first_words} {needs} {_still_needed(high)}"

    room = _spelled(len(point.own_cells()))
    own = say.cells(point.own_cells())
    rest = _spelled(low.needs)  # the rule applies only if the rest is just what `low` needs
    are = say.verb("is" if low.needs == 1 else "are")
    where = say.where(low.needs, point.shared_cells())
    second = f"Only {room} can fit in {own}, so at least {rest} {are} {where}"

    given = say.given([low])
    satisfies = say.verb("satisfies")
    other = say.clue(low.at)
    third = _capitalised(f"{given}that {satisfies} {other}")
    return say.with_conclusion(f"{first}. {second}. {third}", point.news)


def _mines_in_own_cells(say: Speaker, point: Inference) -> str:
    """The shared cells cannot hold all of one clue's mines, so its own cells are mines.

    In a 1-2, this proves that the 2's own cell is a mine:

    "The 1 at (2,2) allows only one mine in A or B. The 2 at (2,3) needs two mines and has only one
    other cell, so C is a mine"
    """
    high, low = point.clues
    first_words = _first_words(say, point, low)
    allows = say.verb("allows")
    where = say.where(low.needs, point.shared_cells())
    first = f"{first_words} {allows} only {_still_needed(low)} {where}"

    other = _capitalised(say.subject([high]))
    needs = say.verb("needs")
    has = say.verb("has")
    room = _so_many(len(point.own_cells()), "other cell")
    reason = f"{other} {needs} {_still_needed(high)} and {has} only {room}"
    # A conclusion is about cells of one kind, so the mines and the safe cells get one each.
    news_of_mines = dict.fromkeys(mines_in(point.news), True)
    news_of_safe_cells = dict.fromkeys(safe_cells_in(point.news), False)
    second = say.with_conclusion(reason, news_of_mines)
    if not news_of_safe_cells:
        return f"{first}. {second}"

    # The rest of the mines of `high` lie in the shared cells, and are all that `low` can take.
    satisfies = say.verb("satisfies")
    low_clue = say.clue(low.at)
    third = say.with_conclusion(f"What it still needs {satisfies} {low_clue}", news_of_safe_cells)
    return f"{first}. {second}. {third}"


def _clash(say: Speaker, point: Inference) -> str:
    high, low = point.clues
    given = say.given(point.clues)
    high_clue = say.clue(high.at)
    needed = _so_many(high.needs - len(point.own_cells()), "mine")
    shared = say.cells(point.shared_cells())
    low_clue = say.clue(low.at)
    allowed = _spelled(low.needs)
    return (
        f"But {given}{high_clue} would need at least {needed} among {shared}, "
        f"and {low_clue} would allow only {allowed} there"
    )


def _first_words(say: Speaker, point: Inference, clue: ClueState) -> str:
    """The clue that a step starts with, after the name of any pattern."""
    subject = say.subject([clue])
    if point.pattern is None:
        return _capitalised(subject)
    return f"{_pattern_name(point.pattern)}: {subject}"


def _pattern_name(pattern: Pattern) -> str:
    numbers = "-".join(str(number) for number in pattern.numbers)
    name = f"{numbers} pattern"
    if pattern.partial:
        name = f"Part of a {name}"
    if pattern.reduced:
        name += ", not counting known mines"
    return name


INFERENCES = {
    ClueRule.FULL: _all_cells_are_mines,
    ClueRule.SATISFIED: _satisfied,
    ClueRule.OVERLAP: _overlap,
    ClueRule.TOO_MANY: _too_many_mines,
    ClueRule.TOO_FEW: _too_few_cells,
    ClueRule.CLASH: _clash,
}


# ---- Counting the mines that are left
#
# A count says what is left, then what each group of clues holds, and then compares the two.
# `point.left` and `point.held` are each a pair of numbers: so many `mines` in so many `cells`.

BOUNDS = {Bound.AT_LEAST: "at least", Bound.AT_MOST: "at most", Bound.EXACTLY: "exactly"}


def _mines_left(say: Speaker, point: outline.MinesLeft) -> str:
    """As in "The board has six mines. With four of them found, that leaves two mines for..."."""
    left = point.left
    in_all = point.found + left.mines
    if left.mines < 0:  # a supposition has led to more mines than there are
        found = _so_many(point.found, "mine")
        return f"That would make {found}, but the board has only {_spelled(in_all)}"

    mines = _so_many(in_all, "mine")
    nothing_is_known = left.cells == count_unopened(say.view)
    if nothing_is_known:
        cells = _so_many(left.cells, "unopened cell")
        return say.with_conclusion(f"The board has {mines} and {cells}", point.news)

    leaves = _leaves(say, left.mines, left.cells, "undecided cell")
    if point.found:
        reason = f"The board has {mines}. With {_spelled(point.found)} of them found, that {leaves}"
    else:
        reason = f"The board has {mines}. That {leaves}"
    return say.with_conclusion(reason, point.news)


def _clue_group(say: Speaker, group: outline.ClueGroup) -> str:
    """As in "The 1 at (1,2) and the 2 at (1,4) together put at least two mines among A, B and C".

    `group.counts` is a list with one number in it, unless the bound is EXACTLY. Then it lists each
    number of mines that the group could hold, with the largest last.
    """
    subject = _capitalised(say.subject(group.clues))
    most = group.counts[-1]
    if len(group.clues) == 1:
        needs = say.verb("needs")
        mines = _still_needed(group.clues[0])
        where = say.where(most, group.cells)
        return f"{subject} {needs} {mines} {where}"

    put = say.verb("put")
    counts = [_spelled(count) for count in group.counts[:-1]]
    counts.append(_so_many(most, "mine"))
    mines = listed(counts, most=len(counts), last="or")  # such as "two or four mines"
    cells = say.cells(group.cells)
    return f"{subject} together {put} {BOUNDS[group.bound]} {mines} among {cells}"


def _group_sum(say: Speaker, point: outline.GroupSum) -> str:
    """The end of a count: what the groups hold, against the mines that were left."""
    other_cells = point.left.cells - point.held.cells  # those that are in no group
    if point.bound is Bound.AT_MOST:
        # The groups can hold no more, so the rest of the mines must go in the other cells.
        other_mines = point.left.mines - point.held.mines
        reason = "That " + _leaves(say, other_mines, other_cells, "other cell")
    elif point.bound is Bound.EXACTLY:
        # No choice among the groups' counts adds up to the mines that are left.
        reason = "That could never make " + _spelled(point.left.mines)
        if other_cells:
            reason += ", even with " + _so_many(other_cells, "other cell")
    elif say.supposing:
        # The bound is AT_LEAST, and the groups need more mines than are left.
        mines = _so_many(point.held.mines, "mine")
        reason = f"That would take {mines}, which is too many"
    else:
        # The bound is AT_LEAST, and the groups need just the mines that are left.
        reason = "That uses up every mine"
    if point.groups > 1:
        reason = f"These {_spelled(point.groups)} groups share no cell. {reason}"
    return say.with_conclusion(reason, point.news)


def _leaves(say: Speaker, mine_count: int, cell_count: int, kind_of_cell: str) -> str:
    """Such as "leaves two mines for three other cells"."""
    leaves = say.verb("leaves")
    mines = _so_many(mine_count, "mine")
    cells = _so_many(cell_count, kind_of_cell)
    if cell_count == 0:
        return f"{leaves} {mines} with nowhere to go"
    if mine_count > cell_count:
        return f"{leaves} {mines} for only {cells}"
    return f"{leaves} {mines} for {cells}"
