"""Finding each student's work in a folder or a zip, as a course's website lays it out."""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple
from zipfile import ZipFile

from engine.storage.disk import read_bytes, reason
from engine.terms import Refusal
from engine.tools.class_files import LARGEST_FILE
from engine.wording.phrases import listed

MOST_FILES, MOST_MIB = 20_000, 200  # in a zip. One student's own zip may have a tenth of each.
DEEPEST = 12  # folders within a student's

MOODLE = re.compile(r"(?P<student>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
CANVAS = re.compile(r"(?P<student>.+?)(_LATE|_late)?_(?P<id>\d+)_(\d{3,}|text|link)_?(?P<file>.*)")
CLUTTER = re.compile(r"\..*|__\w+__|__MACOSX|venv|node_modules|Thumbs\.db|desktop\.ini")
NO_STUDENT = re.compile(r"(README|LICENSE|helpers?)(\..*)?|.*\.(csv|h|hpp)", re.IGNORECASE)
THE_CLASS = re.compile(rb"class\s+Minesweeper\b")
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

    def hand_ins(self, words: list[str]) -> Iterator[HandIn]:
        stems = [Path(word).stem for word in words]
        for word, path in zip(words, map(Path, words), strict=True):
            if os.path.isdir(word) or (_is_zip(path) and os.path.isfile(word)):
                yield from self._of_class(word)
            else:  # in class/*/minesweeper.py, it is the folder that tells students apart
                is_common = stems.count(path.stem) > 1 and len(set(stems)) == 1
                student = _owner(path.absolute().parent if is_common else path)[0]
                yield HandIn(student, word, word, is_named=True)

    def _of_class(self, word: str) -> Iterator[HandIn]:
        try:
            top = folder = Path(word) if os.path.isdir(word) else self._unpacked(Path(word), 1)
            while len(inside := self._entries(folder)) == 1 and self._wraps_a_class(inside[0]):
                folder = inside[0]
            students = self._students(folder)
        except OSError as error:
            raise Refusal("file_error", f"cannot read {word}: {reason(error)}") from None
        if not students:
            raise Refusal("file_error", f"there is no student's file or folder in {word}")
        for (student, _), entries in students.items():
            name = Path(word, entries[0].relative_to(top))
            try:
                file, source, inner = self._work_in(entries)
                yield HandIn(student, str(Path(word, source.relative_to(top), inner)), str(file))
            except OSError as error:
                yield HandIn(student, str(name), "", reason(error))

    def _entries(self, folder: Path) -> list[Path]:
        """A link is left out, since it could lead anywhere."""
        paths = (path for path in folder.iterdir() if not CLUTTER.fullmatch(path.name))
        return sorted(p for p in paths if not p.is_symlink() and p.resolve() not in self.skipped)

    def _wraps_a_class(self, path: Path) -> bool:
        """Zipping a folder gives a zip with one folder in it. So does a class of one student."""
        if not path.is_dir() or MOODLE.fullmatch(path.name) or (path / ".git").exists():
            return False
        is_a_class = len(self._students(path)) > 1 and not (path / "minesweeper.py").exists()
        return is_a_class or any(map(Path.is_dir, self._entries(path)))

    def _students(self, folder: Path) -> dict[tuple[str, str], list[Path]]:
        entries = self._entries(folder)
        texts = {path: _text(path) for path in entries if path.suffix in PYTHON}
        imports = re.findall(rb"\b(?:import|from) +(\w+)", b"\n".join(texts.values()))
        students: dict[tuple[str, str], list[Path]] = {}
        for path in entries:
            is_imported = path in texts and os.fsencode(path.stem) in imports
            is_work = path.is_dir() or THE_CLASS.search(texts.get(path, b""))
            is_on_site = _owner(path)[1] != ""
            if is_work or is_on_site or not (is_imported or NO_STUDENT.fullmatch(path.name)):
                students.setdefault(_owner(path), []).append(path)
        return students

    def _work_in(self, entries: list[Path]) -> tuple[Path, Path, Path]:
        """The file to mark, the download's entry that held it, and its path within that entry."""
        own = Path(mkdtemp(dir=self.temp))
        found = [each for entry in entries for each in self._files_of(entry, own)]
        ranked = [(rank, each) for each in found if (rank := self._rank(each[0]))]
        if not ranked:
            names = listed([file.name for file, _, _ in found], most=3)
            wanted = "program" if self.task else "Python file or notebook"
            raise OSError(0, f"there is no {wanted}, only {names}" if found else "it is empty")
        return max(ranked)[1]

    def _files_of(self, entry: Path, own: Path) -> Iterator[tuple[Path, Path, Path]]:
        """A file whose name the website has changed gets it back, so that imports find it."""
        path, site = entry, MOODLE.fullmatch(entry.name) or CANVAS.fullmatch(entry.name)
        if site and entry.is_file():  # Canvas also numbers a second try, as in helpers-1.py
            path = own / (re.sub(r"-\d+(?=\.\w+$)", "", site["file"]).lstrip(".") or entry.name)
            shutil.copy(entry, path)
        yield from ((file, entry, inner) for file, inner in self._walk(path, Path(), True))

    def _walk(self, path: Path, inner: Path, may_unpack: bool) -> Iterator[tuple[Path, Path]]:
        if path.is_file() and may_unpack and _is_zip(path):
            yield from self._walk(self._unpacked(path, 10), inner, False)
        elif path.is_file():
            yield path, inner
        elif path.is_dir() and len(inner.parts) < DEEPEST:
            for entry in self._entries(path):
                yield from self._walk(entry, inner / entry.name, may_unpack)

    def _rank(self, file: Path) -> tuple[int, ...]:
        """The likeliest file ranks highest, whatever its name. Empty if it cannot be the one."""
        suffix, depth = file.suffix.lower(), len(file.parts)
        if self.task:
            is_source, is_built = suffix in SOURCES.split(), not suffix and os.access(file, os.X_OK)
            has_main = re.search(rb"\bmain\b", _text(file)) is not None
            rank = is_source, file.stem.lower() == self.task, has_main, suffix != ".py", -depth
            return rank if is_source or is_built else ()
        text = _text(file) if suffix in (*PYTHON, ".txt", "") else b""
        has_class, left_to_do = bool(THE_CLASS.search(text)), text.count(b"is still to do")
        is_as_asked = file.name.lower() == "minesweeper.py"
        likely = has_class, -left_to_do, is_as_asked, not NO_STUDENT.fullmatch(file.name), -depth
        return likely if has_class or suffix in PYTHON else ()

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


def _owner(path: Path) -> tuple[str, str]:
    """The student's name, and the website's number that tells two of one name apart."""
    if site := MOODLE.fullmatch(path.name) or CANVAS.fullmatch(path.name):
        return site["student"], site["id"]
    return path.name if os.path.isdir(path) else path.stem.removesuffix(".py"), ""


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _text(path: Path) -> bytes:
    try:
        return read_bytes(path, LARGEST_FILE) if path.is_file() else b""
    except OSError:
        return b""
