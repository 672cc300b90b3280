"""Comparing ways to guess on the same Expert boards, with a safe first cell.

Three things let small differences show in thousands of games instead of millions. The players
share a game for as long as they make the same guesses. No guess ever fails: a game scores the
product of its guesses' safeties, which has the same mean as winning or losing, and varies far
less. And where a guess would have hit a mine, the mines are dealt again with as few changes
beyond the frontier as fairness allows, so that players who have parted still meet the same board.
"""

from collections import defaultdict
from contextlib import ExitStack
from functools import lru_cache
from math import sqrt
from random import Random
from statistics import mean, stdev

from mines.moves import REVEAL, Move
from mines.placement import Dice
from mines.planes import places
from mines.play.game import Game
from mines.solver.odds import analyse
from mines.solver.player import guess, play_safest
from mines.solver.random_layout import draw_layout
from mines.terms import Board

Z_95 = 1.96  # a 95% interval reaches so many standard errors to each side


def compare(players, seeds):
    """Print the first player's win rate, and each other's lead over it, in points.

    `players` gives each name a function from a view with no safe cell to its `Guess`.
    """
    report([one_game(players, seed) for seed in seeds])


def report(results):
    base, *others = results[0]
    print(f"| {base} | {with_interval([result[base] for result in results])} |")
    for name in others:
        leads = [result[name] - result[base] for result in results]
        parted = 1 - leads.count(0) / len(leads)
        print(f"| {name} | {with_interval(leads)} | differs in {parted:.1%} of games |")


def changed(*patches):
    """The `best` player, with these patches in force while it guesses."""

    @lru_cache(maxsize=20_000)  # the same openings come up again and again
    def choose(view):
        with ExitStack() as stack:
            for each in patches:
                stack.enter_context(each)
            return guess(view, analyse(view))

    return choose


def with_interval(values):
    """Two columns of a table, in points: the mean, and the reach of its 95% interval."""
    reach = Z_95 * stdev(values) / sqrt(len(values))
    return f"{100 * mean(values):+.3f} | ±{100 * reach:.3f}"


def one_game(players, seed):
    game = Game(16, 30, 99, seed, first="safe")
    game.reveal(0, 0)
    chances = chances_of_winning(game, players, Random(f"again {seed}"))
    return {name: chances[name] for name in players}


def open_safe_cells(game):
    while game.unseen():
        decision = play_safest(game.view(), game.first, Dice(0))
        if not decision.sure:
            return
        game.play_move(Move(REVEAL, decision.cells))


def chances_of_winning(game, players, random):
    """For each player, the product of the safeties of its guesses from here to the end."""
    open_safe_cells(game)
    if not game.unseen():
        return dict.fromkeys(players, 1.0)
    view = game.view()
    guesses = {name: choose(view) for name, choose in players.items()}
    if all(each.win_chance is not None for each in guesses.values()):  # the rest is perfect play
        return {name: each.win_chance for name, each in guesses.items()}

    players_by_cell = defaultdict(dict)
    for name, choose in players.items():
        players_by_cell[guesses[name].cell][name] = choose
    odds = analyse(view)
    chances = {}
    for cell, agreeing in players_by_cell.items():
        later = chances_of_winning(survive(game, odds, cell, random), agreeing, random)
        for name in agreeing:
            chances[name] = (1 - odds.chance(cell)) * later[name]
    return chances


def survive(game, odds, cell, random):
    """A new game, in which this guess has worked."""
    view = game.view()
    layout = game.mine.flat()
    if layout[cell]:
        layout = dealt_again(view, odds, layout, cell, random)
    after = Game()
    after.set_up(Board(view.rows, view.cols, layout, game.mask.flat()))
    after.reveal(*view.grid.cell(cell))
    return after


def dealt_again(view, odds, old, cell, random):
    """A fair draw of a layout with this cell safe. Its outside is as like the old one as can be."""
    new = bytearray(old)
    while new[cell]:
        new = bytearray(draw_layout(view, Dice(random.getrandbits(50))))
    unknown = places(odds.constraints.unknown, 1)
    outside = [at for at in unknown if at not in odds.frontier and at != cell]
    held = sum(new[at] for at in outside)
    random.shuffle(outside)
    outside.sort(key=lambda at: old[at], reverse=True)  # the old mines are the first to get one
    for at in outside[:held]:
        new[at] = 1
    for at in outside[held:]:
        new[at] = 0
    return bytes(new)
