"""Files that a user names: reading and writing them, with a refusal that says what went wrong."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..formats.results import FormatError
from ..storage.disk import MAX_BYTES, check_writable, read_bytes, reason, start_of, write_whole
from ..terms import Refusal
from ..wording.phrases import listed
from ..wording.text import brief, quote


def path_of(name: str) -> Path:
    """The path that this name stands for, in which ~ is the home folder."""
    bad_name = Refusal("file_error", f"{shown(name)} cannot be a file's name here.")
    if "\0" in name:
        raise bad_name
    try:
        return Path(os.path.expanduser(name))
    except UnicodeError:  # what follows the ~ could not be looked up as the name of a user
        raise bad_name from None


def real_path(name: str) -> Path:
    """Two names of one file, such as ~/a.csv and a link to it, give equal paths."""
    return Path(os.path.realpath(path_of(name)))


def shown(name: str) -> str:
    return quote(name, 120)


def read_file(name: str) -> bytes:
    try:
        return read_bytes(path_of(name), MAX_BYTES)
    except (OSError, UnicodeError) as error:
        raise Refusal("file_error", f"cannot read {shown(name)}: {reason(error)}.") from None


class OutputFile:
    """A file that a user has asked for. Without `force`, writing it never loses what was there.

    Make this before the work, so that a mistyped folder is refused at once.
    """

    def __init__(self, name: str, force: bool) -> None:
        self.name = name
        self.path = path_of(name)
        self.force = force
        with self._explaining_errors():
            if name.endswith(("/", os.sep)):
                raise IsADirectoryError("it names a folder")
            check_writable(self.path)

    def check(self, data: bytes = b"") -> None:
        """Refuse to replace a file, unless it is empty or holds just this data already.

        `write_files` calls this. If what you will write is sure to differ from any old file, as
        with a fresh seed, call `check()` before the work too, so that the refusal comes at once.
        """
        with self._explaining_errors():
            check_writable(self.path)
            if self.force:
                return
            existing = start_of(self.path, len(data) + 1)  # the extra byte shows up a longer file
            if not existing or existing == data:
                return
        advice = "Choose another name, or add --force to replace it."
        raise Refusal("file_exists", f"{shown(self.name)} already exists. {advice}")

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (OSError, UnicodeError) as error:
            raise _cannot_write([self], error) from None


def write_files(contents: Mapping[OutputFile, bytes]) -> None:
    """All of them or none."""
    for file, data in contents.items():
        file.check(data)
    try:
        write_whole({file.path: data for file, data in contents.items()})
    except OSError as error:
        raise _cannot_write(contents, error) from None


@contextmanager
def also_writing(*batches: Mapping[OutputFile, bytes]) -> Iterator[None]:
    """Write each batch of files when the `with` block, which shows a report, has ended.

    Every batch is tried, even if the block or another batch has failed.
    """
    with ExitStack() as afterwards:
        for files in batches:
            if files:
                afterwards.callback(write_files, files)
        yield


def _cannot_write(files: Iterable[OutputFile], error: Exception) -> Refusal:
    names = listed([shown(file.name) for file in files])
    return Refusal("file_error", f"cannot write {names}: {reason(error)}.")


def unreadable(verb: str, name: str, error: FormatError, fix: str = "") -> Refusal:
    """The refusal of a file's content. The name "-" stands for standard input."""
    source = "the input" if name == "-" else shown(name)
    cause = brief(str(error), 400)
    return Refusal("bad_file", f"cannot {verb} {source}: {cause}. {fix}".rstrip())
