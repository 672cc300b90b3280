"""`resume`: going back to an unfinished game.

Listing the games only reads their saves. The moves are replayed just for the one that is chosen.
"""

from collections.abc import Iterable
from pathlib import Path

from ..console.arguments import COUNT
from ..console.cells import bad_arguments
from ..console.command import Command, Group
from ..console.files import shown
from ..console.reply import Reply
from ..console.session import Session
from ..formats.results import FormatError
from ..formats.saves import Save, read_save
from ..play.game import Game
from ..screen.figure import Table
from ..storage.disk import reason
from ..storage.kept import unfinished
from ..terms import Refusal, level_name
from ..wording.phrases import counted, minutes, percent

MOST_LISTED = 20


def resume(session: Session, number: int | None) -> Reply:
    """In a lesson, it goes back to the game that was in hand before."""
    if session.presentation is None:
        return _resume_from_disk(session, number)
    with session.restored_if_refused():
        session.leave_presentation()
        if number is not None:
            return _resume_from_disk(session, number)
        has_begun = session.game.seen() > 0 or session.game.flags() > 0
        if not has_begun and unfinished.has_any():  # the player can hardly mean an untouched game
            return _resume_from_disk(session, None)
        return Reply(picture=session.board, data=session.game_fields())


def _resume_from_disk(session: Session, number: int | None) -> Reply:
    """Take up the game with this number. With no number, list the games if there are several."""
    in_hand = session.autosave.file_in_hand() if session.autosave else None
    files = [file for file in unfinished.files() if file != in_hand]
    said: list[str] = []
    most = MOST_LISTED
    if number is not None and number > MOST_LISTED:  # a number may reach beyond the list
        most = number
    games = _readable(files, said, most)
    if not games:
        return Reply([*said, "There is no other unfinished game."])
    if number is None and len(games) > 1:
        is_cut_short = len(games) == MOST_LISTED and len(files) > MOST_LISTED
        if is_cut_short:
            said.append(f"These are the latest of {len(files):,}. Higher numbers reach the rest.")
        return _list_of(games.values(), said)
    if number is None:  # there is only one game to choose
        number = 1
    if number > len(games):
        raise bad_arguments(f"there is no game {number} to resume. Type just resume")
    file = list(games)[number - 1]
    if not take_up_first(session, [file], said):
        raise Refusal("bad_file", " ".join(["that game cannot be resumed.", *said]))
    return Reply(said, session.board, data=session.game_fields())


def resume_latest(session: Session) -> list[str]:
    """For `mines --resume`. Returns what to tell the player."""
    files = unfinished.files()
    said: list[str] = []
    taken = take_up_first(session, files, said)
    if taken is None:
        raise Refusal("file_error", " ".join(["there is no unfinished game to resume.", *said]))
    older_files = files[files.index(taken) + 1 :]
    if older_files:
        said.append("You have other unfinished games: type resume.")
    return said


def take_up_first(session: Session, files: Iterable[Path], said: list[str]) -> Path | None:
    """Go on with the first file that can be played. Each bad one adds a sentence to `said`."""
    for file in files:
        try:
            session.take_up(Game.from_save(read_save(unfinished.read(file))))
        except (OSError, FormatError) as error:
            said.append(_passed_over(file, error))
        else:
            return file
    return None


def _readable(files: Iterable[Path], said: list[str], most: int) -> dict[Path, Save]:
    """The first `most` games, of perhaps thousands. Each bad file adds a sentence to `said`."""
    games: dict[Path, Save] = {}
    for file in files:
        if len(games) == most:
            break
        try:
            games[file] = read_save(unfinished.read(file))
        except (OSError, FormatError) as error:
            said.append(_passed_over(file, error))
    return games


def _passed_over(file: Path, error: Exception) -> str:
    return f"Passed over {shown(str(file))}: {reason(error)}."


def _list_of(games: Iterable[Save], said: list[str]) -> Reply:
    rows = []
    in_words = []
    for number, saved in enumerate(games, 1):
        row = _row(saved)
        rows.append([str(number), *row])
        in_words.append(" ".join(cell for cell in row if cell))
    return Reply(
        text=[*said, "Type resume 1 for the one played last, or another number."],
        tables=[Table(rows, align="><>>>")],
        data={"games": in_words},
    )


def _row(saved: Save) -> list[str]:
    size = saved.size
    cleared = ""
    if saved.seen is not None:
        cleared = f"{percent(saved.seen / (size.rows * size.cols - size.mines))} open"
    name = f"puzzle {level_name(size)}" if saved.puzzle else level_name(size)
    return [name, counted(len(saved.moves), "move"), cleared, minutes(saved.seconds)]


COMMANDS = [
    Command(
        name="resume",
        arguments=COUNT,
        handler=resume,
        group=Group.GAMES,
        summary="an unfinished game",
        example="resume",
        details="Goes back to a game that you left unfinished. If there are several it lists "
        "them, and resume 2 picks one.",
    ),
]
