"""`mines practice mistakes`: the positions in which the player's last games were thrown away."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ..formats.results import FormatError
from ..formats.saves import read_save
from ..play.game import Game
from ..storage.kept import forget, mistakes
from ..terms import MISTAKE, level_name
from .practice import Tries, setup_line
from .script import Script

NONE_YET = (
    "There is no mistake to practise. A game comes here when you lose it at the prompt on a "
    "provable mine, or by guessing while a cell was safe."
)
ALL_DONE = "That was the last one. Type new to play, or quit."


class Mistakes(Script):
    """The latest comes first. One that is solved at the first try is retired."""

    is_endless = True  # so that a pipe never answers them by itself

    def __init__(self) -> None:
        super().__init__("", is_lesson=True)
        self.waiting = mistakes.files()
        self.in_hand: Path | None = None
        self.tries = Tries()
        self.the_end = ALL_DONE
        self._add_position()

    def note_try(self, result: str) -> list[str]:
        if not self.is_over() or self.in_hand is None:  # the player went back to an earlier one
            return []
        was_clean = self.tries.note(result)
        if was_clean is None:
            return []
        if was_clean:
            forget([self.in_hand])
        self._add_position()
        fate = "This one is retired." if was_clean else "This one will come up again."
        return [f"{self.tries.in_words()} {fate}"]

    def note_help(self) -> None:
        if self.is_asking() and self.is_over():
            self.tries.has_slipped = True

    def fields(self) -> dict[str, Any]:
        return {"kind": "mistakes", "tally": self.tries.fields()}

    def _add_position(self) -> None:
        self.in_hand = None
        while self.waiting and self.in_hand is None:
            file = self.waiting.pop(0)
            with suppress(OSError, FormatError):  # another window may have retired it
                game = Game.from_save(read_save(mistakes.read(file)))
                if game.loss() == MISTAKE:
                    self.add_lines(_question_on(game))
                    self.in_hand = file


def _question_on(game: Game) -> list[str]:
    """A script that lays out the position before the fatal line, and asks for what was missed."""
    verdict = game.last_verdict()
    view = verdict.view
    sure_mines = set(verdict.odds.mines)
    flags = {cell for cell in sure_mines if view.cells[cell] == "F"}  # any other may be wrong
    if verdict.cell in sure_mines:
        question = "mine"
        flags = sure_mines - {verdict.cell}  # so that the one answer is the mine that was hit
    elif verdict.odds.safe:
        question = "safe"
    else:  # it opened both halves of a 50/50
        question = "best"
    title = f"# You lost a game of {level_name(game.size())} here."
    if flags:
        title += " Every flag is right."
    return [setup_line(view, game.mine.flat(), flags), title, f"ask {question}"]
