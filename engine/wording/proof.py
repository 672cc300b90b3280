"""The steps of a proof in English, and the names that they give to cells."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..grid import Grid
from ..solver import outline
from ..solver.deduction import ClueRule, Known
from ..solver.outline import Bound, ClueState, Inference, Pattern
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

    When the letters run out, or there are none, cells go by their places. So do those that lie
    beyond the edge of a part.
    """

    def __init__(self, grid: Grid, target: int, alphabet: str) -> None:
        self.grid, self.target, self.alphabet = grid, target, alphabet
        self.letters: dict[int, str] = {}
        self.stars: dict[int, str] = {}
        self.clues: list[int] = []  # these two are for the step in hand
        self.targets: list[int] = []

    def cells(self, cells: Iterable[int]) -> list[str]:
        ordered = sorted(cells)
        for cell in ordered:
            kept = cell != self.target and self.target not in self.letters  # one, for the target
            is_new = cell not in self.letters and self.grid.is_own(cell)
            if is_new and len(self.letters) + kept < len(self.alphabet):
                self.letters[cell] = self.alphabet[len(self.letters)]
        letters = sorted(self.letters[cell] for cell in ordered if cell in self.letters)
        return letters + [place(self.grid, cell) for cell in ordered if cell not in self.letters]

    def conclusion(self, cells: Sequence[int]) -> list[str]:
        self.targets += cells
        return self.cells(cells)

    def clue(self, at: int) -> str:
        self.clues.append(at)
        return place(self.grid, at)

    def star(self, mines: Iterable[int]) -> bool:
        """Whether they will be drawn, which they are wherever letters are."""
        self.stars = dict.fromkeys(mines if self.alphabet else (), STAR)
        return bool(self.stars)

    def end_step(self) -> Marks:
        """The marks of the step that was just told. Its letters are all those given so far."""
        clues, targets, self.clues, self.targets = sorted(set(self.clues)), self.targets, [], []
        focus = [*targets, *clues, self.target][0]
        return Marks(focus, targets, clues, ChainMap(dict(self.letters), self.stars))


# ---- Phrases

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# What follows from a supposition is never said as a fact, lest the player act on it.
SUPPOSED = {
    "is": "would be",
    "are": "would be",
    "has": "would have",
    "put": "would put",
    "needs": "would need",
    "allows": "would allow",
    "leaves": "would leave",
    "satisfies": "would satisfy",
}


def number(count: int) -> str:
    """Small counts are spelled out, so that they are not taken for the numbers on the board."""
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def some(count: int, noun: str) -> str:
    return f"{number(count)} {plural(count, noun)}"


class Speaker:
    def __init__(self, view: View, names: Names) -> None:
        self.view, self.names, self.supposing = view, names, False
        self.recalled: set[int] = set()  # the earlier findings that the step in hand has named

    def verb(self, certain: str) -> str:
        return SUPPOSED[certain] if self.supposing else certain

    def clue(self, at: int, article: str = "the") -> str:
        return f"{article} {self.view.cells[at]} at {self.names.clue(at)}"

    def clues(self, clues: Sequence[int], article: str = "the") -> str:
        return listed([self.clue(clues[0], article), *map(self.clue, clues[1:])], len(clues))

    def cells(self, cells: Collection[int], last: str = "and") -> str:
        return listed(self.names.cells(cells), len(cells), last)

    def among(self, mines: int, cells: Collection[int]) -> str:
        """Where so many mines are: "in A or B" for one, "among A, B and C" for more."""
        return f"in {self.cells(cells, 'or')}" if mines == 1 else f"among {self.cells(cells)}"

    def given(self, *clues: ClueState, start: str = "with") -> str:
        """The earlier findings beside these clues: "with A safe and a mine in B, ", or nothing."""
        known = {cell: mine for clue in clues for cell, mine in clue.given.items()}
        known = {cell: mine for cell, mine in known.items() if cell not in self.recalled}
        self.recalled.update(known)
        safe, mines = ([cell for cell in known if known[cell] is mine] for mine in (False, True))
        parts = [f"{self.cells(safe)} safe"] if safe else []
        if mines:
            parts.append(f"{'a mine' if len(mines) == 1 else 'mines'} in {self.cells(mines)}")
        return f"{start} {' and '.join(parts)}, " if parts else ""

    def subject(self, *clues: ClueState) -> str:
        """Clues at the head of a sentence, after any findings that bear on them."""
        given = self.given(*clues, start="With")
        return given + self.clues([clue.at for clue in clues], "the" if given else "The")

    def mines_for(self, clue: ClueState) -> str:
        """What a clue still needs: "two mines", or "one more mine" if it has some."""
        return some(clue.needs, "more mine" if clue.has else "mine")

    def needs(self, clue: ClueState, only: str = "") -> str:
        return f"{self.verb('needs')} {only}{self.mines_for(clue)}"

    def verdicts(self, news: Known) -> str:
        """Such as "A is safe" or "B and C are mines". The cells are all of one kind."""
        cells, mine = listed(self.names.conclusion(list(news)), len(news)), any(news.values())
        if len(news) == 1:
            return f"{cells} {self.verb('is')} {'a mine' if mine else 'safe'}"
        return f"{cells} {self.verb('are')} {'mines' if mine else 'safe'}"

    def so(self, news: Known) -> str:
        return f", so {self.verdicts(news)}" if news else ""


