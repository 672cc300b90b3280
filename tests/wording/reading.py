"""What the reader of a proof keeps in mind, and how it takes a step apart into clauses."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tests.solver.proof_checker import Claim, claim_of, count_mines, fillings, layouts, touched

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
COUNT = "(?:" + "|".join(WORDS) + r"|\d+)"  # two, or 12
CELL = r"(?:[A-Z]\b|\(\d+,\d+\))"  # A, or (1,2)
CLUE = r"[Tt]he \d at \(\d+,\d+\)"  # the 3 at (1,2)

# What a template can say in braces. Each is one group, and so one argument of the clause's method.
PARTS = {
    "N": f"({COUNT})",
    "COUNTS": f"({COUNT}(?:(?:, | or ){COUNT})*)",  # one, two or four
    "CELLS": f"({CELL}(?:(?:, | and | or ){CELL})*)",  # A, B and (1,2)
    "CLUE": f"({CLUE})",
    "CLUES": f"({CLUE}(?:(?:, | and ){CLUE})+)",  # two of them or more
}
# In a template, <is|would be> gives the words outside a supposition and inside one.
TWO_MOODS = re.compile(r"<(?P<as_fact>[^|<>]*)\|(?P<as_supposed>[^|<>]*)>")


class Clause(NamedTuple):
    as_fact: re.Pattern
    as_supposed: re.Pattern
    method: Callable


CLAUSES = []


def clause(template):
    """Makes a method of the reader check the words that fit this regular expression."""

    def add(method):
        as_fact = TWO_MOODS.sub(r"\g<as_fact>", template).format(**PARTS)
        as_supposed = TWO_MOODS.sub(r"\g<as_supposed>", template).format(**PARTS)
        CLAUSES.append(Clause(re.compile(as_fact), re.compile(as_supposed), method))
        return method

    return add


def count(word):
    return int(word) if word.isdigit() else WORDS.index(word)


def counts_within(bound, mines, cells):
    """The numbers of mines that "at least" or "at most" so many allows among these cells."""
    if bound == "at least":
        return list(range(mines, len(cells) + 1))
    return list(range(mines + 1))


def counts_held(cells, fitting):
    """Each number of mines that these cells hold in one of these layouts."""
    return {len([cell for cell in cells if layout[cell]]) for layout in fitting}


class Reading:
    def __init__(self, advice, letters):
        self.advice = advice
        self.view = advice.view
        self.letters = letters
        for flag in advice.basis.flags:
            assert self.view.cells[flag] == "F"

        # These last for the whole proof.
        self.on_board = dict.fromkeys(advice.basis.flags, True)  # any step may rely on these
        self.known = dict(self.on_board)
        self.supposing = False
        self.mines_left = None  # these three are for a count
        self.cells_left = None
        self.groups = []

        # These are about the step in hand.
        self.given = {}  # the findings that it may rely on
        self.claims = []  # what it has said of the numbers
        self.subject = None  # the number that it is speaking of
        self.named = set()  # the cells that "both", "there" and "other cells" refer back to
        self.limit = None  # how many mines it has said those cells hold, at least or at most

    def read(self, step):
        self.given = dict(self.on_board)
        self.claims = []
        start = 0
        while start < len(step):
            start = self.read_clause(step, start)

    def read_clause(self, step, start):
        """Check the first clause that fits the words here, and return where it ends."""
        for each in CLAUSES:
            pattern = each.as_supposed if self.supposing else each.as_fact
            found = pattern.match(step, start)
            if found:
                each.method(self, *found.groups())
                return found.end()
        raise AssertionError(f"unknown wording: {step[:start]}>>>{step[start:]}")

    # ---- From words to cells

    def cells(self, names):
        """The cells in a list such as "A, B and (1,2)". A part that was left out has none."""
        return [self.cell(name) for name in re.findall(CELL, names or "")]

    def cell(self, name):
        if name.startswith("("):
            row, col = map(int, name.strip("()").split(","))
        else:
            row, col = self.letters[name]
        return (row - 1) * self.view.cols + col - 1

    def clues(self, names):
        """The numbers in a list. Each must be quoted rightly, and be a clue of the advice."""
        clues = []
        for name in re.findall(CLUE, names):
            _, number, _, place = name.split()
            at = self.cell(place)
            assert self.view.cells[at] == number
            assert at in self.advice.clues
            clues.append(at)
        return clues

    # ---- The number in hand

    def shown(self):
        return int(self.view.cells[self.subject])

    def still_needed(self):
        found = [cell for cell in touched(self.view, self.subject) if self.given.get(cell)]
        return self.shown() - len(found)

    def room(self):
        """The cells where it can still have a mine."""
        return {cell for cell in touched(self.view, self.subject) if cell not in self.given}

    # ---- What the step has claimed, and what follows from that

    def rely_on(self, cells, mine):
        for cell in cells:
            assert self.known[cell] == mine
            self.given[cell] = mine

    def use(self, clue):
        self.claims.append(claim_of(self.view, clue))

    def set_limit(self, bound, mines, cells):
        """A limit that the number in hand sets by itself. From here on it stands for the number."""
        held = counts_held(cells, layouts(self.view, [self.subject], self.given))
        assert mines == (min(held) if bound == "at least" else max(held))
        self.named = set(cells)
        self.limit = mines
        whole_number = claim_of(self.view, self.subject)
        self.claims = [claim for claim in self.claims if claim != whole_number]
        self.claims.append(Claim(cells, counts_within(bound, mines, cells)))

    def grouped_cells(self):
        return [cell for group in self.groups for cell in group.cells]

    def can_be(self, supposed):
        """Whether what has been claimed allows these cells to be as supposed."""
        if self.mines_left is not None:
            return self.can_add_up(supposed)
        return next(fillings(self.claims, self.given | supposed), None) is not None

    def can_add_up(self, supposed):
        counted = self.grouped_cells() + list(supposed)
        assert len(set(counted)) == len(counted), "a cell is counted twice"
        sums = {count_mines(supposed)}
        for group in self.groups:
            sums = {before + more for before in sums for more in group.counts}
        other_cells = self.cells_left - len(counted)
        return any(0 <= self.mines_left - held <= other_cells for held in sums)
