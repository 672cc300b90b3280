"""How Moodle, Canvas and the others name the files of a download, and whose each one is.

A platform's naming applies only if every name in the folder fits it. One name alone proves little:
hw_3_20231001_ada.py looks just like a file from Canvas.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..workers.submission import text_of

MOODLE = "Moodle"
CANVAS = "Canvas"
CANVAS_ANONYMOUS = "Canvas, anonymous"
BLACKBOARD = "Blackboard"
GRADESCOPE = "Gradescope"
GITHUB = "GitHub Classroom"

# Each pattern is for "FOLDER/NAME", with one more slash if the name is that of a subfolder.
# `file` is what the student called their file, where the platform has renamed it.
NAMINGS = {
    # Ada King_71_assignsubmission_file/     Ada King_71_assignsubmission_file_game.py
    MOODLE: r".*?/(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(_?/|_(?P<file>.+))",
    # anon_Ab3xZ_900_game.py     LATE_anon_Ab3xZ_900_game.py
    CANVAS_ANONYMOUS: r".*?/(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_"
    r"(\d+_(?P<file>.+)|(text|link)\.html)",
    # kingada_42_900_game.py     kingada_LATE_42_900_game.py     kingada_42_text.html
    CANVAS: r".*?/(?P<name>[^A-Z]+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"((?P<upload>\d+)_(?P<file>.+)|(text|link)\.html)",
    # Mines_aking_attempt_2026-01-31-09-30-00_game.py, and a receipt that ends in -00.txt
    BLACKBOARD: r".*?/(?P<id>.+_.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",
    # submission_55/
    GRADESCOPE: r".*?/(?P<name>submission_(?P<id>\d+))/",
    # mines-submissions/mines-aking/
    GITHUB: r"(?P<assignment>.+)-submissions/(?P=assignment)-(?P<id>.+)/",
}
ANY_CANVAS = CANVAS, CANVAS_ANONYMOUS  # only these say who was late, and rename a second upload
TAKES_REPORTS_BACK = MOODLE, CANVAS, CANVAS_ANONYMOUS
GRADESCOPE_NAMES = "submission_metadata.yml"
REPORT = "report.txt"


class Author(NamedTuple):
    """A student, as far as a download tells."""

    name: str
    platform: str = ""
    id: str | None = None  # the platform's own
    late: bool | None = None  # None where the platform does not say
    report_name: str = ""  # under which the platform takes a report back, if it does


class Upload(NamedTuple):
    """One file or folder of a download."""

    path: Path
    author: Author
    place: str  # among its author's files: "game.py", or "" for a folder that holds them all


def is_named_by_a_platform(entry: Path) -> bool:
    return any(_match(platform, entry) for platform in NAMINGS)


def uploads_of(entries: list[Path], strays: set[Path], with_work: set[Path]) -> list[Upload] | None:
    """What the entries of one folder are, or None if no platform's naming fits them all.

    `strays` need not fit, since they are nobody's work. `with_work` are the entries that hold work.
    """
    for platform in NAMINGS:
        matches = {}
        for entry in entries:
            match = _match(platform, entry)
            if match:
                matches[entry] = match
        fits_all = all(entry in matches or entry in strays for entry in entries)
        if not matches or not fits_all:
            continue
        if platform == CANVAS and not _is_surely_canvas(matches, with_work):
            continue
        uploads = [_upload(platform, entry, match) for entry, match in matches.items()]
        if platform == BLACKBOARD:
            return _without_the_title(uploads)
        if platform == GRADESCOPE:
            return _with_submitters(uploads, text_of(entries[0].with_name(GRADESCOPE_NAMES)))
        return uploads
    return None


def _match(platform: str, entry: Path) -> re.Match[str] | None:
    name = f"{entry.absolute().parent.name}/{entry.name}"
    if entry.is_dir():
        name += "/"
    return re.fullmatch(NAMINGS[platform], name)


def _upload(platform: str, entry: Path, match: re.Match[str]) -> Upload:
    parts = match.groupdict()
    file = parts.get("file") or ""
    late = bool(parts["late"]) if platform in ANY_CANVAS else None
    report_name = ""
    if platform in TAKES_REPORTS_BACK:
        if file:  # kingada_42_900_game.py is answered with kingada_42_900_report.txt
            report_name = entry.name.removesuffix(file.rstrip("/")) + REPORT
        elif entry.is_dir():
            report_name = f"{entry.name}/{REPORT}"
    author = Author(parts.get("name") or parts["id"], platform, parts["id"], late, report_name)

    place = file.rstrip("/")
    if not file and not entry.is_dir():  # a receipt, or text that was typed into the page
        place = entry.name
    if parts.get("attempt"):  # the files of two attempts must not be mixed
        place = f"{parts['attempt']}/{place}"
    return Upload(entry, author, place)


def _is_surely_canvas(matches: Mapping[Path, re.Match[str]], with_work: set[Path]) -> bool:
    """Students make up names of that shape too, and two of them must never become one."""
    people = {(match["name"], match["id"]) for match in matches.values()}
    ids = {id for _, id in people}
    names = {name for name, _ in people}
    uploads = [match["upload"] for match in matches.values() if match["upload"]]
    if len(ids) < len(people) or len(set(uploads)) < len(uploads):
        return False  # on Canvas an ID has one name, and each file has a number of its own
    # Two programs under one name, as in hw_3_1_ada.py and hw_3_2_bo.py, may be two people's.
    may_be_two_people = len(names) == 1 and len(with_work) > 1
    return not may_be_two_people


def _without_the_title(uploads: list[Upload]) -> list[Upload]:
    """Of Week_3_aking and Week_3_b_lee, the words that all share are the assignment's title."""
    names = [upload.author.name.split("_") for upload in uploads]
    most_shared = min(len(words) for words in names) - 1  # each keeps one word as the user's name
    shared = 0
    while shared < most_shared and all(words[shared] == names[0][shared] for words in names):
        shared += 1
    renamed = []
    for upload, words in zip(uploads, names, strict=True):
        user = "_".join(words[shared:])
        renamed.append(upload._replace(author=upload.author._replace(name=user, id=user)))
    return renamed


def _with_submitters(uploads: list[Upload], metadata: str) -> list[Upload]:
    """Gradescope gives the names in a file like this:

    submission_55:
      :submitters:
      - :name: Ada King
        :sid: '1815'
    """
    names: dict[str, list[str]] = {}
    folder = ""
    key = ""
    for line in metadata.splitlines():
        if line.startswith("submission_"):
            folder = line.strip().removesuffix(":")
        elif line.startswith("  :"):
            key = line.strip()
        elif key == ":submitters:" and line.lstrip(" -").startswith(":name:"):
            name = line.partition(":name:")[2].strip().strip("\"'").replace("''", "'")
            names.setdefault(folder, []).append(name)
    renamed = []
    for upload in uploads:
        name = ", ".join(names.get(upload.author.name, [upload.author.name]))
        renamed.append(upload._replace(author=upload.author._replace(name=name)))
    return renamed
