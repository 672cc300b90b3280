"""A sceptical reader of a proof's words. It shares no code with the solver or the wording.

It takes each step clause by clause, and fails on any that it does not know. What a clause claims
must be true of the number that it speaks of. A conclusion must follow from the claims of its own
step as they are worded, and from no earlier finding but those that the step names.

A method gets the groups of its template as arguments, and None for one that the words leave out.
"""

import re

from tests.solver.proof_checker import Claim, count_mines, layouts, open_cells, touched, unopened
from tests.wording.reading import COUNT, Reading, clause, count, counts_held, counts_within


def read_proof(advice, steps, letters):
    """Fail unless these steps, with cells under these letters, prove the advice."""
    reader = Reader(advice, letters)
    for step in steps:
        assert step.isascii()
        reader.read(step)
    assert not reader.supposing, steps
    assert reader.known[advice.cell] == (advice.verdict == "mine"), steps


class Reader(Reading):
    # ---- Conclusions

    @clause(r", so {CELLS} (?:<is|would be> (safe|a mine)|<are|would be> (safe|mines))")
    def so(self, names, verdict_on_one, verdict_on_many):
        mine = (verdict_on_one or verdict_on_many) != "safe"
        if not self.supposing:
            assert self.can_be({}), "anything follows from a contradiction"
        for cell in self.cells(names):
            assert not self.can_be({cell: not mine})
            self.known[cell] = mine

    @clause(r"Suppose {CELLS} were (safe|a mine)")
    def suppose(self, name, verdict):
        assert not self.supposing
        assert self.cells(name) == [self.advice.cell]
        self.supposing = True
        self.known[self.advice.cell] = verdict != "safe"

    @clause(r"\. So {CELLS} is (safe|a mine)")
    def refute(self, name, verdict):
        mine = verdict != "safe"
        assert self.supposing
        assert not self.can_be({})
        assert self.cells(name) == [self.advice.cell]
        assert self.known[self.advice.cell] != mine, "the opposite must have been supposed"
        self.supposing = False
        self.known = {self.advice.cell: mine}

    @clause(r": ([rf]) (\d+ \d+)$")
    def command(self, verb, name):
        assert verb == ("r" if self.advice.verdict == "safe" else "f")
        assert name == self.view.grid.name(self.advice.cell)
        assert self.view.cells[self.advice.cell] != "F"

    @clause(r"\. Take its flag off first: f (\d+ \d+), then r \1$")
    def flag_is_wrong(self, name):
        assert self.advice.verdict == "safe"
        assert name == self.view.grid.name(self.advice.cell)
        assert self.view.cells[self.advice.cell] == "F"

    @clause(r"\. Its flag is right\.$")
    def flag_is_right(self):
        assert self.advice.verdict == "mine"
        assert self.view.cells[self.advice.cell] == "F"

    # ---- What is said of one number

    @clause(r"[Ww]ith (?:{CELLS} safe)?(?: and )?(?:(?:a mine|mines) in {CELLS})?, (?=\S)")
    def given_that(self, safe, mines):
        self.rely_on(self.cells(safe), mine=False)
        self.rely_on(self.cells(mines), mine=True)

    @clause(r"{CLUES} touch only as many unopened cells as they show")
    def several_plain(self, names):
        for at in self.clues(names):
            assert len(touched(self.view, at)) == int(self.view.cells[at])
            self.use(at)

    @clause(r"{CLUE} (?!and [Tt]he)")
    def name_subject(self, name):
        [self.subject] = self.clues(name)

    @clause(r"touches only {N} unopened cells?")
    def touches_only(self, cells):
        assert self.shown() == count(cells)
        assert len(touched(self.view, self.subject)) == count(cells)
        self.use(self.subject)

    @clause(r"touches no mines")
    def touches_no_mines(self):
        assert self.shown() == 0
        self.use(self.subject)

    @clause(r"already has its (?:mine|{N} mines)")
    def already_has(self, mines):
        assert self.still_needed() == 0
        assert self.shown() == count(mines or "one")
        self.use(self.subject)

    @clause(r"<has|would have> its (last )?(?:mine|{N} mines) (?:in|among) {CELLS}")
    def has_its(self, last, how_many, names):
        cells = self.cells(names)
        mines = count(how_many or "one")
        are_found = len(cells) == mines  # "its mine in A", and not "its mine in A or B"
        if are_found:
            self.rely_on(cells, mine=True)
            assert self.still_needed() == 0
        else:
            assert self.still_needed() == mines
            assert self.room() == set(cells)
        assert bool(last) == (self.shown() > mines)
        self.named = set(cells)
        self.use(self.subject)

    @clause(r"touches (both|them all)")
    def touches_them(self, which):
        assert self.named <= self.room()
        assert (which == "both") == (len(self.named) == 2)
        self.use(self.subject)

    @clause(r"would touch too many mines")
    def too_many(self):
        assert self.still_needed() < 0
        self.use(self.subject)

    @clause(r"<needs|would need> (?:only )?{N} (more )?mines?(?: (?:in|among) {CELLS})?")
    def needs(self, mines, more, names):
        assert self.still_needed() == count(mines)
        assert bool(more) == (self.shown() > count(mines))
        self.use(self.subject)
        if names:
            assert self.room() == set(self.cells(names))
            self.groups.append(Claim(self.cells(names), [count(mines)]))

    @clause(r"<has|would have> (?:only {N} cells?|no cell) left")
    def has_left(self, cells):
        assert len(self.room()) == count(cells or "no")

    @clause(r"<has|would have> only {N} other cells?")
    def has_other(self, cells):
        assert len(self.room() - self.named) == count(cells)

    # ---- Limits on the cells that two numbers share

    @clause(r"Only {N} can fit in {CELLS}")
    def can_fit(self, mines, names):
        cells = self.cells(names)
        assert count(mines) == len(cells)
        assert set(cells) <= self.room()

    @clause(r", so (at least|at most) {N} (?:<is|would be> in|<are|would be> among) {CELLS}")
    @clause(r"would need (at least|at most) {N} mines? among {CELLS}")
    def at_least(self, bound, mines, names):
        self.set_limit(bound, count(mines), self.cells(names))

    @clause(r"<allows|would allow> only {N} (more )?mines? (?:in|among) {CELLS}")
    def allows(self, mines, more, names):
        assert bool(more) == (self.shown() > count(mines))
        self.set_limit("at most", count(mines), self.cells(names))

    @clause(r"<allows|would allow> only {N} there")
    def allows_there(self, mines):
        self.set_limit("at most", count(mines), sorted(self.named))

    @clause(r"(?:[Tt]hat|What it still needs) <satisfies|would satisfy> {CLUE}")
    def satisfies(self, name):
        self.name_subject(name)
        assert self.named <= self.room()
        assert self.limit == self.still_needed()
        self.use(self.subject)

    @clause(r"no way of placing mines would fit {CLUES} at once")
    def no_way(self, names):
        for at in self.clues(names):
            self.use(at)

    # ---- Counting

    @clause(
        r"The numbers that touch only as many unopened cells as they show "
        r"give away {N} unflagged mines(?:, shown as \*)?"
    )
    def all_plain(self, mines):
        given_away = set()
        for at in open_cells(self.view):
            cells = touched(self.view, at)
            if len(cells) == int(self.view.cells[at]):
                given_away.update(cells)
        assert len(given_away - set(self.known)) == count(mines)
        self.on_board |= dict.fromkeys(given_away, True)
        self.known |= self.on_board

    @clause(r"The board has {N} mines? and {N} unopened cells?")
    def board_has_cells(self, mines, cells):
        assert not self.known
        assert count(cells) == len(unopened(self.view))
        self.board_has(mines, found="no")

    @clause(r"The board has {N} mines?\. (?:With {N} of them found, that|That) ")
    def board_has(self, mines, found):
        assert self.advice.uses_total
        assert count(mines) == self.view.mines
        assert count(found or "no") == count_mines(self.known)
        self.mines_left = self.view.mines - count_mines(self.known)
        self.cells_left = len(unopened(self.view)) - len(self.known)

    @clause(r"That would make {N} mines?, but the board has only {N}")
    def would_make(self, found, mines):
        self.board_has(mines, found)

    @clause(r"<leaves|would leave> {N} mines? (?:for (only )?{N} \w+ cells?|with nowhere to go)")
    def leaves(self, mines, only, cells):
        most = sum(max(group.counts) for group in self.groups)
        assert count(mines) == self.mines_left - most
        assert count(cells or "no") == self.cells_left - len(self.grouped_cells())
        if cells:
            assert bool(only) == (count(mines) > count(cells))

    @clause(
        r"{CLUES} together <put|would put> (at least|at most|exactly) "
        r"{COUNTS} mines? among {CELLS}"
    )
    def together(self, clues, bound, mines, names):
        cells = self.cells(names)
        counts = [count(word) for word in re.findall(COUNT, mines)]
        if bound != "exactly":
            counts = counts_within(bound, counts[0], cells)
        fitting = layouts(self.view, self.clues(clues), self.given)
        assert counts_held(cells, fitting) <= set(counts)
        self.groups.append(Claim(cells, counts))

    @clause(r"These {N} groups share no cell")
    def share_no_cell(self, groups):
        assert count(groups) == len(self.groups)

    @clause(r"(?:<uses up every mine|would take {N} mines?, which is too many>)")
    def takes(self, mines=None):
        fewest = sum(min(group.counts) for group in self.groups)
        if self.supposing:
            assert fewest == count(mines)
            assert fewest > self.mines_left
        else:
            assert fewest == self.mines_left

    @clause(r"could never make {N}(?:, even with {N} other cells?)?")
    def never_makes(self, mines, cells):
        assert count(mines) == self.mines_left
        assert count(cells or "no") == self.cells_left - len(self.grouped_cells())

    # ---- Words that claim nothing here. Patterns and prefaces have tests of their own.

    @clause(r"(?:Part of a )?1(?:-[12])+ pattern(?:, not counting known mines)?: ")
    @clause(r"Every safe cell is open\. |No cell was found to be safe\. ")
    @clause(r"But |That |,? and |\. |\.$")
    def joining_words(self):
        pass
