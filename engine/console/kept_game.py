"""The game in hand as a save, and the file that keeps it while it is unfinished."""

from contextlib import suppress
from pathlib import Path

from engine.console.command import Help
from engine.console.session import Session
from engine.formats.saves import MoveLines, Saved, assemble, board_text, checksum
from engine.history import Game
from engine.storage import unfinished
from engine.terms import PLAYING


def saved_form(session: Session) -> Saved:
    return _with_help(session.game, session.game_id, session.help_had())


def _with_help(game: Game, game_id: str, helped: Help) -> Saved:
    return Saved(game, game_id, assisted=helped >= Help.SOME, by_solver=helped is Help.PLAYS)


def take_up(session: Session, saved: Saved) -> None:
    helped = Help.PLAYS if saved.by_solver else Help.SOME if saved.assisted else Help.NONE
    session.begin(saved.game, saved.game_id, helped)


class KeptGame:
    """One game in hand. If Ctrl-C stops a method, calling it again finishes the job."""

    def __init__(self, session: Session) -> None:
        self.session, self.play_id, self.game_id = session, session.play_id, session.game_id
        self._lines = MoveLines(session.grid)
        self.catch_up()
        self.sources = unfinished.holding(self._fingerprint())  # the files that it carries on from
        self.was_resumed = bool(self.sources)
        self._aside: dict[str, Path] = {}  # its files while it is over, in case of an undo

    def catch_up(self) -> None:
        """Take note of the game, as it stands between two commands."""
        game = self.session.game
        moves = self._lines.text(game) if game.state() is PLAYING else ""
        board = board_text(game, with_summary=True) if moves else ""
        self._game, self._board, self._moves = game, board, moves

    def write(self, is_recorded: bool = True) -> None:
        """Put what was last noted on the disk. No file goes before its successor is safe.

        `is_recorded` is false while an ending is still waiting to go into the records.
        """
        if self._moves:
            unfinished.bring_back(self._aside)
            self.sources, self._aside = [*self.sources, *self._aside], {}
            helped = self.session.helped.get(self.game_id, Help.NONE)
            save = assemble(_with_help(self._game, self.game_id, helped), self._board, self._moves)
            unfinished.keep(self._fingerprint(), self.play_id, save)
            unfinished.forget(slot for slot in self.sources if not slot.endswith(self.play_id))
        elif is_recorded:  # it is over, or has not begun
            files = {*unfinished.written_by(self.play_id), *self.sources}
            self._aside = {**self._aside, **unfinished.set_aside(files)}
        else:
            return
        self.sources = []  # a file of that name would now be another window's

    def leave(self) -> None:
        """After the last `write`: an ending can no longer be undone."""
        for draft in self._aside.values():
            with suppress(OSError):
                draft.unlink()

    def give_up(self) -> None:
        """The next `write` removes the file."""
        self._moves = ""

    def is_on_disk(self) -> bool:
        return f"{self._fingerprint()}-{self.play_id}" in unfinished.written_by(self.play_id)

    def _fingerprint(self) -> str:
        """A name that is the same only for the same game after the same moves."""
        return f"{self.game_id}-{checksum(self._moves)}"
