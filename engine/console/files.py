"""Files that a user names: reading and writing them, with a refusal that says what went wrong."""

import os
from collections.abc import Callable
from pathlib import Path

from engine.console.input.arguments import Destination
from engine.console.input.words import brief
from engine.console.reply import Refusal
from engine.formats.detect import MAX_BYTES
from engine.storage.disk import read_bytes, reason, write_unless_foreign


def path_of(name: str) -> Path:
    try:
        if "\0" not in name:
            return Path(os.path.expanduser(name))
    except UnicodeError:
        pass
    raise Refusal("file_error", f"{shown(name)} cannot be a file's name here.")


def shown(name: str) -> str:
    return f'"{brief(name, 120)}"'


def read_file(name: str) -> bytes:
    try:
        return read_bytes(path_of(name), MAX_BYTES)
    except (OSError, UnicodeError) as error:
        raise Refusal("file_error", f"cannot read {shown(name)}: {reason(error)}.") from None


def write_file(target: Destination, data: bytes, is_ours: Callable[[bytes], bool]) -> None:
    """`is_ours` is shown the start of a file that is there already, and says if it may go."""
    name = shown(target.name)
    try:
        if target.name.endswith(("/", os.sep)):
            raise IsADirectoryError("it names a folder")
        write_unless_foreign(path_of(target.name), data, lambda old: target.force or is_ours(old))
    except FileExistsError:
        advice = "Choose another name, or put --force before the name to replace it."
        raise Refusal("file_exists", f"{name} already exists. {advice}") from None
    except (OSError, UnicodeError) as error:
        raise Refusal("file_error", f"cannot write {name}: {reason(error)}.") from None
