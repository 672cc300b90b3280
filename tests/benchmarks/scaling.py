"""How the cost of `auto`, `auto N` and `review` grows with the board. A fifth of it is mines."""

from mines.play.game import Game
from mines.solver.odds import analyse
from mines.solver.sweep import forget_counts
from tests.benchmarks.timing import timed
from tests.running import say, session_of

MOST_GROWTH = 1.5
ROUNDS = 4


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


def measure():
    yield growth("auto", (100, 316), lambda side: "auto")
    yield growth("auto N", (32, 100), lambda side: f"auto {side * side // 5}")
    yield growth("review", (100, 316), lambda side: "review", before="auto")
