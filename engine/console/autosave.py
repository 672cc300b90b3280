"""For a person, keeps the game in hand on disk and records each ending. It never stops play."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.console.command import Help
from engine.console.hosts import leaving_on_signals
from engine.console.session import Session
from engine.formats.saves import MoveLines, Saved, assemble, board_text, checksum
from engine.history import Game, history_of
from engine.moves import Step
from engine.score import score
from engine.storage import unfinished
from engine.storage.disk import reason
from engine.storage.standings import Record, personal_best
from engine.terms import LOST, PLAYING, WON, First, Origin, Win, level_name
from engine.text import visible
from engine.whole_board import size_of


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
        self.session, self.kept = session, KeptGame(session)
        self.ending = _ending(session.game)  # the latest one that needs no further record
        self.waiting: dict[Step, Record] = {}  # the endings that are not in the records yet
        self.warned = False
        self._write()  # a resumed game claims its file
        self.warned = False  # nobody has heard a warning yet
        unfinished.tidy()

    def update(self) -> list[str]:
        """Bring the disk up to date, and return what the player should be told.

        It is called after every command, since a kill gives no warning. If Ctrl-C stops it,
        calling it again finishes the job.
        """
        if self.session.play_id != self.kept.play_id:
            return self._change_games()
        ending, notes = _ending(self.session.game), []
        if ending and ending is not self.ending:
            self.waiting[ending] = record_of(self.session)
            self.ending = ending
            notes = self._record()
        self.kept.catch_up()  # only now, so that the game is always either kept or recorded
        return notes + self._write()

    def close(self) -> list[str]:
        """A signal may come in the middle of a command, so this trusts only the last update."""
        self.warned = False  # if the game is about to be lost, that is worth saying again
        notes = self._record() + self._write()
        self.kept.leave()
        unfinished.tidy()
        return notes + ["Your game is kept: mines --resume continues it."] * self.kept.is_on_disk()

    def _change_games(self) -> list[str]:
        left, notes = self.kept, self._write()
        left.leave()
        self.ending = _ending(self.session.game)  # if it is over already, it was not played here
        self.kept = KeptGame(self.session)
        notes += self._write()
        unfinished.tidy()
        if left.is_on_disk():
            notes.append("The game that you left is kept: resume goes back to it.")
        return notes

    def _write(self) -> list[str]:
        try:
            self.kept.write(is_recorded=not self.waiting)
        except OSError as error:
            warned, self.warned = self.warned, True
            warning = f"This game cannot be kept ({reason(error)}). Use save FILE to keep it."
            return [] if warned else [warning]
        return []

    def _record(self) -> list[str]:
        """Whatever meets a lock or a full disk waits for the next ending, or for the exit."""
        notes: list[str] = []
        for ending, record in list(self.waiting.items()):
            from engine.storage import records  # a game starts sooner without SQLite

            try:
                aside = records.add(record)
            except records.RecordsError as error:
                return [*notes, f"This game is not in your records yet: {visible(str(error))}."]
            del self.waiting[ending]
            if aside:
                notes.append(f"The records file was damaged, and is kept as {aside.name}.")
            with suppress(records.RecordsError):
                if record.won and (best := personal_best(records.read(), record)):
                    notes.append(best)
        return notes


# ---- The game in hand as a save, and the file that keeps it while it is unfinished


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
        self._aside: dict[str, Path] = {}  # its files while it is over, in case of an undo

    def catch_up(self) -> None:
        """Take note of the game, as it stands between two commands."""
        game = self.session.game
        moves = self._lines.text(game) if game.state() is PLAYING else ""
        board = board_text(game, with_summary=True) if moves else ""
        self._game, self._board, self._moves = game, board, moves

    def write(self, is_recorded: bool) -> None:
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

    def is_on_disk(self) -> bool:
        return f"{self._fingerprint()}-{self.play_id}" in unfinished.written_by(self.play_id)

    def _fingerprint(self) -> str:
        """A name that is the same only for the same game after the same moves."""
        return f"{self.game_id}-{checksum(self._moves)}"


# ---- Turning the end of a game into a record


def _ending(game: Game) -> Step | None:
    steps = history_of(game).steps
    return steps[-1] if steps and game.state() is not PLAYING else None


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
