"""Who the students are, and which of their files are to be marked.

If a platform's naming fits a folder, that says whose each file is. Otherwise every subfolder is a
student, and so is every loose file that is not plainly something else. In doubt there is a row too
many: nobody is left out, and two hand-ins are never merged on a guess.
"""

import os
import re
import stat
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..storage.disk import reason
from ..terms import Refusal
from ..wording.phrases import listed
from ..workers import helpers
from ..workers.submission import Submission, entries_of, files_under, read_submission, text_of
from .feedback import is_feedback
from .notebooks import SIGN_OF_THE_CLASS
from .platforms import ANY_CANVAS, CANVAS, Author, Upload, is_named_by_a_platform, uploads_of
from .zips import DIVISOR_FOR_A_STUDENT, Unpacker, is_zip

# Alone, such a file is a student's whose work is in the wrong form.
DOCUMENTS = ".pdf", ".doc", ".docx", ".odt", ".rtf", ".rar", ".7z"
# Unless they hold the work itself, these are parts of a project and not students.
PROJECT_PARTS = re.compile(
    r"readme|license|helpers?|utils?|setup|conftest|test_.*|tests?|src|docs|include|build|data",
    re.IGNORECASE,
)
MOST_DRAFTS = 3  # with more programs than this, a folder with a minesweeper.py is a class
EXECUTABLE = stat.S_IXUSR | stat.S_IXGRP | stat.S_IXOTH
SECOND_UPLOAD = re.compile(r"-\d+(?=\.\w+$)")  # Canvas turns helpers.py into helpers-1.py


class Wanted(NamedTuple):
    """The kind of work that was set."""

    noun: str
    suffixes: Sequence[str]  # of the files that may be it
    sign: re.Pattern[str]  # in the text of the one that is


ASSIGNMENT = Wanted("Python file or notebook", [".py", ".ipynb"], SIGN_OF_THE_CLASS)
PROGRAM = Wanted(
    "program",
    [*helpers.COMPILED, *helpers.SCRIPTS, ".sh", ".jar", ".exe"],
    re.compile(r"\b[Mm]ain\s*(\(|::)"),
)


class HandIn(NamedTuple):
    author: Author
    name: str  # where it is, as reports give that
    programs: Sequence[Submission] = ()  # each is marked, and the best counts
    problem: str = ""  # why there are none
    was_typed: bool = False  # on the command line, as against found in a folder or a zip


class OwnFile(NamedTuple):
    """One of a student's files, or folders."""

    path: Path  # where it is now
    shown: Path  # where it was in the download
    author: Author


