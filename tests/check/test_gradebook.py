"""The marks go back: into a copy of the teacher's gradebook, and as a zip of reports."""

import json
import os
from pathlib import Path
from zipfile import ZipFile

import pytest

from mines.check import main
from mines.check.gradebook import fill_in, read_gradebook
from mines.check.platforms import CANVAS, MOODLE, Author
from mines.check.results import Check, Result
from mines.terms import Refusal
from mines.workers.mishaps import Mishap
from tests.check.running import NO_COLON, ONE_MARK, zipped
from tests.running import run
from tests.workers.running import write

# Each {} is a grade.
WORKSHEET = """\ufeffIdentifier,"Full name",Status,Group,Grade,"Maximum Grade","Feedback comments"
"Participant 71","Zo\xeb ""Z"" King",Submitted,Team A,{},50.00,"Two\r\nlines"
"Participant 72",=1+1,Submitted,Team A,{},50.00,
"Participant 73",Cy,Submitted,Team B,12.00,50.00,
"Participant 74",Di,"No submission",Team B,,50.00,
"""
GERMAN = """ID;Name;Matrikelnummer;Status;Bewertung;Bestwertung;Kommentar
Teilnehmer/in71;J\xfcrgen;;abgegeben;{};50,00;
Teilnehmer/in72;Bo;;abgegeben;{};50,00;"""
GRADEBOOK = """Student,ID,SIS User ID,Section,Essay (6),Mines (7),Current Score\r
,,,,,Manual Posting,\r
    Points Possible,,,,10.00,50.00,(read only)\r
"King, Ada",71,72,One,,{},80.0\r
"Lee, Bo",72,71,One,3.00,{},\r
"Ng, Cy",73,s3,One,,EX,\r
"""


def result(id, passed, platform=MOODLE, name="Someone"):
    """None for `passed` is work that needs a look."""
    checks = [Check("method", to_do=at >= (passed or 0)) for at in range(5)]
    unfit = Mishap("exception", "SyntaxError") if passed is None else None
    return Result("a.py", checks, unfit, author=Author(name, platform, id))


def filled(data, results, column=None):
    write({"book.csv": data})
    return fill_in(read_gradebook("book.csv", column), results)


@pytest.mark.parametrize(
    "text, encoding, platform, grades",
    [
        (WORKSHEET, "utf-8", MOODLE, ["30.00", "0.00"]),
        (WORKSHEET, "utf-16-be", MOODLE, ["30.00", "0.00"]),
        (WORKSHEET.replace(",", "\t"), "utf-16-le", MOODLE, ["30.00", "0.00"]),
        (WORKSHEET.replace("50.00", '"7,50"'), "utf-8", MOODLE, ['"4,50"', '"0,00"']),
        (GERMAN, "cp1252", MOODLE, ["30,00", "0,00"]),
        (GRADEBOOK, "utf-8", CANVAS, ["30.00", "0.00"]),
        (GRADEBOOK.replace("50.00", '"1,000.00"'), "utf-8", CANVAS, ["600.00", "0.00"]),
        (GERMAN.replace("50,00", "1.000,00"), "cp1252", MOODLE, ["600,00", "0,00"]),
        (GRADEBOOK.replace("50.00", "50"), "utf-8", CANVAS, ["30.00", "0.00"]),
        (GRADEBOOK.replace(",", ";").replace(".", ","), "utf-8-sig", CANVAS, ["30,00", "0,00"]),
    ],
)
def test_marks_are_scaled_and_every_other_byte_is_kept(text, encoding, platform, grades):
    results = [result("72", 0, platform), result("71", 3, platform), result("73", 5, platform)]
    column = "mines" if platform == CANVAS else None
    filling = filled(text.format("", "").encode(encoding), results, column)
    assert filling.data == text.format(*grades).encode(encoding)


def test_every_cell_that_is_left_is_listed():
    book = WORKSHEET.format("", "")
    results = [result("71", None), result("72", 1), result("72", 2), result("73", 5)]
    filling = filled(book, [*results, result("9", 5), result("74", 5, CANVAS, "di")])
    assert filling.data == book.encode()
    assert filling.needs_look == ['Zo\xeb "Z" King (71)']
    assert filling.several_hand_ins == ["=1+1 (72)"]
    assert filling.already_graded == ["Cy (73)"]
    assert filling.nothing_handed_in == ["Di (74)"]
    assert filling.no_row == ["Someone (9)", "di (74)"]


def test_a_name_is_never_matched():
    filling = filled(WORKSHEET.format("", ""), [result("71", 5, name="Di")])
    assert filling.data == WORKSHEET.format("50.00", "").encode()


def test_a_groups_id_is_not_taken_for_a_students():
    filling = filled(WORKSHEET.format("", ""), [result("74", 5, name="Team A")])
    assert filling.no_row == ["Team A (74)"]


