"""How many keys a model player types to clear Expert, with each Enter counted.

It knows every cell that the screen proves, and always types the line that opens the most of those
for each key. Where it has to guess, it is lucky. It types one move to a line, and sweeps only
along a row or a column of numbers that it can already see. Its lines go through the real prompt.
"""

from itertools import combinations_with_replacement
from statistics import mean

from mines import Minesweeper, State
from mines.solver.odds import analyse
from mines.view import DIGITS
from tests.running import say, session_of

GAMES = 30
FLAG_WORTH = 0.3  # of an opened cell: a flag pays only through later sweeps and ranges


def spell(top, bottom, left, right):
    spans = (top, bottom), (left, right)
    return " ".join(f"{a + 1}-{b + 1}" if b > a else str(a + 1) for a, b in spans)


def one_by_one(view, safe):
    for i, j in safe:
        yield spell(i, i, j, j), 1


def ranges(view, safe):
    """Rectangles in which every cell that a reveal would touch is proven safe."""
    shown = view.to_rows()
    rows = sorted({i for i, _ in safe})
    for top, bottom in combinations_with_replacement(rows, 2):
        run = []  # the columns with safe cells, since the last one with a doubtful cell
        for j in range(view.cols):
            shut = [(i, j) for i in range(top, bottom + 1) if shown[i][j] == "."]
            if not safe.issuperset(shut):
                run = []
            elif shut:
                run += [j] * len(shut)
                yield from ((spell(top, bottom, k, j), len(run) - run.index(k)) for k in set(run))


def sweeps(view, safe):
    shown = view.to_rows()
    shut_around = {
        (i, j): shut
        for i in range(view.rows)
        for j in range(view.cols)
        if shown[i][j] in DIGITS[1:]
        and (shut := {(r, c) for r, c in view.neighbours(i, j) if shown[r][c] in ".F"})
    }
    old_flags = {(i, j) for i, j in view.hidden() if shown[i][j] == "F"}
    for start in shut_around:
        for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
            opened, flags, (i, j) = set(), set(old_flags), start
            while 0 <= i < view.rows and 0 <= j < view.cols:
                shut = shut_around.get((i, j), set()) - opened
                if shut - flags:
                    if len(shut) == int(shown[i][j]):
                        flags |= shut
                    elif len(shut & flags) == int(shown[i][j]):
                        opened |= shut - flags
                    worth = len(opened) + FLAG_WORTH * (len(flags) - len(old_flags))
                    yield sweep_line(start, (i, j)), worth
                i, j = i + down, j + across


def sweep_line(start, end):
    spans = zip(start, end, strict=True)
    cells = " ".join(str(a + 1) if a == b else f"{a + 1}-{b + 1}" for a, b in spans)
    return cells if start == end else f"s {cells}"  # a bare number is swept


def next_line(game, ways):
    view = game.view()
    odds = analyse(view)
    if not odds.safe:
        lucky = [cell for cell in view.hidden() if not game.mine.get(*cell)]
        i, j = min(lucky, key=lambda cell: odds.chance(view.grid.index(*cell)))
        return spell(i, i, j, j)
    safe = set(map(view.grid.cell, odds.safe))
    choices = sorted(choice for way in ways for choice in way(view, safe))
    return max(choices, key=lambda choice: choice[1] / (len(choice[0]) + 1))[0]


def keys_to_clear(seed, ways, autoflag):
    game = Minesweeper(16, 30, 99, seed, autoflag=autoflag)
    session, line, keys = session_of(game, interactive=True), "4 4", 0
    while True:
        assert say(session, line).changed, (seed, line)
        assert game.state() is not State.LOST, (seed, line)
        keys += len(line) + 1
        if game.state() is State.WON:
            return keys
        line = next_line(game, ways)


def measure():
    shortcuts = [one_by_one, ranges, sweeps]
    for name, ways, autoflag, limit in (
        ("a cell at a time", [one_by_one], False, None),
        ("with ranges and sweeps", shortcuts, False, 700),
        ("with `--autoflag` too", shortcuts, True, 600),
    ):
        keys = mean(keys_to_clear(seed, ways, autoflag) for seed in range(GAMES))
        target = f"under {limit}" if limit else "none"
        yield f"Keys to clear Expert, {name}", f"{keys:,.0f}", target, not limit or keys < limit
