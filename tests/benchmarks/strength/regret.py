"""Where the look-ahead loses games: python -m tests.benchmarks.strength.regret GAMES

Wherever an Expert game comes to a guess with few enough layouts, exact search tells what each cell
wins. The regret of a guess is the best chance of winning less its own. Summed over a game, that
is what the guesses lose against perfect play, with no luck in it.

The first table gives the regret of the look-ahead, as if there were no end-game search. The second
fits its weights: it moves each one down and up, and gives the regret that this saves.
"""

import sys
from unittest.mock import patch

from mines.solver import endgame, lookahead
from mines.solver.budget import Budget, OverBudget
from mines.solver.odds import analyse
from tests.benchmarks.strength.paired import changed, with_interval
from tests.solver.positions import guessing_positions

FIRST_SEED = 8_000_000_000
BANDS = range(2, 101), range(101, 1001), range(1001, 5001)  # numbers of layouts
SEARCH_STEPS = 20_000_000
NO_SEARCH = patch.object(endgame, "MOST_LAYOUTS", 0)
MOVES = {"ONE_SAFE": 0.04, "MANY_SAFE": 0.04, "PROGRESS": 0.01, "FEW_SAFE": 1}


def players():
    yield "as it is", changed(NO_SEARCH)
    for name, move in MOVES.items():
        for value in getattr(lookahead, name) - move, getattr(lookahead, name) + move:
            yield f"{name} = {value:g}", changed(NO_SEARCH, patch.object(lookahead, name, value))


def regrets(view, choosers):
    """The regret of each player's guess. Raises OverBudget where the search cannot finish."""
    odds, budget = analyse(view), Budget(SEARCH_STEPS)
    layouts, search = odds.census.layouts(), endgame.Search(budget)
    probes, everything = endgame.probes_of(view.grid, odds, odds.census, budget), (1 << layouts) - 1
    most, by_cell = search.best(everything, probes)[0], {probe.cell: probe for probe in probes}
    return {
        name: (most - search.wins_after(by_cell[choose(view).cell], everything, probes, 0))
        / layouts
        for name, choose in choosers.items()
    }


def main(games):
    choosers, unsolved = dict(players()), 0
    by_band = {band: [0.0] * games for band in BANDS}
    saved = {name: [0.0] * games for name in choosers if name != "as it is"}
    for game in range(games):
        for view in guessing_positions(16, 30, 99, [FIRST_SEED + game]):
            layouts = analyse(view).census.layouts()
            for band in (band for band in BANDS if layouts in band):
                try:
                    regret = regrets(view, choosers)
                except OverBudget:
                    unsolved += 1
                    continue
                by_band[band][game] += regret["as it is"]
                for name in saved:
                    saved[name][game] += regret["as it is"] - regret[name]
    for band, lost in by_band.items():
        print(f"| {band[0]:,} to {band[-1]:,} layouts | {with_interval(lost)} |")
    print(f"\nPositions too hard to search, and left out: {unsolved}\n")
    for name, gains in saved.items():
        print(f"| {name} | {with_interval(gains)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]))