class Finder:
    """It turns the paths on the command line into hand-ins. Start at `hand_ins`.

    Zips are unpacked in `temp`. `ours` are the files of this run, such as its CSV.
    `takes_folders` says whether a command wants a student's whole folder, as {}/prog does.
    In here a "class" is a class of students.
    """

    def __init__(
        self, wanted: Wanted, temp: Path, ours: Collection[Path], takes_folders: bool
    ) -> None:
        self.wanted = wanted
        self.temp = temp
        self.ours = ours
        self.takes_folders = takes_folders
        self.classmates: set[Path] = set()  # where all the hand-ins are
        self._shown_as: dict[Path, Path] = {}  # each unpacked folder, and the zip that it was
        self._uploads: dict[Path, list[Upload] | None] = {}  # by folder

    def hand_ins(self, words: Sequence[str]) -> list[HandIn]:
        """In the order in which the command line names them."""
        share_a_name = len(words) > 1 and len({Path(word).name for word in words}) == 1
        self.classmates.update(Path(word).absolute() for word in words)
        found: list[HandIn] = []
        for word in words:
            path = Path(word)
            if len(words) > 1 and self._is_our_output(path):
                continue
            try:
                found += self._hand_ins_for(word, share_a_name, is_alone=len(words) == 1)
            except OSError as error:
                if len(words) == 1:
                    raise Refusal("file_error", f"cannot read {word}: {reason(error)}") from None
                found.append(HandIn(Author(_name_of(path)), word, problem=reason(error)))
        if not found:
            raise Refusal("file_error", f"there is no student's file or folder in {words[0]}")
        # A wildcard may name several files of one student, which all give the same hand-in.
        once_each = {(hand_in.author, hand_in.name): hand_in for hand_in in found}
        return list(once_each.values())

    def _hand_ins_for(self, word: str, share_a_name: bool, is_alone: bool) -> list[HandIn]:
        """The hand-ins that one word of the command line stands for.

        `share_a_name` says that all the words end alike, as those of class/*/minesweeper.py do.
        `is_alone` says that this is the only word.
        """
        path = Path(word)
        is_folder_or_zip = os.path.isdir(word) or (os.path.exists(word) and is_zip(path))
        # If the files share a name, it is their folders that tell the students apart.
        authors_entry = path.absolute().parent if share_a_name else path
        uploads = self._uploads_with(authors_entry)
        author = uploads[0].author if uploads else Author(_name_of(authors_entry))

        # A whole class's zip may well have a name like one from Canvas: cs_101_2026_mines.zip.
        may_be_a_class = is_alone and is_folder_or_zip and author.platform == CANVAS
        # One entry of a platform's download stands for all that its author has uploaded. If the
        # words share a name, that entry only gives the author, and the word says what is marked.
        if uploads and not share_a_name and not may_be_a_class:
            return [self._of_uploads(uploads)]

        # A plain file is one student's, and so is a folder that the command takes as a whole.
        if not is_folder_or_zip:
            return [HandIn(author, word, [self._loose(path, word)], was_typed=True)]
        if self.takes_folders and path.is_dir():
            return [self._of_folder(path, author)._replace(was_typed=True)]

        # Any other folder or zip holds either a class, or one student's project. If it is the
        # only word, it is always taken for a class.
        folder = self._opened(path)
        if is_alone or self._is_a_class(folder):
            self.classmates.discard(path.absolute())
            return self._of_class(self._unwrapped(folder))
        return [self._of_folder(folder, author)]

    def _uploads_with(self, entry: Path) -> list[Upload]:
        """If this is part of a platform's download, then all that its author has uploaded."""
        if not os.path.exists(entry) or not is_named_by_a_platform(entry):
            return []
        uploads = self._uploads_in(entry.parent) or []
        people = [_person(upload) for upload in uploads if upload.path.name == entry.name]
        return [upload for upload in uploads if _person(upload) in people]

    def _opened(self, entry: Path) -> Path:
        """A folder as it is, and a zip unpacked."""
        if not is_zip(entry):
            return entry
        folder = Unpacker(self.temp).unpacked(entry)
        self._shown_as[folder] = self._shown(entry)
        return folder

    # ---- Who the students are

    def _of_class(self, folder: Path) -> list[HandIn]:
        uploads = self._uploads_in(folder)
        if uploads:
            self.classmates.update(upload.path.absolute() for upload in uploads)
            by_person: dict[object, list[Upload]] = {}
            for upload in uploads:
                by_person.setdefault(_person(upload), []).append(upload)
            return [self._of_uploads(theirs) for theirs in by_person.values()]

        students = self._students_in(folder)
        self.classmates.update(entry.absolute() for entry in students)
        hand_ins = []
        for entry in students:
            author = Author(_name_of(entry))
            shown = str(self._shown(entry))
            if entry.is_symlink():
                hand_ins.append(
                    HandIn(author, shown, problem="it is a link, which is not followed")
                )
            elif entry.is_dir() and self._is_a_download(entry):  # as for one of several groups
                hand_ins += self._of_class(entry)
            elif entry.is_dir() or is_zip(entry):
                hand_ins.append(self._of_folder(entry, author))
            elif entry.suffix.lower() in DOCUMENTS:
                hand_ins.append(self._of_uploads([Upload(entry, author, entry.name)]))
            else:
                hand_ins.append(HandIn(author, shown, [self._loose(entry, shown)]))
        return hand_ins

    def _uploads_in(self, folder: Path) -> list[Upload] | None:
        """The uploads in a platform's download, or None if this folder is no such thing."""
        if folder in self._uploads:
            return self._uploads[folder]
        self._uploads[folder] = None  # unless a platform's naming fits, below
        entries = []
        with suppress(OSError):  # the student's row then says that there is nothing
            entries = entries_of(folder)
        if any(is_named_by_a_platform(entry) for entry in entries):
            students = self._students_in(folder)
            # What may be a student's work must have a name from the platform. The other entries,
            # such as the teacher's notes.pdf, are strays.
            must_fit = {entry for entry in students if entry.suffix.lower() not in DOCUMENTS}
            strays = set(entries) - must_fit
            with_work = {
                entry for entry in must_fit if self._has_file_with_sign(entry) or is_zip(entry)
            }
            self._uploads[folder] = uploads_of(entries, strays, with_work)
        return self._uploads[folder]

    def _students_in(self, folder: Path) -> list[Path]:
        """Its entries that are each a student's, if no platform has named them."""
        entries = [entry for entry in entries_of(folder) if not self._is_our_output(entry)]
        programs = [entry for entry in entries if self._is_program_file(entry)]
        code = "\n".join(text_of(program) for program in programs)
        imported = helpers.imported_names(code)
        names_with_work = {
            _name_of(entry) for entry in entries if entry.is_dir() or entry in programs
        }

        students = []
        for entry in entries:
            name = _name_of(entry)
            if name in imported and (entry / "__init__.py").is_file():
                is_student = False  # it is a package, which goes with the file that imports it
            elif self._has_file_with_sign(entry):
                is_student = True
            elif name in imported or PROJECT_PARTS.fullmatch(name):
                is_student = False
            elif entry.is_dir():  # it may only be a program's data, as in "levels/easy.txt"
                is_named_in_code = helpers.starts_a_string(name, code)
                is_student = not is_named_in_code or self._has_program_file(entry)
            elif entry.suffix.lower() in DOCUMENTS:  # ada.pdf beside ada.py is no second student
                is_student = name not in names_with_work
            else:
                is_student = entry in programs or is_zip(entry)
            if is_student:
                students.append(entry)
        return students

    def _unwrapped(self, folder: Path) -> Path:
        """The folder that really holds the class, which may lie alone inside this one.

        Zipping a folder gives a zip with one folder in it. But so does a class of one student,
        so we go down only into what looks like a class.
        """
        while not self._uploads_in(folder):
            students = self._students_in(folder)
            if len(students) != 1:
                break
            inner = students[0]
            if not self._is_in_a_zip(folder):  # the class's zip may lie alone in a folder
                with suppress(OSError):
                    inner = self._opened(inner)
            if not self._is_a_class(inner):
                break
            folder = inner
        return folder

    def _is_in_a_zip(self, folder: Path) -> bool:
        return folder.is_relative_to(self.temp)  # that is where zips are unpacked

    def _is_a_download(self, folder: Path) -> bool:
        """Canvas's naming is too weak a sign here, unless it names several people."""
        uploads = self._uploads_in(folder)
        if not uploads:
            return False
        return uploads[0].author.platform != CANVAS or len(set(map(_person, uploads))) > 1

    def _is_a_class(self, folder: Path) -> bool:
        """As against one student's project, which may well have several files."""
        if not folder.is_dir() or folder.is_symlink():
            return False
        if self._is_a_download(folder):
            return True
        if (folder / ".git").exists():
            return False
        students = [each for each in self._students_in(folder) if not self._is_extra(each)]
        if len(students) == 1:
            return self._is_a_class(students[0])
        # A student may keep a few drafts beside minesweeper.py. But a class may have that file too,
        # as its starter. A zip is how a class is downloaded, so in a zip we allow for no drafts:
        # a row too many is better than two students taken for one.
        if (folder / "minesweeper.py").is_file() and not self._is_in_a_zip(folder):
            return len(students) > MOST_DRAFTS
        return len(students) > 1

    def _is_extra(self, entry: Path) -> bool:
        """Such as a project's report.pdf, its src/, or a main.py that only starts the game."""
        if entry.suffix.lower() in DOCUMENTS or PROJECT_PARTS.fullmatch(entry.name):
            return True
        if entry.is_dir() or self._has_file_with_sign(entry):
            return False
        # A file without the work belongs to a project if it imports something that lies beside it.
        beside = {_name_of(each) for each in entries_of(entry.parent)}
        imported = helpers.imported_names(text_of(entry))
        return any(module in beside for module in imported)

    def _is_our_output(self, entry: Path) -> bool:
        """Whether this run or an earlier one writes it. What holds a program never counts."""
        is_ours = Path(os.path.realpath(entry)) in self.ours or is_feedback(entry)
        return is_ours and not self._has_program_file(entry)

    # ---- Telling work from other files

    def _is_program_file(self, file: Path) -> bool:
        if not os.path.isfile(file):
            return False
        if file.suffix.lower() in self.wanted.suffixes:
            return True
        if self.wanted is ASSIGNMENT:  # a platform may have asked for game.py.txt
            is_text = file.suffix.lower() in (".txt", "")
            return is_text and self._has_sign(file) and not is_feedback(file)
        return not file.suffix and bool(file.stat().st_mode & EXECUTABLE)  # it is already built

    def _has_sign(self, file: Path) -> bool:
        return self.wanted.sign.search(text_of(file)) is not None

    def _programs_in(self, entry: Path) -> list[Path]:
        files = files_under(entry).values() if os.path.isdir(entry) else [entry]
        return [file for file in files if self._is_program_file(file)]

    def _has_program_file(self, entry: Path) -> bool:
        return len(self._programs_in(entry)) > 0

    def _has_file_with_sign(self, entry: Path) -> bool:
        """Whether a program here has the sign of the work: `class Minesweeper`, or a `main`."""
        return any(self._has_sign(file) for file in self._programs_in(entry))

    # ---- One student's files

    def _loose(self, path: Path, shown: str) -> Submission:
        """A file that has no folder of its own, with those beside it that it needs."""
        submission = read_submission(str(path))._replace(name=shown)
        return helpers.with_helpers(submission, path, self.wanted.sign, self.classmates)

    def _of_folder(self, folder: Path, author: Author) -> HandIn:
        """The hand-in of a student whose files are all in this folder, or in this zip."""
        return self._of_uploads([Upload(folder, author, place="")])

    def _of_uploads(self, uploads: list[Upload]) -> HandIn:
        """One student's hand-in: the programs to mark, or else why there are none."""
        author = uploads[0].author
        if any(upload.author.late for upload in uploads):
            author = author._replace(late=True)
        shown = str(self._shown(uploads[0].path))
        own, problems = self._own_files(uploads)
        paths = {place: file.path for place, file in own.items()}
        if self.takes_folders and paths:
            return HandIn(author, shown, [Submission(shown).with_files(_without_wrapper(paths))])

        programs = []
        for place in self._to_be_marked(paths):
            submission = read_submission(str(paths[place]))
            submission = submission._replace(name=str(own[place].shown), place=place, files=())
            programs.append(submission.with_files(paths))
            if not author.report_name:
                author = author._replace(report_name=own[place].author.report_name)
        if programs:
            return HandIn(author, shown, programs)

        names = [PurePosixPath(place).name for place, path in paths.items() if path.is_file()]
        if problems:
            return HandIn(author, shown, problem=problems[0])
        if not names:
            return HandIn(author, shown, problem="it is empty")
        problem = f"there is no {self.wanted.noun}, only {listed(names, most=3)}"
        return HandIn(author, shown, problem=problem)

    def _own_files(self, uploads: list[Upload]) -> tuple[dict[str, OwnFile], list[str]]:
        """By their places in the student's copy, with zips unpacked. And why any could not be."""
        files: dict[str, OwnFile] = {}
        for upload in uploads:
            own = OwnFile(upload.path, self._shown(upload.path), upload.author)
            if upload.path.is_dir() and not upload.path.is_symlink():
                files.update(_contents(own, upload.place))
            elif not upload.path.is_symlink():
                for place in self._places_for(upload, files):
                    files[place] = own

        unpacker = Unpacker(self.temp, limits_divided_by=DIVISOR_FOR_A_STUDENT)
        problems = []
        for place, file in list(files.items()):
            if is_zip(file.path):
                try:
                    folder = unpacker.unpacked(file.path)
                except OSError as error:
                    problems.append(reason(error))
                    continue
                del files[place]
                stem = place[: -len(".zip")]  # the suffix may be in capitals
                files.update(_contents(file._replace(path=folder), f"{stem}_zip"))
        return files, problems

    def _places_for(self, upload: Upload, taken: Collection[str]) -> list[str]:
        """A file gets back the name that the platform changed, so that an import finds it."""
        place = upload.place or upload.path.name
        if place.strip(". ") == "" or place in taken:
            place = upload.path.name
        if upload.author.platform not in ANY_CANVAS:
            return [place]
        original_name = SECOND_UPLOAD.sub("", place)
        if original_name == place or original_name in taken:
            return [place]
        if upload.path.suffix.lower() in (*self.wanted.suffixes, ".zip"):
            return [original_name]
        return [original_name, place]  # level-1.txt may be its real name

    def _to_be_marked(self, paths: dict[str, Path]) -> list[str]:
        """The places of the programs that have the sign. If none has, any may be meant."""
        places = [place for place, path in paths.items() if self._is_program_file(path)]
        places.sort(key=lambda place: place.count("/"))
        likely = [place for place in places if self._has_sign(paths[place])]
        if self.wanted is PROGRAM:  # a script needs no `main`
            scripts = [place for place in places if paths[place].suffix in helpers.SCRIPTS]
            likely += [place for place in scripts if place not in likely]
        return likely or places

    def _shown(self, path: Path) -> Path:
        """Such as class.zip/ada.py, for a file that is really in a temporary folder."""
        for folder, zip_file in self._shown_as.items():
            if path.is_relative_to(folder):
                return zip_file / path.relative_to(folder)
        return path


