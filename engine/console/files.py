"""Files that a user names: reading and writing them, with a refusal that says what went wrong."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ..formats.results import FormatError
from ..storage.disk import MAX_BYTES, IsOurs, check_replaceable, read_bytes, reason, write_whole
from ..terms import Refusal
from ..wording.phrases import listed
from ..wording.text import brief, quote


def path_of(name: str) -> Path:
    with suppress(UnicodeError):
        if "\0" not in name:
            return Path(os.path.expanduser(name))
    raise Refusal("file_error", f"{shown(name)} cannot be a file's name here.")


def shown(name: str) -> str:
    return quote(name, 120)


def read_file(name: str) -> bytes:
    try:
        return read_bytes(path_of(name), MAX_BYTES)
    except (OSError, UnicodeError) as error:
        raise Refusal("file_error", f"cannot read {shown(name)}: {reason(error)}.") from None


class OutputFile:
    """A file that a user has asked for. Making this checks it, so do that before the work.

    Only an empty file is replaced, or one of our own kind, or with `force` any that is writable.
    """

    def __init__(self, name: str, is_ours: IsOurs, force: bool) -> None:
        self.name = name
        self.path = path_of(name)
        self.is_ours = is_ours
        self.force = force
        self.check()

    def check(self) -> None:
        try:
            if self.name.endswith(("/", os.sep)):
                raise IsADirectoryError("it names a folder")
            check_replaceable(self.path, lambda start: self.force or self.is_ours(start))
        except FileExistsError:
            advice = "Choose another name, or add --force to replace it."
            raise Refusal("file_exists", f"{shown(self.name)} already exists. {advice}") from None
        except (OSError, UnicodeError) as error:
            raise _cannot_write([self], error) from None


def write_files(contents: Mapping[OutputFile, bytes]) -> None:
    """All of them or none."""
    for file in contents:
        file.check()  # again, since the work may have taken long
    try:
        write_whole({file.path: data for file, data in contents.items()})
    except OSError as error:
        raise _cannot_write(contents, error) from None


def _cannot_write(files: Iterable[OutputFile], error: Exception) -> Refusal:
    names = listed([shown(file.name) for file in files])
    return Refusal("file_error", f"cannot write {names}: {reason(error)}.")


def unreadable(verb: str, name: str, error: FormatError, fix: str = "") -> Refusal:
    """The refusal of a file's content. The name "-" stands for standard input."""
    source = "the input" if name == "-" else shown(name)
    cause = brief(str(error), 400)
    return Refusal("bad_file", f"cannot {verb} {source}: {cause}. {fix}".rstrip())