# ---- Steps. Each is told without its last full stop.


def tell_point(say: Speaker, point: outline.Point) -> str:
    say.recalled.clear()
    match point:
        case outline.Plain([at], mines):
            room = some(int(say.view.cells[at]), "unopened cell")
            return f"{say.clue(at, 'The')} touches only {room}{say.so(mines)}"
        case outline.Plain(clues, mines):
            reason = "touch only as many unopened cells as they show"
            return f"{say.clues(clues, 'The')} {reason}{say.so(mines)}"
        case outline.AllPlain(mines):
            shown = f", shown as {STAR}" if say.names.star(mines) else ""
            reason = "The numbers that touch only as many unopened cells as they show"
            return f"{reason} give away {some(len(mines), 'unflagged mine')}{shown}"
        case outline.Suppose(cell, mine):
            say.supposing = True
            return f"Suppose {say.names.conclusion([cell])[0]} were {'a mine' if mine else 'safe'}"
        case outline.Inference():
            return SENTENCES[point.rule](say, point)
        case outline.DeadEnd(standings):
            given, named = say.given(*standings), say.clues([clue.at for clue in standings])
            return f"But {given}no way of placing mines would fit {named} at once"
        case outline.Left():
            return tell_left(say, point)
        case outline.ClueGroup():
            return tell_group(say, point)
        case outline.Sum():
            return tell_sum(say, point)
        case outline.Untold(news):
            reason = "The proof is too long to spell out, but in every layout that fits"
            return f"{reason}, {say.verdicts(news)}"


def conclude(say: Speaker, verdict: Known) -> str:
    """What follows once a supposition has led to a contradiction."""
    say.supposing = False
    return f"So {say.verdicts(verdict)}"


# ---- One clue


def _full(say: Speaker, step: Inference) -> str:
    return f"{say.subject(step.clues[0])} {_room(say, step)}{say.so(step.news)}"


def _too_few(say: Speaker, step: Inference) -> str:
    return f"But {say.given(*step.clues)}{say.clue(step.clues[0].at)} {_room(say, step)}"


def _room(say: Speaker, step: Inference) -> str:
    cells = len(step.clues[0].cells)
    room = f"only {some(cells, 'cell')}" if cells else "no cell"
    return f"{say.needs(step.clues[0])} and {say.verb('has')} {room} left"


def _satisfied(say: Speaker, step: Inference) -> str:
    clue, found = step.clues[0], [cell for cell, mine in step.clues[0].given.items() if mine]
    if found:
        reason = (
            f"{say.verb('has')} {_its(len(found), clue.has > len(found))} in {say.cells(found)}"
        )
    elif clue.has:
        reason = f"already has {_its(clue.has, last=False)}"
    else:
        reason = "touches no mines"
    return f"{say.clue(clue.at, 'The')} {reason}{say.so(step.news)}"


def _too_many(say: Speaker, step: Inference) -> str:
    return f"But {say.given(*step.clues)}{say.clue(step.clues[0].at)} would touch too many mines"


def _its(mines: int, last: bool) -> str:
    return f"its {'last ' if last else ''}{'mine' if mines == 1 else some(mines, 'mine')}"


# ---- Two clues: `high` needs the mines, and `low` limits how many the shared cells can hold


def _overlap(say: Speaker, step: Inference) -> str:
    if any(step.news.values()):
        return _squeezed_out(say, step)
    return _squeezed_in(say, step) if step.own() else _contained(say, step)


def _contained(say: Speaker, step: Inference) -> str:
    """As in 1-1: all the mines of one clue touch the other."""
    high, low = step.clues
    limit = f" and {say.needs(low, 'only ')}" if low.has else ""
    return (
        f"{_opening(say, step, high)} {say.verb('has')} {_its(high.needs, high.has > 0)} "
        f"{say.among(high.needs, high.cells)}. {say.subject(low)} touches "
        f"{'both' if len(high.cells) == 2 else 'them all'}{limit}{say.so(step.news)}"
    )


