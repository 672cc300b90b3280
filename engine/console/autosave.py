"""At a terminal, keeps the game in hand on disk and records each ending. It never stops play."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from engine.console.input.words import visible
from engine.console.session import Session
from engine.full_game import Game
from engine.moves import Step
from engine.storage import unfinished
from engine.storage.disk import reason
from engine.terms import PLAYING, WON, First, Win, level_name

if TYPE_CHECKING:
    from engine.storage.records import Record


@contextmanager
def keeping(session: Session) -> Iterator["Keeper"]:
    """A keeper for the game, which has the last word however play ends."""
    for name in "SIGHUP", "SIGTERM":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _leave)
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


def _leave(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the last save short
    raise SystemExit(128 + number)


class Keeper:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.sitting = session.sitting
        self.slot = ""  # the file that holds the game in hand
        self.is_kept = self.warned = False
        self.ending = self._ending()  # one that needs no record: it has one, or was loaded
        self.waiting: list[Record] = []  # records that could not be written yet
        self.update()  # a resumed game claims its file
        self.warned = False

    def update(self) -> list[str]:
        """Bring the disk up to date, and return what the player should be told.

        It is called after every command, since a kill gives no warning.
        """
        notes = []
        if self.session.sitting != self.sitting:
            if self.is_kept:
                notes.append("The game that you left is kept: resume goes back to it.")
            self.sitting, self.ending = self.session.sitting, self._ending()
            self.slot, self.is_kept = "", False
        if self.session.game.state() is PLAYING:
            return notes + self._keep()
        if self._ending() is not self.ending:
            self.ending = self._ending()
            self.waiting.append(_record_of(self.session))
            notes += self._write_records()
        if self.slot:
            unfinished.forget(self.slot)
        self.slot, self.is_kept = "", False
        return notes

    def close(self) -> list[str]:
        self.warned = False  # if the game is about to be lost, that is worth saying again
        notes = self.update() + self._write_records()
        if self.is_kept:
            notes.append("Your game is kept: mines --resume continues it.")
        return notes

    def _ending(self) -> Step | None:
        game = self.session.game
        return game.steps[-1] if game.steps and game.state() is not PLAYING else None

    def _keep(self) -> list[str]:
        if not (self.session.game.steps or self.session.game.undone):
            return []
        # Imported here, since the first screen does without them.
        from engine.console.loading import saved_form
        from engine.formats.saved import fingerprint, write_save

        saved = saved_form(self.session)
        slot = fingerprint(saved)
        try:
            unfinished.keep(slot, write_save(saved), instead_of=self.slot)
        except OSError as error:
            self.is_kept, warned, self.warned = False, self.warned, True
            warning = f"This game cannot be kept ({reason(error)}). Use save FILE to keep it."
            return [] if warned else [warning]
        self.slot, self.is_kept = slot, True
        return []

    def _write_records(self) -> list[str]:
        notes = []
        while self.waiting:
            from engine.storage import records  # sqlite waits for the first ending

            try:
                aside = records.add(self.waiting[0])
            except records.RecordsError as error:
                return [f"This game is not in your records yet: {visible(str(error))}."]
            del self.waiting[0]
            if aside:
                notes.append(f"The records file was damaged, and is kept as {aside.name}.")
        return notes


def _record_of(session: Session) -> "Record":
    from engine.score import score
    from engine.storage.records import Record

    game = session.game
    seconds, moves, _, bbbv, _ = score(game)
    won = game.state() is WON
    return Record(
        session.game_id,
        bool(session.help_had()),
        time.time(),
        _level(game),
        won,
        seconds,
        moves,
        bbbv,
    )


def _level(game: Game) -> str:
    """The size, with whatever else makes its times and win rate hard to compare."""
    words = [level_name(game.size())]
    if game.given:
        words.append("loaded")
    elif game.no_guess:
        words.append("no-guess")
    elif game.first is not First.OPENING:
        words.append(f"first {game.first}")
    if game.win is not Win.OPEN:
        words.append(f"win {game.win}")
    if game.autoflag:
        words.append("autoflag")
    return ", ".join(words)
