"""What the reader of a proof keeps in mind, and how it takes a step apart into clauses."""

import re

from tests.solver.proof_checker import claim_of, fillings, layouts, touched

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
COUNT = rf"(?:{'|'.join(WORDS)}|\d+)"
CELL = r"(?:[A-Z]\b|\(\d+,\d+\))"
CLUE = r"[Tt]he \d at \(\d+,\d+\)"
PARTS = {
    "N": f"({COUNT})",
    "COUNTS": f"({COUNT}(?:(?:, | or ){COUNT})*)",
    "CELLS": f"({CELL}(?:(?:, | and | or ){CELL})*)",
    "CLUE": f"({CLUE})",
    "CLUES": f"({CLUE}(?:(?:, | and ){CLUE})+)",
}
CLAUSES = []


def clause(template):
    """In a template, <is|would be> gives the words outside a supposition and inside one."""

    def add(method):
        moods = (re.sub(r"<([^|<>]*)\|([^|<>]*)>", rf"\{n}", template) for n in (1, 2))
        CLAUSES.append(([re.compile(mood.format(**PARTS)) for mood in moods], method))
        return method

    return add


def count(word):
    return int(word) if word.isdigit() else WORDS.index(word)


def bounded(bound, mines, cells):
    return {"at least": range(mines, len(cells) + 1), "at most": range(mines + 1)}[bound]


class Reading:
    def __init__(self, advice, letters):
        self.advice, self.view, self.letters = advice, advice.view, letters
        self.on_board = dict.fromkeys(advice.basis.flags, True)
        assert all(self.view.cells[cell] == "F" for cell in self.on_board)
        self.known, self.groups = dict(self.on_board), []
        self.supposing, self.rest = False, None  # `rest`: the mines and cells that a count has left

    def read(self, step):
        self.given, self.claims, at = dict(self.on_board), [], 0
        while at < len(step):
            matches = ((forms[self.supposing].match(step, at), does) for forms, does in CLAUSES)
            found, does = next(((m, does) for m, does in matches if m), (None, None))
            assert found, f"unknown wording: {step[:at]}>>>{step[at:]}"
            does(self, *found.groups())
            at = found.end()

    def cells(self, names):
        return [self.cell(name) for name in re.findall(CELL, names or "")]

    def cell(self, name):
        row, col = self.letters.get(name) or map(int, name[1:-1].split(","))
        return (row - 1) * self.view.cols + col - 1

    def clues(self, names):
        clues = [self.cell(name[9:]) for name in re.findall(CLUE, names)]
        assert [self.view.cells[at] for at in clues] == re.findall(r"he (\d) at", names)
        assert set(clues) <= set(self.advice.clues)
        return clues

    def rely_on(self, cells, mine):
        assert all(self.known[cell] == mine for cell in cells)
        self.given |= dict.fromkeys(cells, mine)

    def left(self):
        """What the number in hand still needs, and where."""
        cells = touched(self.view, self.subject)
        need = int(self.view.cells[self.subject]) - sum(self.given.get(c, 0) for c in cells)
        return need, {cell for cell in cells if cell not in self.given}

    def use(self, clue):
        self.claims.append(claim_of(self.view, clue))

    def bound(self, bound, mines, cells):
        """A limit that the number in hand sets by itself. From here on it stands for the number."""
        held = {sum(w[c] for c in cells) for w in layouts(self.view, [self.subject], self.given)}
        assert mines == {"at least": min, "at most": max}[bound](held)
        self.named, self.limit = set(cells), (bound, mines)
        self.claims = [claim for claim in self.claims if claim != claim_of(self.view, self.subject)]
        self.claims.append((cells, bounded(bound, mines, cells)))

    def can_be(self, supposed):
        if self.rest:
            return self.can_add_up(supposed)
        return any(True for _ in fillings(self.claims, self.given | supposed))

    def can_add_up(self, supposed):
        (mines, cells), sums = self.rest, {sum(supposed.values())}
        grouped = [cell for group, _ in self.groups for cell in group]
        assert len({*grouped, *supposed}) == len(grouped) + len(supposed)
        for _, counts in self.groups:
            sums = {before + more for before in sums for more in counts}
        return any(0 <= mines - held <= cells - len(grouped) - len(supposed) for held in sums)
