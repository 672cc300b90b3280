"""The saves that the program keeps by itself: unfinished games, and games lost by mistake."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from .disk import MAX_BYTES, data_folder, dated_files, read_bytes, write_whole


class SaveFolder:
    """A folder of ordinary saves. Each is named after its game and its sitting."""

    def __init__(self, name: str) -> None:
        self.name = name

    def folder(self) -> Path:
        return data_folder() / self.name

    def file_for(self, game_id: str, sitting: str) -> Path:
        return self.folder() / f"{game_id}-{sitting}.save"

    def files(self, game_id: str = "*") -> list[Path]:
        """Those of one game, or of all. The one that was played last comes first."""
        folder = self.folder()
        dates = dated_files(folder, f"{game_id}-*.save")
        names = sorted(dates, key=lambda name: (dates[name], name), reverse=True)
        return [folder / name for name in names]

    def has_any(self) -> bool:
        return any(self.folder().glob("*.save"))

    def read(self, file: Path) -> bytes:
        return read_bytes(file, MAX_BYTES)

    def keep(self, file: Path, save: bytes) -> None:
        self.folder().mkdir(parents=True, exist_ok=True)
        write_whole({file: save})
        # The dates give the order, and a disk's own clock is too coarse for two quick writes.
        now = time.time_ns()
        os.utime(file, ns=(now, now))


def forget(files: Iterable[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()


unfinished = SaveFolder("unfinished")
mistakes = SaveFolder("mistakes")
