"""Files that a user names: reading and writing them, with a refusal that says what went wrong."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from engine.console.hosts import has_person, is_terminal
from engine.console.lines import ask, enter_within, read_input
from engine.formats.detect import MAX_BYTES
from engine.formats.results import FormatError
from engine.storage.disk import IsOurs, check_replaceable, read_bytes, reason, write_whole
from engine.terms import Refusal
from engine.text import brief, quote
from engine.wording.phrases import listed


def path_of(name: str) -> Path:
    try:
        if "\0" not in name:
            return Path(os.path.expanduser(name))
    except UnicodeError:
        pass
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
        self.name, self.is_ours, self.force, self.path = name, is_ours, force, path_of(name)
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


# ---- A board or a position, piped or pasted in whole, and what to say if it is no good

PASTE_PAUSE = 0.1  # seconds; the lines of one paste come far quicker


def whole_input(what: str, read: Callable[[bytes], object], interactive: bool) -> bytes:
    """`read` is the reader that the text is meant for."""
    if interactive or has_person() or is_terminal(sys.stdin):
        return _pasted(what, read)
    data = bytearray()
    while len(data) <= MAX_BYTES and (piece := read_input(2**16)):
        data += piece
    return bytes(data)


def _pasted(what: str, read: Callable[[bytes], object]) -> bytes:
    """The lines up to an empty one, unless that is only a gap, as under a title."""
    print(f"Paste the {what}.\nThen press Enter on an empty line.", file=sys.stderr)
    text = b""
    try:
        while (line := ask("")) or not _is_over(text, read):
            text += line.encode("utf-8", "replace") + b"\n"
    except EOFError:
        pass
    return text


def _is_over(text: bytes, read: Callable[[bytes], object]) -> bool:
    try:
        read(text)
    except FormatError:
        return bool(text.strip()) and not enter_within(PASTE_PAUSE)
    return True


def unreadable(verb: str, name: str, error: FormatError, fix: str = "") -> Refusal:
    source = "the input" if name == "-" else shown(name)
    return Refusal("bad_file", f"cannot {verb} {source}: {brief(str(error), 400)}. {fix}".rstrip())