@pytest.mark.parametrize(
    "book, column, words",
    [
        (GRADEBOOK, None, 'Add --column with "Essay (6)" or "Mines (7)"'),
        (GRADEBOOK, "Current Score", 'Choose "Essay (6)" or "Mines (7)"'),
        (GRADEBOOK.replace("50.00", "0.00"), "Mines (7)", "no Points Possible"),
        (GRADEBOOK.replace(",EX,", ""), "Mines", '"Ng, Cy" is too short'),
        (WORKSHEET.replace("Maximum Grade", "Scale").replace("50.00", "A"), None, "their maximum"),
        (WORKSHEET.replace("50.00", "A"), None, '"Participant 71" is not a number'),
        ("Student,ID,Section\nAda,71,One\n", None, "no column for an assignment"),
        ("name,mark\nada,5\n", None, "neither Moodle's"),
        ("", None, "neither Moodle's"),
    ],
)
def test_a_book_that_cannot_be_filled_in_is_refused(book, column, words):
    with pytest.raises(Refusal) as caught:
        filled(book.replace("{}", ""), [], column)
    assert words in str(caught.value)


# ---- The whole command

MOODLE_CLASS = {
    "Ada_71_assignsubmission_file/a.py": ONE_MARK,
    "Bo_72_assignsubmission_file_a.py": NO_COLON,
}


def test_a_moodle_class_from_the_download_to_the_upload():
    zipped(MOODLE_CLASS)
    write({"book.csv": WORKSHEET.format("", "")})
    command = "check class.zip --gradebook book.csv --feedback reports.zip"
    out = run(command).out
    assert Path("book.csv").read_bytes() == WORKSHEET.format("", "").encode()
    assert Path("book-marked.csv").read_bytes() == WORKSHEET.format("10.00", "").encode()
    assert "Left empty, since the work needs a look: =1+1 (72)\n" in out
    with ZipFile("reports.zip") as archive:
        ada, bo = archive.namelist()
        assert ada == "Ada_71_assignsubmission_file/report.txt"
        assert bo == "Bo_72_assignsubmission_file_report.txt"
        assert b"line 1:  class Minesweeper\n" in archive.read(bo)
        assert archive.getinfo(bo).date_time[0] == 1980

    again = run(f"{command} --json")  # it is refused unless it gives the same bytes
    assert again.err == ""
    assert json.loads(again.out)["gradebook"]["filled"] == ['Zo\xeb "Z" King (71)']


def test_canvas_takes_a_report_back_under_the_numbers_of_a_file():
    write({"c/ada_LATE_71_900_a.py": NO_COLON, "c/bo_72_901_a.pdf": ""})
    out = run("check c --feedback reports.zip").out
    assert ZipFile("reports.zip").namelist() == [
        "ada_LATE_71_900_report.txt",
        "bo_72_901_report.txt",
    ]
    assert "Late: ada\n" in out


@pytest.mark.parametrize(
    "line, words",
    [
        ("class.zip --gradebook gone.csv", "cannot read"),
        ("class.zip --gradebook canvas.csv", "--column"),
        ("class.zip --gradebook canvas.csv --column Mines", "it is from Canvas"),
        ("class.zip --gradebook other.csv", "the same assignment's"),
        ("a.py --gradebook book.csv", "they have no IDs"),
        ("anonymous.zip --gradebook canvas.csv --column Mines", "an anonymous download"),
        ("class.zip --gradebook book.csv --csv book.csv --force", "named twice"),
        ("class.zip --gradebook book.csv --csv book-marked.csv", "named twice"),
        ("class.zip --feedback class.zip --force", "named twice"),
        ("class.zip --feedback nowhere/reports.zip", "no such folder"),
        ("class.zip --feedback a.py", "named twice|no such folder"),
        ("class.zip --column Grade", "goes with --gradebook"),
    ],
)
def test_what_can_be_refused_is_refused_before_the_marking(monkeypatch, line, words):
    monkeypatch.setattr(main, "WorkerPool", lambda jobs: pytest.fail("the marking was begun"))
    zipped(MOODLE_CLASS)
    zipped({"anon_Ab3xZ_900_a.py": ONE_MARK, "anon_Cd4yW_901_a.py": ONE_MARK}, "anonymous.zip")
    book = WORKSHEET.format("", "")
    write({"a.py": "", "book.csv": book, "other.csv": book.replace(" 7", " 8")})
    write({"canvas.csv": GRADEBOOK.format("", "")})
    before = sorted(os.listdir())
    refused = run(f"check {line}")
    assert refused.status == 2
    assert any(each in refused.err for each in words.split("|"))
    assert sorted(os.listdir()) == before


def test_a_corrected_book_is_kept_and_the_report_is_still_shown():
    write({"c/Bo_72_assignsubmission_file/a.py": NO_COLON, "book.csv": WORKSHEET.format("", "")})
    write({"book-marked.csv": "corrected"})
    refused = run("check c --gradebook book.csv")
    assert "--force" in refused.err
    assert "It needs a look" in refused.out
    assert Path("book-marked.csv").read_text() == "corrected"
