"""`mines practice mistakes`: the positions in which the player's last games were thrown away."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ..formats.results import FormatError
from ..formats.saves import read_save
from ..play.game import Game
from ..storage import kept
from ..terms import MISTAKE, level_name
from .practice import setup_line
from .tries import Drill

NONE_YET = (
    "There is no mistake to practise. A game comes here when you lose it at the prompt on a "
    "provable mine, or by guessing while a cell was safe."
)
ALL_DONE = "That was the last one. Type new to play, or quit."


class Mistakes(Drill):
    """The latest comes first. One that is solved at the first try is retired."""

    def __init__(self) -> None:
        super().__init__()
        self.waiting = kept.mistakes.files()  # a saved game for each mistake
        self.in_hand: Path | None = None  # the file of the newest question
        self.the_end = ALL_DONE
        self._add_position()

    def is_on_uncounted_question(self) -> bool:
        """Once the mistakes have run out, even the last line has been counted."""
        return self.in_hand is not None and super().is_on_uncounted_question()

    def go_on(self, at_first_try: bool) -> str:
        assert self.in_hand is not None
        if at_first_try:
            kept.forget([self.in_hand])
            fate = "This one is retired."
        else:
            fate = "This one will come up again."
        self._add_position()
        return fate

    def fields(self) -> dict[str, Any]:
        return {"kind": "mistakes", "tally": self.tally()}

    def _add_position(self) -> None:
        """Add a question on the next game that can be used, if one is left."""
        self.in_hand = None
        while self.waiting:
            file = self.waiting.pop(0)
            with suppress(OSError, FormatError):  # another window may have retired it
                game = Game.from_save(read_save(kept.mistakes.read(file)))
                if game.loss() == MISTAKE:
                    self.add_lines(_question_on(game))
                    self.in_hand = file
                    return


def _question_on(game: Game) -> list[str]:
    """A script that lays out the position before the fatal line, and asks for what was missed."""
    verdict = game.last_verdict()
    view = verdict.view
    sure_mines = set(verdict.odds.mines)
    # The player's other flags may be wrong, so they are left off.
    proven_flags = {cell for cell in sure_mines if view.cells[cell] == "F"}
    if verdict.cell in sure_mines:  # the player opened a provable mine
        question = "mine"
        flags = sure_mines - {verdict.cell}  # so that the one answer is the mine that was hit
    elif verdict.odds.safe:  # the player guessed while a cell was safe
        question = "safe"
        flags = proven_flags
    else:  # the line opened cells that could not all be safe, such as both halves of a 50/50
        question = "best"
        flags = proven_flags
    title = f"# You lost a game of {level_name(game.size())} here."
    if flags:
        title += " Every flag is right."
    return [setup_line(view, game.mine.flat(), flags), title, f"ask {question}"]
