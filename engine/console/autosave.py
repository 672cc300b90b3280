"""For a person, keeps the game in hand on disk and records each ending. It never stops play."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from engine.console.recording import Recorder
from engine.console.session import Session
from engine.storage import unfinished
from engine.storage.disk import reason
from engine.terms import PLAYING

if TYPE_CHECKING:
    from engine.console.kept_game import KeptGame


@contextmanager
def keeping(session: Session) -> Iterator["Keeper"]:
    """A keeper for the game, which has the last word however play ends."""
    with _leaving_on_signals():
        keeper = Keeper(session)
        try:
            yield keeper
        except KeyboardInterrupt:
            print()
            raise
        finally:
            notes = keeper.close()
            with suppress(OSError):  # after a hang-up there is nobody to tell
                for note in notes:
                    print(note, flush=True)


@contextmanager
def _leaving_on_signals() -> Iterator[None]:
    """Turn a closed window into an orderly exit, unless a program that runs us sees to it."""
    with ExitStack() as afterwards:
        for name in "SIGHUP", "SIGTERM":
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:
                with suppress(ValueError):  # only the main thread may set a handler
                    signal.signal(number, _leave)
                    afterwards.callback(signal.signal, number, signal.SIG_DFL)
        yield


def _leave(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the last save short
    raise SystemExit(128 + number)


class Keeper:
    def __init__(self, session: Session) -> None:
        self.session, self.recorder = session, Recorder(session)
        self.kept: KeptGame | None = None  # a fresh game needs none until the first command
        self.earlier_sitting, self.sitting = "", session.sitting
        self.warned = False
        if session.game.steps or session.game.undone:
            self.update()  # a resumed game claims its file
            self.warned = False  # nobody has heard a warning yet
        unfinished.tidy()

    def update(self) -> list[str]:
        """Bring the disk up to date, and return what the player should be told.

        It is called after every command, since a kill gives no warning, and again if Ctrl-C calls
        the command off. Either way it makes the disk agree with the session as it now is.
        """
        if self.session.sitting != self.sitting:
            return self._change_games()
        self.kept = self.kept or _kept_game(self.session)
        self.kept.catch_up()
        # At every moment, the game must be among the unfinished ones or in the records.
        if self.session.game.state() is PLAYING:
            return self._write() + self.recorder.update()
        return self.recorder.update() + self._write()

    def close(self) -> list[str]:
        """A signal may come in the middle of a command, so this trusts only the last update."""
        self.warned = False  # if the game is about to be lost, that is worth saying again
        notes = self.recorder.flush() + self._write()
        unfinished.tidy()
        if self.kept and self.kept.is_on_disk():
            notes.append("Your game is kept: mines --resume continues it.")
        return notes

    def _change_games(self) -> list[str]:
        left, is_called_off = self.kept, self.session.sitting == self.earlier_sitting
        if left and is_called_off and not left.was_resumed:
            left.give_up()
        notes = self._write()
        self.earlier_sitting = "" if is_called_off else self.sitting
        self.kept, self.sitting = _kept_game(self.session), self.session.sitting
        self.recorder.pass_over_ending()
        notes += self._write()
        unfinished.tidy()
        if left and left.is_on_disk() and not is_called_off:
            notes.append("The game that you left is kept: resume goes back to it.")
        return notes

    def _write(self) -> list[str]:
        try:
            if self.kept:
                self.kept.write()
        except OSError as error:
            warned, self.warned = self.warned, True
            warning = f"This game cannot be kept ({reason(error)}). Use save FILE to keep it."
            return [] if warned else [warning]
        return []


def _kept_game(session: Session) -> "KeptGame":
    from engine.console.kept_game import KeptGame  # the first prompt does not wait for the formats

    return KeptGame(session)
