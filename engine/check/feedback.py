"""`--feedback`: a report for each student, as a text file in a folder or in a zip.

In a zip they have the names under which Moodle and Canvas hand them to the right students.
"""

import io
import os
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ..console.files import OutputFile, path_of
from ..storage.disk import start_of
from ..wording.text import visible
from ..workers.submission import entries_of
from .platforms import Author
from .zips import is_zip

# Every report begins with this, which is also how `is_feedback` knows one.
TITLE = "Feedback from mines check, for "
LONGEST_NAME = 60
NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*]')  # on Windows, which is the strictest
FIXED_DATE = (1980, 1, 1, 0, 0, 0)  # the earliest in a zip. The same marks give the same bytes.
READABLE_FILE = 0o100644 << 16  # a zip keeps Unix's mode in the upper half of a number
UNIX = 3  # a zip's number for that system


class FeedbackFiles:
    """Making this checks that the files can be written, so do that before the marking."""

    def __init__(self, name: str, authors: Sequence[Author], force: bool) -> None:
        self.authors = authors
        self.is_zip = name.lower().endswith(".zip")
        if self.is_zip:
            self.files = [OutputFile(name, force)]
            return
        with suppress(OSError):  # `OutputFile` then says what is wrong
            path_of(name).mkdir(parents=True, exist_ok=True)
        names = _made_unique([_plain_name(label) for label in labels(authors)])
        self.files = [OutputFile(os.path.join(name, file), force) for file in names]

    def contents(self, reports: Sequence[bytes]) -> dict[OutputFile, bytes]:
        """`reports` has one for each of the authors."""
        if not self.is_zip:
            return dict(zip(self.files, reports, strict=True))
        names = []
        for author, label in zip(self.authors, labels(self.authors), strict=True):
            names.append(author.report_name or _plain_name(label))
        data = io.BytesIO()
        with ZipFile(data, "w") as archive:
            for name, report in zip(_made_unique(names), reports, strict=True):
                member = ZipInfo(visible(name), FIXED_DATE)
                member.create_system = UNIX
                member.external_attr = READABLE_FILE
                archive.writestr(member, report, ZIP_DEFLATED)
        return {self.files[0]: data.getvalue()}


def labels(authors: Sequence[Author]) -> list[str]:
    """Their names. Where two share one, as all do in anonymous marking, the ID is added."""
    counts = Counter(author.name for author in authors)
    names = []
    for author in authors:
        if counts[author.name] > 1 and author.id:
            names.append(f"{author.name} {author.id}")
        else:
            names.append(author.name)
    return names


def _plain_name(label: str) -> str:
    stem = NOT_IN_A_NAME.sub("_", visible(label)[:LONGEST_NAME]).strip(". ")
    return f"{stem or '_'}.txt"


def _made_unique(names: Sequence[str]) -> list[str]:
    """A second ada.txt becomes "ada (2).txt". So does Ada.txt, the same file on Windows."""
    taken: dict[str, str] = {}
    for name in names:
        own = name
        count = 1
        while own.casefold() in taken:
            count += 1
            own = f"{name.removesuffix('.txt')} ({count}).txt"
        taken[own.casefold()] = own
    return list(taken.values())


def is_feedback(entry: Path) -> bool:
    """Whether it is one of these reports, or a folder or a zip with nothing else in it."""
    title = TITLE.encode()
    with suppress(Exception):  # a damaged zip raises any of a dozen kinds
        if entry.is_dir():
            files = entries_of(entry)
            return len(files) > 0 and all(file.is_file() and is_feedback(file) for file in files)
        if is_zip(entry):
            with ZipFile(entry) as archive:
                names = archive.namelist()
                starts = (archive.open(name).read(len(title)) for name in names)
                return len(names) > 0 and all(start == title for start in starts)
        return entry.is_file() and start_of(entry, len(title)) == title
    return False
