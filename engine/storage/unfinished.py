"""Unfinished games. Each has a file of its own, so that starting another never destroys one.

A file's name, its slot, comes from the game and its moves. Two windows that take one game in
different directions therefore write different files, and loading a save twice makes only one.
"""

from contextlib import suppress
from pathlib import Path

from engine.storage.disk import data_folder, write_atomically

MOST = 20  # older ones are let go


def path_of(slot: str) -> Path:
    return data_folder() / "unfinished" / f"{slot}.save"


def slots() -> list[str]:
    """The names of the unfinished games, the one played last first."""
    dated = []
    with suppress(OSError):
        for path in path_of("").parent.glob("*.save"):
            with suppress(OSError):  # another window may finish its game meanwhile
                dated.append((path.stat().st_mtime_ns, path.stem))
    return [slot for _, slot in sorted(dated, reverse=True)]


def keep(slot: str, save: bytes, instead_of: str = "") -> None:
    """Write a game, and only then let go of the file that held it a move ago."""
    path_of(slot).parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path_of(slot), save)
    if instead_of and instead_of != slot:
        forget(instead_of)
    for old in slots()[MOST:]:
        forget(old)


def forget(slot: str) -> None:
    with suppress(OSError):
        path_of(slot).unlink()
