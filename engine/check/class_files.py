"""The files of a class: the students' work as it is handed in, and their marks and feedback."""

import ast
import glob
import json
import os
import re
import shutil
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple
from zipfile import ZipFile

from ..console.channels import can_draw
from ..console.files import OutputFile, path_of
from ..storage.disk import read_bytes, reason
from ..terms import Refusal
from ..wording.phrases import listed
from ..wording.text import visible
from ..workers.results import Submission

# ---- The files that a command line names: a student's code to read, or a whole class's

LARGEST_FILE = 16 * 2**20
WARNING = (
    "Students' code runs with your rights: it can read, change and delete your files. "
    "Read it first, or run it in an account with nothing to lose."
)


def paths_for(word: str) -> list[str]:
    """The word with its wildcards expanded, which cmd and PowerShell leave to us."""
    path = os.path.expanduser(word)
    if os.path.lexists(path):
        return [path]
    return sorted(glob.glob(path.replace("[", "[[]"))) or sorted(glob.glob(path)) or [path]


def read_submission(path: str) -> Submission:
    try:
        return Submission(path, read_bytes(Path(path), LARGEST_FILE))
    except (OSError, ValueError) as error:
        return Submission(path, unreadable=reason(error))


# ---- `--csv FILE`: marks that open rightly in a spreadsheet


def short_names(paths: Sequence[str]) -> list[str]:
    """A screen has little room for a folder that every row of a table shares."""
    if can_draw() and len({os.path.dirname(path) for path in paths}) == 1:
        return [os.path.basename(path) for path in paths]
    return list(paths)


# ---- `--feedback DIR`: a file for each student

FEEDBACK_TITLE = "Feedback from mines check, for "


def feedback_files(options: Namespace, students: Sequence[str]) -> list[OutputFile]:
    """Two students whose names give one file's name, on any system, get a file each."""
    if not (folder := options.feedback):
        return []
    with suppress(OSError):  # `OutputFile` then says what is wrong
        path_of(folder).mkdir(parents=True, exist_ok=True)
    files: dict[str, OutputFile] = {}
    for student in students:
        stem = re.sub(r'[<>:"/\\|?*]', "_", visible(student)[:60]).strip(". ") or "_"
        names = (f"{stem} ({n}).txt" if n > 1 else f"{stem}.txt" for n in count(1))
        path = os.path.join(folder, next(name for name in names if name.casefold() not in files))
        files[os.path.basename(path).casefold()] = OutputFile(path, options.force)
    return list(files.values())


# ---- Finding each student's work in a folder or a zip, as a course's website lays it out

MOST_FILES, MOST_MIB = 20_000, 200  # in a zip. One student's own zip may have a tenth of each.
DEEPEST = 50  # folders

MOODLE = re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
CANVAS = re.compile(r"(?P<student>.+?)(_LATE|_late)?_(?P<id>\d+)_(\d{3,}|text|link)_?(?P<file>.*)")
CLUTTER = re.compile(r"\..*|__\w+__|__MACOSX|venv|node_modules|Thumbs\.db|desktop\.ini")
NO_STUDENT = re.compile(r"(README|LICENSE|helpers?)(\..*)?|.*\.(csv|h|hpp)", re.IGNORECASE)
THE_CLASS = re.compile(rb"class\s+Minesweeper\b")
MAGIC = re.compile(r"^([ \t]*)(\w+ *= *)?(%%?[a-z]|!(?!=)).*", re.MULTILINE)
OTHER_CELL = re.compile(r"\s*%%(?!time|capture|writefile|file|prun)")
OF_A_PROJECT = "src", "test", "tests", "docs", "include", "build"  # these folders are no students
PYTHON = ".py", ".ipynb"
SOURCES = ".c .cpp .cc .cxx .java .rs .js .mjs .ts .go .cs .kt .swift .rb .hs .sh .py .jar .exe"


class HandIn(NamedTuple):
    student: str
    name: str  # of the file, as reports give it
    path: str  # where it is now. Empty if the student handed in nothing usable
    problem: str = ""  # why not
    is_named: bool = False  # on the command line, as against found in a folder or a zip


