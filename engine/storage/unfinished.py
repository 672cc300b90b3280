"""The folder of unfinished games. Each is an ordinary save, named after its game and sitting."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .disk import MAX_BYTES, data_folder, dated_files, read_bytes, write_whole


def folder() -> Path:
    return data_folder() / "unfinished"


def file_for(game_id: str, sitting: str) -> Path:
    return folder() / f"{game_id}-{sitting}.save"


def files(game_id: str = "*") -> list[Path]:
    """Those of one game, or of all. The one that was played last comes first."""
    dates = dated_files(folder(), f"{game_id}-*.save")
    names = sorted(dates, key=lambda name: (dates[name], name), reverse=True)
    where = folder()
    return [where / name for name in names]


def has_any() -> bool:
    return any(folder().glob("*.save"))


def read(file: Path) -> bytes:
    return read_bytes(file, MAX_BYTES)


def keep(file: Path, save: bytes) -> None:
    folder().mkdir(parents=True, exist_ok=True)
    write_whole({file: save})
    # The dates give the order, and a disk's own clock is too coarse to tell two quick writes apart.
    now = time.time_ns()
    os.utime(file, ns=(now, now))


def forget(old: Iterable[Path]) -> None:
    for file in old:
        with suppress(OSError):
            file.unlink()
