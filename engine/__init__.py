"""Minesweeper, typed a line at a time. Start reading at game.py.

These names are what `import mines` gives a program. Everything else in the package may change.
"""

from .cli import main
from .play.game import Game as Minesweeper  # the rules in game.py, with undo, a clock and saves
from .play.library import hint, load, probabilities
from .terms import Mask, State
from .view import View

__all__ = ["Mask", "Minesweeper", "State", "View", "hint", "load", "main", "probabilities"]
