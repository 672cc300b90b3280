"""What each idea in `best` buys on Expert: python -m tests.benchmarks.ideas GAMES [IDEA ...]

Every variant leaves out one idea, and all play the same boards with a safe first cell. Two things
let small differences show in thousands of games instead of millions. The variants share a game for
as long as they make the same guesses. And no guess ever fails: a game scores the product of its
guesses' safeties, with the hidden mines dealt again wherever the guess would have hit one. That
has the same mean as winning or losing, and varies far less.
"""

import sys
from collections import defaultdict
from contextlib import nullcontext
from copy import copy
from functools import partial
from math import sqrt
from multiprocessing import Pool
from statistics import mean, stdev
from unittest.mock import patch

from engine.dice import Dice
from engine.grid import places
from engine.moves import REVEAL, Move
from engine.solver.odds.chances import analyse
from engine.solver.odds.random_layout import draw_layout
from engine.solver.player import candidates, guess, lookahead
from engine.solver.player.strategies import best_guess, play_safest
from engine.terms import Board
from mines import Minesweeper

FIRST_SEED = 7_000_000_000  # far from any that the player was tuned on


def nothing(*_):
    return None


def by_safety_alone(candidate):
    return -candidate.safety, candidate.cell


def in_reading_order(grid, unknown):
    return places(unknown, 1)


ALL = "With every idea"
NONE = "All of them, leaving the first safest cell"
WITHOUT = {
    ALL: nullcontext,
    "Look-ahead": lambda: patch.object(guess, "LOOK_STEPS", 0),
    "Its depth beyond the first number": lambda: patch.object(lookahead, "DEPTH", 0),
    "Tie-break": lambda: patch.multiple(
        candidates, _rank=by_safety_alone, _fewest_neighbours_first=in_reading_order
    ),
    "End-game search": lambda: patch.object(guess, "perfect_play", nothing),
    "Forced 50/50s": lambda: patch.object(guess, "forced_guess", nothing),
}


def choice(variant, view):
    if variant == NONE:
        return play_safest(view, "any", Dice(0)).cells[0]
    with WITHOUT[variant]():
        return best_guess(view, "any")


def survive(game, cell):
    """A copy of the game after this guess has worked."""
    game, view = copy(game), game.view()
    dice = Dice(game.seed * 1000 + game.seen())
    while game.layout()[cell]:
        game.set_up(Board(game.rows, game.cols, draw_layout(view, dice), game.masks()))
    game.play(Move(REVEAL, [cell]))
    return game


def chances_of_winning(game, variants):
    while game.unseen() and (turn := play_safest(game.view(), "any", Dice(0))).sure:
        game.play(Move(REVEAL, turn.cells))
    if not game.unseen():
        return dict.fromkeys(variants, 1.0)
    view, agreeing, chances = game.view(), defaultdict(list), {}
    for variant in variants:
        agreeing[choice(variant, view)].append(variant)
    odds = analyse(view)
    for cell, group in agreeing.items():
        later = chances_of_winning(survive(game, cell), group)
        chances |= {variant: (1 - odds.chance(cell)) * later[variant] for variant in group}
    return chances


def one_game(variants, number):
    game = Minesweeper(16, 30, 99, FIRST_SEED + number, first="safe")
    game.reveal(0, 0)
    return chances_of_winning(game, [ALL, *variants])


def with_interval(values):
    return f"{100 * mean(values):.3f} | ±{100 * 1.96 * stdev(values) / sqrt(len(values)):.3f}"


def main(games, variants):
    with Pool() as pool:
        results = pool.map(partial(one_game, variants), range(games), chunksize=20)
    print(f"| {ALL}, per cent won | {with_interval([result[ALL] for result in results])} |")
    for variant in variants:
        print(f"| {variant} | {with_interval([r[ALL] - r[variant] for r in results])} |")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:] or [*WITHOUT, NONE][1:])
