"""A save as text: a heading with its version, lines of a key and a value, and a check line."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from engine.formats.results import FormatError
from engine.formats.text import decode

HEADING = "mines save"
VERSION = 2


class Fields(defaultdict[str, list[str]]):
    """The values of the lines with each key, in order."""

    def __init__(self, text: str) -> None:
        super().__init__(list)
        for line in text.split("\n"):
            key, _, value = line.partition(" ")
            self[key].append(value)

    def one(self, key: str, pattern: str = ".+") -> str:
        if len(self[key]) != 1 or not re.fullmatch(pattern, self[key][0]):
            raise ValueError(f"its {key} line is missing, repeated or malformed")
        return self[key][0]

    def yes(self, key: str, optional: bool = False) -> bool:
        return bool(self[key] or not optional) and self.one(key, "yes|no") == "yes"


def is_save(data: bytes) -> bool:
    return bool(re.match(rf"\s*{HEADING} \d+ *(\n|$)", decode(data[:1024])))


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"


def _check_line(text: str) -> str:
    return f"check {checksum(text)}"


def sealed(version: int, lines: list[str]) -> bytes:
    text = "\n".join([f"{HEADING} {version}", *filter(None, lines)])
    return f"{text}\n{_check_line(text)}\n".encode()


def unsealed(data: bytes) -> str:
    """The text before the check line."""
    text, _, check = data.decode(errors="replace").removesuffix("\n").rpartition("\n")
    is_whole = check == _check_line(text)
    if not is_whole:  # take off what an editor or a mail program may add, and look again
        lines = filter(None, map(str.strip, decode(data).split("\n")))
        text, _, check = "\n".join(lines).rpartition("\n")
        is_whole = check == _check_line(text)
    version = re.match(f"{HEADING} ([0-9]{{1,9}})(\n|$)", text or check)
    if version and int(version[1]) > VERSION:
        raise FormatError(
            f"the save is in format {version[1]}, from a newer version of mines; this one reads "
            f"format {VERSION}. Upgrade mines to open it"
        )
    if not re.fullmatch("check [0-9a-f]{8}", check):
        raise FormatError("the save is cut off: it does not end with its check line")
    if not (version and is_whole):
        raise FormatError("the save is damaged: its text does not match its check line")
    return text


@contextmanager
def reporting_damage() -> Iterator[None]:
    """For a save that passes its check, and yet makes no sense."""
    try:
        yield
    except ValueError as error:
        raise FormatError(f"the save is damaged: {ascii(str(error))[1:-1]:.120}") from None
