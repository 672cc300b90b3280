"""Unfinished games. Each has a file of its own, so that starting another never destroys one.

A file's name, its slot, has two parts. The fingerprint stands for the game and its moves, so that
a game which is taken up again finds the file that it came from. The play's id stands for who is
writing, so that two windows, or two tries at one game, never write over each other.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from engine.storage.disk import clear_strays, data_folder, dated_files, draft_beside, write_whole

MOST = 20  # older ones are let go
TICK = 2  # seconds: the coarsest step in which a disk tells the time


def folder() -> Path:
    return data_folder() / "unfinished"


def path_of(slot: str) -> Path:
    return folder() / f"{slot}.save"


def slots(pattern: str = "*") -> list[str]:
    """The names of the unfinished games, the one played last first."""
    dates = dated_files(folder(), f"{pattern}.save")
    return [path.stem for path in sorted(dates, key=lambda path: (dates[path], path), reverse=True)]


def holding(fingerprint: str) -> list[str]:
    return slots(f"{fingerprint}*")


def written_by(play_id: str) -> list[str]:
    return slots(f"*-{play_id}")


def keep(fingerprint: str, play_id: str, save: bytes) -> None:
    """Write a game, and only then let go of the file that held it a move ago."""
    slot = f"{fingerprint}-{play_id}"
    folder().mkdir(parents=True, exist_ok=True)
    write_whole({path_of(slot): save})
    earlier = [other for other in written_by(play_id) if other != slot]
    _put_first(slot, earlier)
    forget(earlier)


def _put_first(slot: str, leaving: list[str]) -> None:
    """The dates give the order, so this must be the latest even if the clock was set back."""
    dates = {path.stem: date for path, date in dated_files(folder(), "*.save").items()}
    own = dates.pop(slot, 0)
    latest = max((date for other, date in dates.items() if other not in leaving), default=0)
    if own <= latest:
        with suppress(OSError):
            os.utime(path_of(slot), (latest + TICK, latest + TICK))


def set_aside(old: Iterable[str]) -> dict[str, Path]:
    """Take games off the list in a way that `bring_back` can undo, even on a full disk."""
    drafts = {slot: draft_beside(path_of(slot)) for slot in old}
    for slot, draft in drafts.items():
        with suppress(OSError):
            path_of(slot).rename(draft)
            os.utime(draft)  # or it would soon be cleared away as a stray
    return drafts


def bring_back(drafts: Mapping[str, Path]) -> None:
    for slot, draft in drafts.items():
        with suppress(OSError):
            draft.rename(path_of(slot))


def forget(old: Iterable[str]) -> None:
    for slot in old:
        with suppress(OSError):
            path_of(slot).unlink()


def tidy() -> None:
    forget(slots()[MOST:])
    clear_strays(folder())