class Finder:
    """`task` is None for the assignment. Zips are unpacked in `temp`. `skipped` is our output."""

    def __init__(self, task: str | None, temp: Path, skipped: Collection[Path]) -> None:
        self.task, self.temp, self.skipped = task, temp, skipped
        self.files_left, self.bytes_left = MOST_FILES, MOST_MIB * 2**20

    def hand_ins(self, words: list[str], wants_folders: bool) -> Iterator[HandIn]:
        """A command such as `{}/prog` wants each folder as it is."""
        share_a_name = len(words) > 1 and len({Path(word).name for word in words}) == 1
        for word, path in zip(words, map(Path, words), strict=True):
            if (os.path.isdir(word) and not wants_folders) or _is_zip(path):
                yield from self._of_download(word, is_alone=len(words) == 1)
            else:  # in class/*/minesweeper.py, it is the folder that tells students apart
                student = _owner(path.absolute().parent if share_a_name else path)[0]
                yield HandIn(student, word, word, is_named=True)

    def _of_download(self, word: str, is_alone: bool) -> Iterator[HandIn]:
        try:
            top = folder = Path(word) if os.path.isdir(word) else self._unpacked(Path(word), 1)
            while len(inside := self._entries(folder)) == 1 and self._is_a_class(inside[0]):
                folder = inside[0]
            is_a_class = is_alone or self._is_a_class(folder)  # class/* names students instead
            students = self._students(folder) if is_a_class else {_owner(Path(word)): [top]}
        except OSError as error:
            raise Refusal("file_error", f"cannot read {word}: {reason(error)}") from None
        if not students:
            raise Refusal("file_error", f"there is no student's file or folder in {word}")
        for (student, _), entries in students.items():
            try:
                file, name = self._work_in(entries)
                yield HandIn(student, str(Path(word, name.relative_to(top))), str(file))
            except OSError as error:
                name = Path(word, entries[0].relative_to(top))
                yield HandIn(student, str(name), "", reason(error))

    def _entries(self, folder: Path) -> list[Path]:
        """A link is left out, since it could lead anywhere."""
        paths = (path for path in folder.iterdir() if not CLUTTER.fullmatch(path.name))
        return sorted(p for p in paths if not p.is_symlink() and p.resolve() not in self.skipped)

    def _is_a_class(self, path: Path) -> bool:
        """Zipping a folder gives a zip with one folder in it. So does a class of one student."""
        if not path.is_dir() or MOODLE.fullmatch(path.name) or (path / ".git").exists():
            return False
        if any(each.is_dir() and each.name not in OF_A_PROJECT for each in self._entries(path)):
            return True
        return len(self._students(path)) > 1 and not (path / "minesweeper.py").exists()

    def _students(self, folder: Path) -> dict[tuple[str, str], list[Path]]:
        entries = self._entries(folder)
        texts = {p: read_submission(str(p)).source for p in entries if p.suffix in PYTHON}
        imports = re.findall(rb"\b(?:import|from) +(\w+)", b"\n".join(texts.values()))
        students: dict[tuple[str, str], list[Path]] = {}
        for path in entries:
            is_imported = path in texts and os.fsencode(path.stem) in imports
            is_work = path.is_dir() or _owner(path)[1] or THE_CLASS.search(texts.get(path, b""))
            if is_work or not (is_imported or NO_STUDENT.fullmatch(path.name)):
                students.setdefault(_owner(path), []).append(path)
        return students

    def _work_in(self, entries: list[Path]) -> tuple[Path, Path]:
        """The file to mark: where it is now, and where it was in the download."""
        own = Path(mkdtemp(dir=self.temp))
        found = [each for entry in entries for each in self._walk(_renamed(entry, own), entry)]
        if ranked := [(rank, each) for each in found if (rank := self._rank(each[0]))]:
            return max(ranked)[1]
        names = listed([file.name for file, _ in found], most=3)
        wanted = "program" if self.task else "Python file or notebook"
        raise OSError(0, f"there is no {wanted}, only {names}" if found else "it is empty")

    def _walk(self, path: Path, name: Path, may_unpack: bool = True) -> Iterator[tuple[Path, Path]]:
        if may_unpack and _is_zip(path):
            yield from self._walk(self._unpacked(path, 10), name, may_unpack=False)
        elif path.is_file():
            yield path, name
        elif path.is_dir() and len(name.parts) < DEEPEST:
            for entry in self._entries(path):
                yield from self._walk(entry, name / entry.name, may_unpack)

    def _rank(self, file: Path) -> tuple[int, ...]:
        """The likeliest file ranks highest, whatever its name. Empty if it cannot be the one."""
        suffix, depth = file.suffix.lower(), len(file.parts)
        text = read_submission(str(file)).source
        if self.task:
            is_source, is_built = suffix in SOURCES.split(), not suffix and os.access(file, os.X_OK)
            has_main = re.search(rb"\bmain\b", text) is not None
            rank = is_source, file.stem.lower() == self.task, has_main, suffix != ".py", -depth
            return rank if is_source or is_built else ()
        has_class, left_to_do = bool(THE_CLASS.search(text)), text.count(b"is still to do")
        is_as_asked = file.name.lower() == "minesweeper.py"
        likely = has_class, -left_to_do, is_as_asked, not NO_STUDENT.fullmatch(file.name), -depth
        return likely if suffix in PYTHON or (has_class and suffix in (".txt", "")) else ()

    def _unpacked(self, path: Path, share: int) -> Path:
        """`zipfile` keeps every file inside the folder, and within the size that it declares."""
        folder = Path(mkdtemp(dir=self.temp))
        try:
            with ZipFile(path) as archive:
                count, size = len(files := archive.infolist()), sum(f.file_size for f in files)
                if count > min(self.files_left, MOST_FILES // share):
                    raise ValueError(f"it holds over {MOST_FILES // share:,} files")
                if size > min(self.bytes_left, MOST_MIB // share * 2**20):
                    raise ValueError(f"it unpacks to over {MOST_MIB // share} MiB")
                self.files_left, self.bytes_left = self.files_left - count, self.bytes_left - size
                archive.extractall(folder)
        except Exception as error:  # a damaged or locked zip raises any of a dozen kinds
            why = "it needs a password" if "password" in str(error) else error
            raise OSError(0, f"the zip cannot be unpacked: {why}") from None
        return folder


def read_code(path: str) -> Submission:
    """A notebook becomes its code cells, without shell cells and without % and ! lines."""
    file = read_submission(path)
    if file.unreadable or not path.lower().endswith(".ipynb"):
        return file
    try:
        cells = json.loads(file.source)["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        texts = [MAGIC.sub(r"\1pass", text) for text in texts if not OTHER_CELL.match(text)]
        code = "\n".join(text.removesuffix("\n") for text in filter(_counts, texts))
        return file._replace(source=code.encode())
    except (ValueError, LookupError, TypeError, RecursionError):
        return file._replace(unreadable="it is not a Jupyter notebook")


def _counts(cell: str) -> bool:
    """In a notebook, a stray cell that is no Python spoils nothing but itself."""
    with suppress(SyntaxError):
        return bool(ast.parse(cell))
    return bool(THE_CLASS.search(cell.encode()))


def _owner(path: Path) -> tuple[str, str]:
    """The student's name, and the website's number that tells two of one name apart."""
    if site := MOODLE.fullmatch(path.name) or CANVAS.fullmatch(path.name):
        return site["student"], site["id"]
    return path.name if os.path.isdir(path) else path.stem.removesuffix(".py"), ""


def _renamed(entry: Path, own: Path) -> Path:
    """A file gets back the name that the website changed, so that an import finds it."""
    site = MOODLE.fullmatch(entry.name) or CANVAS.fullmatch(entry.name)
    if not (site and entry.is_file()):
        return entry
    name = re.sub(r"-\d+(?=\.\w+$)", "", site["file"])  # Canvas numbers a second try: helpers-1.py
    return Path(shutil.copy(entry, own / (name.lstrip(".") or entry.name)))


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)
