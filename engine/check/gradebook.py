"""`--gradebook`: filling the marks into the teacher's Moodle worksheet or Canvas gradebook.

    Identifier,Full name,Status,Grade,Maximum Grade,...      Student,ID,Section,Mines (7)
    Participant 71,Ada King,Submitted,,100.00,...                Points Possible,,,5.00
                                                             "King, Ada",42,One,

A row is matched to a hand-in by the platform's ID, and never by a name. Only empty cells of one
column are filled. Every other byte of the file stays as it was.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..console.files import read_file, shown
from ..formats.spreadsheet import SEPARATORS, SheetCell, SheetFile, read_sheet
from ..terms import Refusal
from ..wording.phrases import listed
from ..wording.text import quote
from .platforms import CANVAS, CANVAS_ANONYMOUS, MOODLE, Author
from .results import Result

SheetRow = list[SheetCell]

MOODLE_ID = re.compile(r"\D+(?P<id>\d+)")  # "Participant 71", or in German "Teilnehmer/in71"
CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*?) *\(\d+\)")  # "Mines (7)"
CANVAS_FIRST_HEADINGS = "student", "lastname"
MOODLE_COLUMNS = 4  # at the least: the identifier, the grade, its maximum and its date
NUMBER = re.compile(
    r"""
    (?P<whole> \d+ ( [., ] \d{3} (?=[., ]) )* )    # 5, or the 1,000 of 1,000.00
    ( (?P<point> [.,] ) (?P<fraction> \d+ ) )?     # .00 or ,00
    """,
    re.VERBOSE,
)
MOST_CHOICES = 30


class Pupil(NamedTuple):
    """A student's row in the gradebook."""

    id: str
    name: str  # only for telling the teacher
    grade: SheetCell
    maximum: str  # as it is written
    group_names: Sequence[str] = ()  # on Moodle, the cells in which the name of a group may be


class Gradebook(NamedTuple):
    platform: str
    sheet: SheetFile
    column: str  # its heading
    pupils: list[Pupil]


class Filling(NamedTuple):
    """The marked gradebook, and the students in each of the cases that a teacher must know of."""

    data: bytes
    column: str
    filled: list[str]
    already_graded: list[str]
    needs_look: list[str]
    nothing_handed_in: list[str]
    several_hand_ins: list[str]
    no_row: list[str]


# ---- Reading it


def read_gradebook(name: str, column: str | None) -> Gradebook:
    """A Refusal says what is wrong with the file, or with the choice of a column."""
    data = read_file(name)
    try:
        for separator in SEPARATORS:
            sheet = read_sheet(data, separator)
            rows = [row for row in sheet.rows if any(cell.text for cell in row)]
            book = _as_canvas(sheet, rows, column) or _as_moodle(sheet, rows, column)
            if book:
                return book
        raise ValueError(
            "it is neither Moodle's grading worksheet nor Canvas's gradebook. Export one of those "
            "as CSV, with its students, and leave its headings and columns as they are"
        )
    except ValueError as error:
        raise Refusal("bad_file", f"cannot fill in {shown(name)}: {error}.") from None


def _as_canvas(sheet: SheetFile, rows: list[SheetRow], wanted: str | None) -> Gradebook | None:
    at = _canvas_header_at(rows)
    if at is None:
        return None
    header = rows[at]
    below = rows[at + 1 :]
    id_col = _headings(header).index("id")
    choices = [col for col, cell in enumerate(header) if CANVAS_ASSIGNMENT.fullmatch(cell.text)]
    col = _chosen_column(header, choices, wanted)

    # The row "Points Possible" has no ID, and nor has one about posting, which may come before it.
    rows_without_id = [row for row in below if len(row) > col and not row[id_col].text]
    points_possible = [row[col].text for row in rows_without_id if _number(row[col].text)]
    if not points_possible:
        raise ValueError(f"it gives no Points Possible for {quote(header[col].text, 60)}")
    pupils = []
    for row in below:
        if len(row) > id_col and row[id_col].text:
            name = ", ".join(cell.text for cell in row[:id_col])
            pupils.append(Pupil(row[id_col].text, name, _cell(row, col), points_possible[0]))
    return Gradebook(CANVAS, sheet, header[col].text, pupils)


def _canvas_header_at(rows: list[SheetRow]) -> int | None:
    """The index of the first row that has Canvas's headings, if any has."""
    for at, row in enumerate(rows):
        headings = _headings(row)
        if headings[0] in CANVAS_FIRST_HEADINGS and "id" in headings:
            return at
    return None


def _headings(row: SheetRow) -> list[str]:
    return [cell.text.casefold() for cell in row]


def _moodle_id(row: SheetRow) -> str | None:
    """The "71" of a row that begins "Participant 71". None if it is no student's row."""
    match = MOODLE_ID.fullmatch(row[0].text)
    return match["id"] if match else None


def _as_moodle(sheet: SheetFile, rows: list[SheetRow], wanted: str | None) -> Gradebook | None:
    """Its headings are translated, so it is known by its shape: a header, and then a student."""
    rows = [row for row in rows if len([cell for cell in row if cell.text]) > 1]  # not a title
    if len(rows) < 2:
        return None
    header = rows[0]
    if len(header) < MOODLE_COLUMNS or _moodle_id(header) or not _moodle_id(rows[1]):
        return None
    students = {_moodle_id(row): row for row in rows if _moodle_id(row)}
    maximum_column_of = _maximum_columns(header, list(students.values()))
    if not maximum_column_of:
        raise ValueError("it has no column of grades with their maximum beside it")
    grade_columns = list(maximum_column_of.keys())
    col = _chosen_column(header, grade_columns, wanted)

    pupils = []
    for row in rows:
        id = _moodle_id(row)
        if id:
            maximum = _cell(row, maximum_column_of[col]).text
            if not _number(maximum):
                raise ValueError(f"the maximum grade of {quote(row[0].text)} is not a number")
            name = row[0].text
            if header[1].text.casefold() == "full name":
                name = f"{row[1].text} ({id})"
            group_names = [cell.text for cell in row[2:]]
            pupils.append(Pupil(id, name, _cell(row, col), maximum, group_names))
    return Gradebook(MOODLE, sheet, header[col].text, pupils)


