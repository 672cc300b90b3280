"""A class's work as it is downloaded: a hand-in for each student, with only their own files."""

import os
from pathlib import Path
from tempfile import mkdtemp
from unicodedata import normalize

import pytest

from mines.check import zips
from mines.check.hand_ins import ASSIGNMENT, Finder
from mines.terms import Refusal
from tests.check.running import ONE_MARK as WORK
from tests.check.running import notebook, zipped
from tests.workers.running import write


def found(*words):
    temp = Path(mkdtemp(dir=Path.cwd()))
    return Finder(ASSIGNMENT, temp, ours=[], takes_folders=False).hand_ins(words)


def people(*words):
    return [(each.author.name, each.author.id, each.author.late) for each in found(*words)]


def names(*words):
    return [each.author.name for each in found(*words)]


def places(hand_in):
    return sorted(file.place for file in hand_in.programs[0].files if file.original.is_file())


def in_folder(*names):
    write({f"c/{name}": WORK if ".py" in name else "" for name in names})
    return "c"


WHEN = "attempt_2026-01-31-09-30-00"
DOWNLOADS = {
    "moodle": (
        ["Ada King_71_assignsubmission_file/a.py", "Ada King_72_assignsubmission_file_/a.py"],
        [("Ada King", "71", None), ("Ada King", "72", None)],
    ),
    "moodle flat": (
        ["Bo_7_assignsubmission_file_my_1_2.py", "Bo_7_assignsubmission_onlinetext_a.html"],
        [("Bo", "7", None)],
    ),
    "moodle anonymous": (
        ["Participant_71_assignsubmission_file/a.py", "Participant_72_assignsubmission_file/a.py"],
        [("Participant", "71", None), ("Participant", "72", None)],
    ),
    "canvas": (
        ["bo_042_900_a.py", "bo_042_901_b.py", "cy_LATE_43_902_a_1_2_b.py", "di_44_text.html"],
        [("bo", "042", False), ("cy", "43", True), ("di", "44", False)],
    ),
    "canvas anonymous": (
        ["LATE_anon_12345_901_a.py", "anon_Ab3xZ_900_a.py"],
        [("anon", "12345", True), ("anon", "Ab3xZ", False)],
    ),
    "blackboard": (
        [f"Lab_3_a_lee_{WHEN}_a.py", f"Lab_3_a_lee_{WHEN}.txt", f"Lab_3_b_lee_{WHEN}_a.py"],
        [("a_lee", "a_lee", None), ("b_lee", "b_lee", None)],
    ),
    "gradescope": (
        ["export/submission_55/a.py", "export/submission_56/a.py"],
        [("submission_55", "55", None), ("submission_56", "56", None)],
    ),
    "github": (
        ["hw-3-submissions/hw-3-ada-k/a.py", "hw-3-submissions/hw-3-bo/src/a.py"],
        [("ada-k", "ada-k", None), ("bo", "bo", None)],
    ),
}


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_download_as_a_folder_and_as_a_zip(platform):
    files, expected = DOWNLOADS[platform]
    zipped({f"week 3/{name}": WORK for name in files} | {"__MACOSX/._a.py": ""})
    assert sorted(people(in_folder(*files, "notes.txt", "marks.csv"))) == expected
    assert sorted(people("class.zip")) == expected


def test_gradescope_has_its_names_in_a_file():
    metadata = """---
submission_55:
  :submitters:
  - :name: 'Ada O''Neil'
    :sid: '1815'
  - :name: Bo
  :results:
    :name: a test
"""
    write({"c/submission_metadata.yml": metadata})
    assert names(in_folder("submission_55/a.py")) == ["Ada O'Neil, Bo"]


@pytest.mark.parametrize(
    "files",
    [
        ["hw_3_20231001.py", "hw_3_20231002.py", "hw_3_20231003.py"],
        ["hw_3_20231001_ada.py", "hw_3_20231002_bo.py"],
        ["hw_3_1_ada.py", "hw_3_2_bo.py", "hw_4_3_cy.py"],
        ["ada_2023_10_a.py", "bo_2023_11_a.py", "bo_2023_12_b.py"],
        ["bo_42_900_a.py", "bo_42_901_b.py", "cy_43_902_a.py", "di.py"],
    ],
)
def test_two_hand_ins_are_never_merged_on_a_guess(files):
    assert people(in_folder(*files)) == [(name[:-3], None, None) for name in files]


def test_renamed_files_get_their_names_back_and_stay_with_their_author():
    files = "ada_1_5_game-1.py", "ada_1_6_level-1.txt", "bo_2_7_game.py"
    ada, bo = found(in_folder(*files))
    assert places(ada) == ["game.py", "level-1.txt", "level.txt"]
    assert places(bo) == ["game.py"]