def _person(upload: Upload) -> tuple[str, str | None]:
    return upload.author.name, upload.author.id


def _name_of(entry: Path) -> str:
    """Of the student, or of the module: "ada" for ada/, ada.py and ada.py.txt."""
    if os.path.isdir(entry):
        return Path(os.path.abspath(entry)).name
    return entry.stem.removesuffix(".py")


def _contents(folder: OwnFile, place: str) -> dict[str, OwnFile]:
    """What is in the folder, when the folder itself goes to this place."""
    files = {}
    for inner, path in files_under(folder.path).items():
        files[str(PurePosixPath(place, inner))] = OwnFile(path, folder.shown / inner, folder.author)
    return files


def _without_wrapper(paths: dict[str, Path]) -> dict[str, Path]:
    """If all the files lie in one folder, as those from a zip do, that folder is the work."""
    while True:
        places = [place for place, path in paths.items() if path.is_file()]
        top_names = {place.partition("/")[0] for place in places}
        all_in_one_folder = len(top_names) == 1 and all("/" in place for place in places)
        if not all_in_one_folder:
            return paths
        unwrapped = {}
        for place, path in paths.items():
            _, _, inner_place = place.partition("/")  # "game/src/a.c" becomes "src/a.c"
            if inner_place:
                unwrapped[inner_place] = path
        paths = unwrapped
