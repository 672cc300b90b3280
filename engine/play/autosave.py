"""For a person, keeps the game in hand on disk and records each ending. It never stops play.

A sitting lasts from when a game is taken up until it is left. Each sitting writes a file of its
own, so two windows, or two tries at one game, never write over each other. The file goes once the
game's ending is in the records.
"""

import time
from contextlib import suppress
from pathlib import Path

from ..formats.results import FormatError
from ..formats.saves import read_save, write_save
from ..storage import records, unfinished
from ..storage.disk import reason
from ..storage.standings import Record, day_of, personal_best
from ..terms import LOST, PLAYING, WON, First, Origin, Win, level_name
from ..wording.text import visible
from .game import Game
from .history import Help, Step
from .score import score_of

KEPT_ON_LEAVING = "Your game is kept: mines --resume continues it."
KEPT_ON_CHANGING = "The game that you left is kept: resume goes back to it."


class Sitting:
    def __init__(self, game: Game, name: str) -> None:
        self.game = game
        self.name = name
        self.file = unfinished.file_for(game.history.id, name)
        self.earlier_files = _files_continued_by(game)  # they go once this one's file is safe
        # The latest ending that needs no further record. A game that is over already was recorded
        # when it ended, unless its file is still there.
        self.ending = None if self.earlier_files else _ending(game)


class Autosave:
    def __init__(self) -> None:
        self.sitting: Sitting | None = None
        self.waiting: list[tuple[Record, Path]] = []  # endings that are not in the records yet
        self.has_warned = False

    def update(self, game: Game, sitting: str) -> list[str]:
        """Bring the disk up to date, and return what the player should be told.

        It is called after every line, since a kill gives no warning.
        """
        notes = []
        left = None
        if self.sitting is None or self.sitting.name != sitting:
            left = self.sitting
            if left:
                notes += self._write(left)  # its clock has run on since its last line
            self.sitting = Sitting(game, sitting)
        self.sitting.game = game  # after Ctrl-C it is a copy of the one that was there
        notes += self._note_ending(self.sitting)
        notes += self._write(self.sitting)
        if left and left.file.exists():
            notes.append(KEPT_ON_CHANGING)
        return notes

    def close(self, game: Game, sitting: str) -> list[str]:
        """The last update of a run."""
        self.has_warned = False  # if the game is about to be lost, that is worth saying again
        notes = self._record_waiting() + self.update(game, sitting)
        if unfinished.file_for(game.history.id, sitting).exists():
            notes.append(KEPT_ON_LEAVING)
        return notes

    def _write(self, sitting: Sitting) -> list[str]:
        game = sitting.game
        has_begun = bool(game.history.steps or game.history.undone)
        is_waiting = any(file == sitting.file for _, file in self.waiting)
        if is_waiting or (has_begun and game.state() is PLAYING):
            try:
                unfinished.keep(sitting.file, write_save(game.to_save()))
            except OSError as error:
                return self._warn(error)
        else:
            unfinished.forget([sitting.file])
        unfinished.forget(sitting.earlier_files)
        sitting.earlier_files = []
        return []

    def _warn(self, error: OSError) -> list[str]:
        if self.has_warned:
            return []
        self.has_warned = True
        return [f"This game cannot be kept ({reason(error)}). Use save FILE to keep it."]

    def _note_ending(self, sitting: Sitting) -> list[str]:
        ending = _ending(sitting.game)
        if ending is None or ending is sitting.ending:
            return []
        self.waiting.append((record_of(sitting.game), sitting.file))
        sitting.ending = ending
        return self._record_waiting()

    def _record_waiting(self) -> list[str]:
        """Whatever meets a lock or a full disk waits for the next ending, or for the exit."""
        notes = []
        while self.waiting:
            record, file = self.waiting[0]
            try:
                notes += _record(record)
            except records.RecordsError as error:
                return [*notes, f"This game is not in your records yet: {visible(str(error))}."]
            del self.waiting[0]
            unfinished.forget([file])
        return notes


def _files_continued_by(game: Game) -> list[Path]:
    """The kept files of this same game that hold no move which it lacks."""
    moves = game.history.moves()
    files = []
    for file in unfinished.files(game.history.id):
        with suppress(OSError, FormatError):
            kept = read_save(unfinished.read(file))
            if kept.moves == moves[: len(kept.moves)]:
                files.append(file)
    return files


# ---- Turning the end of a game into a record


def _ending(game: Game) -> Step | None:
    """The step that ended the game, if one has."""
    steps = game.history.steps
    if steps and game.state() is not PLAYING:
        return steps[-1]
    return None


def _record(record: Record) -> list[str]:
    """Store it, and return any news. A RecordsError if it could not be stored."""
    notes = []
    set_aside = records.add(record)
    if set_aside:
        notes.append(f"The records file was damaged, and is kept as {set_aside.name}.")
    if record.won:
        with suppress(records.RecordsError):
            news = personal_best(records.read(), record)
            if news:
                notes.append(news)
    return notes


def record_of(game: Game) -> Record:
    score = score_of(game, game.history)
    return Record(
        id=game.history.id,
        assisted=score.assisted,
        finished=time.time(),
        level=_level(game),
        won=game.state() is WON,
        seconds=score.seconds,
        moves=score.moves,
        bbbv=score.bbbv,
        speed=score.speed(),
        by_solver=game.history.help is Help.PLAYS,
        loss=game.last_verdict().loss if game.state() is LOST else None,
    )


def _level(game: Game) -> str:
    """The size, with whatever else makes its times and win rate hard to compare."""
    words = [level_name(game.size())]
    if day_of(game.history.id):
        words = ["daily"]
    elif game.history.origin is not Origin.DEALT:
        words.append("loaded")
    elif game.no_guess:
        words.append("no-guess")
    elif game.first is not First.ZERO:
        words.append(f"first {game.first}")
    if game.win is not Win.OPEN:
        words.append(f"win {game.win}")
    if game.autoflag:
        words.append("autoflag")
    if game.history.swept:
        words.append("swept")
    return ", ".join(words)
