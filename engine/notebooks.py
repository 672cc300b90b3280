"""Importing this lets a notebook show a game, a view or a matrix as the coloured board.

A notebook looks for a method named `_repr_html_`. It is added here, from outside, so that the
rules need know nothing of drawing.
"""

from engine.full_game import Game
from engine.matrix import Matrix
from engine.view import View


def _as_html(shown: Game | View | Matrix) -> str:
    from engine.console.drawing.notebook import matrix_html, view_html

    if isinstance(shown, Matrix):
        return matrix_html(shown)
    return view_html(shown.view() if isinstance(shown, Game) else shown)


for kind in Game, View, Matrix:
    setattr(kind, "_repr_html_", _as_html)  # noqa: B010