def _maximum_columns(header: SheetRow, rows: list[SheetRow]) -> dict[int, int]:
    """For each column that may hold Moodle's grades, the one that holds their maximum."""
    headings = _headings(header)
    if "grade" in headings and "maximum grade" in headings:
        return {headings.index("grade"): headings.index("maximum grade")}
    # In any language, the maximum comes next after the grade, and is the same for everyone.
    maxima = {}
    width = min(len(row) for row in [header, *rows])
    for col in range(1, width - 1):
        grades = [row[col].text for row in rows if row[col].text]
        beside = [row[col + 1].text for row in rows]
        is_one_maximum = len(set(beside)) == 1 and _number(beside[0])
        if is_one_maximum and all(NUMBER.fullmatch(grade) for grade in grades):
            maxima[col] = col + 1
    return maxima


def _chosen_column(header: SheetRow, choices: list[int], wanted: str | None) -> int:
    if not choices:
        raise ValueError("it has no column for an assignment")
    fitting = choices
    if wanted is not None:
        fitting = [col for col in choices if _is_called(header[col].text, wanted)]
    if len(fitting) == 1:
        return fitting[0]
    names = listed([quote(header[col].text, 60) for col in choices], MOST_CHOICES, last="or")
    if not fitting:
        assert wanted is not None
        raise ValueError(f"it has no column of grades called {quote(wanted, 60)}. Choose {names}")
    raise ValueError(f"several columns could take the marks. Add --column with {names}")


def _is_called(heading: str, wanted: str) -> bool:
    """A heading such as "Mines (7)" may be asked for by its title alone, in any letter case."""
    names = [heading]
    assignment = CANVAS_ASSIGNMENT.fullmatch(heading)
    if assignment:
        names.append(assignment["title"])
    return wanted.strip().casefold() in [name.casefold() for name in names]


def _cell(row: SheetRow, col: int) -> SheetCell:
    if col >= len(row):
        raise ValueError(f"the row of {quote(row[0].text)} is too short. Export it again")
    return row[col]


def _number(text: str) -> float | None:
    """Such as 5, 5.00, 5,00 or 1,000.00. The last point or comma is the decimal one."""
    match = NUMBER.fullmatch(text)
    if match is None:
        return None
    whole = re.sub(r"\D", "", match["whole"])
    return float(f"{whole}.{match['fraction'] or 0}")


# ---- Filling it in


def check_belongs(book: Gradebook, name: str, authors: Sequence[Author]) -> None:
    """Refuse before the marking if not one of these students has a row."""
    if any(_pupils_of(book, author) for author in authors):
        return
    platforms = {author.platform for author in authors}
    if book.platform in platforms:
        why = "none of the hand-ins has the ID of a row. Is it the same assignment's?"
        if book.platform == MOODLE:
            why += " Marks for groups must be entered by hand."
    elif CANVAS_ANONYMOUS in platforms:
        why = "the IDs of an anonymous download are not in a gradebook."
    else:
        why = (
            f"it is from {book.platform}, but the hand-ins are not all named as in a download from "
            "there, so they have no IDs. Give the download as it came, with nothing added."
        )
    raise Refusal("bad_file", f"cannot fill in {shown(name)}: {why}")


def _pupils_of(book: Gradebook, author: Author) -> list[Pupil]:
    if author.platform != book.platform:
        return []
    # Moodle names a group's work by the group's ID, which may be some other student's ID too.
    # The author is a group if its name is among the groups in someone else's row.
    others = [pupil for pupil in book.pupils if pupil.id != author.id]
    if any(author.name in pupil.group_names for pupil in others):
        return []
    return [pupil for pupil in book.pupils if pupil.id == author.id]


def fill_in(book: Gradebook, results: Sequence[Result]) -> Filling:
    filling = Filling(
        data=b"",
        column=book.column,
        filled=[],
        already_graded=[],
        needs_look=[],
        nothing_handed_in=[],
        several_hand_ins=[],
        no_row=[],
    )
    work_of: dict[str, list[Result]] = {}
    for result in results:
        author = result.author
        if author.id and _pupils_of(book, author):
            work_of.setdefault(author.id, []).append(result)
        else:
            filling.no_row.append(f"{author.name} ({author.id})" if author.id else author.name)

    grades = {}
    for pupil in book.pupils:
        work = work_of.get(pupil.id, [])
        if pupil.grade.text:
            filling.already_graded.append(pupil.name)
        elif not work:
            filling.nothing_handed_in.append(pupil.name)
        elif len(work) > 1:
            filling.several_hand_ins.append(pupil.name)
        elif work[0].needs_look():
            filling.needs_look.append(pupil.name)
        else:
            filling.filled.append(pupil.name)
            grades[pupil.grade] = _grade(work[0], pupil.maximum)
    return filling._replace(data=book.sheet.with_cells(grades))


def _grade(result: Result, maximum: str) -> str:
    """Scaled to the maximum, and written with the same point or comma."""
    share = result.passed() / len(result.checks)
    grade = f"{share * (_number(maximum) or 0):.2f}"
    written = NUMBER.fullmatch(maximum)
    if written and written["point"]:
        return grade.replace(".", written["point"])
    return grade
