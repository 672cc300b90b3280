"""Keeping a person's game on disk, and recording each ending. A failure here never stops play.

A sitting lasts from when a game is taken up until it is left. Each sitting writes a file of its
own, so two windows, or two tries at one game, never write over each other. The file goes once the
game's ending is in the records.
"""

import time
from contextlib import suppress
from pathlib import Path

from ..formats.saves import write_save
from ..storage import records
from ..storage.disk import reason
from ..storage.kept import forget, mistakes, unfinished
from ..storage.standings import LOADED, OTHER_DAY, SEEDED, SLIPPED, Record, day_of, personal_best
from ..terms import MISTAKE, PLAYING, WON, First, Origin, Win, level_name
from ..wording.text import visible
from .game import Game
from .history import Help, new_id
from .other_tries import kept_saves, note_help_in_other_windows
from .score import score_of

KEPT_ON_LEAVING = "Your game is kept: mines --resume continues it."
KEPT_ON_CHANGING = "The game that you left is kept: resume goes back to it."
MOST_MISTAKES = 20  # games that are kept for practice
LARGEST_MISTAKE = 2_500  # cells: a position on a larger board would not be in sight


class Sitting:
    def __init__(self, game: Game, name: str) -> None:
        self.game = game
        self.name = name
        self.file = unfinished.file_for(game.history.id, name)
        self.earlier_files = _files_continued_by(game)  # they go once this one's file is safe
        # A game that is over already was recorded when it ended, unless its file is still there.
        self.is_recorded = game.state() is not PLAYING and not self.earlier_files


class Autosave:
    def __init__(self) -> None:
        self.sitting: Sitting | None = None
        self.waiting: list[tuple[Record, Path]] = []  # endings that are not in the records yet
        self.has_warned = False

    def update(self, game: Game, sitting_name: str) -> list[str]:
        """Bring the disk up to date, and return what the player should be told.

        It is called after every line, since a kill gives no warning.
        """
        notes = []
        ended_sitting = None  # the one that the player has just left, if they changed games
        if self.sitting is None or self.sitting.name != sitting_name:
            ended_sitting = self.sitting
            if ended_sitting:
                notes += self._write(ended_sitting)  # its clock has run on since its last line
            self.sitting = Sitting(game, sitting_name)
        self.sitting.game = game  # after Ctrl-C it is a copy of the one that was there
        if game.state() is PLAYING:
            self._note_undone_ending(self.sitting)
        else:
            notes += self._note_ending(self.sitting)
        notes += self._write(self.sitting)
        if ended_sitting and ended_sitting.file.exists():
            notes.append(KEPT_ON_CHANGING)
        return notes

    def close(self) -> list[str]:
        """The last word of a run."""
        self.has_warned = False  # if the game is about to be lost, that is worth saying again
        notes = self._record_waiting()
        if self.sitting:
            notes += self._write(self.sitting)
            if self.sitting.file.exists():
                notes.append(KEPT_ON_LEAVING)
        return notes

    def file_in_hand(self) -> Path | None:
        return self.sitting.file if self.sitting else None

    def _write(self, sitting: Sitting) -> list[str]:
        game = sitting.game
        if self._is_waiting(sitting.file) or _is_worth_keeping(game):
            try:
                unfinished.keep(sitting.file, write_save(game.to_save()))
            except OSError as error:
                return self._warn(error)
        else:
            forget([sitting.file])
        forget(sitting.earlier_files)
        sitting.earlier_files = []
        return []

    def _is_waiting(self, file: Path) -> bool:
        """Whether this file holds an ending that is not in the records yet."""
        return any(file == its_file for _, its_file in self.waiting)

    def _warn(self, error: OSError) -> list[str]:
        if self.has_warned:
            return []
        self.has_warned = True
        return [f"This game cannot be kept ({reason(error)}). Use save FILE to keep it."]

    def _note_undone_ending(self, sitting: Sitting) -> None:
        """A game in play that already has a record has had its ending undone.

        Its next ending will need a record too.
        """
        if not sitting.is_recorded:
            return
        sitting.is_recorded = False
        if self._is_waiting(sitting.file):  # that ending must keep its file, so take a new one
            sitting.file = unfinished.file_for(sitting.game.history.id, new_id())

    def _note_ending(self, sitting: Sitting) -> list[str]:
        """Put a game that is over in the records, unless that has been done."""
        if sitting.is_recorded:
            return []
        if sitting.game.state() is WON:
            note_help_in_other_windows(sitting.game)
        record = record_of(sitting.game)
        self.waiting.append((record, sitting.file))
        sitting.is_recorded = True
        if record.loss == MISTAKE:
            _keep_for_practice(sitting)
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
            forget([file])
        return notes


def _keep_for_practice(sitting: Sitting) -> None:
    game = sitting.game
    if game.grid.size <= LARGEST_MISTAKE:
        with suppress(OSError):  # losing a position to practise on is not worth a warning
            file = mistakes.file_for(game.history.id, sitting.name)
            mistakes.keep(file, write_save(game.to_save()))
            forget(mistakes.files()[MOST_MISTAKES:])


def _is_worth_keeping(game: Game) -> bool:
    """Whether the game is unfinished, and holds anything that a fresh start would lose."""
    if game.state() is not PLAYING:
        return False
    history = game.history
    if history.steps or history.undone or history.puzzle:
        return True
    # Help is kept even before the first move, since a daily board can be started again.
    return game.dealt and history.help > Help.NONE


def _files_continued_by(game: Game) -> list[Path]:
    """The kept files of this same game that hold no move which it lacks."""
    moves = game.history.moves()
    files = []
    for file, kept in kept_saves(game).items():
        if kept.resigned and not game.history.resigned:
            continue  # resigning is not among the moves, but it is something that the game lacks
        if kept.moves == moves[: len(kept.moves)]:
            files.append(file)
    return files


# ---- Turning the end of a game into a record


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
        loss=game.loss(),
    )


def _level(game: Game) -> str:
    """The size, with whatever else makes its times and win rate hard to compare."""
    history = game.history
    rules = game.rules()
    words = [level_name(game.size())]
    if day_of(history.id):
        words = ["daily"]
    elif history.puzzle:
        words.append("puzzle")
    elif history.origin is not Origin.DEALT:
        words.append(LOADED)
    elif rules.no_guess:
        words.append("no-guess")
    elif rules.first is not First.ZERO:
        words.append(f"first {rules.first}")
    if rules.win is not Win.OPEN:
        words.append(f"win {rules.win}")
    if rules.autoflag:
        words.append("autoflag")
    if history.puzzle and history.puzzle.kind:
        words.append(history.puzzle.kind)
    if history.puzzle and history.puzzle.slips:
        words.append(SLIPPED)
    if history.swept:
        words.append("swept")
    if history.is_chosen:
        words.append(OTHER_DAY if day_of(history.id) else SEEDED)
    return ", ".join(words)
