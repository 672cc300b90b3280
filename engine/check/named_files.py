"""The teacher's files that --build and --run name, which go into every student's copy.

In `gcc -Iinclude {} ../given/main.c -o out/prog` those are the folder include, the file
../given/main.c, and an empty folder out. Each has the same path from the copy's current folder as
it has from the teacher's. What a command then writes there is written in the copy.
"""

import glob
import os
import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from ..workers.submission import Submission, files_under, text_of
from .hand_ins import PROGRAM

QUOTED = re.compile(r"""(?<=")[^"]+(?=")|(?<=')[^']+(?=')""")  # the text inside "my dir/a.c"
WORD = re.compile(r"""[^\s"';&|<>()=,`]+""")  # what lies between spaces and a shell's punctuation
OPTION = re.compile(r"^-[A-Za-z]")  # as in -Iinclude
HARMFUL = re.compile(r"[^\w.+-]")  # in a name, to some shell, inside some kind of quotes


def files_named_in(commands: str, classmates: Collection[Path]) -> dict[str, Path]:
    """By their paths from the current folder. A folder is copied without any hand-ins in it."""
    hand_ins = {_absolute(path) for path in classmates}
    files: dict[Path, Path] = {}  # from the path as the command has it, to where the original is
    for path in _paths_in(commands):
        if os.path.isfile(path):
            # Without any {}, a command such as `gcc main.c` means each student's own main.c.
            if "{}" in commands or _absolute(path) not in hand_ins:
                files[path] = _absolute(path)
        elif os.path.isdir(path):
            files[path] = _absolute(path)
            for place, inner in _inside(_absolute(path)).items():
                is_in_a_hand_in = any(each in hand_ins for each in [inner, *inner.parents])
                if not is_in_a_hand_in:
                    files[path / place] = inner
        elif os.path.isdir(path.parent):  # it may be about to be written
            files[path.parent] = _absolute(path.parent)
    return {path.as_posix(): original for path, original in files.items()}


def _absolute(path: Path) -> Path:
    """With no .. in it, so that two ways to name a file are equal."""
    return Path(os.path.abspath(path))


def _paths_in(commands: str) -> Iterator[Path]:
    """Whatever could be a relative path. Most of these lead nowhere."""
    for word in QUOTED.findall(commands) + WORD.findall(commands):
        for part in OPTION.sub("", word).split(os.pathsep):  # as in -cp lib:given
            if not part or "{}" in part:  # {} is the student's file
                continue
            if os.path.isabs(part) or Path(part).anchor:  # /usr/lib or C:lib is not copied
                continue
            yield Path(os.path.normpath(part))
            if os.name == "nt":
                yield Path(os.path.normpath(f"{part}.exe"))
            if os.path.dirname(os.path.normpath(part)):  # a bare *.c means the student's files
                yield from map(Path, sorted(glob.glob(part)))


def _inside(folder: Path) -> dict[str, Path]:
    """`-I.` names the teacher's whole folder. Of that, only loose files that are no program go."""
    files = files_under(folder)
    if not Path.cwd().is_relative_to(folder):
        return files
    loose = {place: path for place, path in files.items() if "/" not in place and path.is_file()}
    return {place: path for place, path in loose.items() if not _is_a_program(path)}


def _is_a_program(file: Path) -> bool:
    """A model answer, or its Main.class, must not be run in place of a student's work."""
    if file.suffix == ".class":
        return "main" in text_of(file)
    return PROGRAM.sign.search(text_of(file)) is not None


def equipped(submission: Submission, teachers: dict[str, Path]) -> Submission:
    """With the teacher's files, and with its own under a name that no shell can misread.

    No quoting would be safe in a command like `sh -c 'cc {}'`.
    """
    place = PurePosixPath(submission.place)
    if submission.place:
        # So "my game (1).c" becomes "my_game__1_.c".
        harmless = str(place.with_name(HARMFUL.sub("_", place.name)))
        files = []
        for file in submission.files:
            if file.place == submission.place:
                files.append(file._replace(place=harmless))
            elif file.place != harmless:  # another file that has the new name must give way
                files.append(file)
        submission = submission._replace(place=harmless, files=tuple(files))
    beside = {posixpath.normpath(place.parent / name): path for name, path in teachers.items()}
    return submission.with_files(beside)
