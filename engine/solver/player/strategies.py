"""The built-in players. Each is a function of what it sees: a view goes in and a turn comes out."""

from collections.abc import Callable
from typing import NamedTuple

from engine.dice import Dice
from engine.grid import places
from engine.solver.odds.chances import Odds, analyse, safest_cell
from engine.solver.odds.single_clues import IS_OPEN, settle
from engine.solver.player.guess import first_cell, guess
from engine.terms import First
from engine.view import View


class Turn(NamedTuple):
    """Either cells that are all proven safe, or one guess."""

    cells: list[int]
    sure: bool


Strategy = Callable[[View, First, Dice], Turn]


def play_random(view: View, first: First, dice: Dice) -> Turn:
    """Any unopened cell."""
    return _random_guess(view, first, list(places(_opened(view), 0)), dice)


def play_simple(view: View, first: First, dice: Dice) -> Turn:
    """What single clues prove safe, or else any cell that they do not prove a mine."""
    settled = settle(view)
    if settled.safe:
        return Turn(settled.planes.indices(settled.safe), True)
    return _random_guess(view, first, settled.planes.indices(settled.unknown), dice)


def play_safest(view: View, first: First, dice: Dice) -> Turn:
    """What is proven safe, or else the first of the cells that are least likely to be a mine."""
    return _play_by_odds(view, first, safest_cell)


def play_best(view: View, first: First, dice: Dice) -> Turn:
    """What is proven safe, or else the guess that is most likely to win the game."""
    if 1 not in _opened(view):
        return Turn([first_cell(view, first)], _is_protected(view, first))
    return _play_by_odds(view, first, lambda view, odds: guess(view, odds).cell)


STRATEGIES: dict[str, Strategy] = {
    "random": play_random,
    "simple": play_simple,
    "safest": play_safest,
    "best": play_best,
}


def _play_by_odds(view: View, first: First, choose: Callable[[View, Odds], int]) -> Turn:
    settled = settle(view)
    if settled.safe:  # most turns end here, with nothing counted
        return Turn(settled.planes.indices(settled.safe), True)
    odds = analyse(view)
    if odds.safe:
        return Turn(odds.safe, True)
    return Turn([choose(view, odds)], _is_protected(view, first))


def _random_guess(view: View, first: First, cells: list[int], dice: Dice) -> Turn:
    return Turn([cells[dice.below(len(cells))]], _is_protected(view, first))


def _opened(view: View) -> bytes:
    return view.cells.encode().translate(IS_OPEN)


def _is_protected(view: View, first: First) -> bool:
    return (first != First.ANY or not view.mines) and 1 not in _opened(view)
