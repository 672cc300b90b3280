"""The rules once more, as plainly as they can be written, sharing no code with the engine."""


class Reference:
    def __init__(self, rows, win="open"):
        self.cells = [(i, j) for i, row in enumerate(rows) for j in range(len(row))]
        self.mines = {(i, j) for i, j in self.cells if rows[i][j] == "*"}
        self.width, self.win = len(rows[0]), win
        self.opened, self.marks = set(), {}

    def around(self, cell):
        return [c for c in self.cells if max(abs(c[0] - cell[0]), abs(c[1] - cell[1])) == 1]

    def number(self, cell):
        return sum(other in self.mines for other in self.around(cell))

    def flags(self):
        return {cell for cell, mark in self.marks.items() if mark == "F"}

    def state(self):
        if self.opened & self.mines:
            return "lost"
        cleared = self.opened | self.mines == set(self.cells)
        flagged = self.flags() == self.mines and bool(self.opened or self.mines)
        won = {"open": cleared, "flag": flagged, "both": cleared and flagged}[self.win]
        return "won" if won else "playing"

    def play(self, action, cell):
        if self.state() != "playing":
            return
        if action == "r":
            self.open(cell)
        elif action == "c":
            flags = len(self.flags().intersection(self.around(cell)))
            if cell in self.opened and flags == self.number(cell):
                for other in self.around(cell):
                    self.open(other)
        elif cell not in self.opened:
            old = self.marks.get(cell, ".")
            new = {
                "f": "." if old == "F" else "F",
                "?": "." if old == "?" else "?",
                "m": {".": "F", "F": "?", "?": "."}[old],
                "#": "F",
                "@": ".",
            }[action]
            if new != "F" or self.win == "open" or len(self.flags()) < len(self.mines):
                self.marks[cell] = new

    def open(self, cell):
        if cell in self.opened or self.marks.get(cell) == "F":
            return
        self.opened.add(cell)
        if cell not in self.mines and self.number(cell) == 0:
            for other in self.around(cell):
                self.open(other)

    def glyph(self, cell):
        lost = self.state() == "lost"
        if cell in self.opened:
            return "X" if cell in self.mines else str(self.number(cell))
        if lost and cell in self.mines:
            return "*"
        return "!" if lost and cell in self.flags() else self.marks.get(cell, ".")

    def board(self):
        text = "".join(map(self.glyph, self.cells))
        return [text[at : at + self.width] for at in range(0, len(text), self.width)]
