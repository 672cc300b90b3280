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
NUDGES = {"ONE_SAFE": 0.04, "MANY_SAFE": 0.04, "PROGRESS": 0.01, "FEW_SAFE": 1}
UNCHANGED = "as it is"


def nudged_players():
    """Two players for each weight of the look-ahead: one with it lower, and one with it higher."""
    players = {}
    for weight, nudge in NUDGES.items():
        usual = getattr(lookahead, weight)
        for value in usual - nudge, usual + nudge:
            nudged = patch.object(lookahead, weight, value)
            players[f"{weight} = {value:g}"] = changed(NO_SEARCH, nudged)
    return players


def regrets(view, players):
    """The regret of each player's guess. Raises OverBudget where the search cannot finish."""
    odds = analyse(view)
    budget = Budget(SEARCH_STEPS)
    layouts = odds.census.layouts()
    everything = endgame.set_of_all(layouts)
    probes = endgame.probes_of(view.grid, odds, odds.census, budget)
    probe_of = {probe.cell: probe for probe in probes}
    search = endgame.Search(budget)
    most_wins = search.best(everything, probes).wins
    regret = {}
    for name, choose in players.items():
        wins = search.wins_after(probe_of[choose(view).cell], everything, probes, to_beat=0)
        regret[name] = (most_wins - wins) / layouts
    return regret


def band_of(view):
    """The band that its number of layouts falls in, or None."""
    layouts = analyse(view).census.layouts()
    for band in BANDS:
        if layouts in band:
            return band
    return None


def main(games):
    nudged = nudged_players()
    players = {UNCHANGED: changed(NO_SEARCH)} | nudged
    by_band = {band: [0.0] * games for band in BANDS}
    saved = {name: [0.0] * games for name in nudged}
    unsolved = 0
    for game in range(games):
        for view in guessing_positions(16, 30, 99, [FIRST_SEED + game]):
            band = band_of(view)
            if band is None:
                continue
            try:
                regret = regrets(view, players)
            except OverBudget:
                unsolved += 1
                continue
            by_band[band][game] += regret[UNCHANGED]
            for name in nudged:
                saved[name][game] += regret[UNCHANGED] - regret[name]
    for band, lost in by_band.items():
        print(f"| {band[0]:,} to {band[-1]:,} layouts | {with_interval(lost)} |")
    print(f"\nPositions too hard to search, and left out: {unsolved}\n")
    for name, gains in saved.items():
        print(f"| {name} | {with_interval(gains)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]))
