"""A student's program: the file that is run, and the other files that go into its private copy."""

import glob
import os
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..formats.lines import decode
from ..storage.disk import read_bytes, reason

WARNING = (
    "Students' code runs in a temporary copy, which contains its accidents but not malice: "
    "it has your rights. Read it first, or run it in an account with nothing to lose."
)

# What is copied from one folder
LARGEST_FILE = 16 * 2**20
MOST_BYTES = 64 * 2**20
MOST_ENTRIES = 2000

# What editors, tools and operating systems leave in a folder
CLUTTER_FOLDERS = "__pycache__", "__MACOSX", "venv", "node_modules"
CLUTTER_FILES = ".DS_Store", "Thumbs.db", "desktop.ini"


class CopiedFile(NamedTuple):
    """A file for the private copy. It may also be a folder, which is made there but not filled."""

    place: str  # in the copy, such as "data/levels.txt"
    original: Path


class Submission(NamedTuple):
    name: str  # the path, as reports give it
    source: bytes = b""  # read once, so that an edit cannot change a run
    place: str = ""  # of this file in the copy, such as "src/game.py". Empty if there is no file.
    files: tuple[CopiedFile, ...] = ()  # its helpers and its data
    unreadable: str = ""  # the reason, if the file could not be read

    def with_files(self, files: Mapping[str, Path]) -> "Submission":
        """The submission with these files added, by place. A place that is taken keeps its file."""
        places = {file.place for file in self.files}
        more = [CopiedFile(place, files[place]) for place in files if place not in places]
        return self._replace(files=(*self.files, *more))


def read_submission(path: str) -> Submission:
    try:
        source = read_bytes(Path(path), LARGEST_FILE)
    except (OSError, ValueError) as error:
        return Submission(path, unreadable=reason(error))
    place = os.path.basename(path)
    return Submission(path, source, place, files=(CopiedFile(place, Path(path).absolute()),))


def text_of(path: Path) -> str:
    """For searching. A file that cannot be read has no text."""
    return decode(read_submission(str(path)).source)


# ---- The files that a command line names


def paths_for(word: str) -> list[str]:
    """The word with its wildcards expanded, which cmd and PowerShell leave to us."""
    path = os.path.expanduser(word)
    if os.path.lexists(path):
        return [path]
    # A folder may be named "class [2026]", so brackets are first taken as part of the name.
    # To `glob`, "[[]" is a plain bracket.
    matches = glob.glob(path.replace("[", "[[]"))
    if not matches:
        matches = glob.glob(path)  # now they are a wildcard, as in bot[12].py
    return sorted(matches) or [path]


def short_names(paths: Sequence[str]) -> list[str]:
    """A screen has little room for a folder that every row of a table shares."""
    folders = {os.path.dirname(path) for path in paths}
    if len(folders) == 1:
        return [os.path.basename(path) for path in paths]
    return list(paths)


# ---- The files in a folder


def is_clutter(name: str, is_folder: bool) -> bool:
    if is_folder:
        return name.startswith(".") or name in CLUTTER_FOLDERS
    return name.startswith("._") or name in CLUTTER_FILES  # macOS gives each file a ._ twin


def entries_of(folder: Path) -> list[Path]:
    """Its files and subfolders, in order and without the clutter."""
    with os.scandir(folder) as entries:
        names = [entry.name for entry in entries if not is_clutter(entry.name, entry.is_dir())]
    return [folder / name for name in sorted(names)]


def files_under(folder: Path) -> dict[str, Path]:
    """Its files and subfolders, by their paths from it, for as long as there is room in a copy."""
    files: dict[str, Path] = {}
    room = MOST_BYTES
    for path in _top_down(folder):
        if len(files) == MOST_ENTRIES:
            break
        with suppress(OSError):  # it has just been deleted
            size = path.stat().st_size
            if size <= min(room, LARGEST_FILE):
                files[path.relative_to(folder).as_posix()] = path
                room -= size
    return files


def _top_down(top: Path) -> Iterator[Path]:
    """The deepest come last. A link is left out, since it could lead to a classmate's work."""
    folders = deque([top])
    while folders:
        with suppress(OSError):  # a folder that we may not read
            for path in entries_of(folders.popleft()):
                if path.is_symlink():
                    continue
                if path.is_dir():
                    folders.append(path)
                    yield path
                elif path.is_file():
                    yield path
