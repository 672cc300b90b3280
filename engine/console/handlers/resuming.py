"""Going back to an unfinished game. Only the one that is chosen has its moves played again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from engine.console.drawing.table import Table
from engine.console.files import shown
from engine.console.input.cells import bad_arguments
from engine.console.kept_game import KeptGame, take_up
from engine.console.reply import Refusal, Reply
from engine.console.session import Session
from engine.formats.detect import MAX_BYTES
from engine.formats.results import FormatError
from engine.formats.saved import Saved, Summary, read_save, read_summary
from engine.library import Minesweeper
from engine.storage import unfinished
from engine.storage.disk import read_bytes, reason
from engine.terms import level_name
from engine.wording.phrases import counted, minutes, percent

QUICK = 1000  # cells and moves together, of a game that takes no time to play again


def resume(session: Session, number: int | None) -> Reply:
    notes: list[str] = []
    in_hand = KeptGame(session).sources
    games = list(_readable([slot for slot in unfinished.slots() if slot not in in_hand], notes))
    if number is None and len(games) > 1:
        rows = [_row(slot, summary) for slot, summary in games]
        table = Table([(str(n), *row) for n, row in enumerate(rows, 1)], align="><>>>")
        said = [*notes, "Type resume 1 for the one played last, or another number."]
        return Reply(
            said, tables=[table], data={"games": [" ".join(filter(None, r)) for r in rows]}
        )
    if not games:
        return Reply([*notes, "There is no other unfinished game."])
    if (number or 1) > len(games):
        raise bad_arguments(f"there is no game {number} to resume. Type just resume")
    if not _take_up(session, games[(number or 1) - 1][0], notes):
        raise Refusal("bad_file", " ".join(["that game cannot be resumed.", *notes]))
    return Reply(notes, figure=session.board, whole=True)


def resume_latest(session: Session) -> list[str]:
    notes: list[str] = []
    slots = iter(unfinished.slots())
    if not any(_take_up(session, slot, notes) for slot in slots):
        raise Refusal("file_error", " ".join(["there is no unfinished game to resume.", *notes]))
    if any(_readable(slots, notes)):
        notes.append("You have other unfinished games: type resume.")
    return notes


def _readable(slots: Iterable[str], notes: list[str]) -> Iterator[tuple[str, Summary]]:
    for slot in slots:
        with _passing_over(slot, notes):
            yield slot, read_summary(_read(slot))


def _take_up(session: Session, slot: str, notes: list[str]) -> bool:
    with _passing_over(slot, notes):
        take_up(session, Saved(*read_save(_read(slot), Minesweeper)))
        return True
    return False


@contextmanager
def _passing_over(slot: str, notes: list[str]) -> Iterator[None]:
    try:
        yield
    except (OSError, FormatError) as error:
        notes.append(f"Passed over {shown(str(unfinished.path_of(slot)))}: {reason(error)}.")


def _read(slot: str) -> bytes:
    return read_bytes(unfinished.path_of(slot), MAX_BYTES)


def _row(slot: str, summary: Summary) -> tuple[str, ...]:
    (rows, cols, mines), moves, seconds, seen = summary
    if seen is None and rows * cols + moves <= QUICK:  # the first release did not write it down
        with _passing_over(slot, []):
            seen = read_save(_read(slot), Minesweeper)[0].seen()
    cleared = "" if seen is None else f"{percent(seen / (rows * cols - mines))} open"
    return level_name(summary.size), counted(moves, "move"), cleared, minutes(seconds)