def _squeezed_in(say: Speaker, step: Inference) -> str:
    """As in 1-2, for the cells beyond the 1: the 2 has to use the shared cells."""
    (high, low), own = step.clues, step.own()
    opening, given = _opening(say, step, high), say.given(low, start="With")
    return (
        f"{opening} {say.needs(high)}. Only {number(len(own))} can fit in "
        f"{say.cells(own)}, so at least {number(low.needs)} "
        f"{say.verb('is' if low.needs == 1 else 'are')} {say.among(low.needs, step.shared())}. "
        f"{given}{'that' if given else 'That'} {say.verb('satisfies')} "
        f"{say.clue(low.at)}{say.so(step.news)}"
    )


def _squeezed_out(say: Speaker, step: Inference) -> str:
    """As in 1-2, for the cells beyond the 2: the shared cells cannot hold all its mines."""
    high, low = step.clues
    mines = {cell: True for cell, mine in step.news.items() if mine}
    safe = {cell: False for cell, mine in step.news.items() if not mine}
    told = (
        f"{_opening(say, step, low)} {say.verb('allows')} only {say.mines_for(low)} "
        f"{say.among(low.needs, step.shared())}. {say.subject(high)} {say.needs(high)} and "
        f"{say.verb('has')} only {some(len(step.own()), 'other cell')}{say.so(mines)}"
    )
    if safe:
        told += f". What it still needs {say.verb('satisfies')} {say.clue(low.at)}{say.so(safe)}"
    return told


def _clash(say: Speaker, step: Inference) -> str:
    high, low = step.clues
    least = high.needs - len(step.own())
    return (
        f"But {say.given(*step.clues)}{say.clue(high.at)} would need at least "
        f"{some(least, 'mine')} among {say.cells(step.shared())}, "
        f"and {say.clue(low.at)} would allow only {number(low.needs)} there"
    )


def _opening(say: Speaker, step: Inference, clue: ClueState) -> str:
    if step.pattern is None:
        return say.subject(clue)
    return f"{_pattern(step.pattern)}: {say.given(clue)}{say.clue(clue.at)}"


def _pattern(pattern: Pattern) -> str:
    part = "Part of a " if pattern.partial else ""
    aside = ", not counting known mines" if pattern.reduced else ""
    return f"{part}{'-'.join(map(str, pattern.numbers))} pattern{aside}"


SENTENCES = {
    ClueRule.FULL: _full,
    ClueRule.SATISFIED: _satisfied,
    ClueRule.OVERLAP: _overlap,
    ClueRule.TOO_MANY: _too_many,
    ClueRule.TOO_FEW: _too_few,
    ClueRule.CLASH: _clash,
}


# ---- Counting the mines that are left

BOUNDS = {Bound.AT_LEAST: "at least", Bound.AT_MOST: "at most", Bound.EXACTLY: "exactly"}


def tell_left(say: Speaker, point: outline.Left) -> str:
    known, (mines, cells), news = point
    in_all = known + mines
    if mines < 0:
        return f"That would make {some(known, 'mine')}, but the board has only {number(in_all)}"
    start = f"The board has {some(in_all, 'mine')}"
    if cells == count_unopened(say.view):
        return f"{start} and {some(cells, 'unopened cell')}{say.so(news)}"
    found = f". With {number(known)} of them found, that" if known else ". That"
    return f"{start}{found} {_leaves(say, mines, cells, 'undecided cell')}{say.so(news)}"


def tell_group(say: Speaker, group: outline.ClueGroup) -> str:
    subject, (*fewer, most) = say.subject(*group.clues), group.counts
    if len(group.clues) == 1:
        return f"{subject} {say.needs(group.clues[0])} {say.among(most, group.cells)}"
    mines = listed([*map(number, fewer), some(most, "mine")], len(group.counts), "or")
    amount = f"{BOUNDS[group.bound]} {mines} among {say.cells(group.cells)}"
    return f"{subject} together {say.verb('put')} {amount}"


def tell_sum(say: Speaker, point: outline.Sum) -> str:
    groups, bound, left, held, news = point
    that = f"These {number(groups)} groups share no cell. That" if groups > 1 else "That"
    elsewhere = left.cells - held.cells
    if bound is Bound.AT_MOST:
        outcome = _leaves(say, left.mines - held.mines, elsewhere, "other cell")
    elif bound is Bound.EXACTLY:
        outcome = f"could never make {number(left.mines)}"
        outcome += f", even with {some(elsewhere, 'other cell')}" if elsewhere else ""
    elif say.supposing:
        outcome = f"would take {some(held.mines, 'mine')}, which is too many"
    else:
        outcome = "uses up every mine"
    return f"{that} {outcome}{say.so(news)}"


def _leaves(say: Speaker, mines: int, cells: int, kind: str) -> str:
    room = f"for {'only ' if mines > cells else ''}{some(cells, kind)}"
    return f"{say.verb('leaves')} {some(mines, 'mine')} {room if cells else 'with nowhere to go'}"
