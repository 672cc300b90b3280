"""How the cost of `auto`, `auto N` and `review` grows with the board. A fifth of it is mines."""

import subprocess
import sys
from json import loads
from tempfile import TemporaryDirectory

from mines.play.game import Game
from mines.solver.odds import analyse
from mines.solver.sweep import forget_counts
from tests.benchmarks.release import ROOT, unpack_release
from tests.benchmarks.timing import timed
from tests.running import say, session_of

MOST_GROWTH, MOST_OF_RELEASED, ROUNDS = 1.5, 0.2, 4


def cost_of_a_cell(side, line, before):
    """Microseconds of processor time for each cell that the solver opened."""
    session = session_of(Game(side, side, side * side // 5, seed=1))
    say(session, f"r {side // 2} {side // 2}")
    first = session.game.seen()
    say(session, before)
    forget_counts()
    analyse.cache_clear()
    seconds = timed(lambda: say(session, line(side)))
    assert session.game.seen() > side * side // 4, "the solver was stuck too soon to measure"
    return 1e6 * seconds / (session.game.seen() - first)


def growth(name, sides, line, before=""):
    """The best of several rounds. The sizes take turns, so that both meet the same machine."""
    rounds = [[cost_of_a_cell(side, line, before) for side in sides] for _ in range(ROUNDS)]
    small, large = map(min, zip(*rounds, strict=True))
    work = f"`{name}`, for each cell: {sides[1]}x{sides[1]} against {sides[0]}x{sides[0]}"
    figure = f"{large / small:.2f}x ({large:.1f} us against {small:.1f} us)"
    return work, figure, f"at most {MOST_GROWTH}x", large / small <= MOST_GROWTH


def against_released():
    """The released program takes minutes, so each runs once. They must end on the same board."""
    boards = []

    def play(folder):
        command = [sys.executable, "mines.py", "1000", "1000", "200000", "--seed=1", "--json"]
        lines = b"r 500 500\nauto\nshow\n"
        done = subprocess.run(command, input=lines, cwd=folder, capture_output=True, check=True)
        boards.append(loads(done.stdout.splitlines()[-1])["board"])

    with TemporaryDirectory() as folder:
        unpack_release(folder)
        ours, theirs = timed(lambda: play(ROOT)), timed(lambda: play(folder))
    assert boards[0] == boards[1]
    work = "`auto` on 1000x1000 with 200,000 mines, against the released commit"
    figure = f"{ours / theirs:.2f}x ({ours:.0f} s against {theirs:.0f} s)"
    return work, figure, f"at most {MOST_OF_RELEASED}x", ours / theirs <= MOST_OF_RELEASED


def measure():
    yield growth("auto", (100, 316), lambda side: "auto")
    yield growth("auto N", (32, 100), lambda side: f"auto {side * side // 5}")
    yield growth("review", (100, 316), lambda side: "review", before="auto")
    yield against_released()