def test_one_file_of_a_download_brings_its_authors_others():
    in_folder("ada_1_5_game.py", "ada_1_6_best.txt", "bo_2_7_game.py")
    (ada,) = found("c/ada_1_5_game.py", "c/ada_1_6_best.txt")
    assert places(ada) == ["best.txt", "game.py"]


def test_blackboards_attempts_are_kept_apart():
    later = WHEN.replace("09", "10")
    (ada,) = found(in_folder(f"Mines_ada_{WHEN}_game.py", f"Mines_ada_{later}_game.py"))
    assert len({Path(program.place).parent for program in ada.programs}) == 2


def test_whoever_handed_in_nothing_usable_has_a_row_that_says_why():
    inner = zipped({"game/final.py": WORK, "game/helpers.py": "", "venv/a.py": WORK}, "a.zip")
    files = {"file/essay.pdf": "", "file_work.zip": inner, "file/work.zip": "damaged", "file/": ""}
    zipped({f"A_{id}_assignsubmission_{name}": files[name] for id, name in enumerate(files)})
    hand_ins = found("class.zip")
    assert [each.problem for each in hand_ins] == [
        "there is no Python file or notebook, only essay.pdf",
        "",
        "the zip cannot be unpacked: File is not a zip file",
        "it is empty",
    ]
    assert [Path(program.name).parts[-3:] for program in hand_ins[1].programs] == [
        ("A_1_assignsubmission_file_work.zip", "game", "final.py")
    ]


# ---- Without a platform


def test_loose_files_their_helpers_and_their_data():
    write(
        {
            "c/ada.py": f"import board\nopen('levels/1')\n{WORK}",
            "c/ada.pdf": "",
            "c/board.py": "",
            "c/levels/1": "",
            "c/best.txt": "",
            "c/README.md": "",
            "c/bo.ipynb": notebook(WORK),
            "c/cy.py.txt": WORK,
            "c/di.py": "class MineSweeper: pass",
            "c/ed.pdf": "",
            "c/flo/": "",
        }
    )
    assert names("c") == ["ada", "bo", "cy", "di", "ed", "flo"]
    assert places(found("c")[0]) == ["ada.py", "board.py", "levels/1"]


def test_a_classmates_hand_in_cannot_be_imported():
    write({"c/ada.py": WORK, "c/bo.py": "from ada import Minesweeper"})
    assert places(found("c")[1]) == ["bo.py"]
    assert places(found("c/ada.py", "c/bo.py")[1]) == ["bo.py"]


def test_a_folder_for_each_student_or_for_only_one():
    in_folder("ada/src/game.py", "ada/minesweeper.py", "ada/report.pdf")
    assert names("c") == ["ada"]
    in_folder("bo/minesweeper.py", "README.md")
    assert names("c") == ["ada", "bo"]
    assert names("c/ada/minesweeper.py", "c/bo/minesweeper.py") == ["ada", "bo"]
    assert names("c/ada", "c/bo") == ["ada", "bo"]


@pytest.mark.parametrize(
    "files",
    [
        {"c/a.py": WORK, "c/b.py": WORK, "c/.git/": ""},
        {"c/minesweeper.py": WORK, "c/old.py": WORK},
        {"c/game.py": WORK, "c/play.py": "import game"},
    ],
    ids=["a repository", "a draft", "a file that starts the game"],
)
def test_one_students_project_is_not_taken_for_a_class(files):
    write({f"week 3/{name}": text for name, text in files.items()})
    assert names("week 3") == ["c"]


def test_an_empty_folder_is_refused():
    write({"c/": ""})
    with pytest.raises(Refusal, match="no student's file or folder"):
        found("c")


def test_a_class_in_a_folder_in_a_folder_is_not_one_student():
    assert names(in_folder("week 3/ada.py", "week 3/bo.py")) == ["ada", "bo"]
    zipped({"week 3/ada.py": WORK, "week 3/minesweeper.py": WORK})
    assert names("class.zip") == ["ada", "minesweeper"]


def test_a_download_is_not_one_student_wherever_it_lies_and_whatever_it_is_called():
    write({"c/": ""})
    zipped({"ada.py": WORK, "bo.py": WORK}, "cs_101_2026_mines.zip")
    assert names("cs_101_2026_mines.zip") == ["ada", "bo"]
    zipped({"ada.py": WORK, "bo.py": WORK}, "c/class.zip")
    assert names("c") == ["ada", "bo"]


def test_a_folder_may_hold_the_downloads_of_several_groups():
    in_folder("a/ada_1_5_a.py", "a/bo_2_6_a.py", "b/Cy_3_assignsubmission_file/a.py")
    assert names("c") == ["ada", "bo", "Cy"]


