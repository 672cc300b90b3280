"""For a person, keeps the game in hand on disk and records each ending. It never stops play."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from engine.console.command import Help
from engine.console.hosts import leaving_on_signals
from engine.console.session import Session
from engine.history import Game, history_of
from engine.moves import Step
from engine.score import score
from engine.storage import unfinished
from engine.storage.disk import reason
from engine.storage.standings import Record, personal_best
from engine.terms import LOST, PLAYING, WON, First, Origin, Win, level_name
from engine.text import visible
from engine.whole_board import size_of

if TYPE_CHECKING:
    from engine.console.kept_game import KeptGame


@contextmanager
def keeping(session: Session) -> Iterator["Autosave"]:
    """An autosave for the game, which has the last word however play ends."""
    with leaving_on_signals():
        autosave = Autosave(session)
        try:
            yield autosave
        except KeyboardInterrupt:
            print()
            raise
        finally:
            notes = autosave.close()
            with suppress(OSError):  # after a hang-up there is nobody to tell
                for note in notes:
                    print(note, flush=True)


class Autosave:
    def __init__(self, session: Session) -> None:
        self.session, self.recorder = session, Recorder(session)
        self.kept: KeptGame | None = None  # a fresh game needs none until the first command
        self.earlier_id, self.play_id = "", session.play_id
        self.warned = False
        if history_of(session.game).steps or history_of(session.game).undone:
            self.update()  # a resumed game claims its file
            self.warned = False  # nobody has heard a warning yet
        unfinished.tidy()

    def update(self) -> list[str]:
        """Bring the disk up to date, and return what the player should be told.

        It is called after every command, since a kill gives no warning, and again if Ctrl-C calls
        the command off. Either way it makes the disk agree with the session as it now is.
        """
        if self.session.play_id != self.play_id:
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
        if self.kept:
            self.kept.leave()
        unfinished.tidy()
        if self.kept and self.kept.is_on_disk():
            notes.append("Your game is kept: mines --resume continues it.")
        return notes

    def _change_games(self) -> list[str]:
        left, is_called_off = self.kept, self.session.play_id == self.earlier_id
        if left and is_called_off and not left.was_resumed:
            left.give_up()
        notes = self._write()
        if left:
            left.leave()
        self.earlier_id = "" if is_called_off else self.play_id
        self.kept, self.play_id = _kept_game(self.session), self.session.play_id
        self.recorder.pass_over_ending()
        notes += self._write()
        unfinished.tidy()
        if left and left.is_on_disk() and not is_called_off:
            notes.append("The game that you left is kept: resume goes back to it.")
        return notes

    def _write(self) -> list[str]:
        try:
            if self.kept:
                self.kept.write(is_recorded=not any(self.recorder.waiting.values()))
        except OSError as error:
            warned, self.warned = self.warned, True
            warning = f"This game cannot be kept ({reason(error)}). Use save FILE to keep it."
            return [] if warned else [warning]
        return []


def _kept_game(session: Session) -> "KeptGame":
    from engine.console.kept_game import KeptGame  # the first prompt needs no save format

    return KeptGame(session)


# ---- Turning the end of a game into a record, and taking it back if Ctrl-C calls the ending off


class Recorder:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.made: list[Record] = []  # by this run. `session.endings` says how many still hold
        self.waiting: dict[Record, bool] = {}  # whether each is to be added, or else removed
        self.known: set[Step] = set()  # the endings that need no further record
        self.pass_over_ending()

    def pass_over_ending(self) -> None:
        """A game that is already over when it is taken up was not played here."""
        if ending := self._ending():
            self.known.add(ending)

    def update(self) -> list[str]:
        if (ending := self._ending()) and ending not in self.known:
            self.made.append(record_of(self.session))
            self.session.endings = len(self.made)
            self.waiting[self.made[-1]] = True
            self.known.add(ending)
        elif len(self.made) > self.session.endings:
            self.waiting[self.made.pop()] = False
        else:
            return []
        return self.flush()

    def flush(self) -> list[str]:
        """Whatever meets a lock or a full disk waits for the next ending, or for the exit."""
        notes: list[str] = []
        for record, holds in list(self.waiting.items()):
            from engine.storage import records  # a game starts sooner without SQLite

            try:
                aside = records.add(record) if holds else records.remove(record)
            except records.RecordsError as error:
                problem = f"This game is not in your records yet: {visible(str(error))}."
                return notes + [problem] * any(self.waiting.values())
            del self.waiting[record]
            if aside:
                notes.append(f"The records file was damaged, and is kept as {aside.name}.")
            with suppress(records.RecordsError):
                if holds and record.won and (best := personal_best(records.read(), record)):
                    notes.append(best)
        return notes

    def _ending(self) -> Step | None:
        game, history = self.session.game, history_of(self.session.game)
        return history.steps[-1] if history.steps and game.state() is not PLAYING else None


def record_of(session: Session) -> Record:
    game, result, loss = session.game, score(session.game), None
    if game.state() is LOST:
        from engine.solver.review import last_verdict  # only a loss needs the solver

        loss = last_verdict(game).loss
    return Record(
        id=session.game_id,
        assisted=session.help_had() >= Help.SOME,
        finished=time.time(),
        level=_level(game, is_daily=bool(session.daily())),
        won=game.state() is WON,
        seconds=result.seconds,
        moves=result.moves,
        bbbv=result.bbbv,
        speed=result.speed() or None,
        by_solver=session.help_had() is Help.PLAYS,
        loss=loss,
    )


def _level(game: Game, is_daily: bool) -> str:
    """The size, with whatever else makes its times and win rate hard to compare."""
    words = [level_name(size_of(game))]
    if is_daily:
        words = ["daily"]
    elif history_of(game).origin is not Origin.DEALT:
        words.append("loaded")
    elif game.no_guess:
        words.append("no-guess")
    elif game.first is not First.ZERO:
        words.append(f"first {game.first}")
    if game.win is not Win.OPEN:
        words.append(f"win {game.win}")
    if game.autoflag:
        words.append("autoflag")
    if history_of(game).swept:
        words.append("swept")
    return ", ".join(words)
