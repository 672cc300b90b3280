"""A sceptical reader of a proof's words. It shares no code with the solver or the wording.

It takes each step clause by clause, and fails on any that it does not know. What a clause claims
must be true of the number that it speaks of. A conclusion must follow from the claims of its own
step as they are worded, and from no earlier finding but those that the step names.
"""

import re

from tests.solver.proof_checker import claim_of, layouts, open_cells, touched, unopened
from tests.wording.reading import COUNT, Reading, bounded, clause, count


def read_proof(advice, steps, letters):
    """Fail unless these steps, with cells under these letters, prove the advice."""
    reader = Reader(advice, letters)
    for step in steps:
        assert step.isascii()
        reader.read(step)
    assert not reader.supposing and reader.known[advice.cell] == (advice.verdict == "mine"), steps


class Reader(Reading):
    # ---- Conclusions

    @clause(r", so {CELLS} (?:<is|would be> (safe|a mine)|<are|would be> (safe|mines))")
    def so(self, names, one, many):
        mine = (one or many) != "safe"
        assert self.can_be({}) or self.supposing
        assert not any(self.can_be({cell: not mine}) for cell in self.cells(names))
        self.known |= dict.fromkeys(self.cells(names), mine)

    @clause(r"Suppose {CELLS} were (safe|a mine)")
    def suppose(self, name, verdict):
        assert not self.supposing and self.cells(name) == [self.advice.cell]
        self.supposing, self.known[self.advice.cell] = True, verdict != "safe"

    @clause(r"\. So {CELLS} is (safe|a mine)")
    def refute(self, name, verdict):
        assert self.supposing and not self.can_be({}) and self.cells(name) == [self.advice.cell]
        assert self.known[self.advice.cell] == (verdict == "safe")
        self.supposing, self.known = False, {self.advice.cell: verdict != "safe"}

    @clause(r"(?:: ([rf] \d+ \d+)|\. Take its flag off first: f (\d+ \d+), then r \2)$")
    def command(self, plain, flagged):
        cell, verb = self.advice.cell, "r" if self.advice.verdict == "safe" else "f"
        assert (plain or f"r {flagged}") == f"{verb} {self.view.grid.name(cell)}"
        assert bool(flagged) == (self.view.cells[cell] == "F")

    @clause(r"\. Its flag is right\.$")
    def flag_is_right(self):
        assert self.advice.verdict == "mine" and self.view.cells[self.advice.cell] == "F"

    # ---- What is said of one number

    @clause(r"[Ww]ith (?:{CELLS} safe)?(?: and )?(?:(?:a mine|mines) in {CELLS})?, (?=\S)")
    def given_that(self, safe, mines):
        self.rely_on(self.cells(safe), False)
        self.rely_on(self.cells(mines), True)

    @clause(r"{CLUES} touch only as many unopened cells as they show")
    def several_plain(self, names):
        for at in self.clues(names):
            assert len(touched(self.view, at)) == int(self.view.cells[at])
            self.use(at)

    @clause(r"{CLUE} (?!and [Tt]he)")
    def name_subject(self, name):
        [self.subject] = self.clues(name)

    @clause(r"touches (?:only {N} unopened cells?|no mines)")
    def touches_only(self, cells):
        assert int(self.view.cells[self.subject]) == count(cells or "no")
        assert not cells or len(touched(self.view, self.subject)) == count(cells)
        self.use(self.subject)

    @clause(r"already has its (?:mine|{N} mines)")
    def already_has(self, mines):
        assert self.left()[0] == 0 and int(self.view.cells[self.subject]) == count(mines or "one")
        self.use(self.subject)

    @clause(r"<has|would have> its (last )?(?:mine|{N} mines) (?:in|among) {CELLS}")
    def has_its(self, last, mines, names):
        cells, mines = self.cells(names), count(mines or "one")
        if is_found := len(cells) == mines:
            self.rely_on(cells, True)
        assert self.left()[0] == 0 if is_found else self.left() == (mines, set(cells))
        assert bool(last) == (int(self.view.cells[self.subject]) > mines)
        self.named = set(cells)
        self.use(self.subject)

    @clause(r"touches (both|them all)")
    def touches_them(self, which):
        assert self.named <= self.left()[1] and (which == "both") == (len(self.named) == 2)
        self.use(self.subject)

    @clause(r"would touch too many mines")
    def too_many(self):
        assert self.left()[0] < 0
        self.use(self.subject)

    @clause(r"<needs|would need> (?:only )?{N} (more )?mines?(?: (?:in|among) {CELLS})?")
    def needs(self, mines, more, names):
        assert self.left()[0] == count(mines)
        assert bool(more) == (int(self.view.cells[self.subject]) > count(mines))
        self.use(self.subject)
        if names:
            assert self.left()[1] == set(self.cells(names))
            self.groups.append((self.cells(names), [count(mines)]))

    @clause(r"<has|would have> (?:only {N} cells?|no cell) left")
    def has_left(self, cells):
        assert len(self.left()[1]) == count(cells or "no")

    @clause(r"<has|would have> only {N} other cells?")
    def has_other(self, cells):
        assert len(self.left()[1] - self.named) == count(cells)

    # ---- Limits on the cells that two numbers share

    @clause(r"Only {N} can fit in {CELLS}")
    def can_fit(self, mines, names):
        assert count(mines) == len(self.cells(names)) and set(self.cells(names)) <= self.left()[1]

    @clause(r", so (at least|at most) {N} (?:<is|would be> in|<are|would be> among) {CELLS}")
    @clause(r"would need (at least|at most) {N} mines? among {CELLS}")
    def at_least(self, bound, mines, names):
        self.bound(bound, count(mines), self.cells(names))

    @clause(r"<allows|would allow> only {N} (?:(more )?mines? (?:in|among) {CELLS}|there)")
    def allows(self, mines, more, names):
        assert not names or bool(more) == (int(self.view.cells[self.subject]) > count(mines))
        self.bound("at most", count(mines), self.cells(names) or sorted(self.named))

    @clause(r"(?:[Tt]hat|What it still needs) <satisfies|would satisfy> {CLUE}")
    def satisfies(self, name):
        self.name_subject(name)
        assert self.named <= self.left()[1] and self.limit[1] == self.left()[0]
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
        claims = (claim_of(self.view, at) for at in open_cells(self.view))
        plain = {cell for cells, shown in claims if [len(cells)] == shown for cell in cells}
        assert len(plain - set(self.known)) == count(mines)
        self.on_board |= dict.fromkeys(plain, True)
        self.known |= self.on_board

    @clause(
        r"The board has {N} mines?(?: and {N} unopened cells?"
        r"|\. (?:With {N} of them found, t|T)hat )"
    )
    def board_has(self, mines, cells, found):
        assert self.advice.uses_total and count(mines) == self.view.mines
        assert count(found or "no") == sum(self.known.values())
        undecided = len(unopened(self.view)) - len(self.known)
        assert not cells or (count(cells) == undecided and not self.known)
        self.rest = self.view.mines - sum(self.known.values()), undecided

    @clause(r"That would make {N} mines?, but the board has only {N}")
    def would_make(self, mines, in_all):
        self.board_has(in_all, None, mines)

    @clause(r"<leaves|would leave> {N} mines? (?:for (only )?{N} \w+ cells?|with nowhere to go)")
    def leaves(self, mines, only, cells):
        most = sum(max(counts) for _, counts in self.groups)
        grouped = sum(len(group) for group, _ in self.groups)
        assert (count(mines), count(cells or "no")) == (self.rest[0] - most, self.rest[1] - grouped)
        assert not cells or bool(only) == (count(mines) > count(cells))

    @clause(
        r"{CLUES} together <put|would put> (at least|at most|exactly) "
        r"{COUNTS} mines? among {CELLS}"
    )
    def together(self, clues, bound, mines, names):
        cells, counts = self.cells(names), [count(word) for word in re.findall(COUNT, mines)]
        counts = counts if bound == "exactly" else bounded(bound, counts[0], cells)
        ways = layouts(self.view, self.clues(clues), self.given)
        assert {sum(way[cell] for cell in cells) for way in ways} <= set(counts)
        self.groups.append((cells, counts))

    @clause(r"These {N} groups share no cell")
    def share_no_cell(self, groups):
        assert count(groups) == len(self.groups)

    @clause(r"(?:<uses up every mine|would take {N} mines?, which is too many>)")
    def takes(self, mines=None):
        fewest = sum(min(counts) for _, counts in self.groups)
        assert fewest == count(mines) > self.rest[0] if mines else fewest == self.rest[0]

    @clause(r"could never make {N}(?:, even with {N} other cells?)?")
    def never_makes(self, mines, cells):
        grouped = sum(len(group) for group, _ in self.groups)
        assert (count(mines), count(cells or "no") + grouped) == self.rest

    # ---- Words that claim nothing here. Patterns and prefaces have tests of their own.

    @clause(r"(?:Part of a )?1(?:-[12])+ pattern(?:, not counting known mines)?: ")
    @clause(r"Every safe cell is open\. |No cell was found to be safe\. ")
    @clause(r"But |That |,? and |\. |\.$")
    def joining_words(self):
        pass