def test_a_students_folder_keeps_their_name_whatever_their_file_is_called():
    in_folder("ada/hw_3_2026_a.py", "bo/hw_3_2026_a.py")
    assert names("c") == ["ada", "bo"]
    assert names("c/ada", "c/bo") == ["ada", "bo"]
    assert names("c/ada/hw_3_2026_a.py", "c/bo/hw_3_2026_a.py") == ["ada", "bo"]


def test_one_damaged_zip_among_several_is_one_row():
    zipped({"game.py": WORK}, "ada.zip")
    write({"bo.zip": "damaged"})
    assert [bool(each.problem) for each in found("ada.zip", "bo.zip")] == [False, True]


# ---- Zips


@pytest.mark.parametrize("flaw", ["backslashes", "no flag", "parted accents"])
def test_a_flawed_zip_gives_the_same_rows_as_a_clean_one(flaw):
    name = "Zo\xeb \u738b_7_assignsubmission_file/game.py"
    if flaw == "backslashes":
        name = name.replace("/", "\\")
    if flaw == "parted accents":
        name = normalize("NFD", name)
    # `zipfile` would mend the name, so it is put in afterwards, in place of one that is as long.
    stand_in = ("\xe9" if flaw == "parted accents" else "xx") + "x" * (len(name.encode()) - 2)
    Path("class.zip").write_bytes(
        zipped({stand_in: WORK}).replace(stand_in.encode(), name.encode())
    )
    (hand_in,) = found("class.zip")
    assert hand_in.author.name == "Zo\xeb \u738b"
    assert places(hand_in) == ["game.py"]


def test_a_zip_stays_in_its_temporary_folder():
    zipped({"../../ada.py": WORK, "..\\..\\bo.py": WORK})
    assert names("class.zip") == ["ada", "bo"]
    assert [name for name in os.listdir() if name.endswith(".py")] == []


@pytest.mark.parametrize(
    "limit, words", [("MOST_MIB", "over 1 MiB"), ("MOST_FILES", "over 1 file")]
)
def test_a_zip_stays_within_its_limits(monkeypatch, limit, words):
    zipped({"ada.py": WORK, "bo.py": " " * 2**21})
    monkeypatch.setattr(zips, limit, 1)
    with pytest.raises(Refusal, match=words):
        found("class.zip")


@pytest.mark.parametrize("name", ["mark.zip", "mark.pdf", "di.py"])
def test_a_classmates_work_without_the_sign_is_not_copied_for_a_word_in_the_code(name):
    write({"c/ada.py": f"# with thanks to di.py\n{WORK}", f"c/{name}": "class MineSweeper: pass"})
    assert places(found("c")[0]) == ["ada.py"]


def test_a_zip_is_not_copied_for_a_word_even_if_it_is_not_being_marked():
    write({"ada.py": WORK, "mark.zip": ""})
    assert places(found("ada.py")[0]) == ["ada.py"]


def test_helpers_that_a_wildcard_has_named_are_still_copied():
    helpers = {"board.py": "", "level1.txt": "", "odds.json": ""}
    write(
        {"ada.py": f"import board\nopen('odds.json'), open(f'level{{n}}.txt')\n{WORK}", **helpers}
    )
    assert places(found("ada.py", *helpers)[0]) == ["ada.py", *helpers]


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_a_link_brings_a_helper_but_no_classmates_work():
    write({"c/ada.py": "import board, game", "c/bo.py": WORK, "given.py": ""})
    Path("c/game.py").symlink_to("bo.py")
    Path("c/board.py").symlink_to("../given.py")
    assert places(found("c/ada.py", "c/bo.py")[0]) == ["ada.py", "board.py"]


def test_a_zip_that_is_too_large_does_not_spoil_the_students_next_one(monkeypatch):
    monkeypatch.setattr(zips, "MOST_MIB", 10)
    write({"c/ada/": "", "c/bo.py": WORK})
    zipped({"film.txt": " " * 2**21}, "c/ada/a.zip")
    zipped({"game.py": WORK}, "c/ada/b.zip")
    ada, _ = found("c")
    assert ada.problem == ""


@pytest.mark.parametrize("limit, size", [("MOST_MIB", 2**20), ("MOST_FILES", 1)])
def test_the_zips_of_one_student_count_towards_the_same_limits(monkeypatch, limit, size):
    """Each student has room for just one of these zips."""
    monkeypatch.setattr(zips, limit, zips.DIVISOR_FOR_A_STUDENT)
    archive = zipped({"data.txt": " " * size})
    write({"c/ada/game.py": WORK, "c/ada/1.zip": archive, "c/ada/2.zip": archive})
    write({"c/bo/game.py": WORK, "c/bo/1.zip": archive})
    ada, bo = found("c")
    assert places(ada) == ["1_zip/data.txt", "2.zip", "game.py"]
    assert places(bo) == ["1_zip/data.txt", "game.py"]
