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
        parted = sum(map(bool, leads)) / len(leads)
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
    return f"{100 * mean(values):+.3f} | ±{100 * 1.96 * stdev(values) / sqrt(len(values)):.3f}"


def one_game(players, seed):
    game = Game(16, 30, 99, seed, first="safe")
    game.reveal(0, 0)
    chances = chances_of_winning(game, players, Random(f"again {seed}"))
    return {name: chances[name] for name in players}


def chances_of_winning(game, players, random):
    while game.unseen() and (turn := play_safest(game.view(), game.first, Dice(0))).sure:
        game.play_move(Move(REVEAL, turn.cells))
    if not game.unseen():
        return dict.fromkeys(players, 1.0)
    view, agreeing, chances = game.view(), defaultdict(dict), {}
    guesses = {name: choose(view) for name, choose in players.items()}
    if all(each.win_chance is not None for each in guesses.values()):  # the rest is perfect play
        return {name: each.win_chance for name, each in guesses.items()}
    for name, choose in players.items():
        agreeing[guesses[name].cell][name] = choose
    odds = analyse(view)
    for cell, group in agreeing.items():
        later = chances_of_winning(survive(game, odds, cell, random), group, random)
        chances |= {name: (1 - odds.chance(cell)) * later[name] for name in group}
    return chances


def survive(game, odds, cell, random):
    """A new game, in which this guess has worked."""
    view, layout = game.view(), game.mine.flat()
    if layout[cell]:
        layout = dealt_again(view, odds, layout, cell, random)
    after = Game()
    after.set_up(Board(view.rows, view.cols, layout, game.mask.flat()))
    after.reveal(*divmod(cell, view.cols))
    return after


def dealt_again(view, odds, old, cell, random):
    """A fair draw of a layout with this cell safe. Its outside is as like the old one as can be."""
    new = bytearray(old)
    while new[cell]:
        new = bytearray(draw_layout(view, Dice(random.getrandbits(50))))
    outside = [
        at for at in places(odds.position.unknown, 1) if at not in odds.frontier and at != cell
    ]
    held = sum(new[at] for at in outside)
    random.shuffle(outside)
    for place, at in enumerate(sorted(outside, key=lambda at: -old[at])):
        new[at] = place < held
    return bytes(new)
