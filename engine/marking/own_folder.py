"""A folder of its own for each student's commands, so that two students never share an a.out.

It looks like the teacher's current folder, and so a path from there still works. Most things in it
are links. But whatever a command mentions is a copy, since the command may be about to write it.
"""

import os
import re
import shutil
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

LARGEST_COPY = 16 * 2**20
HARMFUL = re.compile(r"[^\w.+-]")  # in a name, to some shell, inside some kind of quotes


def is_harmless(path: str) -> bool:
    return not any(map(HARMFUL.search, Path(path).parts[bool(Path(path).anchor) :]))


def like_the_teachers(temp: Path, commands: str, is_wanted: Callable[[Path], bool]) -> Path:
    """Make it in `temp`, as deep as the commands reach upwards with `..`, and return it."""
    here = Path.cwd()
    top = [here, *here.parents][min(len(re.findall(r"\.\.[/\\]", commands)), len(here.parents))]
    own, way_down = Path(mkdtemp(dir=temp)), here.relative_to(top)
    names = " ".join([commands, *way_down.parts])
    _mirror(top, own, names, lambda path: path != temp and is_wanted(path))
    (own / way_down).mkdir(parents=True, exist_ok=True)
    return own / way_down


def with_their_files(
    temp: Path, commands: str, file: Path, others: Collection[Path]
) -> tuple[Path, str]:
    """The same, with the student's files at its top. Also the harmless name that `file` has there.

    No quoting is safe in every command, such as `sh -c 'cc {}'`. So the name is changed instead.
    """

    def is_teachers(path: Path) -> bool:
        is_rival = path.suffix == file.suffix != "" or (file.parent / path.name).exists()
        return _is_mentioned(path, commands) or not (is_rival and path.parent == Path.cwd())

    folder, name = like_the_teachers(temp, commands, is_teachers), HARMFUL.sub("_", file.name)
    _mirror(file.parent, folder, f"{commands} {file.stem}", lambda path: path not in others)
    while os.path.isdir(folder / name):
        name = f"_{name}"
    (folder / name).unlink(missing_ok=True)
    (shutil.copytree if file.is_dir() else shutil.copy)(file, folder / name)
    return folder, name


def _mirror(source: Path, target: Path, commands: str, is_wanted: Callable[[Path], bool]) -> None:
    target.mkdir(exist_ok=True)
    for path in filter(is_wanted, source.iterdir()):
        twin, is_copied = target / path.name, _is_mentioned(path, commands)
        is_small = os.path.isfile(path) and path.stat().st_size < LARGEST_COPY
        is_linked = path.is_symlink() or twin.is_symlink()
        with suppress(OSError):  # if a command needs it after all, the command will say so
            if is_copied and path.is_dir() and not is_linked:
                _mirror(path, twin, commands, is_wanted)
            elif os.path.lexists(twin):
                continue
            elif is_small and ((is_copied and not is_linked) or sys.platform == "win32"):
                shutil.copy(path, twin)
            elif sys.platform != "win32":  # there, only an administrator may make links
                twin.symlink_to(path)


def _is_mentioned(path: Path, commands: str) -> bool:
    """`java Main` mentions Main.class, and `-Iinclude` mentions include."""
    stem = re.escape(path.stem)
    return re.search(rf"(?:^|\W|-[A-Za-z]){stem}(?!\w)", commands) is not None
