"""Everything that one run of the program remembers between lines."""

import os
from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING, Any

from engine.console.drawing.boards import board_figure, xray_figure
from engine.console.drawing.figure import CLUE, LAST, Figure
from engine.console.reply import Reply
from engine.dice import fresh_seed, next_seed
from engine.game import Minesweeper
from engine.terms import PLAYING, level_name
from engine.view import View
from engine.wording.phrases import counted, minutes

if TYPE_CHECKING:
    from engine.console.classroom.script import Presentation


class Session:
    def __init__(
        self,
        game: Minesweeper,
        seed: int | None = None,
        *,
        at_terminal: bool = False,
        timed: bool = False,
        classic: bool = False,
    ) -> None:
        self.seed = seed  # of the game dealt last, if the run is to be repeatable
        self.at_terminal, self.classic = at_terminal, classic
        self.timed = timed or at_terminal
        self.xray = False
        self.presentation: Presentation | None = None
        self.drawn = Reply(figure=self.board)  # what `export` writes
        self.finished = False
        self.helped: set[str] = set()  # the games that are no longer clean, by id
        self.begin(game)

    def begin(self, game: Minesweeper, game_id: str = "", assisted: bool = False) -> None:
        """Put this game in the player's hands."""
        self.game = game
        self.sitting = os.urandom(8).hex()  # new whenever a game is taken up, even the same one
        self.game_id = game_id or self.sitting  # its name in the records, which saving keeps
        if assisted or self.xray:
            self.helped.add(self.game_id)
        self.question: str | None = None  # what `ask` is waiting for
        self.touched: Sequence[int] = ()  # the cells whose mask the last move changed
        self.last: Sequence[int] = game.steps[-1].move.cells if game.steps else ()
        start = game.given.start if game.given else None
        self.focus = self.last[-1] if self.last else start or 0

    @property
    def assisted(self) -> bool:
        return self.game_id in self.helped

    def note_help(self) -> None:
        """An undo, a look at the mines or the solver's help sets this game's record apart."""
        self.helped.add(self.game_id)

    def snapshot(self) -> dict[str, Any]:
        """The whole session, for `restore` to return to."""
        return {**vars(self), "game": copy(self.game)}

    def restore(self, snapshot: dict[str, Any]) -> None:
        vars(self).update(snapshot, game=copy(snapshot["game"]))

    def following_seed(self) -> int:
        return fresh_seed() if self.seed is None else next_seed(self.seed)

    def first_rule(self) -> str:
        """What protects the next reveal: nothing, once the mines are laid."""
        if self.game.dealt:
            return "any"
        return "opening" if self.game.no_guess else self.game.first

    def like_this(self, rows: int, cols: int, mines: int, seed: int) -> Minesweeper:
        """A new game under the rules of the one in hand."""
        old = self.game
        return Minesweeper(
            rows, cols, mines, seed, win=old.win, first=old.first, placement=old.placement
        )

    def board(self) -> Figure:
        """The usual picture: the board, with the matrices too while the x-ray is on."""
        if self.xray:
            return self.matrices()
        marks = dict.fromkeys(self.last if self.at_terminal else (), LAST)
        return board_figure(self.game.view(), marks, self.focus, [self.status()], self.classic)

    def matrices(self) -> Figure:
        return xray_figure(self.game, self.touched, self.focus, self.status(), self.classic)

    def matrix_fields(self) -> dict[str, list[list[int]]]:
        """The x-ray for JSON."""
        return {"mine": self.game.mine.to_lists(), "mask": self.game.mask.to_lists()}

    def pointing(
        self, cell: int, others: Sequence[int], key: str, view: View | None = None
    ) -> Figure:
        """The board with one cell in [brackets] and others in (parentheses)."""
        marks = {**dict.fromkeys(others, CLUE), cell: LAST}
        return board_figure(view or self.game.view(), marks, cell, [key], self.classic)

    def status(self) -> str:
        game = self.game
        parts = [level_name(game.size()), game.state().name.lower()]
        if game.state() is PLAYING:
            parts[1] = f"{counted(game.count() - game.flags(), 'mine')} left"
            parts += [] if self.at_terminal else ["playing"]
        if game.win != "open":
            parts.append(f"win {game.win}")
        if self.timed:
            parts.append(f"time {minutes(game.clock.seconds())}")
        if not game.given:
            parts.append(f"seed {game.seed}, no-guess" if game.no_guess else f"seed {game.seed}")
        return " | ".join(parts)
